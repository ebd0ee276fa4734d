"""Sharded sampling on one executor and on two, each a JVM of its own."""

import time
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa

from hdpsum_core.settings import Settings
from hdpsum_core.spark.cluster import Cluster
from hdpsum_core.spark.session import spark_session
from hdpsum_core.store.folder import open_folder
from hdpsum_core.store.shelf import StoreShelf
from hdpsum_core.topic.arrivals import mark_articles, shelve_arrivals
from hdpsum_core.topic.attempts import with_arrivals
from hdpsum_core.topic.job import TopicJob
from hdpsum_core.topic.sampling import merge_shards, sweep_shard
from hdpsum_core.topic.steps import Task
from hdpsum_core.topic.work import work_on_topic
from scripts.benchmarks import reuters

TWO_SHARDS_ARTICLES = 12_000
RANGE_ARTICLES = 2000
ROUND_STEPS = 2


def executors(data: Path) -> dict[str, float]:
    """On all of Reuters, and on the smallest topic that keeps two executors equally busy."""
    rows = reuters.articles(data)
    small = _one_round("two-shards", rows.slice(0, TWO_SHARDS_ARTICLES))
    return {f"two_shards_{name}": value for name, value in small.items()} | _one_round("all-shards", rows)


def _one_round(name: str, articles: pa.Table) -> dict[str, float]:
    """The first full round: its sweeps and its merge. Tasks are pure, so what two executors ran can be given to one."""
    job = TopicJob("all", Settings(), StoreShelf(open_folder(reuters.scratch(name)), 1))
    ranges = (articles.slice(first, RANGE_ARTICLES) for first in range(0, len(articles), RANGE_ARTICLES))
    steps = work_on_topic(with_arrivals(job, [shelve_arrivals(job.shelf, mark_articles(r, "day")) for r in ranges]))
    timed: list[tuple[list[Task], float, float]] = []
    with spark_session("local-cluster[2,1,1024]") as spark:
        tasks = next(steps)
        while len(timed) < 2 * ROUND_STEPS:
            seconds, in_sweeps, results = _timed_step(Cluster(spark), tasks)
            if tasks[0].func in (sweep_shard, merge_shards):
                timed.append((tasks, seconds, in_sweeps))
            tasks = steps.send(results)
    full_round, walls, sweeping = zip(*timed[ROUND_STEPS:], strict=True)
    with spark_session("local-cluster[1,1,1024]") as spark:
        opening_sweeps = timed[0][0]
        _timed_step(Cluster(spark), [opening_sweeps[0], opening_sweeps[-1]])  # a worker as warm as those above
        one = sum(_timed_step(Cluster(spark), tasks)[0] for tasks in full_round)
    return {
        "one_executor_seconds": one,
        "two_executors_seconds": sum(walls),
        "two_executors_speedup": one / sum(walls),
        "synchronization_share": 1 - sum(sweeping) / 2 / sum(walls),
    }


def _timed_step(cluster: Cluster, tasks: list[Task]) -> tuple[float, float, list[Any]]:
    def timed(task: Task) -> tuple[float, Any]:
        """On the executor: the seconds spent sweeping, as against loading, saving, merging and waiting."""
        import cProfile
        import pstats

        from hdpsum_core.models import api

        profile = cProfile.Profile()
        result = profile.runcall(task)
        code = api.sweep_shard.__code__
        calls = pstats.Stats(profile).stats  # type: ignore[attr-defined]
        return calls.get((code.co_filename, code.co_firstlineno, code.co_name), [0] * 4)[3], result

    began = time.monotonic()
    spent, results = zip(*cluster.run([partial(timed, task) for task in tasks]), strict=True)
    return time.monotonic() - began, sum(spent), list(results)
