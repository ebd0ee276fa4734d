"""The Python function of each reading command."""

import json
from pathlib import Path

import pytest

import hdpsum_core
from hdpsum_core.errors import HdpsumError
from tests.present.outputs import day, run


def test_digest_gives_the_commands_records_with_real_dates(small_output):
    stories = hdpsum_core.digest(small_output, start=day(1), end="2024-03-05", topic="flood")
    printed = run("digest", small_output, "--from", day(1), "--until", day(4), "--topic", "flood", "--format", "json")
    assert stories[0]["date"] == day(3)
    assert json.loads(json.dumps(stories, default=str)) == json.loads(printed.stdout)


@pytest.mark.parametrize(
    ("options", "column", "values"),
    [
        ({"top": 2}, "topic", ["flood", "no-models"]),
        ({"topic": "FLOOD", "top": 2}, "date", [day(28), day(29)]),
        ({"end": day(4), "top": 1}, "date", [day(4), day(2)]),
        ({"topic": "flood", "updates": True, "end": day(4), "top": 1}, "text", ["Fresh news 3.", "Old news 3."]),
        ({"updates": True, "since": day(29)}, "text", ["Fresh news 29.", "Old news 29."]),
        ({"topic": "flood", "tree": True, "top": 1}, "label", ["rescue", "boats", "shelters"]),
        ({"changes": True}, "kind", ["entry_added", "topic_dropped"]),
        ({"topic": "gone", "since": "2024-01-01"}, "kind", ["topic_added", "topic_dropped"]),
    ],
)
def test_show_gives_the_rows_of_each_view(small_output, options, column, values):
    assert hdpsum_core.show(small_output, **options)[column].to_pylist() == values


def test_query_export_report_and_snapshots(small_output, tmp_path):
    assert hdpsum_core.query(small_output, "SELECT count(*) AS n FROM timelines").to_pylist() == [{"n": 33}]
    rows = hdpsum_core.export(small_output, tmp_path / "t.json", format="json", start=day(28))
    assert rows["text"].to_pylist() == [row["text"] for row in json.loads((tmp_path / "t.json").read_text())]
    assert rows.equals(hdpsum_core.export(small_output, start=day(28)))
    assert "Entry 29" in Path(hdpsum_core.report(small_output, tmp_path / "site")).read_text()
    assert sorted(record["snapshot"] for record in hdpsum_core.snapshots(small_output)) == [1, 2]


@pytest.mark.parametrize(
    ("function", "options", "cause"),
    [
        ("show", {"tree": True, "updates": True}, "only one"),
        ("show", {"tree": True}, "need a topic"),
        ("show", {"since": day(0), "end": day(1)}, "either since"),
        ("digest", {"top": 0}, "1 or more"),
        ("digest", {"start": "yesterday"}, "not a date"),
        ("export", {"to": "t.csv"}, "both to and format"),
        ("export", {"to": "t.xls", "format": "xls"}, "the formats are"),
    ],
)
def test_a_mistake_is_named(small_output, function, options, cause):
    with pytest.raises(HdpsumError, match=cause):
        getattr(hdpsum_core, function)(small_output, **options)
