"""How much a source may hold. Each limit is well above what courts produce."""

from dispositive.core.errors import DispositiveError, Problem

MB = 1024 * 1024

MAX_FILE_BYTES = 256 * MB  # a PDF, DOCX or RTF file, which may be mostly pictures
MAX_RECORD_BYTES = 32 * MB  # a text, HTML or XML file, or one record of JSON or CSV
MAX_MARKUP_BYTES = 64 * MB  # the XML inside a DOCX file, or an RTF file less its pictures
MAX_VOLUME_BYTES = 2048 * MB  # a download
MAX_TEXT_CHARACTERS = 10_000_000
MAX_FIELD_CHARACTERS = 20_000
MAX_ID_BYTES = 200
MAX_PAGES = 5_000
MAX_OCR_PAGES = 1_500
MAX_NESTING = 5  # archives and compression, one inside another
MAX_EXPANSION = 100  # times the packed size, beyond the allowance
EXPANSION_ALLOWANCE = 512 * MB


def too_large(what: str, limit: int, unit: str) -> DispositiveError:
    return DispositiveError(
        Problem.too_large,
        f"{what} is over the limit of {limit:,} {unit}. If it holds several decisions, split it.",
    )
