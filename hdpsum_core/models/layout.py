"""Laying a sample out in the kernels' arrays (kernels/state.py)."""

from typing import NamedTuple

import numpy as np

from hdpsum_core.models.corpus import ROOT
from hdpsum_core.models.kernels.lanes import LANES
from hdpsum_core.models.kernels.state import FREE, NEWBORN, UNPLACED, Documents, Held, Nodes, Tables, Weights, Words
from hdpsum_core.models.model import items_of
from hdpsum_core.models.options import Options
from hdpsum_core.models.scope import Sample, Scope, padded
from hdpsum_core.models.tree import levels_of

CACHE_LINE = 64


class State(NamedTuple):
    nodes: Nodes
    words: Words
    weights: Weights
    tables: Tables
    held: Held


def lay_out(options: Options, scope: Scope, sample: Sample) -> tuple[Documents, State]:
    """The arrays of a sample, with even weights."""
    levels = levels_of(sample.parents)
    slot_of, owners = _choose_slots(sample.parents, levels, options.depth)
    state = _allocate(options, scope, len(owners) + 2 * options.depth + 1)
    _fill_nodes(state.nodes, sample.parents, levels, slot_of, owners, options)
    slots = np.append(slot_of, UNPLACED).astype(np.uint32)
    items, item_starts = items_of(options, scope.corpus, sample.assignments)
    tokens = slots[sample.assignments.tokens]
    documents = Documents(
        scope.words,
        np.array(scope.corpus.sentence_starts, np.int64),
        np.array(item_starts, np.int64),
        np.searchsorted(scope.days, scope.corpus.document_days),
        tokens,
        slots[items] if options.by_sentence else tokens,
    )
    _fill_counts(state, documents, scope, slot_of)
    _fill_weights(state, options, scope.days, sample.concentrations)
    return documents, state


def widened(options: Options, scope: Scope, state: State) -> State:
    """The same state with more free slots."""
    wider = _allocate(options, scope, len(state.nodes.owner) * 5 // 4 + 2 * options.depth)
    for old_part, new_part in zip(state, wider, strict=True):
        for old, new in zip(old_part, new_part, strict=True):
            new[..., : old.shape[-1]] = old
    return wider


def aligned_zeros(shape: tuple[int, ...], dtype: type) -> np.ndarray:
    """Zeros that start on a cache line, so that no block of lanes straddles two."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    memory = np.zeros(size + CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE
    return memory[start : start + size].view(dtype).reshape(shape)


def _choose_slots(parents: np.ndarray, levels: np.ndarray, depth: int) -> tuple[np.ndarray, list[int]]:
    """Each id's slot, and each block's owner."""
    slot_of = np.zeros(len(parents), np.int64)
    owners: list[int] = []
    for node in np.flatnonzero((levels >= 0) & (levels < depth)):
        start = slot_of[node] = len(owners) * LANES
        leaves = np.flatnonzero((parents == node) & (levels == depth))
        slot_of[leaves] = start + 2 + np.arange(len(leaves))
        owners += [start] * ((len(leaves) + 1) // LANES + 1)
    return slot_of, owners


def _allocate(options: Options, scope: Scope, blocks: int) -> State:
    blocks |= 1  # rows a power of two apart would compete for the same cache sets
    slots, epochs = blocks * LANES, len(scope.days)
    concentrations = 3, options.depth, epochs

    def by_slot() -> np.ndarray:
        return np.zeros(slots, np.int64)

    def by_epoch() -> np.ndarray:
        return np.zeros((epochs, slots), np.int32)

    ids, parents, levels = np.full(slots, NEWBORN), np.zeros(slots, np.uint32), np.full(slots, FREE)
    return State(
        Nodes(ids, parents, levels, by_slot(), np.zeros(blocks, np.uint32), np.zeros(1, np.int64)),
        Words(aligned_zeros((scope.distinct_words, slots), np.float32), aligned_zeros((slots,), np.float64)),
        Weights(np.zeros(slots), np.zeros((epochs, slots)), np.zeros(epochs), np.zeros(concentrations)),
        Tables(by_epoch(), by_epoch(), by_epoch(), by_slot(), np.zeros((*concentrations, 2))),
        Held(by_slot(), by_epoch(), by_slot()),
    )


def _fill_nodes(
    nodes: Nodes, parents: np.ndarray, levels: np.ndarray, slot_of: np.ndarray, owners: list[int], options: Options
) -> None:
    ids = np.flatnonzero(levels >= 0)
    slots = slot_of[ids]
    nodes.ids[slots], nodes.level[slots] = ids, levels[ids]
    nodes.parent[slots] = slot_of[np.maximum(parents[ids], ROOT)]
    nodes.owner[: len(owners)], nodes.extent[0] = owners, len(owners) * LANES
    if not options.fixed_aspects:
        internal = slots[levels[ids] < options.depth]
        nodes.parent[internal + 1], nodes.level[internal + 1] = internal, nodes.level[internal] + 1


def _fill_counts(state: State, documents: Documents, scope: Scope, slot_of: np.ndarray) -> None:
    (counts, totals), held = state.words, state.held
    counts[scope.held_words.rows, slot_of[scope.held_words.aspects]] = scope.held_words.values
    np.add.at(counts.reshape(-1), documents.words.astype(np.int64) * len(totals) + documents.tokens, np.float32(1))
    totals += np.bincount(documents.tokens, minlength=len(totals))
    counts[:, UNPLACED] = totals[UNPLACED] = 0
    slots = np.flatnonzero(state.nodes.ids >= 0)
    ids = state.nodes.ids[slots]
    totals[slots] += padded(scope.held_totals, len(slot_of))[ids]
    held.customers[slots] = padded(scope.held_customers, len(slot_of))[ids]
    held.dishes[slots] = padded(scope.held_dishes, len(slot_of))[ids] * (held.customers[slots] > 0)
    held.tables[scope.held_tables.rows, slot_of[scope.held_tables.aspects]] = scope.held_tables.values


def _fill_weights(state: State, options: Options, days: np.ndarray, concentrations: np.ndarray) -> None:
    nodes, weights = state.nodes, state.weights
    children = nodes.level > 0
    weights.corpus[children] = 1 / np.bincount(nodes.parent[children])[nodes.parent[children]]
    weights.epoch[:] = weights.corpus
    weights.concentrations[:] = concentrations[:, :, None]
    if options.decay_days and options.epoch_level:
        # Just short of 1, so that a lapsed node can always return.
        weights.carry[1:] = np.minimum(np.exp(-np.diff(days) / options.decay_days), 1 - 1e-6)
