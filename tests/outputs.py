"""Making and reading outputs in tests."""

import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa
import pyarrow.dataset as ds

from hdpsum_core.engines.local import LocalEngine
from hdpsum_core.files import canonical, resolve
from hdpsum_core.run import commands
from hdpsum_core.run.request import Request
from hdpsum_core.store.blobs import FolderBlobs, MemoryBlobs
from hdpsum_core.store.commit import commit
from hdpsum_core.store.folder import open_folder
from hdpsum_core.store.manifest import Manifest, list_snapshots, newest_manifest
from hdpsum_core.store.pages import page_blobs, page_of, save_page
from hdpsum_core.store.saved_topic import SavedTopic
from hdpsum_core.store.tables import CHANGES, SCHEMAS, TOPIC_TABLES

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"


def example_articles(name="archive.jsonl", topic=None):
    rows = [json.loads(line) for line in (EXAMPLES / name).read_text("utf-8").splitlines()]
    return [row for row in rows if topic in (None, row["topic"])]


def write_jsonl(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
    return path


def run_in_process(output, source, settings=None):
    """Build from a file, or refresh if the output exists. On one core, so that no worker has to start."""
    command = commands.refresh if list_snapshots(open_folder(output)) else commands.build
    summary = command(Request(str(output), [str(source)], settings=settings or {}), LocalEngine(cores=1))
    assert summary.topics_failed == {}
    return summary


def add_articles(output, articles, settings=None):
    """Deliver articles, given as dicts, in a file of their own."""
    with TemporaryDirectory() as folder:
        return run_in_process(output, write_jsonl(Path(folder, "night.jsonl"), articles), settings)


def sweeps_saved(output):
    """How far a first build has got. A sweep's checkpoint names two blobs, as does one earlier task's."""
    checkpoints = output.glob("_store/data/1/checkpoint-*.json")
    return sum(bool(re.fullmatch(r'\["[^"]+","[^"]+"\]', file.read_text())) for file in checkpoints)


def commit_tables(location, topics, changes=(), base=None):
    """Commit the next snapshot, holding exactly `topics`: {name: {table: rows}}."""
    folder = open_folder(location)
    base = base or newest_manifest(folder) or Manifest()
    catalogs, memory = {}, MemoryBlobs()
    for name, tables in topics.items():
        blobs = {
            table: memory.put_rows(pa.Table.from_pylist([row | {"topic": name} for row in rows], SCHEMAS[table]))
            for table, rows in tables.items()
        }
        catalogs.setdefault(page_of(name), {})[name] = SavedTopic(tables=blobs)
    store = FolderBlobs(folder, base.snapshot + 1)
    pages = {
        n: save_page(page_blobs(store, n, None), None, catalog, TOPIC_TABLES, memory, {})
        for n, catalog in catalogs.items()
    }
    return commit(folder, base, base.model_copy(update={"pages": pages}), pa.Table.from_pylist(list(changes), CHANGES))


def published(location, table):
    """A table's rows as any Parquet reader finds them, in a fixed order."""
    filesystem, root = resolve(canonical(location))
    return sorted(ds.dataset(f"{root}/{table}", filesystem=filesystem).to_table().to_pylist(), key=repr)


def all_published(location):
    return {table: published(location, table) for table in TOPIC_TABLES}
