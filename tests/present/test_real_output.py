"""The readers on what the pipeline really writes: the examples, built and refreshed."""

import json
import re

import duckdb
import pytest

import hdpsum_core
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


def test_a_sub_storys_timeline_is_chosen_within_the_range(out):
    largest = max(open_output(out).read("aspects", [TOPIC]).to_pylist(), key=lambda row: row["share"])
    whole = hdpsum_core.show(out, TOPIC, aspect=largest["aspect_id"])
    last = whole["date"][-1].as_py()
    late = hdpsum_core.show(out, TOPIC, aspect=largest["aspect_id"], start=last, top=1)
    assert whole["date"][0].as_py() < last <= min(late["date"].to_pylist())


def test_the_digest_has_the_latest_day_and_quotes_its_articles(out):
    stories = hdpsum_core.digest(out)
    latest = max(open_output(out).read("updates")["epoch"].to_pylist())
    written = " ".join(article["text"] for article in example_articles("next-day.jsonl"))
    assert stories
    for story in stories:
        assert story["sentences"]
        assert all(row["date"] == latest and row["text"] in written for row in story["sentences"])


def test_the_documented_python_readers_run(out, monkeypatch):
    monkeypatch.chdir(out.parent)
    section = (ROOT / "docs/python.md").read_text().partition("\n## Reading an output\n")[2]
    names = {"hdpsum_core": hdpsum_core}
    exec(re.search("```python\n(.*?)```", section, re.DOTALL)[1], names)
    assert names["stories"][0]["sentences"]
    assert names["march"].date.nunique() == 5


def test_the_refresh_shows_as_news(out):
    assert "Harlow Finch" in run("show", out, "--topic", TOPIC, "--since", "2024-04-09").stdout


def test_all_commands_read_and_write_s3(bucket):
    location = store(f"{bucket}/out", {"flood": flood(), "gone": flood(2)})
    assert "Entry 29" in run("show", location, "--topic", "flood").stdout
    assert "Entry 29" in run("digest", location).stdout
    assert run("query", location, "SELECT count(*) FROM timelines").stdout.split()[-1] == "32"
    run("export", location, "--format", "json", "--to", f"{bucket}/t.json")
    assert len(json.loads(destination.read(f"{bucket}/t.json"))) == 32
    run("report", location, "--to", f"{bucket}/site")
    run("report", store(location, {"flood": flood()}), "--to", f"{bucket}/site")
    pages = {name for name in destination.names_in(f"{bucket}/site") if name.endswith(".html")}
    assert pages == {"index.html", page_name("flood")}
