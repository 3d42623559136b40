"""PDF files: the text of a court's pages as paragraphs, with the place where each page begins."""

from dispositive.core.case import Page
from dispositive.indexer.sources.pdf.extraction import read_sheets
from dispositive.indexer.sources.pdf.flow import flow_text
from dispositive.indexer.sources.pdf.footnotes import take_footnotes
from dispositive.indexer.sources.pdf.furniture import remove_furniture, remove_line_numbers
from dispositive.indexer.sources.pdf.layout import in_reading_order


def pdf_text(data: bytes) -> tuple[str, tuple[Page, ...]]:
    sheets = read_sheets(data)
    remove_line_numbers(sheets)
    for sheet in sheets:
        sheet.lines = in_reading_order(sheet.lines)
    heads = remove_furniture(sheets)
    take_footnotes(sheets)
    return flow_text(sheets, heads)
