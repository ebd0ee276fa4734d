import json
import re
from datetime import date, datetime

import click
import pytest

from hdpsum_core.errors import HdpsumError
from hdpsum_core.present.ranges import ALL_DAYS, read_range
from tests.outputs import EXAMPLES, run_in_process
from tests.present.outputs import day, flood, run, store

WEEK = ["--from", day(3), "--until", day(9)]


def days_shown(*arguments):
    dates = re.findall(r"^(\d{4}-\d\d-\d\d)  ", run("show", *arguments).stdout, re.MULTILINE)
    return [(date.fromisoformat(shown) - day(0)).days for shown in dates]


def exported(location, *options):
    return json.loads(run("export", location, "--format", "json", "--to", "-", *options).stdout)


def test_an_end_is_a_day_a_month_or_a_year():
    assert read_range("2024-02", "2024-02") == (date(2024, 2, 1), date(2024, 2, 29))
    assert read_range("2023", "2024") == (date(2023, 1, 1), date(2024, 12, 31))
    assert read_range(datetime(2024, 3, 1, 18), "2024-03-01") == (day(0), day(0))
    assert read_range(None, None).whole_epochs("week") == ALL_DAYS


@pytest.mark.parametrize(
    ("start", "end", "cause"),
    [
        ("May", None, "not a date"),
        ("", None, "not a date"),
        (None, "2024-13", "not a date"),
        ("2025", "2024", "before"),
    ],
)
def test_a_wrong_range_is_refused(start, end, cause):
    with pytest.raises(HdpsumError, match=cause):
        read_range(start, end)


def test_show_includes_both_ends_and_top_counts_within_them(small_output):
    assert days_shown(small_output, "--topic", "flood", *WEEK) == list(range(3, 10))
    assert days_shown(small_output, "--topic", "flood", *WEEK, "--top", 2) == [8, 9]
    assert days_shown(small_output, "--topic", "flood", "--updates", *WEEK) == list(range(9, 2, -1))
    assert days_shown(small_output, "--topic", "flood", "--updates", *WEEK, "--top", 2) == [9, 7]
    assert days_shown(small_output, "--until", day(5), "--top", 1) == [5, 2]  # of each topic


def test_updates_make_up_for_a_timeline_with_few_days_in_the_range(tmp_path):
    tables = flood()
    tables["timelines"] = tables["timelines"][9:]
    assert days_shown(store(tmp_path, {"flood": tables}), *WEEK, "--top", 3) == [9, 5, 7]


def test_the_other_views_keep_to_the_range(small_output):
    assert "No news from 2025-01-01." in run("show", small_output, "--from", "2025").stdout
    assert "No sub-story was" in run("show", small_output, "--topic", "flood", "--tree", "--from", "2025").stdout
    assert run("show", small_output, "--changes", *WEEK).stdout.startswith("0 changes")
    with pytest.raises(click.UsageError, match="either --since"):
        run("show", small_output, "--since", day(0), *WEEK)


def test_export_takes_each_topics_best_days_of_the_range(small_output):
    rows = exported(small_output, "--until", day(9), "--top", 2)
    assert [(row["topic"], row["date"], row["date_rank"]) for row in rows] == [
        ("flood", str(day(8)), 22),
        ("flood", str(day(9)), 21),
        ("no-models", str(day(1)), 2),
        ("no-models", str(day(2)), 1),
    ]
    updates = exported(small_output, "--table", "updates", *WEEK, "--top", 2)
    assert [row["epoch"] for row in updates] == [str(day(n)) for n in (7, 7, 9, 9)]
    assert exported(small_output, "--from", "2025", "--top", 2) == []


def test_export_keeps_any_dated_row_that_touches_the_range(small_output):
    assert [row["topic"] for row in exported(small_output, "--table", "topics", *WEEK)] == ["flood"]
    assert len(exported(small_output, "--table", "aspect_weights", *WEEK)) == 4 * 7
    with pytest.raises(HdpsumError, match="no dates"):
        exported(small_output, "--table", "rejects", *WEEK)


@pytest.mark.parametrize(("epoch", "first_day"), [("week", "2024-03-04"), ("month", "2024-03-01")])
def test_a_day_finds_the_update_of_its_whole_epoch(tmp_path, epoch, first_day):
    run_in_process(tmp_path / "out", EXAMPLES / "archive.jsonl", {"epoch": epoch, "aspects": False})
    one_day = ["--from", "2024-03-07", "--until", "2024-03-07"]
    assert {row["epoch"] for row in exported(tmp_path / "out", "--table", "updates", *one_day)} == {first_day}
    assert run("digest", tmp_path / "out", *one_day).stdout.startswith(f"News from {first_day} until")
