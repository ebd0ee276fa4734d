"""A run's fourth phase: spread the topics over the workers, which also save their pages.

A large topic takes many tasks. Any other is done within one, which as a rule also saves its page.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import balanced_starts, ranks_within
from hdpsum_core.articles.sort_keys import EARLIEST, KEYS_PER_EPOCH, LATEST, first_sort_keys
from hdpsum_core.engines.base import Engine, Group
from hdpsum_core.run import progress
from hdpsum_core.run.bundles import share_out
from hdpsum_core.run.jobs import Jobs, Order, PageResult, require_all_rows
from hdpsum_core.run.routing import MOVES, Moves, Routing
from hdpsum_core.store.blobs import BlobStore
from hdpsum_core.store.pages import page_of
from hdpsum_core.topic.attempts import attempt_in_steps
from hdpsum_core.topic.batches import Batch, save_batch
from hdpsum_core.topic.job import TopicJob
from hdpsum_core.topic.runner import Result, Runner
from hdpsum_core.topic.steps.step1_plan import SEGMENT_WORDS

TINY_WORDS = 20_000  # a topic of more is middling, and one of more than a shard is large
BATCH_WORDS = 1_000_000
WORDS_PER_SECOND = 150_000  # of one core, roughly
MOST_WORDS_PER_TASK = 300_000  # a few seconds, which is as long as a core waits for the last task
TOPIC_OVERHEAD_WORDS = 3_000  # a topic's fixed cost, as so much text
REWRITING_COST = 0.35  # of a saved word in the segment that gains an article, beside a new word


class SizedOrder(NamedTuple):
    """An order, with the size of the topic that it is for."""

    order: Order
    saved_words: int


@dataclass
class _PageWork:
    """What is to be done on one page."""

    large: list[Order] = field(default_factory=list)
    middling: list[Order] = field(default_factory=list)
    tiny: list[Order] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)
    finished: list[tuple[Order, Any]] = field(default_factory=list)  # by other tasks, with their results


def run_topics(
    engine: Engine, jobs: Jobs, routing: Routing, orders: list[SizedOrder], dropped: list[str]
) -> dict[int, PageResult]:
    """Carry out the orders, and save every page that they or the `dropped` topics are on."""
    pages: defaultdict[int, _PageWork] = defaultdict(_PageWork)
    for name in dropped:
        pages[page_of(name)].dropped.append(name)
    costs = {}
    for order, saved_words in orders:
        new_words = int(routing.moves[order.name].words.sum()) if order.rows else 0
        words = max(new_words, saved_words if order.pending.rewrites_all_segments else 0)
        costs[order.name] = words + TOPIC_OVERHEAD_WORDS + int(REWRITING_COST * min(saved_words, SEGMENT_WORDS))
        page = pages[page_of(order.name)]
        if words > jobs.settings.sampler.shard_tokens:
            page.large.append(order)
        elif new_words + saved_words > TINY_WORDS:
            page.middling.append(order)
        else:
            page.tiny.append(order)
    with progress.stage("Summarizing topics", sum(costs.values())) as advance:
        return _Spreader(engine, jobs, routing, costs, advance).run(dict(sorted(pages.items())))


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
    """Runs each kind of topic. Costs are in words."""

    engine: Engine
    jobs: Jobs
    routing: Routing
    costs: dict[str, int]
    advance: progress.Advance

    def run(self, pages: dict[int, _PageWork]) -> dict[int, PageResult]:
        """Most pages are one task. The others wait for their larger topics, which have tasks of their own."""
        waiting = {number: page for number, page in pages.items() if not self._is_one_task(page)}
        ready = {number: page for number, page in pages.items() if number not in waiting}
        large = [order for page in waiting.values() for order in page.large]
        middling = [order for page in waiting.values() for order in page.middling]
        chains: list[Callable[[], list[Any]]] = [partial(self.large, large)] if large else []
        chains.append(partial(self.smaller, middling, ready))
        # Side by side, so that the smaller topics fill the cores that a large one's serial steps leave.
        results = chain.from_iterable(self.engine.side_by_side(chains))

        for order in *large, *middling:
            waiting[page_of(order.name)].finished.append((order, next(results)))
        saved = dict(zip(ready, results, strict=True))
        rest = {number: replace(page, large=[], middling=[]) for number, page in waiting.items()}
        return saved | dict(zip(rest, self.smaller([], rest), strict=True))

    def smaller(self, middling: list[Order], pages: dict[int, _PageWork]) -> list[Any]:
        """The result of each of these topics, and then of each page."""
        groups = [
            Group(_with_rows([order]), EARLIEST, LATEST, partial(self.jobs.run_alone, order)) for order in middling
        ]
        costs = [self.costs[order.name] for order in middling]
        for number, page in pages.items():
            own = [*page.tiny, *page.middling]
            task = partial(self.jobs.run_page, number, page.tiny, page.middling, page.finished, page.dropped)
            groups.append(Group(_with_rows(own), EARLIEST, LATEST, task))
            costs.append(self._cost_of(own) + 1)
        return self._run_groups(groups, costs, self.advance)

    def large(self, orders: list[Order]) -> list[Any]:
        """The rows are first saved in batches, since no one task could hold them all."""
        jobs = [self.jobs.job(order) for order in orders]
        sized = [
            each
            for job in jobs
            if job.name in self.routing.moves
            for each in _batch_groups(job, self.routing.moves[job.name])
        ]
        batches = self._run_groups([group for group, _ in sized], [words for _, words in sized], lambda _: None)
        chains = []
        for order, job in zip(orders, jobs, strict=True):
            own = [
                batch for (group, _), batch in zip(sized, batches, strict=True) if batch and job.name in group.topics
            ]
            require_all_rows(order, sum(batch.rows for batch in own))
            runner = EngineRunner(self.engine, partial(self._advance_share, job.name))
            chains.append(partial(attempt_in_steps, replace(job, batches=tuple(own)), runner))
        return self.engine.side_by_side(chains)

    def _is_one_task(self, page: _PageWork) -> bool:
        is_short = len(page.middling) <= 1 or self._cost_of(page.middling) <= MOST_WORDS_PER_TASK
        return is_short and not page.large

    def _cost_of(self, orders: list[Order]) -> int:
        return sum(self.costs[order.name] for order in orders)

    def _advance_share(self, topic: str, share: float) -> None:
        self.advance(share * self.costs[topic])

    def _run_groups(self, groups: list[Group], costs: list[int], advance: progress.Advance) -> list[Any]:
        """A group that names no topic needs no rows, and if none does, there is nothing to shuffle."""
        seconds = sum(costs) / WORDS_PER_SECOND
        worth_having = self.engine.task_count(int(seconds / self.engine.least_task_seconds) + 1)
        bundles = share_out(costs, max(worth_having, sum(costs) // MOST_WORDS_PER_TASK))
        bundled = [[groups[at] for at in bundle] for bundle in bundles]

        def on_done(bundle: int) -> None:
            advance(sum(costs[at] for at in bundles[bundle]))

        if self.routing.loaded and any(group.topics for group in groups):
            of_bundles = self.engine.group(self.routing.loaded, bundled, on_done)
        else:
            of_bundles = self.engine.map([partial(_run_without_rows, bundle) for bundle in bundled], on_done)
        results: dict[int, Any] = {}
        for bundle, of_bundle in zip(bundles, of_bundles, strict=True):
            results.update(zip(bundle, of_bundle, strict=True))
        return [results[at] for at in range(len(groups))]


def _with_rows(orders: list[Order]) -> tuple[str, ...]:
    return tuple(order.name for order in orders if order.rows)


def _run_without_rows(groups: list[Group]) -> list[Any]:
    return [group.task(MOVES.empty_table()) for group in groups]


def _save_if_any(blobs: BlobStore, moves: pa.Table) -> Batch | None:
    return save_batch(blobs, moves) if len(moves) else None


def _batch_groups(job: TopicJob, moves: Moves) -> Iterator[tuple[Group, int]]:
    """Groups that each save one batch of a large topic's rows, with their sizes in words."""
    limit = min(BATCH_WORDS, job.settings.sampler.shard_tokens)
    # A huge epoch is cut into equal ranges of sort keys. They are hashes, so its words divide as they do.
    cuts = moves.words // limit + 1
    epochs = np.repeat(moves.epochs, cuts)
    range_starts = first_sort_keys(epochs) + ranks_within(epochs) * KEYS_PER_EPOCH // np.repeat(cuts, cuts)
    range_words = np.repeat(moves.words / cuts, cuts)
    firsts = balanced_starts(range_words, limit)
    bounds = [EARLIEST, *range_starts[firsts[1:]].tolist(), LATEST]
    for (start, end), words in zip(pairwise(bounds), np.add.reduceat(range_words, firsts), strict=True):
        yield Group((job.name,), start, end, partial(_save_if_any, job.blobs)), int(words)
