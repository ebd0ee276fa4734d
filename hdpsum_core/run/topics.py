"""A run's second phase: spread the topics over the workers. A small one is one task; a large one takes many."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import ascending, balanced_starts, ranks_within
from hdpsum_core.articles.sort_keys import EARLIEST, KEYS_PER_EPOCH, LATEST, epochs_of, first_sort_keys
from hdpsum_core.engines.base import Engine, Group, Loaded
from hdpsum_core.run import progress
from hdpsum_core.run.bundles import share_out
from hdpsum_core.run.reading import SIZES, Reading
from hdpsum_core.topic.attempts import Failure, attempt_in_steps, attempt_whole
from hdpsum_core.topic.batches import save_batch
from hdpsum_core.topic.job import TopicJob
from hdpsum_core.topic.runner import Result, Runner
from hdpsum_core.topic.steps.step7_assemble import Outcome

BATCH_WORDS = 1_000_000
WORDS_WORTH_A_TASK = 50_000
MOST_WORDS_PER_TASK = 300_000  # a few seconds, which is as long as a core waits for the last task
TOPIC_OVERHEAD_WORDS = 3_000  # a topic's fixed cost, as so much text
Results = dict[str, Outcome | Failure]


class NewWords(NamedTuple):
    """How much text this run brings to one topic."""

    epochs: np.ndarray  # ascending day numbers
    words: np.ndarray  # in each of them


def new_words_by_topic(reading: Reading) -> dict[str, NewWords]:
    """The sizes that reading reported, for each topic that has new articles."""
    sizes = pa.concat_tables([SIZES.empty_table(), *reading.report.sizes])
    sizes = sizes.group_by(["topic", "epoch"], use_threads=False).aggregate([("words", "sum")])
    sizes = ascending(sizes, "topic", "epoch")
    epochs = epochs_of(sizes)
    words = sizes["words_sum"].to_numpy()
    by_topic = {}
    first = 0
    for topic in sizes["topic"].value_counts().to_pylist():
        rows = slice(first, first + topic["counts"])
        by_topic[topic["values"]] = NewWords(epochs[rows], words[rows])
        first = rows.stop
    return by_topic


def run_topics(engine: Engine, loaded: Loaded | None, jobs: list[TopicJob], new_words: dict[str, NewWords]) -> Results:
    """Do every job, with the rows that the engine holds for its topic."""
    words = {job.name: _words_to_work_on(job, new_words.get(job.name)) for job in jobs}
    large, small, without_rows = [], [], []
    for job in jobs:
        if words[job.name] > job.settings.sampler.shard_tokens:
            large.append(job)
        elif job.name in new_words:
            small.append(job)
        else:
            without_rows.append(job)
    costs = {name: count + TOPIC_OVERHEAD_WORDS for name, count in words.items()}
    with progress.stage("Summarizing topics", sum(costs.values())) as advance:
        spreader = _Spreader(engine, loaded, new_words, costs, advance)
        kinds = [(spreader.large, large), (spreader.small, small), (spreader.without_rows, without_rows)]
        # Side by side, so that small topics fill the cores that a large one's serial steps leave.
        of_kinds = engine.side_by_side([partial(run, own) for run, own in kinds if own])
    names = [job.name for job in (*large, *small, *without_rows)]
    return dict(zip(names, (result for results in of_kinds for result in results), strict=True))


class EngineRunner(Runner):
    """Runs a large topic's steps on an engine. `advance` is told each finished share of the topic's work."""

    def __init__(self, engine: Engine, advance: progress.Advance) -> None:
        self._engine = engine
        self._advance = advance

    def step(self, tasks: Sequence[partial[Result]], share: float = 0) -> list[Result]:
        return self._engine.map(tasks, lambda _: self._advance(share / len(tasks)))

    def side_by_side(self, chains: Sequence[Callable[[], Result]]) -> list[Result]:
        return self._engine.side_by_side(chains)


class _Spreader(NamedTuple):
    """Runs each kind of job. Costs are in words."""

    engine: Engine
    loaded: Loaded | None
    new_words: dict[str, NewWords]
    costs: dict[str, int]
    advance: progress.Advance

    def small(self, jobs: list[TopicJob]) -> list[Any]:
        groups = [Group(job.name, EARLIEST, LATEST, partial(attempt_whole, job)) for job in jobs]
        return self._run_groups(groups, [self.costs[job.name] for job in jobs], self.advance)

    def without_rows(self, jobs: list[TopicJob]) -> list[Any]:
        tasks = [partial(attempt_whole, job) for job in jobs]
        return self.engine.map(tasks, lambda done: self.advance(self.costs[jobs[done].name]))

    def large(self, jobs: list[TopicJob]) -> list[Any]:
        """The rows are first saved in batches, since no one task could hold them all."""
        sized = [
            each for job in jobs if job.name in self.new_words for each in _batch_groups(job, self.new_words[job.name])
        ]
        batches = self._run_groups([group for group, _ in sized], [words for _, words in sized], lambda _: None)
        chains = []
        for job in jobs:
            own = [batch for (group, _), batch in zip(sized, batches, strict=True) if batch and group.topic == job.name]
            runner = EngineRunner(self.engine, partial(self._advance_share, job.name))
            chains.append(partial(attempt_in_steps, job.with_batches(own), runner))
        return self.engine.side_by_side(chains)

    def _advance_share(self, topic: str, share: float) -> None:
        self.advance(share * self.costs[topic])

    def _run_groups(self, groups: list[Group], costs: list[int], advance: progress.Advance) -> list[Any]:
        if self.loaded is None or not groups:
            return []
        worth_having = self.engine.task_count(sum(costs) // WORDS_WORTH_A_TASK + 1)
        bundles = share_out(costs, max(worth_having, sum(costs) // MOST_WORDS_PER_TASK))
        of_bundles = self.engine.group(
            self.loaded,
            [[groups[at] for at in bundle] for bundle in bundles],
            lambda done: advance(sum(costs[at] for at in bundles[done])),
        )
        results: dict[int, Any] = {}
        for bundle, of_bundle in zip(bundles, of_bundles, strict=True):
            results.update(zip(bundle, of_bundle, strict=True))
        return [results[at] for at in range(len(groups))]


def _words_to_work_on(job: TopicJob, new: NewWords | None) -> int:
    words = int(new.words.sum()) if new else 0
    words += sum(batch.words for batch in job.pending.batches)
    return words + (job.saved_words if job.pending.reselect else 0)


def _batch_groups(job: TopicJob, new: NewWords) -> Iterator[tuple[Group, int]]:
    """Groups that each save one batch of a large topic's rows, with their sizes in words."""
    limit = min(BATCH_WORDS, job.settings.sampler.shard_tokens)
    # A huge epoch is cut into equal ranges of sort keys. They are hashes, so its words divide as they do.
    cuts = new.words // limit + 1
    epochs = np.repeat(new.epochs, cuts)
    range_starts = first_sort_keys(epochs) + ranks_within(epochs) * KEYS_PER_EPOCH // np.repeat(cuts, cuts)
    range_words = np.repeat(new.words / cuts, cuts)
    firsts = balanced_starts(range_words, limit)
    bounds = [EARLIEST, *range_starts[firsts[1:]].tolist(), LATEST]
    for (start, end), words in zip(pairwise(bounds), np.add.reduceat(range_words, firsts), strict=True):
        yield Group(job.name, start, end, partial(save_batch, job.blobs)), int(words)
