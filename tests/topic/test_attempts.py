from dataclasses import replace

import pyarrow as pa
import pytest

from hdpsum_core.archive.read import rows_from_table
from hdpsum_core.articles.current import current_members
from hdpsum_core.models import api
from hdpsum_core.settings import Settings
from hdpsum_core.store.blobs import FolderBlobs
from hdpsum_core.store.folder import open_folder
from hdpsum_core.topic import pipeline
from hdpsum_core.topic.attempts import Failure, attempt_in_steps, attempt_whole
from hdpsum_core.topic.batches import save_batch
from hdpsum_core.topic.job import TopicJob
from tests.outputs import example_articles

SHARDED = Settings().changed({"sampler.shard_tokens": 1000})
ARTICLES = current_members(
    rows_from_table(pa.Table.from_pylist(example_articles()), SHARDED, "examples").articles, SHARDED
)


def job_in(folder):
    job = TopicJob("news", SHARDED, FolderBlobs(open_folder(folder), 1))
    return replace(job, batches=(save_batch(job.blobs, ARTICLES),))


def tables_of(job, outcome):
    return {name: job.blobs.get_rows(file).to_pylist() for name, file in outcome.saved.tables.items()}


def test_one_task_and_many_give_the_same_rows(tmp_path, monkeypatch):
    job = job_in(tmp_path)
    spread = tables_of(job, attempt_in_steps(job))
    assert spread["topics"][0]["shards"] == 3
    assert spread == tables_of(job, attempt_whole(job))
    monkeypatch.setattr(pipeline, "SUMMARIZED_TOKENS", 300)
    assert spread == tables_of(job, attempt_whole(job))


def test_an_interrupted_build_resumes_after_its_last_saved_round(tmp_path, monkeypatch):
    undisturbed = job_in(tmp_path / "undisturbed")
    expected = tables_of(undisturbed, attempt_in_steps(undisturbed))
    sweep_shard, rounds_swept = api.sweep_shard, set()

    def watched(model, *arguments):
        at = model.options.by_sentence, arguments[3]
        if at == kill_at:
            raise KeyboardInterrupt
        rounds_swept.add(at)
        return sweep_shard(model, *arguments)

    monkeypatch.setattr(api, "sweep_shard", watched)
    kill_at = True, 1
    with pytest.raises(KeyboardInterrupt):
        attempt_in_steps(job_in(tmp_path / "killed"))
    assert max(rounds_swept) == (True, 0)
    rounds_swept.clear()
    kill_at, job = None, job_in(tmp_path / "killed")
    assert tables_of(job, attempt_in_steps(job)) == expected
    assert min(rounds_swept) == (True, 1)


@pytest.mark.parametrize("attempt", [attempt_whole, attempt_in_steps])
def test_a_failure_is_returned_with_its_cause(tmp_path, monkeypatch, attempt):
    monkeypatch.setattr(api, "merge_reports", lambda *arguments: 1 / 0)
    failure = attempt(job_in(tmp_path))
    assert isinstance(failure, Failure)
    assert "ZeroDivisionError" in failure.cause
