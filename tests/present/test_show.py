import subprocess
import sys
from datetime import UTC, datetime, timedelta

import click
import pyarrow as pa
import pytest

from hdpsum_core.engines.local import LocalEngine
from hdpsum_core.errors import HdpsumError
from hdpsum_core.present import terminal
from hdpsum_core.present.topic_view import DaySentences, TopicView, walk
from hdpsum_core.run.commands import roll_back
from hdpsum_core.store.reader import open_output
from tests.present.outputs import ESCAPES, as_stored_by_0_1, day, flood, run, sentence, store


def show(*arguments, **options):
    return run("show", *arguments, **options).stdout


def test_topics_are_listed_latest_first(small_output):
    rows = [line.split() for line in show(small_output).splitlines() if "2024" in line]
    assert rows[0] == ["flood", "40", "2024-03-01", "2024-03-30"]
    assert [row[0] for row in rows] == ["flood", "no-models", "silent"]


def test_a_sole_topic_needs_no_name(tmp_path):
    assert "Entry 0 " in show(store(tmp_path, {"all": flood(2)}))


def test_the_top_days_come_in_date_order_with_their_sources(small_output):
    text = show(small_output, "--topic", "flood", "--top", 2)
    assert [line for line in text.splitlines() if "Entry" in line] == [
        "2024-03-29  Entry 28 from the café.",
        "2024-03-30  Entry 29 from the café.",
    ]
    assert "Title 28 (2024-03-29) https://example.org/28" in text
    assert "top 2 of 30 days" in text


def test_updates_come_newest_first_and_mark_the_important_not_the_novel(small_output):
    text = show(small_output, "--topic", "flood", "--updates", "--top", 2)
    news = [line.strip() for line in text.splitlines() if " news" in line]
    assert news == [
        "2024-03-30  [major] Fresh news 29.",
        "Old news 29.",
        "2024-03-29  Fresh news 28.",
        "Old news 28.",
    ]


def test_without_a_topic_each_gives_its_latest_update(small_output):
    assert [line for line in show(small_output, "--updates").splitlines() if "Fresh" in line] == [
        "2024-03-30  [major] Fresh news 29.",
        "2024-03-03  Fresh news 2.",
    ]


def test_the_tree_nests_parts_and_leaves_out_the_merged(small_output):
    text = show(small_output, "--topic", "flood", "--tree")
    assert [line.partition("  2024")[0] for line in text.splitlines() if "%" in line] == [
        " 1   70%  rescue",
        "11   40%      boats",
        "12   30%      shelters",
        " 2   30%  inquiry",
        " 3    1%  rumours",
    ]
    assert "“All about boats”" in text


def test_ranked_sub_stories_come_before_larger_ones(small_output):
    ranks = {2: 1, 12: 2}
    aspects = pa.Table.from_pylist([row | {"rank": ranks.get(row["aspect_id"])} for row in flood()["aspects"]])
    view = TopicView(open_output(small_output), "flood", loaded={"aspects": aspects})
    assert [node.id for node in view.chapters] == [2, 12]
    assert [node.id for _, node in walk(view.tree)] == [2, 1, 12, 11, 3]


def test_without_stored_importance_the_timeline_says_what_is_major(tmp_path):
    tables = as_stored_by_0_1(flood(3))
    del tables["timelines"][1]
    text = show(store(tmp_path, {"flood": tables}), "--updates")
    assert [line[:10] for line in text.splitlines() if "[major]" in line] == ["2024-03-03", "2024-03-01"]


def test_a_title_is_shown_with_the_name_that_commands_take(tmp_path):
    tables = flood(2)
    tables["topics"][0]["title"] = "The great flood"
    store(tmp_path, {"flood": tables, "other": flood(2)})
    assert show(tmp_path, "--topic", "flood").startswith("The great flood (flood)")
    assert "The great flood" in show(tmp_path)


def test_changes_are_those_of_the_last_run(small_output):
    text = show(small_output, "--changes")
    assert "2 changes in snapshot 2" in text
    assert "Entry 29" in text
    assert "New topic" not in text
    assert "Topic dropped" in show(small_output, "--changes", "--topic", "gone")


def test_since_takes_both_runs_and_news_from_that_day(small_output):
    text = show(small_output, "--since", day(28))
    assert "6 changes since 2024-03-29" in text
    assert "Fresh news 28." in text
    assert "Fresh news 27." not in text
    later = show(small_output, "--since", datetime.now(UTC).date() + timedelta(1))
    assert later.startswith("0 changes")
    assert "No news" in later


def test_a_rollback_is_a_change_to_all_topics(tmp_path):
    for days in 2, 3:
        store(tmp_path, {"flood": flood(days)})
    roll_back(str(tmp_path), None, LocalEngine(cores=1))
    assert "Back to snapshot 1" in show(tmp_path, "--changes")


@pytest.mark.parametrize(("typed", "nearest"), [("flod", "flood"), ("model", "no-models")])
def test_a_mistyped_topic_gets_the_nearest_names(small_output, typed, nearest):
    with pytest.raises(HdpsumError, match=f"the nearest: '{nearest}'"):
        show(small_output, "--topic", typed)


def test_letter_case_matters_only_between_two_names(small_output, hostile_output):
    assert show(small_output, "--topic", "FLOOD").startswith("flood")
    assert show(hostile_output, "--topic", "INDEX").startswith("INDEX")
    with pytest.raises(HdpsumError, match="no topic 'Index'"):
        show(hostile_output, "--topic", "Index")


def test_missing_parts_are_explained(small_output, empty_output):
    assert "article a1 (2024-03-02)" in show(small_output, "--topic", "no-models")
    assert "0 days" in show(small_output, "--topic", "silent")
    assert show(empty_output).startswith("0 topics")
    with pytest.raises(HdpsumError, match="aspects=false"):
        show(small_output, "--topic", "no-models", "--tree")
    with pytest.raises(HdpsumError, match="no sub-story 99"):
        show(small_output, "--topic", "flood", "--aspect", 99)
    with pytest.raises(click.UsageError, match="need --topic"):
        show(small_output, "--aspect", 1)


@pytest.mark.parametrize(
    "options", [[], ["--updates"], ["--changes"], ["--topic", ESCAPES], ["--topic", ESCAPES, "--tree"]]
)
def test_only_our_own_styles_reach_a_terminal(hostile_output, options):
    styled = show(hostile_output, *options, color=True)
    assert "\x1b[1m" in styled
    assert r"\x1b[2J\x1b]0;title\x07 \x9b31m \u202egnp" in styled
    assert not set("\x1b\x07\x9b\u202e") & set(click.unstyle(styled))


def test_piped_output_is_plain_and_starts_neither_spark_nor_numba(small_output):
    script = (
        "import sys; from hdpsum_core.present.commands import show; show(sys.argv[1:], standalone_mode=False);"
        "assert not {'pyspark', 'numba'} & set(sys.modules)"
    )
    piped = subprocess.run(
        [sys.executable, "-c", script, small_output, "--topic", "flood"], capture_output=True, check=True
    )
    assert b"Entry 29" in piped.stdout
    assert b"\x1b" not in piped.stdout


def test_a_terminal_gets_lines_of_its_width(monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "50")
    lines = click.unstyle("\n".join(terminal.days([DaySentences(day(0), [sentence("word " * 40, 0)])]))).splitlines()
    assert 40 < max(map(len, lines)) <= 50
    table = terminal.result(pa.table({"day": [day(0), None], "text": ["word " * 40, None]})).splitlines()
    assert 40 < max(map(len, table)) <= 50
