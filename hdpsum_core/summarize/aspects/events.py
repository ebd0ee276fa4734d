"""Births, deaths, revivals, splits and merges (docs/reading.md).

An epoch's events follow from that epoch and those before it, so later nights leave them where they are.
"""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import day_numbers, dense_ids
from hdpsum_core.summarize.aspects.tree import ROOT, AspectTree

# An aspect is active in an epoch if MANY_ARTICLES report on it. Fewer will do if it has ACTIVE_SHARE of the words:
# SEVERAL_ARTICLES, or just one in an epoch that does not have many.
ACTIVE_SHARE = 0.02
MANY_ARTICLES = 5
SEVERAL_ARTICLES = 2
# It dies once it has been inactive for this many epochs, days and articles of the topic, all three.
SILENT_EPOCHS = 3
SILENT_DAYS = 14
SILENT_ARTICLES = 8
# A flow counts towards a split or a merge if it has over this share of the sentences there, and this many.
FLOW_SHARE = 0.25
FLOW_SENTENCES = 2


class AspectSizes(NamedTuple):
    """A cell for each aspect in each epoch where it has words, in (aspect, epoch) order. Children are included."""

    aspects: np.ndarray  # (cells,) an aspect id
    epochs: np.ndarray  # (cells,) an index into `days`
    words: np.ndarray  # (cells,)
    articles: np.ndarray  # (cells,) how many report on the aspect
    headings: np.ndarray  # (cells,) those articles, each as far as it makes the aspect its news
    days: np.ndarray  # (epochs,) ascending day numbers
    epoch_words: np.ndarray  # (epochs,) of all aspects
    epoch_articles: np.ndarray  # (epochs,) of all aspects

    def cell(self, aspects: np.ndarray, epochs: np.ndarray) -> np.ndarray:
        """One sortable number for each pair of `aspects[i]` and `epochs[i]`. The epoch before has the number before."""
        return aspects * len(self.days) + epochs


class Lifespans(NamedTuple):
    """What happened to each aspect. The arrays are in order of aspect id."""

    events: dict[int, str]  # by `AspectSizes.cell`
    first_days: np.ndarray  # (aspects,) day numbers
    last_days: np.ndarray  # (aspects,) day numbers
    ended: np.ndarray  # (aspects,) whether it has died and not come back


def find_lifespans(sizes: AspectSizes, flows: pa.Table, tree: AspectTree) -> Lifespans:
    """Follow each aspect through the epochs. Where two events fall in one cell, the one added last stands."""
    active = _is_active(sizes)
    # An aspect that is never active has no events, but its stray sentences still give it dates and an end.
    never_active = ~np.isin(sizes.aspects, sizes.aspects[active])
    followed = active | never_active
    aspects = sizes.aspects[followed]
    epochs = sizes.epochs[followed]
    has_events = active[followed]

    is_first = np.diff(aspects, prepend=-1) != 0
    is_last = np.roll(is_first, -1)
    next_epochs = np.where(is_last, len(sizes.days), np.roll(epochs, -1))
    deadlines = _deadlines(sizes, epochs, is_first)
    dies_after = deadlines < next_epochs
    revives = np.roll(dies_after, 1) & ~is_first

    cells = sizes.cell(aspects, epochs)
    deaths = sizes.cell(aspects, deadlines)[dies_after & has_events]
    revivals = cells[revives & has_events]
    births = cells[is_first & has_events]
    events = _splits_and_merges(sizes, active, np.concatenate([births, revivals]), flows, tree)
    events |= dict.fromkeys(deaths.tolist(), "death")
    events |= dict.fromkeys(revivals.tolist(), "revival")
    events |= dict.fromkeys(births.tolist(), "birth")
    return Lifespans(events, sizes.days[epochs[is_first]], sizes.days[epochs[is_last]], dies_after[is_last])


def _is_active(sizes: AspectSizes) -> np.ndarray:
    articles_needed = np.where(sizes.epoch_articles < MANY_ARTICLES, 1, SEVERAL_ARTICLES)
    has_articles = sizes.articles >= articles_needed[sizes.epochs]
    has_share = sizes.words >= ACTIVE_SHARE * sizes.epoch_words[sizes.epochs]
    return (has_share & has_articles) | (sizes.articles >= MANY_ARTICLES)


def _deadlines(sizes: AspectSizes, epochs: np.ndarray, is_first: np.ndarray) -> np.ndarray:
    """For each of some cells, the epoch in which the aspect dies unless it has been active again.

    `epochs` holds each cell's epoch, and `is_first` marks each aspect's first cell. Silence must last twice as long as
    any that the aspect has come back from, so one that recurs soon stops dying.
    """
    days = sizes.days[epochs].astype(np.int64)
    gaps = np.where(is_first, 0, np.diff(days, prepend=0))
    floors = np.cumsum(is_first) * (gaps.max(initial=0) + 1)  # restarts the running maximum at each aspect
    longest_gaps = np.maximum.accumulate(gaps + floors) - floors
    by_days = np.searchsorted(sizes.days, days + np.maximum(SILENT_DAYS, 2 * longest_gaps))
    articles_so_far = np.cumsum(sizes.epoch_articles)
    by_articles = np.searchsorted(articles_so_far, articles_so_far[epochs] + SILENT_ARTICLES)
    return np.maximum.reduce([epochs + SILENT_EPOCHS, by_days, by_articles])


def _splits_and_merges(
    sizes: AspectSizes, active: np.ndarray, arrivals: np.ndarray, flows: pa.Table, tree: AspectTree
) -> dict[int, str]:
    """Two strong flows out of an aspect, one to a newcomer; or two into it, one from an aspect that has gone quiet.

    `active` is a mask of shape (cells,), and `arrivals` holds the cell numbers of births and revivals.
    """
    cells = sizes.cell(sizes.aspects, sizes.epochs)
    active_cells = cells[active]
    established_cells = cells[active & (sizes.articles >= SEVERAL_ARTICLES)]
    sources, targets, sentences = _sum_flows(sizes, flows, tree)
    source_aspects = sources // len(sizes.days)
    target_aspects = targets // len(sizes.days)

    was_established = np.isin(sources - 1, established_cells)  # in the epoch before
    strong = (source_aspects != ROOT) & (sentences >= FLOW_SENTENCES)
    strong &= was_established & np.isin(targets, active_cells)
    splitting = _branching(sources, sentences, strong) & np.isin(targets, arrivals) & (sources != targets)
    merging = _branching(targets, sentences, strong) & ~np.isin(sources, active_cells)

    # Two aspects that keep trading sentences merge once.
    merging_aspects = np.stack([source_aspects[merging], target_aspects[merging]])
    _, earliest = np.unique(merging_aspects, axis=1, return_index=True)
    merges = dict.fromkeys(targets[merging][earliest].tolist(), "merge")
    splits = dict.fromkeys(sources[splitting].tolist(), "split")
    return merges | splits


def _sum_flows(sizes: AspectSizes, flows: pa.Table, tree: AspectTree) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each distinct flow's source cell, target cell and sentences. Both cells are in the epoch of those sentences."""
    epochs = np.searchsorted(sizes.days, day_numbers(flows["epoch"]))
    sources = sizes.cell(tree.survivors(flows["source"].to_numpy()), epochs)
    targets = sizes.cell(tree.survivors(flows["target"].to_numpy()), epochs)
    pairs, pair_of = np.unique(np.stack([sources, targets]), axis=1, return_inverse=True)
    return pairs[0], pairs[1], np.bincount(pair_of, flows["sentences"].to_numpy())


def _branching(ends: np.ndarray, sentences: np.ndarray, strong: np.ndarray) -> np.ndarray:
    """Which strong flows carry a large share of their end's sentences, where that end has at least two such.

    Each array has shape (flows,). `ends` holds either the source cells or the target cells.
    """
    end_of = dense_ids(ends)
    sentences_at_end = np.bincount(end_of, sentences)[end_of]
    large = strong & (sentences > FLOW_SHARE * sentences_at_end)
    large_at_end = np.bincount(end_of, large)[end_of]
    return large & (large_at_end >= 2)
