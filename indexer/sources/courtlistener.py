"""CourtListener's records, from its API or its bulk files: a case is a cluster of opinions."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from dispositive.core.case import Decision
from dispositive.indexer.sources.opinions import Opinion, join_opinions
from dispositive.indexer.sources.records import decision_from_record
from dispositive.indexer.sources.results import Piece, PieceKind
from dispositive.indexer.sources.screening import require_words_of_law

SITE = "https://www.courtlistener.com"

# In the service's own order of preference.
_TEXT_FIELDS = (
    "html_with_citations", "xml_harvard", "html_columbia", "html_lawbox", "html_anon_2020", "html",
    "plain_text",
)  # fmt: skip
_KEPT: dict[PieceKind, tuple[str, ...]] = {
    "opinion": ("id", "type", "author_str", "ordering_key", "absolute_url"),
    "cluster": (
        "case_name", "case_name_full", "date_filed", "date_filed_is_approximate", "citations",
        "precedential_status", "headmatter", "slug", "absolute_url",
    ),
    "docket": ("docket_number",),
    "citation": ("volume", "reporter", "page", "type"),
    "court": ("full_name",),
}  # fmt: skip
_PUBLICATION = {"Published": "published", "Unpublished": "unpublished"}
_RUN = 5  # words


def record_kind(names: Mapping[str, Any] | set[str]) -> PieceKind | None:
    """Which of the service's tables a record or a header belongs to."""
    in_cluster = "cluster" in names or "cluster_id" in names
    if in_cluster and any(field in names for field in _TEXT_FIELDS):
        return "opinion"
    if in_cluster and "reporter" in names and "page" in names:
        return "citation"
    if "precedential_status" in names and ("docket" in names or "docket_id" in names):
        return "cluster"
    if "docket_number" in names and ("pacer_case_id" in names or "clusters" in names):
        return "docket"
    return "court" if "citation_string" in names and "full_name" in names else None


def linked_id(record: Mapping[str, Any], name: str) -> str:
    """The id of a related record, given as `cluster_id` or only as the address `cluster`."""
    return last_step(str(record.get(f"{name}_id") or record.get(name) or ""))


def last_step(address: str) -> str:
    return address.partition("?")[0].rstrip("/").rpartition("/")[2]


def as_piece(file: str, origin: str, kind: PieceKind, record: Mapping[str, Any]) -> Piece:
    """Only what a case needs of the record, under the id by which it will be sought."""
    fields = {name: record[name] for name in _KEPT[kind] if record.get(name) not in (None, "")}
    key = str(record.get("id"))
    if kind in ("opinion", "citation"):
        key = linked_id(record, "cluster") or origin
    if kind == "opinion":
        source = next((name for name in _TEXT_FIELDS if (record.get(name) or "").strip()), None)
        text = record[source] if source else ""
        fields["headless"] = "<opinion" in text[:200]
        fields["text"] = text if source == "plain_text" else _words(text)
    elif kind == "cluster":
        fields["docket"] = linked_id(record, "docket")
    elif kind == "docket":
        fields["court"] = linked_id(record, "court")
    return Piece(file, origin, kind, key, fields)


def decision_from_cluster(
    cluster_id: str, cluster: Mapping[str, Any], opinions: Sequence[Mapping[str, Any]]
) -> Decision:
    """`cluster` also holds what is known of its docket and its court."""
    chosen = _without_repeats(opinions)
    headless = chosen[0]["headless"] and _opinion(chosen[0]).part == "majority"
    head = _words(cluster.get("headmatter", "")) if headless else ""
    text = join_opinions(head, map(_opinion, chosen))
    require_words_of_law(text)
    date = cluster.get("date_filed", "")
    path = cluster.get("absolute_url") or chosen[0].get("absolute_url")
    numbered = cluster_id.isdecimal()
    if not path and numbered:
        path = f"/opinion/{cluster_id}/{cluster.get('slug', 'case')}/"
    citations = sorted(cluster.get("citations", ()), key=lambda c: int(c.get("type") or 0))
    return decision_from_record(
        {
            "text": text,
            "id": f"cl-{cluster_id}" if numbered else None,
            "name": cluster.get("case_name") or cluster.get("case_name_full"),
            "court": cluster.get("court"),
            "date": date[:4] if cluster.get("date_filed_is_approximate") in (True, "t") else date,
            "docket": cluster.get("docket_number"),
            "citation": [
                f"{c.get('volume', '')} {c.get('reporter', '')} {c.get('page', '')}"
                for c in citations
            ],
            "judge": chosen[0].get("author_str"),
            "publication": _PUBLICATION.get(cluster.get("precedential_status", "")),
            "url": f"{SITE}{path}" if path and path.startswith("/") else None,
        }
    )


def _words(markup: str) -> str:
    from dispositive.indexer.sources.markup import markup_text, parse_html

    return markup_text(parse_html(markup))


def _opinion(fields: Mapping[str, Any]) -> Opinion:
    return Opinion(fields.get("type", ""), fields.get("author_str", ""), fields["text"])


def _without_repeats(opinions: Sequence[Mapping[str, Any]]) -> list[Mapping[str, Any]]:
    """A cluster often has both a combined opinion and its parts, from two publishers."""
    latest = {opinion.get("id", place): opinion for place, opinion in enumerate(opinions)}
    ordered = sorted(
        latest.values(),
        key=lambda o: (not o["text"], o.get("type", ""), int(o.get("ordering_key", 0))),
    )
    if len(ordered) == 1 or ordered[0].get("type") != "010combined":
        return ordered
    combined = _runs(ordered[0]["text"])
    others = ((opinion, _runs(opinion["text"])) for opinion in ordered[1:])
    return [ordered[0], *(o for o, runs in others if len(runs & combined) * 2 <= len(runs))]


def _runs(text: str) -> set[tuple[str, ...]]:
    words = re.findall("[a-z]+", text.lower())
    return set(zip(*(words[start:] for start in range(_RUN)), strict=False))
