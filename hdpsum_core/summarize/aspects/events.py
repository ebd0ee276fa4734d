"""Births, deaths, revivals, splits and merges (docs/reading.md).

An epoch's events follow from that epoch and those before it, so later nights leave them where they are.
"""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import day_numbers
from hdpsum_core.summarize.aspects.tree import ROOT, AspectTree

ACTIVE_SHARE = 0.02
MANY_ARTICLES = 5
SILENT_EPOCHS = 3
SILENT_DAYS = 14
SILENT_ARTICLES = 8
FLOW_SHARE = 0.25
FLOW_SENTENCES = 2


class Presence(NamedTuple):
    """A cell for each aspect in each epoch where it has words, in (aspect, epoch) order."""

    aspects: np.ndarray
    epochs: np.ndarray  # indices into `days`
    words: np.ndarray
    articles: np.ndarray
    days: np.ndarray  # from here on, one value an epoch
    epoch_words: np.ndarray
    epoch_articles: np.ndarray

    def cell(self, aspects: np.ndarray, epochs: np.ndarray) -> np.ndarray:
        """One sortable number for an aspect and an epoch."""
        return aspects * len(self.days) + epochs


class Lives(NamedTuple):
    """`events` is keyed by cell. The other fields have a value for each aspect, in id order."""

    events: dict[int, str]
    first_days: np.ndarray
    last_days: np.ndarray
    ended: np.ndarray


def trace_lives(presence: Presence, flows: pa.Table, tree: AspectTree) -> Lives:
    active = _is_active(presence)
    # An aspect that is never active has no events, but its stray sentences still give it dates and an end.
    minor = ~np.isin(presence.aspects, presence.aspects[active])
    aspects, epochs, real = (column[active | minor] for column in (presence.aspects, presence.epochs, active))
    first = np.diff(aspects, prepend=-1) != 0
    last = np.roll(first, -1)
    deadlines = _deadlines(presence, epochs, first)
    dies = deadlines < np.where(last, len(presence.days), np.roll(epochs, -1))
    revives = np.roll(dies, 1) & ~first

    cells = presence.cell(aspects, epochs)
    events = _splits_and_merges(presence, active, cells[(first | revives) & real], flows, tree)
    events |= dict.fromkeys(presence.cell(aspects, deadlines)[dies & real].tolist(), "death")
    events |= dict.fromkeys(cells[revives & real].tolist(), "revival")
    events |= dict.fromkeys(cells[first & real].tolist(), "birth")
    return Lives(events, presence.days[epochs[first]], presence.days[epochs[last]], dies[last])


def _is_active(presence: Presence) -> np.ndarray:
    needed = np.where(presence.epoch_articles < MANY_ARTICLES, 1, 2)[presence.epochs]
    weighty = presence.words >= ACTIVE_SHARE * presence.epoch_words[presence.epochs]
    return weighty & (presence.articles >= needed) | (presence.articles >= MANY_ARTICLES)


def _deadlines(presence: Presence, epochs: np.ndarray, first: np.ndarray) -> np.ndarray:
    """For each active cell, the epoch in which the aspect dies unless it has been active again.

    Silence must last twice as long as any that the aspect has come back from, so one that recurs soon stops dying.
    """
    days = presence.days[epochs].astype(np.int64)
    gaps = np.where(first, 0, np.diff(days, prepend=0))
    floors = np.cumsum(first) * (gaps.max(initial=0) + 1)  # restarts the running maximum at each aspect
    longest = np.maximum.accumulate(gaps + floors) - floors
    by_days = np.searchsorted(presence.days, days + np.maximum(SILENT_DAYS, 2 * longest))
    published = np.cumsum(presence.epoch_articles)
    by_articles = np.searchsorted(published, published[epochs] + SILENT_ARTICLES)
    return np.maximum.reduce([epochs + SILENT_EPOCHS, by_days, by_articles])


def _splits_and_merges(
    presence: Presence, active: np.ndarray, arrivals: np.ndarray, flows: pa.Table, tree: AspectTree
) -> dict[int, str]:
    """Two strong flows out of an aspect, one to a newcomer; or two into it, one from an aspect that has gone quiet."""
    cells = presence.cell(presence.aspects, presence.epochs)
    epochs = np.searchsorted(presence.days, day_numbers(flows["epoch"]))
    sources, targets = (presence.cell(tree.survivors(flows[end].to_numpy()), epochs) for end in ("source", "target"))
    pairs, pair_of = np.unique(np.stack([sources, targets]), axis=1, return_inverse=True)
    (sources, targets), sentences = pairs, np.bincount(pair_of, flows["sentences"].to_numpy())

    established = cells[active & (presence.articles >= 2)]
    strong = (sources // len(presence.days) != ROOT) & (sentences >= FLOW_SENTENCES)
    strong &= np.isin(sources - 1, established) & np.isin(targets, cells[active])
    splitting = _branching(sources, sentences, strong) & np.isin(targets, arrivals) & (sources != targets)
    merging = _branching(targets, sentences, strong) & ~np.isin(sources, cells[active])
    # Two aspects that keep trading sentences merge once.
    _, earliest = np.unique(pairs[:, merging] // len(presence.days), axis=1, return_index=True)
    merges = dict.fromkeys(targets[merging][earliest].tolist(), "merge")
    return merges | dict.fromkeys(sources[splitting].tolist(), "split")


def _branching(ends: np.ndarray, sentences: np.ndarray, strong: np.ndarray) -> np.ndarray:
    """The flows that carry a large share of their end's sentences, where that end has at least two such."""
    _, end_of = np.unique(ends, return_inverse=True)
    large = strong & (sentences > FLOW_SHARE * np.bincount(end_of, sentences)[end_of])
    return large & (np.bincount(end_of, large)[end_of] >= 2)
