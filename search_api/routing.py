"""Routes whose type annotations check the request, shape the reply and describe both."""

import codecs
import functools
import typing
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypedDict, TypeVar, Unpack
from urllib.parse import unquote

import flask
from pydantic import BaseModel, ValidationError
from pydantic_core import InitErrorDetails
from werkzeug.exceptions import RequestEntityTooLarge

from dispositive.search_api.authentication import admit
from dispositive.search_api.callers import Permission
from dispositive.search_api.problems import invalid

PREFIX = "/api/v1"
MAX_BODY = 2 * 1024 * 1024

View = TypeVar("View", bound=Callable[..., Any])


@dataclass(frozen=True)
class Operation:
    """A view with all that the OpenAPI document says of it."""

    method: str
    rule: str
    view: Callable[..., Any]
    needs: Permission | None  # None: no key is needed
    status: int = 200
    max_body: int | None = MAX_BODY
    consumes: tuple[str, ...] = ()  # the media types of a body that the view reads itself
    produces: tuple[str, ...] = ()  # those of a Response that the view makes itself
    panel: bool = False  # open to a matter's token, from a page on any site

    @functools.cached_property
    def inputs(self) -> dict[str, type[BaseModel]]:
        """The schemas of the view's `path`, `query` and `body`."""
        hints = typing.get_type_hints(self.view)
        return {place: schema for place, schema in hints.items() if place != "return"}

    @functools.cached_property
    def reply(self) -> type[BaseModel] | None:
        hint = typing.get_type_hints(self.view)["return"]
        return hint if issubclass(hint, BaseModel) else None

    def answer(self, **segments: str) -> flask.Response:
        flask.request.max_content_length = self.max_body
        flask.request.view_args = {name: unquote(str(value)) for name, value in segments.items()}
        if self.needs:
            admit(self.needs, self.panel)
        reply = self.view(**{place: self._read(place) for place in self.inputs})
        if isinstance(reply, flask.Response):
            return reply
        if reply is None:
            return flask.Response(status=204)
        return flask.Response(
            reply.model_dump_json(by_alias=True), self.status, mimetype="application/json"
        )

    def _read(self, place: str) -> BaseModel:
        schema, request = self.inputs[place], flask.request
        try:
            if place == "body":
                body = request.get_data()
                # A body of undeclared length is cut at the limit, not refused.
                if request.content_length is None and len(body) == self.max_body:
                    raise RequestEntityTooLarge
                return _parse(schema, body.removeprefix(codecs.BOM_UTF8) or b"{}")
            if place == "path":
                return schema.model_validate(request.view_args)
            return schema.model_validate(
                {
                    name: given if len(given) > 1 else given[0]
                    for name, given in request.args.lists()
                }
            )
        except ValidationError as error:
            raise invalid(error, schema, place) from None


def _parse(schema: type[BaseModel], body: bytes) -> BaseModel:
    """Takes "10" for a number, as forms send it, but not `true` for a number or 0 for a flag."""
    try:
        return schema.model_validate_json(body, strict=True)
    except ValidationError as error:
        faults = [
            InitErrorDetails(type=fault["type"], loc=fault["loc"], input=fault["input"])
            for fault in error.errors()
            if fault["type"] in ("bool_type", "int_type", "float_type")
            and isinstance(fault["input"], int)
        ]
        if faults:
            raise ValidationError.from_exception_data(error.title, faults) from None
    return schema.model_validate_json(body)


class Options(TypedDict, total=False):
    status: int
    max_body: int | None
    consumes: tuple[str, ...]
    produces: tuple[str, ...]
    panel: bool


class Registrar:
    """The decorator for one HTTP method."""

    def __init__(self, routes: "Routes", method: str) -> None:
        self._routes = routes
        self._method = method

    def __call__(
        self, rule: str, *, needs: Permission | None, **options: Unpack[Options]
    ) -> Callable[[View], View]:
        def register(view: View) -> View:
            self._routes.operations.append(
                Operation(self._method, self._routes.prefix + rule, view, needs, **options)
            )
            return view

        return register


class Routes:
    """A feature's operations, under one heading of the API's documentation."""

    def __init__(self, tag: str, prefix: str = PREFIX) -> None:
        self.prefix = prefix
        self.tag = tag
        self.operations: list[Operation] = []
        self.get = Registrar(self, "GET")
        self.post = Registrar(self, "POST")
        self.put = Registrar(self, "PUT")
        self.delete = Registrar(self, "DELETE")
