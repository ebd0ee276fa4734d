import csv
import gzip
import json
from datetime import date
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hdpsum_core.text import schema
from hdpsum_core.text.analysis import analyze, concat, keep_articles
from hdpsum_core.text.flags.flag import Flag
from tests.text.articles import archive, fit_sentences, sentence_rows, sentences

MIXED = archive(
    [
        "The dam broke on Monday. Lee left the dam.",
        "La presa se rompió el lunes y el pueblo quedó inundado.",
        "大坝周一决堤，整个城镇被淹没。官员说没有人员伤亡。",
        "",
    ],
    titles=["Dam &amp; town", None, None, None],
    days=[date(2021, 3, day) for day in (12, 11, 10, 9)],
)


def test_tables_have_their_schemas_and_order():
    text = analyze(MIXED, "auto")
    assert [table.schema for table in text] == [schema.ARTICLES, schema.SENTENCES, schema.WORDS]
    assert text.articles["language"].to_pylist() == ["en", "zh", "es", "en"]
    assert text.articles["title"].to_pylist()[-1] == "Dam & town"
    rows = [(row["key"], row["position"], len(row["mentions"])) for row in text.sentences.to_pylist()]
    assert rows == [(2, 0, 0), (2, 1, 0), (1, 0, 1), (0, 0, 1), (0, 1, 0)]
    assert not any(flags & Flag.UNFIT for flags in text.sentences["flags"].to_pylist())
    assert [row["count"] for row in text.words.to_pylist() if row["word"] == "dam"] == [3]


def test_batching_and_row_order_change_nothing():
    whole = analyze(MIXED, "auto")
    parts = concat(analyze(MIXED.take([row]), "auto") for row in (2, 0, 3, 1))
    assert (parts.articles, parts.sentences) == (whole.articles, whole.sentences)
    assert parts.words.drop_columns("word") == whole.words.drop_columns("word")


def test_keeping_articles_equals_analyzing_them_alone():
    whole = analyze(MIXED, "auto")
    assert keep_articles(whole, np.array([False, False, True, False])) == analyze(MIXED.take([1]), "auto")
    assert keep_articles(whole, np.zeros(4, bool)) == analyze(MIXED[:0], "auto")


def test_extra_columns_are_carried_along():
    first, second = analyze(MIXED[:1], "en"), analyze(MIXED[1:2], "es")
    first = first._replace(sentences=first.sentences.append_column("aspect_id", pa.array([7, 8])))
    both = concat([first, second])
    assert both.sentences["aspect_id"].to_pylist() == [None, 7, 8]
    assert keep_articles(both, np.array([False, True])).sentences["aspect_id"].to_pylist() == [7, 8]


def test_an_article_of_2000_lines_keeps_them_all():
    lines = [f"The river rose by {number} centimetres." for number in range(2000)]
    assert fit_sentences("\n".join(lines)) == lines


@pytest.mark.parametrize(
    "unit", ["<div ", "<p>", "<!--", "<a b='", ".", "[1]", "(", '" ', "A. ", "AB ", "1 ", "&amp;", "May 1, "]
)
def test_long_repetition_does_not_lose_the_lead(unit):
    assert sentences("The dam broke.\n\n" + unit * 5000)[0] == "The dam broke."


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text(max_size=80), st.text(max_size=10))
def test_any_text_is_analyzed(text, title):
    rows = sentence_rows(text, "auto", title)
    assert [row["position"] for row in rows] == list(range(len(rows)))
    assert all(row["length"] >= len(row["text"].split()) > 0 for row in rows)


def test_reuters_leads_are_clean_and_mostly_dated(data):
    bodies = pq.read_table(data / "reuters/2006.parquet")["body"].to_pylist()[:200]
    leads = [row for row in analyze(archive(bodies), "auto").sentences.to_pylist() if row["position"] == 0]
    assert not any("(Reuters)" in row["text"] for row in leads)
    assert sum(not row["flags"] & Flag.UNFIT for row in leads) > 0.9 * len(leads)
    assert sum(bool(row["mentions"]) for row in leads) > 0.7 * len(leads)


def test_wikinews_starts_after_its_date_line(data):
    with (data / "wikinews/wikinews_2019.csv").open(encoding="utf-8", newline="") as file:
        first = next(csv.DictReader(file))
    lead = sentence_rows(first["text"], published=date.fromisoformat(first["date"]))[0]
    assert [mention["day"] for mention in lead["mentions"]] == [date(2018, 12, 31)]


def test_the_spanish_crisis_set_is_spanish_and_dated(data):
    with gzip.open(data / "crisis-es/articles.jsonl.gz") as file:
        text = analyze(archive([json.loads(line)["text"] for line in islice(file, 40)]), "auto")
    assert set(text.articles["language"].to_pylist()) == {"es"}
    assert len({row["key"] for row in text.sentences.to_pylist() if row["mentions"]}) > 30
