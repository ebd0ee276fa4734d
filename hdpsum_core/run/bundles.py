"""Sharing out pieces of work among tasks."""

import heapq
from collections.abc import Sequence

from hdpsum_core.articles.chunks import Chunk
from hdpsum_core.engines.base import Engine

MOST_BYTES_PER_TASK = 256 << 20
BYTES_WORTH_A_TASK = 1 << 20


def share_out(costs: Sequence[float], bundles: int) -> list[list[int]]:
    """The indices of `costs` in bundles of about equal cost, the dearest first so that it does not finish last."""
    cheapest_first: list[tuple[float, int, list[int]]] = [(0, number, []) for number in range(min(bundles, len(costs)))]
    for index in sorted(range(len(costs)), key=lambda index: -costs[index]):
        cost, number, members = cheapest_first[0]
        members.append(index)
        heapq.heapreplace(cheapest_first, (cost + costs[index] + 1, number, members))
    return [members for _, _, members in sorted(cheapest_first, reverse=True)]


def share_chunks(engine: Engine, chunks: Sequence[Chunk], numbers: Sequence[int]) -> list[list[int]]:
    """Some chunks of the article store, by their numbers, in one bundle for each task."""
    sizes = [chunks[number].size for number in numbers]
    count = max(sum(sizes) // MOST_BYTES_PER_TASK, engine.task_count(sum(sizes) // BYTES_WORTH_A_TASK + 1))
    return [sorted(numbers[at] for at in bundle) for bundle in share_out(sizes, count)]
