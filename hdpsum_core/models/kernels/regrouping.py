"""What splitting a leaf, or merging two, would gain in log joint probability (docs/models.md, "The search")."""

import math
from typing import NamedTuple

import numpy as np

from hdpsum_core.models.kernels.draws import Stream, uniform
from hdpsum_core.models.kernels.jit import kernel, routine

PASSES = 3


class Blocks(NamedTuple):
    """Tokens sorted by node. A block is what one document has in one node."""

    words: np.ndarray
    starts: np.ndarray  # by block, in tokens
    node_starts: np.ndarray  # by node, in blocks
    sides: np.ndarray  # by block: 1 if it goes to the new node


class HeldWords(NamedTuple):
    """What a node has from documents that are not being sampled. It stays with the node."""

    words: np.ndarray
    counts: np.ndarray
    starts: np.ndarray  # by node
    totals: np.ndarray
    tables: np.ndarray


class Halves(NamedTuple):
    counts: np.ndarray  # [side, word], smoothing included
    totals: np.ndarray
    blocks: np.ndarray
    smoothing: float
    total_smoothing: float


@kernel
def propose_splits(blocks: Blocks, held: HeldWords, halves: Halves, gains: np.ndarray, rng: Stream) -> None:
    """Deal each node's blocks into two halves, improve them greedily, and note the gain."""
    for node in range(len(gains)):
        first, end = blocks.node_starts[node], blocks.node_starts[node + 1]
        if first == end:
            continue
        gather_node(blocks, held, halves, node)
        gain = deal_blocks(blocks, halves, first, end, rng)
        for _ in range(PASSES):
            for block in range(first, end):
                side = blocks.sides[block]
                if halves.blocks[side] > 1:
                    odds = math.log(max(halves.blocks[1 - side], 1) / (halves.blocks[side] - 1))
                    change = flip(blocks, halves, block)
                    gain += change + (flip(blocks, halves, block) if change + odds <= 0 else 0.0)
        stay, leave = halves.blocks[0], halves.blocks[1]
        if stay > 0 and leave > 0:
            gains[node] = gain + math.lgamma(stay) + math.lgamma(leave) - math.lgamma(stay + leave)


@routine
def gather_node(blocks: Blocks, held: HeldWords, halves: Halves, node: int) -> None:
    """Count all of a node on side 0."""
    first, end = blocks.node_starts[node], blocks.node_starts[node + 1]
    for token in range(blocks.starts[first], blocks.starts[end]):
        halves.counts[0, blocks.words[token]] = halves.counts[1, blocks.words[token]] = halves.smoothing
    for entry in range(held.starts[node], held.starts[node + 1]):
        halves.counts[0, held.words[entry]] = halves.smoothing + held.counts[entry]
    for token in range(blocks.starts[first], blocks.starts[end]):
        halves.counts[0, blocks.words[token]] += 1
    halves.totals[0] = halves.total_smoothing + held.totals[node] + blocks.starts[end] - blocks.starts[first]
    halves.totals[1] = halves.total_smoothing
    halves.blocks[0], halves.blocks[1] = held.tables[node] + end - first, 0


@routine
def deal_blocks(blocks: Blocks, halves: Halves, first: int, end: int, rng: Stream) -> float:
    """A first cut: the blocks after a random one in time, or those that hold a random token's word."""
    token = blocks.starts[end] - math.ceil(uniform(rng) * (blocks.starts[end] - blocks.starts[first]))
    by_time, gain = uniform(rng) <= 0.5, 0.0
    for block in range(first, end):
        holds_word = False
        for other in range(blocks.starts[block], blocks.starts[block + 1]):
            holds_word |= blocks.words[other] == blocks.words[token]
        if blocks.starts[block + 1] > token if by_time else holds_word:
            gain += flip(blocks, halves, block)
    return gain


@routine
def flip(blocks: Blocks, halves: Halves, block: int) -> float:
    """Move a block to the other side. Returns the change in the words' log-likelihood."""
    old = blocks.sides[block]
    new = 1 - old
    source, target = halves.counts[old], halves.counts[new]
    source_total, target_total = halves.totals[old], halves.totals[new]
    change, ratio = 0.0, 1.0
    for token in range(blocks.starts[block], blocks.starts[block + 1]):
        word = blocks.words[np.uint64(token)]
        source[word] -= 1
        source_total -= 1
        ratio *= target[word] * source_total / (source[word] * target_total)
        target[word] += 1
        target_total += 1
        if not 1e-200 < ratio < 1e200:
            change, ratio = change + math.log(ratio), 1.0
    halves.totals[old], halves.totals[new] = source_total, target_total
    halves.blocks[old] -= 1
    halves.blocks[new] += 1
    blocks.sides[block] = new
    return change + math.log(ratio)


@kernel
def add_pair_gains(
    rows: np.ndarray, nodes: np.ndarray, counts: np.ndarray, scores: np.ndarray, gains: np.ndarray
) -> None:
    """For every two nodes in a row of sparse counts, add what `scores` gains when their counts are pooled."""
    for entry in range(len(rows)):
        other = entry + 1
        while other < len(rows) and rows[other] == rows[entry]:
            pooled = scores[counts[entry] + counts[other]]
            gains[nodes[entry], nodes[other]] += pooled - scores[counts[entry]] - scores[counts[other]]
            other += 1


@kernel
def take_log_gamma(values: np.ndarray) -> None:
    for index in range(len(values)):
        values[index] = math.lgamma(values[index])


@kernel
def add_pair_products(rows: np.ndarray, nodes: np.ndarray, values: np.ndarray, products: np.ndarray) -> None:
    """The upper triangle of a sparse matrix's transpose times itself."""
    for entry in range(len(rows)):
        other = entry
        while other < len(rows) and rows[other] == rows[entry]:
            products[nodes[entry], nodes[other]] += values[entry] * values[other]
            other += 1
