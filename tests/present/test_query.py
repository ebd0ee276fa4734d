import json

import pytest

from hdpsum_core.errors import HdpsumError
from hdpsum_core.store.tables import SCHEMAS
from tests.present.outputs import run


def test_tables_join(small_output):
    sql = """SELECT label, count(*) AS entries FROM timelines JOIN aspects USING (topic, aspect_id)
             WHERE date_rank <= 5 GROUP BY label ORDER BY entries DESC, label LIMIT 2"""
    lines = [line.split() for line in run("query", small_output, sql).stdout.splitlines()]
    assert [lines[0], *lines[2:]] == [["label", "entries"], ["shelters", "2"], ["boats", "1"]]


@pytest.mark.parametrize("table", SCHEMAS)
def test_an_empty_table_still_has_its_columns(empty_output, table):
    assert run("query", empty_output, f"FROM {table}").stdout.split() == SCHEMAS[table].names


def test_json_and_csv_keep_values_and_columns_of_one_name(small_output):
    sql = """SELECT keywords, first_date, 'nan'::DOUBLE AS x, sum(articles) AS n
             FROM topics WHERE topic = 'flood' GROUP BY ALL"""
    assert json.loads(run("query", small_output, sql, "--format", "json").stdout) == [
        {"keywords": ["surge"], "first_date": "2024-03-01", "x": None, "n": 40}
    ]
    assert run("query", small_output, "SELECT 1 AS a, -2 AS a", "--format", "csv").stdout.split() == ["a,a_1", "1,-2"]


def test_times_are_utc(small_output):
    assert "+00:00" in run("query", small_output, "SELECT max(committed_at) FROM changes").stdout


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        ("SELEC 1", "syntax error"),
        ("FROM timeline", "The tables are timelines"),
        ("SELECT text::INT FROM updates", "convert"),
    ],
)
def test_bad_sql_gets_one_line(small_output, sql, cause):
    with pytest.raises(HdpsumError, match=cause) as refusal:
        run("query", small_output, sql)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize("file_format", ["table", "csv", "json"])
def test_results_hold_no_terminal_escape(hostile_output, file_format):
    text = run("query", hostile_output, "FROM aspects", "--format", file_format, color=True).stdout
    assert "[2J" in text
    assert not set("\x1b\x07\x9b\u202e") & set(text)
