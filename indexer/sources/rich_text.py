"""Rich Text Format, with the footnotes that its reader would drop."""

import re

from striprtf.striprtf import rtf_to_text

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.sources import limits
from dispositive.indexer.sources.prose import LABEL, Paragraph, as_note, compose, tidy

_PICTURE = re.compile(r"(?<=\s)[0-9a-fA-F]{64}[0-9a-fA-F\r\n]*")
_GROUPS = re.compile(r"(?P<note>\{\s*(?:\\\*\s*)?\\footnote\b ?)|\\[\\{}]|[{}]")
_RAISED = re.compile(rf"\\super ({LABEL})(?=\}}|\\nosupersub)")
_CALL = re.compile("\ue000(\\d+)\ue001")
_NOTE = re.compile("\ue002([^\ue002\ue003]*)\ue003")


def rtf_text(data: bytes) -> str:
    source = _PICTURE.sub("", data.decode("latin-1"))
    if len(source) > limits.MAX_MARKUP_BYTES:
        raise limits.too_large("The file's text", limits.MAX_MARKUP_BYTES // limits.MB, "MB")
    # Keep the library from matching links and fonts: that can take it cubic time, and lose words.
    source = source.replace("\\field{", "\\field {").replace("\\fonttbl", "\\*\\unread")
    source = _RAISED.sub(r"\\super [\1]", source.replace("\\ansicpg10000", ""))
    # Bytes above 127 should have been escaped, so that the file's own code page applies.
    source = re.sub("[\x80-\xff]", lambda match: f"\\'{ord(match[0]):02x}", source)
    encoding = "mac_roman" if re.match(r"\{\\rtf1?\\mac\b", source) else "cp1252"
    text = rtf_to_text(_mark_notes(source), encoding, errors="replace")
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    notes: list[str] = []

    def call(match: re.Match[str]) -> str:
        notes.append(as_note(str(len(notes) + 1), match[1]))
        return f"\ue000{len(notes)}\ue001"

    return compose(
        Paragraph(
            re.sub(r"(\[\d+\])\1", r"\1", tidy(_CALL.sub(r"[\1]", line).replace("|", " "))),
            tuple(notes[int(number) - 1] for number in _CALL.findall(line)),
        )
        for line in _NOTE.sub(call, text).split("\n")
    )


def _mark_notes(source: str) -> str:
    """Turn each footnote's group into ordinary text between two private characters."""
    open_groups: list[bool] = []

    def mark(match: re.Match[str]) -> str:
        if match[0][0] == "{":
            open_groups.append(bool(match["note"]))
            return "{\ue002" if match["note"] else "{"
        return "\ue003}" if match[0] == "}" and open_groups and open_groups.pop() else match[0]

    marked = _GROUPS.sub(mark, source)
    if open_groups and "\\bin" not in source:
        raise DispositiveError(
            Problem.unreadable_document, "It is cut short. Download or export it again."
        )
    return marked
