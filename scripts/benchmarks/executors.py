"""Sharded sampling on one executor and on two, each a JVM of its own."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

import pyarrow as pa
from pyspark.sql import SparkSession

from hdpsum_core.articles.identity import mark_articles, shelve_arrivals
from hdpsum_core.models import api
from hdpsum_core.settings import Settings
from hdpsum_core.spark.cluster import Cluster
from hdpsum_core.spark.session import spark_session
from hdpsum_core.store.blobs import FolderBlobs
from hdpsum_core.store.folder import open_folder
from hdpsum_core.topic.attempts import Attempting, with_arrivals
from hdpsum_core.topic.job import TopicJob
from hdpsum_core.topic.runner import Task
from hdpsum_core.topic.steps.step1_plan import plan_topic
from hdpsum_core.topic.steps.step2_analyze import draft_segment
from hdpsum_core.topic.steps.step3_vocabulary import merge_lexicon
from hdpsum_core.topic.steps.step4_encode import Shard, encode_shard, group_drafts, load_corpus
from hdpsum_core.topic.steps.step5_sample import Sampled, sample
from scripts.benchmarks import reuters

ARTICLES = {"two_shards": 12_000, "five_shards": 37_000}
RANGE_ARTICLES = 2000
WARM_UP_ARTICLES = 100


def executors(data: Path) -> dict[str, float]:
    """On the smallest topic that is sharded, and on one whose shards do not divide between two."""
    figures: dict[str, float] = {}
    for name, count in ARTICLES.items():
        compared = _compare(name, reuters.articles(data).slice(0, count))
        figures |= {f"{name}_{key}": value for key, value in compared.items()}
    return figures


class TimedCluster(Cluster):
    def __init__(self, spark: SparkSession) -> None:
        super().__init__(spark)
        self.sampling_seconds: list[float] = []

    def step(self, tasks: list[Task]) -> list[Any]:
        seconds, results = zip(*super().step([partial(_timed, task) for task in tasks]), strict=True)
        self.sampling_seconds.extend(seconds)
        return list(results)


def _compare(name: str, articles: pa.Table) -> dict[str, float]:
    folder = open_folder(reuters.scratch(name))
    job = TopicJob("all", Settings(), FolderBlobs(folder, 1))
    ranges = (articles.slice(first, RANGE_ARTICLES) for first in range(0, len(articles), RANGE_ARTICLES))
    job = with_arrivals(job, [shelve_arrivals(job.blobs, mark_articles(each, "day")) for each in ranges])
    # Snapshots of their own, or the second run would resume from the first one's results.
    with spark_session("local-cluster[2,1,1024]") as spark:
        shards = _shards(Cluster(spark), job)
        two, sampling, of_two = _sample(spark, replace(job, blobs=FolderBlobs(folder, 2)), shards)
    with spark_session("local-cluster[1,1,1024]") as spark:
        one, _, of_one = _sample(spark, replace(job, blobs=FolderBlobs(folder, 3)), shards)
    if [Path(each.model).name for each in of_one] != [Path(each.model).name for each in of_two]:
        raise SystemExit("one executor and two gave different models")
    return {
        "count": len(shards),
        "one_executor_seconds": one,
        "two_executors_seconds": two,
        "speedup": one / two,
        "synchronization_share": 1 - sampling / 2 / two,
    }


def _shards(cluster: Cluster, job: TopicJob) -> list[Shard]:
    plan = plan_topic(job)
    drafts = cluster.step([partial(draft_segment, job, plan.ledger, True, piece) for piece in plan.pieces])
    lexicon, groups = merge_lexicon(job, plan, drafts).lexicon, group_drafts(drafts, job.settings.sampler.shard_tokens)
    return cluster.step([partial(encode_shard, job, lexicon, [d.text for d in group if d.text]) for group in groups])


def _sample(spark: SparkSession, job: TopicJob, shards: list[Shard]) -> tuple[float, float, list[Sampled]]:
    """Both models from start to last merge: the wall time, the executors' time in the samplers, and the results."""
    Cluster(spark).step([partial(_load_kernels, job, shards[0])] * 4)
    cluster = TimedCluster(spark)
    runner, began = Attempting(job, cluster), time.monotonic()
    sampled = runner.apart([partial(sample, job, runner, kind, shards, []) for kind in job.model_options])
    return time.monotonic() - began, sum(cluster.sampling_seconds), sampled


def _load_kernels(job: TopicJob, shard: Shard) -> None:
    corpus = load_corpus(job.blobs, shard.corpus)
    few = corpus.take(corpus.document_keys.argsort() < WARM_UP_ARTICLES)[0]
    for options in job.model_options.values():
        api.fit(few, options, 0)


def _timed(task: Task) -> tuple[float, Any]:
    """On the executor: the seconds spent sampling, as against loading, saving and merging."""
    spent = []

    def watched(sampler: Callable[..., Any], *arguments: Any) -> Any:
        began = time.monotonic()
        result = sampler(*arguments)
        spent.append(time.monotonic() - began)
        return result

    start, sweep = partial(watched, api.start_shards), partial(watched, api.sweep_shard)
    with patch.multiple(api, start_shards=start, sweep_shard=sweep):
        result = task()
    return sum(spent), result
