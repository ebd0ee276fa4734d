"""The output in format-1/ was written by the first version. It is never made again: later versions must open it."""

import shutil
from pathlib import Path

import pyarrow as pa

from hdpsum_core.articles.retractions import load_tombstones, resolve_retraction
from hdpsum_core.store.inputs import seen_files
from hdpsum_core.store.reader import open_output
from hdpsum_core.store.tables import SCHEMAS
from hdpsum_core.topic.aspect_timeline import aspect_timeline
from tests.outputs import add_articles, example_articles, published

TOPIC = "kestrel-bay-flood"
STORED = Path(__file__).parent / "format-1"


def test_the_stored_output_opens_whole():
    output = open_output(STORED)
    assert all(output.blobs.read(file) for file in output.manifest.blobs())
    for table in SCHEMAS:
        assert sorted(output.read(table).to_pylist(), key=repr) == published(STORED, table)
    assert len(aspect_timeline(output, TOPIC, output.read("timelines")["aspect_id"][0].as_py()))


def test_the_stored_output_remembers_its_input_and_its_removed_article():
    output = open_output(STORED)
    assert [Path(location).name for location in seen_files(output.blobs, output.manifest)] == ["archive.jsonl"]
    listed = pa.table({"article_id": [example_articles(topic=TOPIC)[7]["id"]], "url": [None]})
    removal = resolve_retraction(output.blobs, output.manifest.index, listed)
    assert removal.topics == {TOPIC}
    assert removal.tombstones.tolist() == load_tombstones(output.blobs, output.manifest.tombstones).tolist()


def test_the_stored_output_knows_its_articles_and_takes_new_ones(tmp_path):
    output = shutil.copytree(STORED, tmp_path / "out")
    articles = example_articles(topic=TOPIC)
    reprint = articles[1] | {"id": "reprint", "url": None}
    counts = add_articles(output, [articles[0], reprint, articles[6]]).articles
    assert (counts["seen_before"], counts["reprints"], counts["added"]) == (1, 1, 1)
    assert published(output, "topics")[0]["articles"] == 7
    assert {row["aspect_id"] for row in published(STORED, "aspects")} <= {
        row["aspect_id"] for row in published(output, "aspects")
    }
