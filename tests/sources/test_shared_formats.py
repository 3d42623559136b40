"""The real files of ../shared/formats give what its manifest says. Skipped where it is absent."""

import csv
import re
import shutil

import pytest

from dispositive.indexer.sources import read_paths
from tests.sources.analysis import read_case

# The winner of each decision in our terms, and the parts that follow the court's opinion.
DECISIONS = {
    "cap_api_json/brad.json": ("petitioner", "mixed"),
    "cap_api_json/feist.json": ("petitioner",),
    "cap_api_json/page_lotus_full.json": ("petitioner", "concurrence"),
    "cap_api_json/watt.json": ("petitioner",),
    "cap_xml/32044057891608_CASEMETS_0001.xml": ("respondent",),
    "cap_xml/32044057892259_CASEMETS_0001.xml": ("mixed",),
    "cap_xml/WnApp_199_CASEMETS_0036.xml": ("respondent",),
    "courtlistener_json/v3_opinion_ramirez.json": ("petitioner",),
    "courtlistener_json/v4_opinion_oracle.json": ("petitioner|mixed",),
    "docx/word.docx": ("respondent",),
    "html/ny_current_template.html": ("respondent",),
    "html/ny_feliciano.html": ("respondent",),
    "html/ny_permanent_format.html": ("mixed",),
    "html/us_reagan_v_aiken.html": ("respondent",),
    "pdf_scanned/image_two_pages.pdf": ("unknown",),
    "pdf_scanned/washapp_lyle_p631.pdf": ("unknown",),
    "pdf_text/azd_line_numbers_bard.pdf": ("unknown",),
    "pdf_text/ca1_calvary_chapel.pdf": ("respondent", "concurrence"),
    "pdf_text/ca5_st_pierre.pdf": ("respondent",),
    "pdf_text/cacd_line_numbers_consumerinfo.pdf": ("petitioner",),
    "pdf_text/cacd_line_numbers_judgment.pdf": ("respondent",),
    "pdf_text/moctapp_jagels.pdf": ("respondent",),
    "pdf_text/nc_gift_surplus.pdf": ("respondent",),
    "pdf_text/scotus_slip_2013.pdf": ("respondent",),
    "pdf_text/tax_bordelon.pdf": ("petitioner",),
    "pdf_text/tenn_wcab_diaz.pdf": ("respondent",),
    "txt/cadc_ideal_electronic.txt": ("mixed",),
    "txt/scotus_fisher.txt": ("petitioner", "concurrence", "dissent"),
}
# What the product gets wrong today. Each shows as an expected failure until it is mended.
KNOWN_MISSES = {
    "cap_xml/32044057892259_CASEMETS_0001.xml": {"winner"},
}
NO_COURT = ("docx/word.docx", "pdf_scanned/washapp_lyle_p631.pdf")
TO_CONVERT = ("doc/word.doc", "wpd/wordperfect.wpd")


@pytest.fixture(scope="module")
def manifest(shared) -> dict[str, str]:
    with (shared / "formats/MANIFEST.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return {row["file"]: row["what_a_reader_finds"] for row in rows}


def words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))


@pytest.mark.parametrize("file", DECISIONS)
def test_a_decision_gives_what_a_reader_finds(file, shared, manifest):
    if file.startswith("pdf_scanned") and not shutil.which("tesseract"):
        pytest.skip("Tesseract is absent")
    [read] = read_paths([shared / "formats" / file])
    assert read.decision, read.error
    case, found = read_case(read.decision), manifest[file]
    caption, (winners, *separate) = case.caption, DECISIONS[file]
    text = words(" ".join(passage.text for passage in case.passages))
    for quotation in re.findall('"([^"]+)"', found):
        assert all(words(part) in text for part in quotation.split("..."))
    if date := re.search(r"; (\d{4}-\d\d(?:-\d\d)?);", found):
        assert caption.date == date[1]
    if docket := re.search(r"Nos?\. (?:MDL )?([\w:,-]*\w)", found):
        assert docket[1] in (caption.docket or "")
    if name := re.search(r"(\w+)\W* v\.? (\w+)", found.partition(";")[0]):
        assert re.search(f"{name[1]}.* v.*{name[2]}", caption.name or "", re.IGNORECASE)
    assert list(case.opinions) == ["majority", *separate]
    right = {
        "court": caption.court or file in NO_COURT,
        "winner": case.dispute.winner in winners.split("|"),
    }
    misses = {field for field in right if not right[field]}
    assert misses <= KNOWN_MISSES.get(file, set()), (caption, case.dispute)
    if misses:
        pytest.xfail(f"wrong {' and '.join(misses)}")


def test_every_other_file_is_refused_with_a_reason(shared, manifest):
    for file in manifest.keys() - DECISIONS.keys():
        assert file in TO_CONVERT or "not a decision" in manifest[file]
        expected = "unsupported_format" if file in TO_CONVERT else "not_a_decision"
        if file.startswith("pdf_scanned") and not shutil.which("tesseract"):
            expected = "needs_ocr"
        found = read_paths([shared / "formats" / file])
        assert {read.error and read.error.problem.name for read in found} == {expected}, file


def test_an_opinion_takes_its_metadata_from_the_files_beside_it(shared):
    found = read_paths([shared / "formats/courtlistener_json"])
    cases = {d.id: (d.date, d.citation, d.court) for read in found if (d := read.decision)}
    assert cases == {
        "cl-2673149": ("2014-05-09", "750 F.3d 1339", "cafc"),
        "cl-891689": ("2011-06-13", "254 P.3d 649", None),
    }


def test_maps_appended_to_an_opinion_do_not_make_it_a_scan(shared, monkeypatch):
    monkeypatch.setenv("PATH", "")
    [read] = read_paths([shared / "formats/pdf_text/scotus_slip_2013.pdf"])
    assert read.decision, read.error
