import gzip
import json
import random

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import hdpsum_core
from hdpsum_core.store.tables import SCHEMAS
from tests.outputs import EXAMPLES, all_published, example_articles, published, run_in_process, write_jsonl

ARTICLES = example_articles()


def test_duckdb_reads_every_table_with_its_declared_schema(built_once):
    for table, schema in SCHEMAS.items():
        assert duckdb.read_parquet(f"{built_once}/{table}/*.parquet").columns == schema.names
        assert all(pq.read_schema(file).equals(schema) for file in (built_once / table).iterdir())
    tables, texts = all_published(built_once), {article["id"]: article["text"] for article in ARTICLES}
    aspects = {(row["topic"], row["aspect_id"]) for row in tables["aspects"]}
    assert [row["articles"] for row in tables["topics"]] == [20, 20, 20]
    assert all(row["text"] in texts[row["article_id"]] for row in tables["timelines"] + tables["updates"])
    assert {(row["topic"], row["aspect_id"]) for row in tables["timelines"]} <= aspects
    assert {(row["topic"], str(row["epoch"])) for row in tables["updates"]} == {
        (a["topic"], a["date"][:10]) for a in ARTICLES
    }
    assert all(0 <= row["novelty"] <= 1 for row in tables["updates"])


@pytest.mark.parametrize(("shard_tokens", "epoch"), [(2_000_000, "day"), (500, "week")])
def test_rows_do_not_depend_on_order_or_format(tmp_path, shard_tokens, epoch):
    settings = {"sampler.shard_tokens": shard_tokens, "sampler.sweeps": 14, "epoch": epoch}
    run_in_process(tmp_path / "plain", EXAMPLES / "archive.jsonl", settings)
    shuffled = random.Random(0).sample(ARTICLES, len(ARTICLES))
    (tmp_path / "in").mkdir()
    pq.write_table(pa.Table.from_pylist(shuffled[:25]), tmp_path / "in/a.parquet")
    (tmp_path / "in/b.jsonl.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, shuffled[25:])).encode()))
    hdpsum_core.build(tmp_path / "in", tmp_path / "mixed", settings=settings)
    expected = all_published(tmp_path / "plain")
    assert {row["shards"] > 1 for row in expected["topics"]} == {shard_tokens == 500}
    assert [row["articles"] for row in expected["topics"]] == [20, 20, 20]
    assert all_published(tmp_path / "mixed") == expected


def test_bad_rows_are_rejected_and_every_row_is_accounted_for(command, tmp_path):
    good = [{name: row[name] for name in ("date", "text")} for row in ARTICLES[:6]]
    archive = write_jsonl(
        tmp_path / "in.jsonl", [*good, good[0], good[1] | {"date": "2099-01-01"}, {"text": "No date."}]
    )
    archive.write_text(archive.read_text() + '{"broken\n')
    status, lines = command("build", archive, "--output", tmp_path / "out", "--summary", tmp_path / "run.json")
    summary = json.loads((tmp_path / "run.json").read_text())
    assert (status, summary["exit_status"]) == (0, 0)
    assert summary["rows"] == {"read": 10, "in_topics": 7, "rejected": 3}
    assert summary["articles"] == {"added": 6, "seen_before": 1}
    assert lines[-1].startswith("Rejects: 3 ")
    assert sorted(row["row"] for row in published(tmp_path / "out", "rejects")) == [8, 9, 10]
    [topic] = published(tmp_path / "out", "topics")
    assert topic["topic"] == "all"
    assert topic["keywords"]


def test_queries_make_topics_whatever_their_names(command, tmp_path):
    queries = {"../Flood: 100%": "kestrel", "Either": "kestrel OR norvane", "nothing": "zeppelin"}
    (tmp_path / "topics.yaml").write_text(json.dumps(queries))
    options = ["--topics", tmp_path / "topics.yaml", "--set", "aspects=false"]
    status, lines = command("build", EXAMPLES / "archive.jsonl", "--output", tmp_path / "out", *options)
    tables = all_published(tmp_path / "out")
    assert status == 0
    assert "No article matched 'nothing'." in lines
    assert {row["topic"]: row["keywords"] for row in tables["topics"]} == {
        "../Flood: 100%": ["kestrel"],
        "Either": ["kestrel", "norvane"],
    }
    assert tables["aspects"] == []
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out", "topics.yaml"]


def test_another_script_is_placed_by_publication_dates_and_the_run_says_so(command, tmp_path):
    texts = [
        "Сильный шторм разрушил морскую стену и затопил центр города. Жители покинули свои дома ночью.",
        "Инженеры закрыли пролом в стене после недели тяжёлой работы. Вода начала уходить с улиц города.",
    ]
    archive = write_jsonl(
        tmp_path / "in.jsonl", [{"date": f"2024-03-0{day}", "text": text} for day, text in enumerate(texts, 1)]
    )
    _, lines = command("build", archive, "--output", tmp_path / "out")
    assert any("publication dates" in line for line in lines)
    assert {row["date"] == row["published"] for row in published(tmp_path / "out", "timelines")} == {True}


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (["missing.jsonl"], 2, "missing.jsonl"),
        (["--set", "columns.text=body"], 2, "body"),
        (["--set", "epoch=hour"], 2, "epoch=hour"),
        (["--set", "timeline.weights=missing.json"], 2, "missing.json"),
        (["--set", "columns.date=title"], 3, "60 of 60 rows are malformed"),
    ],
)
def test_a_mistake_is_one_line_and_publishes_nothing(command, tmp_path, options, status, message):
    got, lines = command("build", EXAMPLES / "archive.jsonl", "--output", tmp_path / "out", *options)
    assert got == status
    assert lines[-1].startswith("hdpsum: ")
    assert message in lines[-1]
    assert not list(tmp_path.glob("out/[a-z]*"))


def test_build_overwrites_only_when_asked_and_never_foreign_files(command, built, tmp_path):
    before, arguments = all_published(built), ["build", EXAMPLES / "next-day.jsonl", "--output"]
    status, [line] = command(*arguments, built)
    assert (status, "--overwrite" in line, all_published(built)) == (2, True, before)
    assert command(*arguments, built, "--overwrite")[0] == 0
    assert sum(row["articles"] for row in published(built, "topics")) == 6
    mine = write_jsonl(tmp_path / "mine/timelines/mine.jsonl", [{}])
    assert command(*arguments, tmp_path / "mine", "--overwrite")[0] == 2
    assert mine.exists()
