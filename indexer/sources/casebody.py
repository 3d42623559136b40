"""Harvard's markup for a case, in its HTML and its XML form."""

from typing import Any

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.sources.markup import Element, markup_text
from dispositive.indexer.sources.opinions import Opinion, join_opinions

_OPINIONS = ".//*[local-name() = 'opinion' or (@class = 'opinion' and @data-type)]"
_AUTHOR = "normalize-space(.//*[local-name() = 'author' or @class = 'author'])"


def is_casebody(root: Element) -> bool:
    return bool(root.xpath("//section[@class = 'casebody']"))


def casebody_text(body: Element) -> str:
    opinions = []
    for element in body.xpath(_OPINIONS):
        kind = element.get("type") or element.get("data-type") or ""
        opinions.append(Opinion(kind, element.xpath(_AUTHOR), markup_text(element)))
        element.clear(keep_tail=True)
    return join_opinions(markup_text(body), opinions)


def case_from_xml(root: Element) -> tuple[dict[str, Any], str]:
    """The metadata, named as in the JSON form, and the text."""
    body = next(root.iter("{*}casebody"), None)
    if body is None and root.xpath("/*[local-name() = 'opinion']"):
        return {}, join_opinions("", [Opinion(root.get("type", ""), "", markup_text(root))])
    if body is None:
        raise DispositiveError(
            Problem.unsupported_format,
            "It is XML, but not a case of the Caselaw Access Project. Convert it to HTML or text.",
        )
    name = root.find(".//{*}case/{*}name")
    case = {
        "name": None if name is None else name.get("abbreviation") or name.text,
        "court": root.findtext(".//{*}case/{*}court"),
        "decision_date": root.findtext(".//{*}case/{*}decisiondate"),
        "docket_number": root.findtext(".//{*}case/{*}docketnumber"),
        "citations": [
            {"type": citation.get("category"), "cite": citation.text}
            for citation in root.iterfind(".//{*}case/{*}citation")
        ],
        "last_page": body.get("lastpage"),
    }
    return case, casebody_text(body)
