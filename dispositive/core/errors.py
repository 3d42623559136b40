"""Every error that a user can meet, under a stable code."""

from enum import Enum


class Problem(Enum):
    """The catalogue: a member's name is its code, and its value an HTTP status and a title."""

    invalid_request = 400, "The request is not valid"
    invalid_query = 400, "The query cannot be read"
    query_too_complex = 400, "The query is too complex"
    unknown_party = 400, "The party is not recognised"
    unknown_court = 400, "The court is not recognised"
    invalid_date_range = 400, "The dates are in the wrong order"
    invalid_cursor = 400, "The cursor is not valid or has expired"
    unsafe_webhook = 400, "The webhook's address is not allowed"
    unauthorized = 401, "A valid key is needed"
    forbidden = 403, "The key does not allow this"
    not_found = 404, "There is no such thing"
    method_not_allowed = 405, "The method is not allowed"
    conflict = 409, "The request conflicts with what is stored"
    too_large = 413, "A size limit was exceeded"
    unsupported_format = 415, "The format is not supported"
    unreadable_document = 422, "The document cannot be read"
    invalid_metadata = 422, "The document's metadata is not valid"
    not_a_decision = 422, "The document is not a decision"
    needs_ocr = 422, "The document is a scan"
    analysis_failed = 422, "The document could not be analysed"
    invalid_labels = 422, "The labelled file is not valid"
    rate_limited = 429, "Too many requests"
    internal_error = 500, "Something went wrong on our side"
    invalid_settings = 500, "The settings are not valid"
    invalid_model = 500, "The model cannot be loaded"
    missing_extra = 500, "An optional part is not installed"
    stack_failed = 500, "The local stack could not start"
    backup_failed = 500, "The backup or restore failed"
    source_unavailable = 502, "A source of opinions did not answer as expected"
    unavailable = 503, "A service that we depend on is unavailable"
    model_mismatch = 503, "The index was built with another model"
    format_mismatch = 503, "The stored data is in a newer format"

    def __init__(self, status: int, title: str) -> None:
        self.status = status
        self.title = title


class DispositiveError(Exception):
    """A problem with its cause and remedy. `extra` joins the members of an RFC 9457 reply."""

    def __init__(self, problem: Problem, detail: str, **extra: str | int) -> None:
        super().__init__(problem, detail)
        self.problem = problem
        self.detail = detail
        self.extra = extra

    def __str__(self) -> str:
        return f"{self.problem.name}: {self.detail}"
