"""The script and styles of the panel that a host application embeds."""

from importlib.resources import files

import flask

routes = flask.Blueprint("panel", __name__)


@routes.get("/panel.<any(js, css):kind>")
def panel(kind: str) -> flask.Response:
    folder = files("dispositive.search_api") / "panel"
    return flask.send_from_directory(str(folder), f"panel.{kind}")
