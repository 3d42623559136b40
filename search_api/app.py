"""The application factory."""

import importlib
import pkgutil
from collections.abc import Iterable
from urllib.parse import quote, unquote_to_bytes, urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

import flask
from flask_swagger_ui import get_swaggerui_blueprint

from dispositive.core.settings import Settings, load_settings
from dispositive.search_api import monitoring, problems, routes
from dispositive.search_api.authentication import audit
from dispositive.search_api.context import Services
from dispositive.search_api.openapi import describe
from dispositive.search_api.routing import MAX_BODY, PREFIX, Operation, Routes


class Application(flask.Flask):
    def wsgi_app(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """Route on the path as it was sent, so that an id may hold an encoded slash."""
        target = environ.get("RAW_URI") or quote(environ["PATH_INFO"], encoding="latin-1")
        path = target.partition("?")[0] if target.startswith("/") else urlsplit(target).path
        path = path.removeprefix(environ.get("SCRIPT_NAME", ""))
        parts = path.encode("latin-1").split(b"/")
        environ["PATH_INFO"] = "/".join(quote(unquote_to_bytes(part), safe="") for part in parts)
        return super().wsgi_app(environ, start_response)


def create_app(settings: Settings | None = None) -> flask.Flask:
    app = Application(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY
    app.url_map.merge_slashes = False
    app.extensions["dispositive"] = Services(settings or load_settings())

    features = []
    for module in pkgutil.iter_modules(routes.__path__):
        found = importlib.import_module(f"{routes.__name__}.{module.name}").routes
        if isinstance(found, Routes):
            features.append(found)
        else:
            app.register_blueprint(found)
    by_rule: dict[str, list[Operation]] = {}
    for operation in (operation for feature in features for operation in feature.operations):
        by_rule.setdefault(operation.rule, []).append(operation)
        app.add_url_rule(
            operation.rule, operation.view.__name__, operation.answer, methods=[operation.method]
        )
    _add_documentation(app, features)

    app.before_request(monitoring.begin_request)
    app.after_request(monitoring.end_request)
    app.after_request(audit)
    app.after_request(lambda response: _add_headers(response, by_rule))
    app.register_error_handler(Exception, problems.reply_to)
    monitoring.log_to_stderr()
    return app


def _add_documentation(app: flask.Flask, features: list[Routes]) -> None:
    document = describe(features)
    app.add_url_rule(f"{PREFIX}/openapi.json", "openapi", lambda: document)
    # The online validator is the one thing that the page would fetch from another site.
    config = {"app_name": "Dispositive API", "layout": "BaseLayout", "validatorUrl": None}
    app.register_blueprint(
        get_swaggerui_blueprint(f"{PREFIX}/docs", f"{PREFIX}/openapi.json", config)
    )


def _add_headers(response: flask.Response, by_rule: dict[str, list[Operation]]) -> flask.Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Cache-Control", "no-store")
    operations = by_rule.get(str(flask.request.url_rule), [])
    if operations and flask.request.method == "OPTIONS":
        response.headers["Allow"] = ", ".join([*(each.method for each in operations), "OPTIONS"])
    # No cookie is ever accepted, so another site can do only what its own token allows.
    if any(operation.panel for operation in operations):
        response.headers["Access-Control-Allow-Origin"] = "*"
        response.headers["Access-Control-Allow-Headers"] = "Authorization, Content-Type"
        response.headers["Access-Control-Max-Age"] = "600"
    return response
