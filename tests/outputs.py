"""Making and reading outputs in tests."""

import json
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.dataset as ds

from hdpsum_core.archive.read import rows_from_table
from hdpsum_core.articles.identity import SOLE_TOPIC, mark_articles
from hdpsum_core.files import canonical, resolve
from hdpsum_core.store.blobs import FolderBlobs
from hdpsum_core.store.commit import commit
from hdpsum_core.store.folder import open_folder
from hdpsum_core.store.manifest import Manifest, SavedTopic, newest_manifest
from hdpsum_core.store.tables import CHANGES, TOPIC_TABLES
from hdpsum_core.topic.attempts import Failure, attempt_whole
from hdpsum_core.topic.job import TopicJob

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"


def example_articles(name="archive.jsonl", topic=None):
    rows = [json.loads(line) for line in (EXAMPLES / name).read_text("utf-8").splitlines()]
    return [row for row in rows if topic in (None, row["topic"])]


def write_jsonl(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
    return path


def commit_articles(location, articles, settings=None):
    """What a build or a refresh does to each topic, in this process. Returns the outcomes."""
    folder = open_folder(location)
    base = newest_manifest(folder) or Manifest()
    settings, blobs = base.settings.changed(settings or {}), FolderBlobs(folder, base.snapshot + 1)
    rows = rows_from_table(pa.Table.from_struct_array(pa.array(articles)), settings, "articles").articles
    names, outcomes = rows["topic"].fill_null(SOLE_TOPIC), {}
    for name in sorted(set(names.to_pylist())):
        job = TopicJob(name, settings, blobs, base.topics.get(name, SavedTopic()))
        outcomes[name] = attempt_whole(job, mark_articles(rows.filter(pc.equal(names, name)), settings.epoch))
        assert not isinstance(outcomes[name], Failure), outcomes[name].cause
    topics = base.topics | {name: outcome.saved for name, outcome in outcomes.items()}
    changes = [{"topic": name, **change._asdict()} for name, outcome in outcomes.items() for change in outcome.changes]
    draft = base.model_copy(update={"settings": settings, "topics": topics})
    commit(folder, base, draft, pa.Table.from_pylist(changes, CHANGES))
    return outcomes


def published(location, table):
    """A table's rows as any Parquet reader finds them, in a fixed order."""
    filesystem, root = resolve(canonical(location))
    return sorted(ds.dataset(f"{root}/{table}", filesystem=filesystem).to_table().to_pylist(), key=repr)


def all_published(location):
    return {table: published(location, table) for table in TOPIC_TABLES}
