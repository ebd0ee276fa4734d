import json
from concurrent.futures import ThreadPoolExecutor

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hdpsum_core.engines.local import LocalEngine
from hdpsum_core.errors import ConflictError, HdpsumError, StoreError
from hdpsum_core.run.commands import roll_back
from hdpsum_core.settings import Settings
from hdpsum_core.store.blobs import DATA, FolderBlobs
from hdpsum_core.store.cleanup import needed_blobs
from hdpsum_core.store.commit import kept_snapshots
from hdpsum_core.store.folder import open_folder
from hdpsum_core.store.manifest import Manifest, list_snapshots, manifest_name, newest_manifest
from hdpsum_core.store.pages import page_of
from hdpsum_core.store.publish import finish_publishing, publish, published_files
from hdpsum_core.store.reader import Output, open_output
from hdpsum_core.store.tables import SCHEMAS
from tests.outputs import commit_tables, published


@pytest.fixture(params=["disk", "s3"])
def folder(request, tmp_path):
    return open_folder(tmp_path if request.param == "disk" else request.getfixturevalue("bucket") + "/out")


def commit_texts(folder, texts, base=None):
    """A snapshot whose topics have one timeline row each; None drops a topic."""
    base = base or newest_manifest(folder) or Manifest(settings=Settings(keep_snapshots=2))
    held = Output(folder, base).read("timelines").to_pylist() if base.snapshot in list_snapshots(folder) else []
    all_texts = {row["topic"]: row["text"] for row in held} | texts
    topics = {topic: {"timelines": [{"text": text}]} for topic, text in all_texts.items() if text is not None}
    return commit_tables(folder.location, topics, [{"topic": topic, "kind": "entry_added"} for topic in texts], base)


def texts_in(folder):
    rows = published(folder.location, "timelines")
    assert rows == sorted(open_output(folder.location).read("timelines").to_pylist(), key=repr)
    return {row["topic"]: row["text"] for row in rows}


@settings(derandomize=True, max_examples=20, deadline=None)
@given(
    st.lists(
        st.dictionaries(st.sampled_from(["a", "A", "../b", "c/\n=d"]), st.none() | st.text(max_size=2)),
        min_size=1,
        max_size=6,
    )
)
def test_the_tables_hold_the_current_rows_alone_and_the_store_only_what_is_kept(tmp_path_factory, nights):
    folder, expected = open_folder(tmp_path_factory.mktemp("out")), {}
    for texts in nights:
        commit_texts(folder, texts)
        expected |= texts
    assert texts_in(folder) == {topic: text for topic, text in expected.items() if text is not None}
    assert len(published(folder.location, "changes")) == sum(map(len, nights))
    needed = {f"{DATA}/{file}" for file in needed_blobs(folder, kept_snapshots(folder))}
    assert set(folder.list(DATA)) == needed


def test_an_empty_table_still_has_its_schema(folder):
    commit_texts(folder, {})
    assert all(published(folder.location, table) == [] and folder.list(table) for table in SCHEMAS)


def test_of_racing_commits_exactly_one_wins(folder):
    base = commit_texts(folder, {"a": "first"})
    with ThreadPoolExecutor(4) as pool:
        attempts = {text: pool.submit(commit_texts, folder, {"a": text}, base) for text in "wxyz"}
    [winner] = [text for text, attempt in attempts.items() if not attempt.exception()]
    assert texts_in(folder) == {"a": winner}


def test_a_run_overtaken_long_ago_cannot_take_a_cleaned_up_number(folder):
    base = commit_texts(folder, {"a": "first"})
    for text in "xyz":
        commit_texts(folder, {"a": text})
    assert list_snapshots(folder) == [3, 4]
    with pytest.raises(ConflictError):
        commit_texts(folder, {"a": "slow"}, base)
    assert texts_in(folder) == {"a": "z"}


def test_a_slow_publisher_does_not_leave_its_old_files(folder):
    old = commit_texts(folder, {"a": "old", "b": "old"})
    commit_texts(folder, {"a": "new", "b": None})
    publish(folder, old, list(published_files(old)))
    assert texts_in(folder) == {"a": "new"}


@pytest.mark.parametrize("left", [None, 0, 100])
def test_a_table_file_that_is_deleted_or_cut_short_is_put_back(folder, left):
    manifest = commit_texts(folder, {"a": "text"})
    for name in folder.list("timelines"):
        if left is None:
            folder.delete(name)
        else:
            folder.write(name, folder.read(name)[:left])
    finish_publishing(folder, manifest)
    assert texts_in(folder) == {"a": "text"}


def test_clean_up_spares_foreign_files_and_those_of_a_running_job(folder):
    commit_texts(folder, {"a": "first"})
    foreign = ["notes.txt", "timelines/_README", f"{DATA}/1/mine.parquet", "_store/tmp/mine.tmp"]
    for name in foreign:
        folder.write(name, b"mine")
    running = FolderBlobs(folder, 5).put_rows(pa.table({"x": [1]}))
    for text in "xyz":
        commit_texts(folder, {"a": text})
    assert [folder.read(name) for name in foreign] == [b"mine"] * 4
    assert FolderBlobs(folder, 5).get_rows(running).to_pylist() == [{"x": 1}]


def test_a_rollback_is_a_new_snapshot_and_keeps_the_log(folder):
    commit_texts(folder, {"a": "good"})
    commit_texts(folder, {"a": "bad", "b": "bad"})
    assert roll_back(folder.location, None, LocalEngine()).snapshot == 3
    assert texts_in(folder) == {"a": "good"}
    assert [row["snapshot"] for row in published(folder.location, "changes")] == [1, 2, 2, 3]
    with pytest.raises(HdpsumError, match="snapshot 1 is not kept"):
        roll_back(folder.location, 1, LocalEngine())


@pytest.mark.parametrize(
    ("content", "message"),
    [(json.dumps({"format_version": 99}), "format version 99"), ('{"format_ver', "damaged"), ("[]", "damaged")],
)
def test_a_newer_or_damaged_manifest_is_refused_by_name(tmp_path, content, message):
    folder = open_folder(tmp_path)
    commit_texts(folder, {"a": "text"})
    folder.write(manifest_name(1), content.encode())
    with pytest.raises(StoreError, match=rf"00000001\.json.*{message}"):
        open_output(tmp_path)


def test_a_damaged_data_file_is_refused_by_name(folder):
    file = commit_texts(folder, {"a": "text"}).pages[page_of("a")].tables["timelines"]
    folder.write(f"{DATA}/{file}", folder.read(f"{DATA}/{file}").replace(b"text", b"test"))
    with pytest.raises(StoreError, match=f"{file} is damaged"):
        open_output(folder.location).read("timelines")
