"""The words of an HTML or XML document, without the site around them."""

import re
from typing import Any

from lxml import etree

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.sources.prose import LABEL, as_note, tidy

Element = Any  # lxml's, which has no type information

_BLOCKS = {
    "p", "div", "section", "article", "aside", "main", "body", "header", "blockquote", "center",
    "pre", "address", "hr", "table", "tr", "td", "th", "ul", "ol", "li", "dl", "dt", "dd", "h1",
    "h2", "h3", "h4", "h5", "h6", "figure", "caption", "opinion", "author", "parties", "court",
    "docketnumber", "decisiondate", "otherdate", "judges", "attorneys", "headnotes", "syllabus",
    "summary", "disposition", "history", "seealso", "citation", "footnote",
}  # fmt: skip
_NOT_TEXT = {
    "head", "script", "style", "noscript", "template", "nav", "footer", "button", "select",
    "textarea", "iframe", "svg", "del",
}  # fmt: skip
_SITE_NAMES = {
    "footer", "nav", "navbar", "navigation", "menu", "breadcrumb", "breadcrumbs", "sidebar",
    "cookie-banner",
}  # fmt: skip
_SITE_ROLES = frozenset({"navigation", "banner", "contentinfo", "search", "alert", "dialog"})
_MARK = re.compile(rf"\[?(?:fn ?|footnote )?({LABEL})\]?\.?", re.IGNORECASE)
_NOTE_ID = re.compile(r"_?(?:fn|ftn|edn|footnote|sdfootnote)[-_:]?(\d{1,3})")
_STAR_PAGES = frozenset({"star-pagination", "page-label", "page-number", "page_number"})
_HIDDEN = re.compile(r"display: ?none")
_LINE, _BREAK, _AFTER_STAR, _BEFORE_MARK = "\x01", "\x02", "\x03", "\x04"


def parse_html(markup: str) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    # A parser ignores what follows the end tag, where a browser shows it.
    markup = re.sub(r"(?i)</(?:body|html)>", "", markup)
    root = etree.fromstring(markup.encode(errors="surrogateescape") or b" ", parser)
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
        raise DispositiveError(
            Problem.too_large, "Its tags are nested over 2,048 deep. Save it as text or PDF."
        )
    return etree.Element("html") if root is None else root


def parse_xml(data: bytes) -> Element:
    """Entities are never expanded or fetched."""
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    return etree.fromstring(data, parser)


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def page_text(root: Element) -> str:
    """A web page's own text: its main part where it marks one."""
    main = root.xpath("(//main | //*[@role='main'])[1]")
    return (markup_text(main[0]) if main else "") or markup_text(root)


def markup_text(root: Element) -> str:
    preformatted = "".join(root.xpath(".//pre//text()"))
    if preformatted and len(preformatted) * 2 > len(root.xpath("string()")):
        # Typewriter layout carries meaning, and is read as a text file's is.
        return str("".join(root.xpath(".//text()[not(ancestor::head or parent::script)]")))
    words = re.sub(rf"{_AFTER_STAR}(?=\d)", " ", _flatten(root))
    words = " ".join(words.split()).replace(f" {_BEFORE_MARK}", "")
    paragraphs = re.split(rf"{_BREAK}|{_LINE} ?{_LINE}", words)
    text = "\n\n".join(
        filter(None, ("\n".join(filter(None, map(tidy, p.split(_LINE)))) for p in paragraphs))
    )
    return re.sub(rf"(?m)^(\[(?:{LABEL})\])\s*", r"\1 ", text)


def _flatten(root: Element) -> str:
    pieces: list[str] = []
    note: tuple[Element, str, int] | None = None  # its element, label and first piece
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        name = local_name(element)
        if name in _BLOCKS or name == "br":
            edge = _BREAK if name != "br" else _LINE if event == "start" else ""
            pieces.append(" " if note else edge)
        if event == "end":
            if note and note[0] is element:
                pieces[note[2] :] = [as_note(note[1], "".join(pieces[note[2] :])), _BREAK]
                note = None
            if element is not root:
                pieces.append(element.tail or "")
        elif (whole := _replacement(element, name)) is not None:
            pieces.append(whole)
            walk.skip_subtree()
        else:
            if not note and name in _BLOCKS and (label := _note_label(element, name)):
                note = element, label, len(pieces)
            pieces.append(element.text or "")
    return "".join(pieces)


def _replacement(element: Element, name: str) -> str | None:
    """What stands for an element and all that it holds, or None if it is ordinary text."""
    classes = set(element.get("class", "").lower().split()) if name else set()
    if not name or _is_site(element, name, classes) or (name == "span" and "num" in classes):
        return ""
    if name in _STAR_PAGES or classes & _STAR_PAGES:
        return f"*{_short_text(element).lstrip('*')}{_AFTER_STAR}"
    linked = name == "a" and element.get("href", "").startswith("#")
    if linked or name in ("sup", "footnotemark", "footnote_reference"):
        words = _short_text(element)
        if mark := _MARK.fullmatch(words):
            return f"{_BEFORE_MARK}[{mark[1]}]"
        if words.startswith("↩"):
            return ""
    return None


def _short_text(element: Element) -> str:
    return str(element.xpath("normalize-space()")) if len(element) < 3 else ""


def _is_site(element: Element, name: str, classes: set[str]) -> bool:
    if name in ("html", "body", "main"):
        return False
    if name == "footer" and element.xpath("ancestor::article or .//*[contains(@id, 'fn')]"):
        return False  # where an article keeps its notes
    return (
        name in _NOT_TEXT
        or element.get("hidden") is not None
        or element.get("role") in _SITE_ROLES
        or element.get("id", "").lower() in _SITE_NAMES
        or bool(classes & _SITE_NAMES or _HIDDEN.search(element.get("style", "")))
    )


def _note_label(element: Element, name: str) -> str | None:
    numbered = _NOTE_ID.fullmatch(element.get("id", ""))
    if not (numbered or name == "footnote" or "footnote" in element.get("class", "").split()):
        return None
    label = element.get("label") or element.get("data-label") or (numbered and numbered[1])
    return str(label).strip(" .()") if label else None
