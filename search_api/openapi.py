"""The OpenAPI 3.1 document, made from the routes' annotations and docstrings."""

import inspect
import re
from collections.abc import Sequence
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import JsonSchemaMode, models_json_schema

from dispositive.search_api.problems import MEDIA_TYPE, ProblemReply
from dispositive.search_api.routing import Operation, Routes

Json = dict[str, Any]
References = dict[tuple[Any, JsonSchemaMode], Json]

DESCRIPTION = """\
Case-law search that knows which side each sentence helps and who won.

Send a key or a token as `Authorization: Bearer ...`. Name the person that a call is for in the
`Dispositive-User` header, and the audit trail records it. Every failure is an RFC 9457 problem
with a stable `code`."""
BINARY = {"type": "string", "format": "binary"}
UPLOAD = {"type": "object", "properties": {"file": BINARY}, "required": ["file"]}


def describe(features: Sequence[Routes]) -> Json:
    operations = [(routes.tag, operation) for routes in features for operation in routes.operations]
    models: list[tuple[type[BaseModel], JsonSchemaMode]] = [(ProblemReply, "serialization")]
    for _, operation in operations:
        models += [(schema, "validation") for schema in operation.inputs.values()]
        models += [(operation.reply, "serialization")] if operation.reply else []
    references, definitions = models_json_schema(
        models, ref_template="#/components/schemas/{model}"
    )
    schemas = definitions["$defs"]
    paths: dict[str, Json] = {}
    for tag, operation in operations:
        path = re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", operation.rule)
        described = _describe_operation(operation, references, schemas)
        paths.setdefault(path, {})[operation.method.lower()] = {"tags": [tag], **described}
    problem = {
        "description": "A failure, with its cause and remedy.",
        "content": {MEDIA_TYPE: {"schema": references[ProblemReply, "serialization"]}},
    }
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Dispositive",
            "version": version("dispositive"),
            "description": DESCRIPTION,
        },
        "paths": paths,
        "components": {
            "schemas": schemas,
            "responses": {"Problem": problem},
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
        },
    }


def _describe_operation(operation: Operation, references: References, schemas: Json) -> Json:
    summary, _, description = (inspect.getdoc(operation.view) or "").partition("\n")
    described: Json = {
        "operationId": operation.view.__name__,
        "summary": summary,
        "description": description.strip(),
        "parameters": [],
        "responses": _describe_replies(operation, references),
        "security": [{"key": [operation.needs]}] if operation.needs else [],
    }
    for place, model in operation.inputs.items():
        reference = references[model, "validation"]
        if place == "body":
            required = any(field.is_required() for field in model.model_fields.values())
            content = {"application/json": {"schema": reference}}
            described["requestBody"] = {"required": required, "content": content}
            continue
        schema = schemas[reference["$ref"].rpartition("/")[2]]
        described["parameters"] += [
            {
                "name": name,
                "in": place,
                "required": name in schema.get("required", ()),
                "schema": of,
            }
            for name, of in schema["properties"].items()
        ]
    if operation.consumes:
        described["requestBody"] = {
            "required": True,
            "content": {
                media: {"schema": UPLOAD if media == "multipart/form-data" else BINARY}
                for media in operation.consumes
            },
        }
    return described


def _describe_replies(operation: Operation, references: References) -> Json:
    content: Json = {media: {} for media in operation.produces}
    if operation.reply:
        content["application/json"] = {"schema": references[operation.reply, "serialization"]}
    status = HTTPStatus(operation.status if content else 204)
    problem = {"$ref": "#/components/responses/Problem"}
    success = {"description": status.phrase} | ({"content": content} if content else {})
    return {str(status.value): success, "4XX": problem, "5XX": problem}
