"""Sharded sampling on one executor and on two, each a JVM of its own."""

import time
from functools import partial
from pathlib import Path
from typing import Any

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

ARTICLES = 12_000  # two shards of nearly the default size


def executors(data: Path) -> dict[str, float]:
    """Tasks are pure, so the rounds that two executors ran can be given to one."""
    job = TopicJob("all", Settings(), StoreShelf(open_folder(reuters.scratch("executors")), 1))
    articles = mark_articles(reuters.articles(data).slice(0, ARTICLES), "day")
    steps = work_on_topic(with_arrivals(job, [shelve_arrivals(job.shelf, articles)]))
    rounds: list[list[Task]] = []
    two = sweeping = 0.0
    with spark_session("local-cluster[2,1,1024]") as spark:
        tasks = next(steps)
        while not rounds or _is_round(tasks):
            seconds, in_kernels, results = _timed_step(Cluster(spark), tasks)
            if _is_round(tasks):
                rounds.append(tasks)
                two, sweeping = two + seconds, sweeping + in_kernels
            tasks = steps.send(results)
    with spark_session("local-cluster[1,1,1024]") as spark:
        _timed_step(Cluster(spark), rounds[-1])  # starts the worker, as the earlier steps did above
        one = sum(_timed_step(Cluster(spark), tasks)[0] for tasks in rounds)
    return {
        "one_executor_seconds": one,
        "two_executors_seconds": two,
        "two_executors_speedup": one / two,
        "synchronization_share": 1 - sweeping / 2 / two,
    }


def _is_round(tasks: list[Task]) -> bool:
    return any(task.func in (sweep_shard, merge_shards) for task in tasks)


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
