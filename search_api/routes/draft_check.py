"""Authority for and against the propositions of a draft. The draft is not kept."""

import flask
from pydantic import Field

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.research.draft import Authority, check_draft
from dispositive.indexer.research.standing import NOT_A_CITATOR
from dispositive.indexer.sources import read_text
from dispositive.search_api.context import caller, services
from dispositive.search_api.research_views import vector_index
from dispositive.search_api.routing import Routes
from dispositive.search_api.schemas import Schema
from dispositive.search_api.search_views import FoundCase, FoundSentence, ResultView

routes = Routes("Draft check")

LONGEST_DRAFT = 400_000  # characters: some 200 pages
LARGEST_FILE = 64 * 1024 * 1024


class DraftOptions(Schema):
    party: str = Field(min_length=1, max_length=200, examples=["employee"])
    """Whom the draft is written for."""
    forum: str | None = Field(None, max_length=200, examples=["N.D. Cal."])
    """Your court. Those above it come first."""
    limit: int = Field(2, ge=1, le=10)
    """The most cases on each side of a proposition."""


class DraftRequest(DraftOptions):
    text: str = Field(
        min_length=1,
        max_length=LONGEST_DRAFT,
        examples=["Close timing alone is enough to show that a dismissal was retaliatory."],
    )


class AuthorityView(Schema):
    case: FoundCase
    sentence: FoundSentence
    note: str | None
    cited: bool = Field(description="The draft cites this case somewhere.")


class PropositionView(Schema):
    index: int
    text: str
    supporting: list[AuthorityView]
    adverse: list[AuthorityView]


class CitedView(Schema):
    citation: str = Field(description="As the draft has it.")
    case: FoundCase | None = Field(description="Null where it is not loaded.")


class DraftReply(Schema):
    propositions: list[PropositionView]
    cited: list[CitedView]
    unchecked: int = Field(description="Less salient propositions. Send them on their own.")
    notice: str


@routes.post("/draft-check", needs="search", max_body=8 * LONGEST_DRAFT)
def draft_check(body: DraftRequest) -> DraftReply:
    """Find the best supporting and adverse authority for each proposition of a draft."""
    return _checked(body.text, body)


@routes.post(
    "/draft-check/file", needs="search", max_body=LARGEST_FILE, consumes=("multipart/form-data",)
)
def draft_check_file(query: DraftOptions) -> DraftReply:
    """Check a brief sent as the form field `file`: PDF, DOCX, RTF, HTML or text."""
    upload = flask.request.files.get("file")
    if upload is None:
        raise DispositiveError(
            Problem.invalid_request, "Send the brief as multipart/form-data, in the field `file`."
        )
    text = read_text(upload.filename or "draft", upload.stream)
    if len(text) > LONGEST_DRAFT:
        raise DispositiveError(
            Problem.too_large,
            f"The draft has {len(text):,} characters and the limit is {LONGEST_DRAFT:,}. "
            "Check its argument without the exhibits.",
        )
    return _checked(text, query)


def _checked(text: str, options: DraftOptions) -> DraftReply:
    found = check_draft(
        vector_index(),
        services().analyzer,
        caller().scope,
        text,
        options.party,
        options.forum,
        options.limit,
    )
    return DraftReply(
        propositions=[
            PropositionView(
                index=proposition.sentence.index,
                text=proposition.sentence.text,
                supporting=list(map(_authority, proposition.supporting)),
                adverse=list(map(_authority, proposition.adverse)),
            )
            for proposition in found.propositions
        ],
        cited=[
            CitedView(
                citation=cited.citation,
                case=FoundCase.found(cited.stored, cited.standing) if cited.stored else None,
            )
            for cited in found.cited
        ],
        unchecked=found.unchecked,
        notice=f"Only the loaded cases were searched. {NOT_A_CITATOR}",
    )


def _authority(authority: Authority) -> AuthorityView:
    result = ResultView.of(authority.result)
    return AuthorityView(
        case=result.case, sentence=result.sentences[0], note=result.note, cited=authority.cited
    )
