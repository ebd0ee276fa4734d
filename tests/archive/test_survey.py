"""Files that fail or are skipped, beside sound ones."""

import gzip

import pyarrow as pa
import pytest

from hdpsum_core.present.formats import EXPORTS
from hdpsum_core.store.tables import SCHEMAS, conform
from tests.archive.reading import NEWS, as_csv, as_lines, read

BAD_FILES = {
    "cut.jsonl.gz": (gzip.compress(as_lines(NEWS).encode())[:-9], "cut off"),
    "notes.txt": ("Ask about the missing week.", "needs a date in its name"),
    "undated.csv": ("text,scraped\nOne.,x\nTwo.,y\n", "no date column"),
    "unsure.csv": ("published,body\n03/04/2020,One.\n", "date_order"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_named_and_the_others_are_read(save, name):
    content, cause = BAD_FILES[name]
    bad = save(name, content)
    result = read(save("sound.csv", as_csv(NEWS)), bad)
    assert (result.news, result.rejects, list(result.plan.failed)) == (NEWS, [], [str(bad)])
    assert cause in result.plan.failed[str(bad)]


def test_a_dateless_text_file_among_dated_ones_is_a_reject(save):
    result = read(save("2020-01-03.txt", "The dam held."), save("other.txt", "It rained."))
    assert (result.causes, result.plan.failed) == ([(1, "no date")], {})


@pytest.mark.parametrize("table", SCHEMAS)
@pytest.mark.parametrize("file_format", EXPORTS)
def test_an_export_is_skipped(save, table, file_format):
    if file_format == "timelinejs" and table not in ("timelines", "updates"):
        return
    day = "2020-01-03"
    rows = pa.table(
        {"topic": ["dam"], "row": [1], "text": ["It held."], "date": [day], "epoch": [day], "published": [day]}
    )
    exported = "".join(EXPORTS[file_format](conform(rows, SCHEMAS[table])))
    resaved = exported.upper().replace(",", ";").encode("utf-16") if file_format == "csv" else exported
    result = read(save("sound.csv", as_csv(NEWS)), save("export.txt", exported), save("resaved.csv", resaved))
    assert (result.news, result.rejects, result.plan.failed) == (NEWS, [], {})
    assert any("and 1 more: skipped, as an export" in note for note in result.plan.notes)


def test_other_pages_beside_articles_are_skipped_by_name(tmp_path, save):
    save("sound.csv", as_csv(NEWS))
    save("index.html", "<html><body>Our archive</body></html>")
    save("report/index.html", "<!doctype html>\n<html><title>Topics · hdpsum</title>")
    plan = read(tmp_path).plan
    assert plan.failed == {}
    assert "index.html: skipped: it is an HTML page" in plan.notes[0]
    assert "an export of hdpsum" in plan.notes[1]
