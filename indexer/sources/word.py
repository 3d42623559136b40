"""Word documents (DOCX), as they read with tracked changes accepted."""

import re
from collections.abc import Callable, Iterator
from zipfile import ZipFile

from lxml import etree

from dispositive.indexer.sources import limits
from dispositive.indexer.sources.markup import Element, local_name, parse_xml
from dispositive.indexer.sources.prose import LABEL, Paragraph, as_note, compose, docket_heads, tidy
from dispositive.indexer.sources.streams import buffered, read_whole

_SIGNS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = frozenset({"del", "moveFrom", "Fallback", "pPr", "sdtPr", "p"})


def word_text(archive: ZipFile, count: Callable[[int], None]) -> str:
    """`count` is told of the bytes unpacked."""

    def parts(pattern: str) -> Iterator[Element]:
        for name in sorted(archive.namelist()):
            if re.fullmatch(rf"word/{pattern}\d*\.xml", name):
                with archive.open(name) as part:
                    yield parse_xml(read_whole(buffered(part, count), limits.MAX_MARKUP_BYTES))

    notes = _Notes([note for part in parts("(foot|end)notes") for note in part])
    text = compose(found for part in parts("document") for found in _paragraphs(part, notes))
    heads = (found.text for part in parts("header") for found in _paragraphs(part, _Notes([])))
    return "\n\n".join([*docket_heads(heads, text), text])


class _Notes:
    """The file's notes, which Word numbers in the order in which they are called."""

    def __init__(self, notes: list[Element]) -> None:
        self._notes = {(local_name(note), _attribute(note, "id")): note for note in notes}
        self._count = 0

    def call(self, reference: Element) -> tuple[str, str]:
        """The label and the text of the note that a reference calls."""
        own_mark = _attribute(reference, "customMarkFollows") in ("1", "true")
        self._count += not own_mark
        label = "*" if own_mark else str(self._count)
        key = local_name(reference).removesuffix("Reference"), _attribute(reference, "id")
        note = self._notes.pop(key, None)
        found = [] if note is None else _paragraphs(note, _Notes([]))
        return label, as_note(label, " ".join(paragraph.text for paragraph in found))


def _attribute(element: Element | None, name: str) -> str | None:
    if element is None:
        return None
    value: str | None = element.get(element.tag.removesuffix(local_name(element)) + name)
    return value


def _paragraphs(root: Element, notes: _Notes) -> Iterator[Paragraph]:
    for paragraph in root.iter("{*}p"):
        # A text box is stored twice, the second time for older programs.
        if next(paragraph.iterancestors("{*}Fallback", "{*}del", "{*}moveFrom"), None) is None:
            yield _paragraph(paragraph, notes)


def _paragraph(paragraph: Element, notes: _Notes) -> Paragraph:
    pieces, called = [], []
    walk = etree.iterwalk(paragraph, events=("start",))
    next(walk)
    for _, element in walk:
        name = local_name(element)
        if name in _UNSEEN or (name == "r" and _is_hidden(element)):
            walk.skip_subtree()
        elif name in ("footnoteReference", "endnoteReference"):
            label, note = notes.call(element)
            pieces.append(f"[{label}]")
            called.append(note)
        elif name == "t" and not (pieces[-1:] == ["[*]"] and element.text in ("*", "†")):
            pieces.append(_run_text(element))
        elif name == "ddList":
            pieces.append(_chosen_entry(element))
        elif name in _SIGNS:
            pieces.append(_SIGNS[name])
    lines = map(tidy, "".join(pieces).split("\n"))
    return Paragraph("\n".join(filter(None, lines)), tuple(called))


def _is_hidden(run: Element) -> bool:
    flags = run.iterfind("{*}rPr/{*}vanish")
    return any(_attribute(flag, "val") not in ("0", "false") for flag in flags)


def _run_text(element: Element) -> str:
    """A raised number is a footnote mark typed by hand."""
    words: str = element.text or ""
    if re.fullmatch(LABEL, words):
        alignment = element.getparent().find("{*}rPr/{*}vertAlign")
        if _attribute(alignment, "val") == "superscript":
            return f"[{words}]"
    return words


def _chosen_entry(drop_down: Element) -> str:
    entries = [_attribute(entry, "val") or "" for entry in drop_down.iterfind("{*}listEntry")]
    choice = int(_attribute(drop_down.find("{*}result"), "val") or 0)
    return "".join(entries[choice : choice + 1])
