import csv
import io
import json
import re

import pytest
from markdown_it import MarkdownIt

from hdpsum_core.errors import HdpsumError
from hdpsum_core.present.formats import EXPORTS
from hdpsum_core.store.tables import SCHEMAS, TIMELINES
from tests.outputs import add_articles, example_articles
from tests.present.outputs import FORMULA, MARKUP, hostile, run, store


def export(location, file_format, *options):
    return run("export", location, "--format", file_format, "--to", "-", *options).stdout_bytes.decode()


def cells(text, delimiter=","):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff")), delimiter=delimiter))


def test_csv_is_written_for_excel(small_output, tmp_path):
    file = tmp_path / "new" / "t.csv"
    run("export", small_output, "--format", "csv", "--to", file, "--topic", "flood", "--top", 2)
    assert file.read_bytes().startswith(b"\xef\xbb\xbftopic,date,")
    assert file.read_bytes().count(b"\r\n") == 3
    header, first, _ = cells(file.read_text())
    assert header == TIMELINES.names
    assert first[:5] == ["flood", "2024-03-29", "2", "1", "Entry 28 from the café."]


@pytest.mark.parametrize("table", ["timelines", "aspects", "topics", "changes"])
def test_no_cell_is_a_formula(hostile_output, table):
    written = [cell for row in cells(export(hostile_output, "csv", "--table", table)) for cell in row]
    assert f"'{FORMULA}" in written
    assert not any(cell.startswith("=") for cell in written)


def test_a_semicolon_stays_inside_quotes(tmp_path):
    assert '"a;=1+1"' in export(store(tmp_path, {"t": hostile("a;=1+1")}), "csv")


def test_json_is_verbatim(hostile_output):
    rows = json.loads(export(hostile_output, "json", "--topic", MARKUP))
    assert [row["text"] for row in rows] == [MARKUP] * 6
    assert rows[0]["date"] == "2024-03-01"


def test_markdown_is_a_document_with_links(small_output):
    page = MarkdownIt().render(export(small_output, "markdown", "--topic", "flood", "--top", 1))
    assert "<h1>flood</h1>\n<h2>2024-03-30</h2>" in page
    assert 'Entry 29 from the café. (<a href="https://example.org/29">Title 29</a>, 2024-03-30)' in page


@pytest.mark.parametrize(
    ("table", "tags"),
    [("timelines", "h1 h2 ul li a"), ("updates", "h1 h2 ul li a strong"), ("aspects", "table thead tbody tr th td")],
)
def test_markdown_renders_only_our_own_tags(hostile_output, table, tags):
    page = MarkdownIt().enable("table").render(export(hostile_output, "markdown", "--table", table))
    assert set(re.findall(r"<(\w+)", page)) == set(tags.split())
    assert all(address.startswith("https://example.org/") for address in re.findall('href="([^"]*)"', page))


def test_timelinejs_has_a_slide_for_each_day(small_output):
    one = json.loads(export(small_output, "timelinejs", "--topic", "flood"))
    assert one["title"]["text"]["headline"] == "flood"
    assert len(one["events"]) == 30
    assert one["events"][1]["start_date"] == {"year": 2024, "month": 3, "day": 2}
    assert one["events"][1]["text"]["headline"] == "Title 1"
    assert {slide["group"] for slide in json.loads(export(small_output, "timelinejs"))["events"]} == {
        "flood",
        "no-models",
    }


def test_timelinejs_holds_only_our_own_tags(hostile_output):
    text = export(hostile_output, "timelinejs")
    assert set(re.findall(r"<(\w+)", text)) == {"p", "a"}
    assert set(re.findall(r'href=\\"(\w+)', text)) == {"https"}


@pytest.mark.parametrize("file_format", EXPORTS)
def test_an_export_replaces_an_earlier_one(small_output, empty_output, tmp_path, file_format):
    file = tmp_path / "export"
    for location in small_output, empty_output, small_output:
        run("export", location, "--format", file_format, "--to", file)
        assert ("Entry 29" in file.read_text()) == (location == small_output)


def test_an_export_made_before_a_table_gained_columns_is_replaced_too(small_output, tmp_path):
    older = TIMELINES.names[: TIMELINES.names.index("support")]
    (tmp_path / "t.csv").write_bytes(f"\ufeff{','.join(older)}\r\n".encode())
    (tmp_path / "t.json").write_text(f"[\n{json.dumps(dict.fromkeys(older))}\n]\n")
    for file_format in "csv", "json":
        run("export", small_output, "--format", file_format, "--to", tmp_path / f"t.{file_format}")
        assert "Entry 29" in (tmp_path / f"t.{file_format}").read_text()


@pytest.mark.parametrize("file_format", ["csv", "json", "markdown"])
def test_articles_export_with_input_columns_of_any_name(tmp_path, file_format):
    articles = [article | {"position": "front page"} for article in example_articles()[:3]]
    add_articles(tmp_path / "out", articles, {"columns.keep": ["position"], "aspects": False})
    for _ in range(2):  # the second replaces the first
        run("export", tmp_path / "out", "--format", file_format, "--table", "articles", "--to", tmp_path / "file")
    assert "position" in (tmp_path / "file").read_text()


@pytest.mark.parametrize("table", SCHEMAS)
def test_every_table_exports_even_when_empty(empty_output, table):
    assert json.loads(export(empty_output, "json", "--table", table)) == []
    assert cells(export(empty_output, "csv", "--table", table)) == [SCHEMAS[table].names]


@pytest.mark.parametrize(
    "content", [b"my notes", b"\xff\x00", b'[\n{"topic": "a", "date": "2024-01-01", "text": "b"}\n]']
)
def test_any_other_file_is_kept_unless_asked(small_output, tmp_path, content):
    file = tmp_path / "mine.json"
    file.write_bytes(content)
    with pytest.raises(HdpsumError, match="--overwrite"):
        run("export", small_output, "--format", "json", "--to", file)
    assert file.read_bytes() == content
    run("export", small_output, "--format", "json", "--to", file, "--overwrite")
    assert len(json.loads(file.read_text())) == 33


@pytest.mark.parametrize(
    ("to", "options", "cause"),
    [
        ("timelines/t.csv", [], "own timelines folder"),
        (".", [], "is a folder"),
        ("t.csv", ["--table", "nope"], "the tables are"),
        ("t.csv", ["--table", "rejects", "--topic", "flood"], "no topic"),
        ("t.csv", ["--table", "aspects", "--top", 3], "--top"),
        ("t.csv", ["--table", "aspects", "--format", "timelinejs"], "dated sentences"),
    ],
)
def test_what_cannot_be_done_is_refused_before_writing(small_output, to, options, cause):
    with pytest.raises(HdpsumError, match=cause):
        run("export", small_output, "--format", "csv", "--to", small_output / to, *options)
    assert not (small_output / to).is_file()
