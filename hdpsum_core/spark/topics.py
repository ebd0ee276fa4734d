"""Spreads topics over the executors. A small one is one task; a large one is cut into ranges of places."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count, groupby, pairwise
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql.functions import broadcast, col, shiftright, unix_date

from hdpsum_core.arrays import balanced_starts, ranks_within
from hdpsum_core.articles.identity import MARKED, shelve_arrivals
from hdpsum_core.spark.cluster import Batches, Cluster, gather, raise_refusal, run_task, share_out
from hdpsum_core.spark.reading import SIZES, Reading
from hdpsum_core.topic.attempts import Failure, attempt_in_steps, attempt_whole, with_arrivals
from hdpsum_core.topic.job import TopicJob
from hdpsum_core.topic.runner import Result, Runner, Task
from hdpsum_core.topic.sort_keys import EARLIEST, KEY_SHIFT, LATEST, PLACES_PER_EPOCH, epochs_of, first_places
from hdpsum_core.topic.steps.step7_assemble import Outcome

RANGE_WORDS = 1_000_000
WORDS_WORTH_A_TASK = 50_000
WORDS_PER_TASK = 300_000  # a few seconds, which is as long as a core waits for the last task
TOPIC_OVERHEAD_WORDS = 3_000  # a topic's fixed cost, as so much text
Results = dict[str, Outcome | Failure]


class Unit(NamedTuple):
    """The articles of a topic within a range of places, and what to do with them."""

    topic: str
    start: int
    end: int
    words: int
    work: Task


def words_by_epoch(reading: Reading) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """For each topic that has arrivals, its epochs in order and the words in each."""
    sizes = pa.concat_tables([SIZES.empty_table(), *reading.report.sizes])
    sizes = sizes.group_by(["topic", "epoch"], use_threads=False).aggregate([("words", "sum")])
    sizes = sizes.sort_by([("topic", "ascending"), ("epoch", "ascending")])
    epochs, words = epochs_of(sizes), sizes["words_sum"].to_numpy()
    topics = sizes["topic"].value_counts().to_pylist()
    spans = pairwise(np.cumsum([0, *(topic["counts"] for topic in topics)]))
    return {t["values"]: (epochs[first:end], words[first:end]) for t, (first, end) in zip(topics, spans, strict=True)}


def run_topics(cluster: Cluster, articles: DataFrame | None, jobs: list[TopicJob], sizes: dict[str, Any]) -> Results:
    cluster.doing = "Working on topics"
    small, large, without_articles = [], [], []
    ranges: list[Unit] = []
    for job in jobs:
        epochs, words = sizes.get(job.name, (np.empty(0), np.empty(0)))
        if words.sum() + _backlog_words(job) > job.settings.sampler.shard_tokens:
            large.append(job)
            ranges += _ranges(job, epochs, words)
        elif len(epochs):
            cost = int(words.sum()) + TOPIC_OVERHEAD_WORDS
            small.append(Unit(job.name, EARLIEST, LATEST, cost, partial(attempt_whole, job)))
        else:
            without_articles.append(job)
    # Separate Spark jobs side by side, so that small topics fill the cores that a large one's serial steps leave.
    of_large, of_small, of_rest = cluster.apart(
        [
            partial(_run_large, cluster, articles, large, ranges),
            partial(_run_units, cluster, articles, small),
            partial(cluster.step, [partial(attempt_whole, job) for job in without_articles]),
        ]
    )
    names = [*(job.name for job in large), *(unit.topic for unit in small), *(job.name for job in without_articles)]
    return dict(zip(names, [*of_large, *of_small, *of_rest], strict=True))


def _backlog_words(job: TopicJob) -> int:
    return sum(part.words for part in [*job.backlog.arrivals, *(job.saved.segments if job.backlog.rewrite else ())])


def _ranges(job: TopicJob, epochs: np.ndarray, words: np.ndarray) -> Iterator[Unit]:
    if not len(epochs):
        return
    limit = min(RANGE_WORDS, job.settings.sampler.shard_tokens)
    # Keys spread evenly, so a huge epoch's words divide as its places do.
    parts = words // limit + 1
    offsets = ranks_within(np.repeat(epochs, parts)) * PLACES_PER_EPOCH // np.repeat(parts, parts)
    places, sizes = np.repeat(first_places(epochs), parts) + offsets, np.repeat(words / parts, parts)
    starts = balanced_starts(sizes, limit)
    bounds = [EARLIEST, *places[starts[1:]].tolist(), LATEST]
    for (first, end), size in zip(pairwise(bounds), np.add.reduceat(sizes, starts), strict=True):
        yield Unit(job.name, first, end, int(size), partial(shelve_arrivals, job.blobs))


class LargeTopics(Runner):
    """Their steps have a pool of their own, so that they do not queue behind all the small topics."""

    def __init__(self, cluster: Cluster) -> None:
        self.cluster, self.steps_begun = cluster, count(1)

    def join_pool(self) -> None:
        self.cluster.spark.sparkContext.setLocalProperty("spark.scheduler.pool", "hdpsum-large-topics")

    def step(self, tasks: list[Task]) -> list[Any]:
        self.join_pool()
        self.cluster.doing = f"Working on topics, the large ones at step {next(self.steps_begun)}"
        return self.cluster.step(tasks)

    def apart(self, chains: Sequence[Callable[[], Result]]) -> list[Result]:
        return self.cluster.apart(chains)


def _run_large(cluster: Cluster, articles: DataFrame | None, jobs: list[TopicJob], ranges: list[Unit]) -> list[Any]:
    runner = LargeTopics(cluster)
    runner.join_pool()
    shelved = [pair for pair in zip(ranges, _run_units(cluster, articles, ranges), strict=True) if pair[1]]
    jobs = [with_arrivals(job, [arrivals for unit, arrivals in shelved if unit.topic == job.name]) for job in jobs]
    return runner.apart([partial(attempt_in_steps, job, runner) for job in jobs])


def _run_units(cluster: Cluster, articles: DataFrame | None, units: list[Unit]) -> list[Any]:
    """One shuffle brings each unit's articles to one task, which meets its units in turn. None if it had no article."""
    if articles is None or not units:
        return []
    costs = [unit.words for unit in units]
    slots = share_out(
        costs, max(min(cluster.most_tasks, sum(costs) // WORDS_WORTH_A_TASK + 2), sum(costs) // WORDS_PER_TASK)
    )
    routes = [
        {"to_topic": units[at].topic, "start": units[at].start, "end": units[at].end, "unit": at, "slot": slot}
        for slot, members in enumerate(slots)
        for at in members
    ]
    place = unix_date(col("epoch")).cast("long") * PLACES_PER_EPOCH + shiftright(col("key"), KEY_SHIFT)
    belongs = (col("topic") == col("to_topic")) & (place >= col("start")) & (place < col("end"))
    routed = articles.join(broadcast(cluster.spark.createDataFrame(pa.Table.from_pylist(routes))), belongs)
    placed = routed.repartitionById(len(slots), col("slot").cast("int")).select("unit", *MARKED.names)
    results = dict(gather(placed.sortWithinPartitions("unit"), partial(_work_through, [unit.work for unit in units])))
    return raise_refusal([results.get(index) for index in range(len(units))])


def _work_through(works: list[Task], batches: Batches) -> Iterator[tuple[int, Any]]:
    for unit, parts in groupby(_by_unit(batches), key=lambda part: part["unit"][0].as_py()):
        yield unit, run_task(partial(works[unit], pa.Table.from_batches(list(parts)).select(MARKED.names).cast(MARKED)))


def _by_unit(batches: Batches) -> Batches:
    for batch in batches:
        starts = np.unique(batch["unit"].to_numpy(), return_index=True)[1]
        yield from (batch.slice(first, end - first) for first, end in pairwise([*starts, len(batch)]))
