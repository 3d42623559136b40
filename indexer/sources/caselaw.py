"""The Caselaw Access Project's JSON, HTML and XML."""

import re
from collections.abc import Mapping
from typing import Any

from dispositive.core.case import Decision
from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.sources.opinions import Opinion, join_opinions
from dispositive.indexer.sources.records import decision_from_record
from dispositive.indexer.sources.screening import require_words_of_law

_VOLUME_FILE = re.compile(r"(.*?)(?:(?:json|cases|html|metadata)[/\\])?([^/\\]*)\.\w+", re.DOTALL)


def is_case(record: Mapping[str, Any]) -> bool:
    return "casebody" in record or {"name_abbreviation", "decision_date"} <= record.keys()


def is_catalogue_entry(record: Mapping[str, Any]) -> bool:
    """A record of a volume, a reporter or a jurisdiction."""
    return "volume_number" in record or {"slug", "id"} <= record.keys()


def place_in_volume(file: str) -> tuple[str, str]:
    """The volume's folder, and the name that a case's JSON and HTML files share."""
    match = _VOLUME_FILE.fullmatch(file[-1000:])
    return (match[1], match[2]) if match else ("", file)


def decision_from_case(case: Mapping[str, Any], text: str | None = None) -> Decision:
    """`text` is that of the case's HTML, which unlike its JSON has pages and footnote marks."""
    text = text or _body_text(case.get("casebody"))
    require_words_of_law(text)
    citations = sorted(case.get("citations") or [], key=lambda c: c.get("type") != "official")
    court = case.get("court")
    return decision_from_record(
        {
            "text": text,
            "id": case.get("id") and f"cap-{case['id']}",
            "name": case.get("name_abbreviation") or case.get("name"),
            "court": court.get("name") if isinstance(court, Mapping) else court,
            "date": case.get("decision_date"),
            "docket": case.get("docket_number"),
            "citation": [c.get("cite") for c in citations if c.get("type") != "vendor"],
            "last_page": case.get("last_page"),
            "url": case.get("frontend_url"),
        }
    )


def _body_text(body: Any) -> str:
    if isinstance(body, Mapping):
        body = body.get("data", body)  # the old API had it one level down
    if not body:
        raise DispositiveError(
            Problem.not_a_decision, "It is a case's metadata, with no text. Download the full case."
        )
    if isinstance(body, str):
        from dispositive.indexer.sources.casebody import casebody_text
        from dispositive.indexer.sources.markup import parse_html

        return casebody_text(parse_html(body))
    opinions = (
        Opinion(opinion.get("type") or "", opinion.get("author") or "", _spaced(opinion["text"]))
        for opinion in body.get("opinions") or []
    )
    return join_opinions(_spaced(body.get("head_matter")), opinions)


def _spaced(lines: str | None) -> str:
    return "\n\n".join((lines or "").splitlines())
