"""Every failure as an RFC 9457 reply."""

import difflib

import flask
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.store.identity import NAME_PATTERN, NAME_RULE
from dispositive.search_api.monitoring import log_failure

MEDIA_TYPE = "application/problem+json"
FAULTS_SHOWN = 5
_PATTERNS_IN_WORDS = {
    NAME_PATTERN: f"{NAME_RULE}, with a letter or digit first",
    r"\S": "It must not be blank",
}


class ProblemReply(BaseModel):
    """A failure. Some codes add members, such as `position` or `retry_after`."""

    model_config = ConfigDict(extra="allow")

    type: str = Field(examples=["urn:dispositive:problem:invalid_request"])
    title: str
    status: int
    detail: str = Field(description="The cause, and what to do about it.")
    code: str = Field(json_schema_extra={"enum": [problem.name for problem in Problem]})
    request_id: str = Field(description="Finds this request in the logs and the audit trail.")


def invalid(error: ValidationError, schema: type[BaseModel], place: str) -> DispositiveError:
    """Name each field that is wrong, without repeating its value."""
    known = [field.alias or name for name, field in schema.model_fields.items()]
    faults = []
    for fault in error.errors(include_input=False, include_url=False)[:FAULTS_SHOWN]:
        name = ".".join(str(step)[:60] for step in fault["loc"]) or f"the {place}"
        message = fault["msg"].removeprefix("Value error, ").rstrip(".")
        if fault["type"] == "string_pattern_mismatch":
            message = _PATTERNS_IN_WORDS.get(fault["ctx"]["pattern"], message)
        if fault["type"] == "extra_forbidden":
            message = "There is no such field"
            if len(fault["loc"]) == 1:
                meant = difflib.get_close_matches(name, known, n=1) or known
                message += f"; use {', '.join(meant)}"
        faults.append(f"{name}: {message}.")
    return DispositiveError(Problem.invalid_request, " ".join(faults))


def _as_problem(error: Exception) -> DispositiveError:
    if isinstance(error, DispositiveError):
        return error
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        return DispositiveError(Problem.method_not_allowed, f"This route takes {allowed}.")
    if isinstance(error, HTTPException) and error.code == Problem.not_found.status:
        return DispositiveError(Problem.not_found, "No such route. See /api/v1/docs.")
    if isinstance(error, HTTPException) and error.code == Problem.too_large.status:
        limit = flask.request.max_content_length
        return DispositiveError(
            Problem.too_large, f"The request is over this route's {limit:,} bytes. Send less."
        )
    if isinstance(error, HTTPException) and (error.code or 500) < 500:
        return DispositiveError(Problem.invalid_request, error.description or error.name)
    log_failure(error)
    return DispositiveError(
        Problem.internal_error, "Try again, and report the request id if it happens again."
    )


def reply_to(error: Exception) -> flask.Response:
    failure = _as_problem(error)
    problem = failure.problem
    flask.g.code = problem.name
    response = flask.jsonify(
        failure.extra
        | ProblemReply(
            type=f"urn:dispositive:problem:{problem.name}",
            title=problem.title,
            status=problem.status,
            detail=failure.detail,
            code=problem.name,
            request_id=flask.g.request_id,
        ).model_dump()
    )
    response.status_code = problem.status
    response.mimetype = MEDIA_TYPE
    if problem is Problem.unauthorized:
        response.headers["WWW-Authenticate"] = "Bearer"
    if "retry_after" in failure.extra:
        response.headers["Retry-After"] = str(failure.extra["retry_after"])
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response
