"""Sharing out pieces of work among tasks."""

import heapq
from collections.abc import Sequence


def share_out(costs: Sequence[float], bundles: int) -> list[list[int]]:
    """The indices of `costs` in bundles of about equal cost, the dearest first so that it does not finish last."""
    cheapest_first: list[tuple[float, int, list[int]]] = [(0, number, []) for number in range(min(bundles, len(costs)))]
    for index in sorted(range(len(costs)), key=lambda index: -costs[index]):
        cost, number, members = cheapest_first[0]
        members.append(index)
        heapq.heapreplace(cheapest_first, (cost + costs[index] + 1, number, members))
    return [members for _, _, members in sorted(cheapest_first, reverse=True)]
