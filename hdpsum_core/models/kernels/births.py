"""Births and deaths of nodes (docs/models.md, "Births")."""

import numpy as np

from hdpsum_core.models.kernels.draws import Stream, beta, uniform
from hdpsum_core.models.kernels.jit import routine
from hdpsum_core.models.kernels.lanes import LANES
from hdpsum_core.models.kernels.state import (
    CORPUS,
    EPOCH,
    FREE,
    LEAST_WEIGHT,
    NEWBORN,
    Nodes,
    Rules,
    Weights,
    epoch_mean,
    is_spare,
)


@routine
def give_birth(rules: Rules, nodes: Nodes, weights: Weights, spare: int, epoch: int, rng: Stream) -> np.uint32:
    """Make the node for an item that chose a spare. Below a new internal node, the item goes on choosing."""
    while True:
        level = nodes.level[spare]
        child = claim_slot(nodes, spare - 1, level == rules.depth)
        nodes.parent[child], nodes.level[child] = spare - 1, level
        share_weight(rules, weights, spare, child, level - 1, epoch, rng)
        if level == rules.depth:
            return np.uint32(child)
        spare = child + 1
        nodes.parent[spare], nodes.level[spare], weights.corpus[spare] = child, level + 1, 1.0
        for other in range(len(weights.carry)):
            weights.epoch[other, spare] = 1.0
        if rules.background and uniform(rng) <= 0.5:
            return np.uint32(child)


@routine
def claim_slot(nodes: Nodes, parent: int, leaf: bool) -> int:
    """A free slot in one of the parent's blocks for a leaf, or else the first of an empty block."""
    empty = nodes.extent[0]
    for start in range(nodes.extent[0] - LANES, -1, -LANES):
        free, first_free = 0, 0
        for slot in range(start + LANES - 1, start - 1, -1):
            if nodes.level[slot] == FREE:
                free, first_free = free + 1, slot
        if free == LANES:
            empty = start
        elif free and leaf and nodes.owner[start // LANES] == parent:
            return first_free
    nodes.owner[empty // LANES] = parent if leaf else empty
    nodes.extent[0] = max(nodes.extent[0], empty + LANES)
    return empty


@routine
def share_weight(rules: Rules, weights: Weights, spare: int, child: int, level: int, epoch: int, rng: Stream) -> None:
    """Break the child's weight off the spare's, given that an item of this epoch chose it."""
    first = epoch  # the choice may have been handed down through earlier epochs
    while uniform(rng) * epoch_mean(weights, first, spare) <= weights.carry[first] * weights.epoch[first - 1, spare]:
        first -= 1
    share = beta(1.0, weights.concentrations[CORPUS, level, 0], rng)
    break_off(weights.corpus, spare, child, share)
    for other in range(len(weights.carry)):
        if rules.epoch_level:
            concentration = weights.concentrations[EPOCH, level, other]
            chosen = concentration * epoch_mean(weights, other, child) + (first <= other <= epoch)
            rest = concentration * epoch_mean(weights, other, spare)
            share = beta(chosen, rest, rng) if rules.exact else chosen / (chosen + rest)
        break_off(weights.epoch[other], spare, child, share)


@routine
def break_off(row: np.ndarray, spare: int, child: int, share: float) -> None:
    row[child] = max(row[spare] * share, LEAST_WEIGHT)
    row[spare] = max(row[spare] * (1 - share), LEAST_WEIGHT)


@routine
def free_empty_nodes(nodes: Nodes) -> None:
    """Their weights return to the spares when weights are next drawn."""
    last_used = 1
    for slot in range(2, nodes.extent[0]):
        if nodes.customers[slot - is_spare(nodes, slot)] == 0:
            nodes.ids[slot], nodes.parent[slot], nodes.level[slot] = NEWBORN, 0, FREE
        else:
            last_used = slot
    nodes.extent[0] = (last_used // LANES + 1) * LANES
