"""Builds and refreshes on each engine, on disk and on a real S3 server, killed at every write and raced."""

import itertools
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from hdpsum_core.errors import ConflictError
from hdpsum_core.run import commands
from hdpsum_core.run.request import Request
from hdpsum_core.store.folder import Folder, open_folder
from hdpsum_core.store.manifest import list_snapshots, manifest_name
from hdpsum_core.store.tables import TOPIC_TABLES
from tests.faults import Killed, dying_at
from tests.outputs import EXAMPLES, all_published, example_articles, published, write_jsonl
from tests.servers import new_bucket

FLOOD = "kestrel-bay-flood"


@pytest.fixture
def run(new_engine):
    """Runs `build` or `refresh` on each engine."""

    def run(command, source, output, **settings):
        sources = source if isinstance(source, list) else [source]
        return getattr(commands, command)(
            Request(str(output), list(map(str, sources)), settings=settings), new_engine()
        )

    return run


def files_of(location):
    folder = open_folder(location)
    return {
        name: folder.read(name) for top in ["_store", "changes", "rejects", *TOPIC_TABLES] for name in folder.list(top)
    }


def put_files(location, files):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(open_folder(location).write, files, files.values()))
    return location


def test_s3_input_and_output_give_the_rows_of_disk_and_hold_no_secret(run, spark, bucket, built):
    for name in "archive.jsonl", "next-day.jsonl":
        open_folder(bucket).write(f"in/{name}", (EXAMPLES / name).read_bytes())
    run("build", f"{bucket}/in/archive.jsonl", f"{bucket}/out".replace("s3:", "s3a:"))
    assert run("refresh", f"{bucket}/in/", f"{bucket}/out/").files_read == 1
    run("refresh", EXAMPLES, built)
    assert all_published(f"{bucket}/out") == all_published(built)
    stored = repr([files_of(f"{bucket}/out"), spark.sparkContext.getConf().getAll()])
    assert os.environ["AWS_SECRET_ACCESS_KEY"] not in stored


@pytest.mark.parametrize(
    ("new_engine", "place", "command"),
    [("local", "disk", "build"), ("local", "disk", "refresh"), ("local", "s3", "build"), ("spark", "disk", "refresh")],
    indirect=["new_engine"],
)
def test_a_run_killed_at_any_write_leaves_whole_topics_and_ends_right_when_run_again(
    run, s3_server, tmp_path, monkeypatch, place, command
):
    def new_output(name):
        return f"{new_bucket()}/out" if place == "s3" else str(tmp_path / name)

    archive = write_jsonl(tmp_path / "archive.jsonl", example_articles(topic=FLOOD)[:6])
    night = write_jsonl(tmp_path / "night.jsonl", example_articles("next-day.jsonl", FLOOD))
    clean = new_output("clean")
    run("build", archive, clean, keep_snapshots=1)
    old_files, old = {}, {table: [] for table in TOPIC_TABLES}
    if command == "refresh":
        old_files, old = files_of(clean), all_published(clean)
        run("refresh", night, clean)
    new, source = all_published(clean), archive if command == "build" else night
    log = [row["kind"] for row in published(clean, "changes")]

    for write in itertools.count():
        output = put_files(new_output(str(write)), old_files)
        with monkeypatch.context() as patch:
            dying_at(write, patch)
            try:
                run(command, source, output)
                break
            except Killed:
                pass
        for table in TOPIC_TABLES:
            assert not open_folder(output).list(table) or published(output, table) in (old[table], new[table])
        run("refresh" if list_snapshots(open_folder(output)) else "build", source, output)
        assert all_published(output) == new
        assert sorted(row["kind"] for row in published(output, "changes")) == sorted(log)
    assert write > 10


def test_of_two_refreshes_at_once_one_commits_and_the_other_says_so(run, bucket, tmp_path, monkeypatch):
    output, nights = f"{bucket}/out", example_articles("next-day.jsonl", FLOOD)
    run("build", write_jsonl(tmp_path / "archive.jsonl", example_articles(topic=FLOOD)), output)
    files = [write_jsonl(tmp_path / f"{index}.jsonl", [row]) for index, row in enumerate(nights[:2])]
    create, both_ready = Folder.create, threading.Barrier(2, timeout=120)

    def commit_together(folder, name, content):
        if name == manifest_name(2):
            both_ready.wait()
        return create(folder, name, content)

    with monkeypatch.context() as patch, ThreadPoolExecutor(2) as pool:
        patch.setattr(Folder, "create", commit_together)
        runs = [pool.submit(run, "refresh", file, output) for file in files]
        [refusal] = [each.exception() for each in runs if each.exception()]
    assert isinstance(refusal, ConflictError)
    assert "another run committed snapshot 2" in str(refusal)
    assert published(output, "topics")[0]["articles"] == 21
    run("refresh", files, output)
    assert published(output, "topics")[0]["articles"] == 22
