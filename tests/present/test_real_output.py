"""The readers on what the pipeline really writes: the examples, built and refreshed."""

import json
import re

import duckdb
import pytest

from hdpsum_core.present import destination
from hdpsum_core.present.report import page_name
from hdpsum_core.store.reader import open_output
from tests.outputs import EXAMPLES, ROOT, example_articles, run_in_process
from tests.present.outputs import flood, run, store

TOPIC = "norvane-bank"


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    location = tmp_path_factory.mktemp("examples") / "out"
    for file in "archive.jsonl", "next-day.jsonl":
        run_in_process(location, EXAMPLES / file)
    return location


def blocks(heading, language):
    section = (ROOT / "docs/queries.md").read_text().partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    return re.findall(f"```{language}\n(.*?)```", section, re.DOTALL)


def test_the_documented_queries_give_the_same_answers(out, monkeypatch):
    monkeypatch.chdir(out.parent)
    (views, *queries), (loading, *snippets) = blocks("DuckDB", "sql"), blocks("pandas", "python")
    connection, names = duckdb.connect().execute(views), {}
    exec(loading, names)
    assert len(queries) == 4
    for sql, snippet in zip(queries, snippets, strict=True):
        rows = connection.sql(sql).fetchall()
        exec(snippet, names)
        assert rows
        assert rows == list(names["answer"].itertuples(index=False, name=None))
        assert len(json.loads(run("query", out, sql, "--format", "json").stdout)) == len(rows)


def test_every_entry_has_a_published_sub_story_with_real_words(out):
    output = open_output(out)
    aspects = output.read("aspects", [TOPIC]).to_pylist()
    assert set(output.read("timelines", [TOPIC])["aspect_id"].to_pylist()) <= {row["aspect_id"] for row in aspects}
    articles = example_articles(topic=TOPIC) + example_articles("next-day.jsonl", TOPIC)
    written = " ".join(f"{article['title']} {article['text']}" for article in articles)
    for row in aspects:
        assert all(re.search(rf"\b{re.escape(phrase)}\b", written) for phrase in row["label"].split(", "))


def test_a_sub_story_has_a_timeline_of_its_own(out):
    output = open_output(out)
    largest = max(output.read("aspects", [TOPIC]).to_pylist(), key=lambda row: row["share"])
    text = run("show", out, "--topic", TOPIC, "--aspect", largest["aspect_id"], "--top", 2).stdout
    assert text.startswith(f"{TOPIC}: {largest['label']}")
    assert len(re.findall(r"^2024-\d\d-\d\d  ", text, re.MULTILINE)) == 2


def test_the_refresh_shows_as_news(out):
    assert "Harlow Finch" in run("show", out, "--topic", TOPIC, "--since", "2024-04-09").stdout


def test_all_four_commands_read_and_write_s3(bucket):
    location = store(f"{bucket}/out", {"flood": flood(), "gone": flood(2)})
    assert "Entry 29" in run("show", location, "--topic", "flood").stdout
    assert run("query", location, "SELECT count(*) FROM timelines").stdout.split()[-1] == "32"
    run("export", location, "--format", "json", "--to", f"{bucket}/t.json")
    assert len(json.loads(destination.read(f"{bucket}/t.json"))) == 32
    run("report", location, "--to", f"{bucket}/site")
    run("report", store(location, {"flood": flood()}), "--to", f"{bucket}/site")
    pages = {name for name in destination.names_in(f"{bucket}/site") if name.endswith(".html")}
    assert pages == {"index.html", page_name("flood")}
