"""Runs that meet bad files, passing errors and very many topics."""

import gzip
import itertools
import json
import re
import signal

import pytest

import hdpsum_core
from hdpsum_core import files
from hdpsum_core.cli import main
from hdpsum_core.engines import spill
from hdpsum_core.errors import StoreError
from hdpsum_core.routing.router import Router
from hdpsum_core.run import phases
from hdpsum_core.store import folder, pages
from hdpsum_core.store.blobs import BlobStore
from hdpsum_core.store.reader import open_output
from hdpsum_core.summarize.timeline.rankers import SHIPPED_WEIGHTS
from hdpsum_core.topic.state import Members
from tests.articles.news import PLAIN, article, deliver, listed
from tests.outputs import (
    EXAMPLES,
    add_articles,
    example_articles,
    published,
    run_in_process,
    write_jsonl,
)

NEXT_DAY = EXAMPLES / "next-day.jsonl"


def test_a_passing_error_in_any_read_of_the_store_is_tried_again(built, monkeypatch):
    read, calls = files.read, itertools.count()

    def unsteady(location):
        if next(calls) % 7 == 0:
            raise OSError("connection reset")
        return read(location)

    monkeypatch.setattr(files, "read", unsteady)
    monkeypatch.setattr(folder, "RETRY_PAUSES", (0, 0))
    assert run_in_process(built, NEXT_DAY).articles == {"added": 6}
    assert next(calls) > 21


def test_a_full_disk_commits_nothing_and_the_next_run_works(built, monkeypatch):
    def full(*arguments, **options):
        raise OSError("No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(files, "replace", full)
        patch.setattr(folder, "RETRY_PAUSES", ())
        with pytest.raises(StoreError, match="No space left"):
            hdpsum_core.refresh(NEXT_DAY, built)
    assert hdpsum_core.refresh(NEXT_DAY, built).articles == {"added": 6}


@pytest.mark.parametrize("where", ["routing", "grouping"])
def test_a_run_that_loses_rows_commits_nothing(built, monkeypatch, where):
    route, take = Router.route, spill._take
    if where == "routing":
        monkeypatch.setattr(Router, "route", lambda *arguments: route(*arguments)._replace(row_counts={"in_topics": 5}))
    else:
        monkeypatch.setattr(spill, "_take", lambda *arguments: take(*arguments)[1:])
    with pytest.raises(StoreError, match="nothing was committed"):
        run_in_process(built, NEXT_DAY)
    monkeypatch.undo()
    assert run_in_process(built, NEXT_DAY).articles == {"added": 6}


def test_bad_files_are_named_and_tried_again_while_the_sound_ones_go_through(tmp_path, command):
    archive, output = tmp_path / "archive", tmp_path / "out"
    write_jsonl(archive / "a.jsonl", [article(1)])
    (archive / "notes.txt").write_text("Ring the desk about the feed.")
    (archive / "b.jsonl.gz").write_bytes(gzip.compress(json.dumps(article(2)).encode())[:-20])
    status, _ = command(
        "build", archive, "--output", output, "--summary", tmp_path / "run.json", "--set", "aspects=false"
    )
    failed = json.loads((tmp_path / "run.json").read_text())["files_failed"]
    assert (status, sorted(failed)) == (4, [str(archive / "b.jsonl.gz"), str(archive / "notes.txt")])
    (archive / "b.jsonl.gz").write_bytes(gzip.compress(json.dumps(article(2)).encode()))
    summary = hdpsum_core.refresh(archive, output)
    assert (summary.exit_status, list(summary.files_failed)) == (4, [str(archive / "notes.txt")])
    assert listed(output, "article_id") == ["a1", "a2"]


def test_weights_that_are_trained_again_to_the_same_path_are_used(built, tmp_path):
    weights = json.loads(SHIPPED_WEIGHTS.read_text())
    (tmp_path / "weights.json").write_text(json.dumps(weights))
    hdpsum_core.refresh([], built, settings={"timeline.weights": str(tmp_path / "weights.json")})
    before = published(built, "timelines")
    weights["days"] = {name: -weight for name, weight in weights["days"].items()}
    (tmp_path / "weights.json").write_text(json.dumps(weights))
    assert hdpsum_core.refresh([], built).committed
    assert published(built, "timelines") != before


@pytest.mark.parametrize(
    ("fault", "status", "error"),
    [(lambda: signal.raise_signal(signal.SIGTERM), 143, "SIGTERM"), (lambda: 1 / 0, 1, "ZeroDivisionError")],
)
def test_the_summary_holds_the_error_that_ended_a_run(built, tmp_path, monkeypatch, fault, status, error):
    monkeypatch.setattr(phases, "take_in", lambda *arguments: fault())
    with pytest.raises((SystemExit, ZeroDivisionError)):
        main(["refresh", "--output", str(built), "--summary", str(tmp_path / "run.json")])
    summary = json.loads((tmp_path / "run.json").read_text())
    assert (summary["exit_status"], error in summary["error"]) == (status, True)


def test_small_topics_share_files_and_a_night_writes_only_the_pages_that_it_touches(tmp_path, monkeypatch):
    monkeypatch.setattr(pages, "PAGES", 8)
    deliver(tmp_path, [article(number, topic=f"topic {number}") for number in range(120)])
    before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*") if path.is_file()}
    assert len(before) < 120
    assert len(published(tmp_path, "topics")) == 120
    deliver(tmp_path, [article(200, topic="topic 3")])
    written = [path.name for path in tmp_path.rglob("*page*") if before.get(path) != path.stat().st_mtime_ns]
    assert {re.search(r"page-?(\d+)", name)[1] for name in written} == {f"{pages.page_of('topic 3'):03}"}
    assert "topic 3" not in (tmp_path / "_store/manifests/00000002.json").read_text()


def test_no_segments_task_loads_the_whole_topics_log(tmp_path, monkeypatch):
    get, loads = BlobStore.get, []
    monkeypatch.setattr(BlobStore, "get", lambda blobs, name, kind: loads.append(kind) or get(blobs, name, kind))
    add_articles(tmp_path, example_articles(topic="norvane-bank"), PLAIN | {"sampler.shard_tokens": 300})
    assert len(open_output(tmp_path).saved_topic("norvane-bank")[0].segments) > 8
    assert loads.count(Members) <= 2
