"""Candidates join one another and the stories that there are. A story is born, grows or merges, and never splits."""

from typing import NamedTuple

import numpy as np

from hdpsum_core.arrays import best_first, best_of_each
from hdpsum_core.routing.discover.candidates import Candidates
from hdpsum_core.routing.discover.state import NONE, Closeness, Spans
from hdpsum_core.routing.discover.threads import roots_of
from hdpsum_core.routing.discover.vectors import Pairs, Vectors, close_pairs, stacked

LIFT_TO_JOIN = 2  # a candidate below this is a beat or a series
LIFT_TO_STAND = 4  # and one below this is no story by itself


class Standing(NamedTuple):
    """The stories as this run found them."""

    of_articles: np.ndarray  # for each row of the ledger, its story, or NONE
    spans: Spans
    sums: Vectors
    is_published: np.ndarray  # bool[stories]: neither dropped nor covered by another topic


class Joined(NamedTuple):
    """New stories are numbered on from the old ones."""

    of_candidates: np.ndarray  # each one's story, or NONE
    survivors: np.ndarray  # for each old story, the one that it has merged into, or else itself
    stories: int  # how many there are now


def join(stories: Standing, candidates: Candidates, closeness: Closeness) -> Joined:
    """Each story and each candidate joins the closest larger one. Every group that has a story's lift is one story."""
    old = len(stories.is_published)
    # A node is a story or, after those, a candidate.
    spans = Spans(*map(np.concatenate, zip(stories.spans, candidates.spans, strict=True)))
    lifts = np.append(np.where(stories.spans.sizes > 0, np.inf, 0), candidates.lifts)
    roots = _groups(_links(stories, candidates, spans, closeness), spans.sizes, lifts)

    survivors = np.arange(old)
    oldest_published: dict[int, int] = {}
    for story in np.flatnonzero(stories.is_published).tolist():
        survivors[story] = oldest_published.setdefault(roots[story], story)
    # A group's new articles go to its largest story. If that one was dropped, they stay unpublished with it.
    story_of_group = np.full(len(roots), NONE)
    for story in best_first(stories.spans.sizes)[::-1].tolist():
        story_of_group[roots[story]] = survivors[story]

    is_born = (roots == np.arange(len(roots))) & (story_of_group == NONE) & (lifts >= LIFT_TO_STAND)
    born = np.flatnonzero(is_born)
    story_of_group[born[np.argsort(spans.firsts[born], kind="stable")]] = old + np.arange(len(born))
    return Joined(story_of_group[roots[old:]], survivors, old + len(born))


def _links(stories: Standing, candidates: Candidates, spans: Spans, closeness: Closeness) -> Pairs:
    """The pairs of a candidate and another node that may be one story."""
    old = len(stories.is_published)
    ones, others, cosines = close_pairs(
        candidates.sums, stacked([stories.sums, candidates.sums]), closeness.join_cosine
    )
    ones = ones + old
    gaps = np.maximum(spans.firsts[ones] - spans.lasts[others], spans.firsts[others] - spans.lasts[ones])
    alike = Pairs(*(field[gaps <= closeness.join_gap_days] for field in (ones, others, cosines)))

    # Last night's story is tonight's candidate if they share half of the smaller one, however its words have moved.
    in_both = (candidates.of_articles != NONE) & (stories.of_articles != NONE)
    nodes = np.stack([old + candidates.of_articles[in_both], stories.of_articles[in_both]])
    (ones, others), shared = np.unique(nodes, axis=1, return_counts=True)
    overlaps = shared / np.minimum(spans.sizes[ones], spans.sizes[others])
    overlapping = Pairs(*(field[overlaps >= 0.5] for field in (ones, others, 1 + overlaps)))
    return Pairs(*map(np.concatenate, zip(alike, overlapping, strict=True)))


def _groups(links: Pairs, sizes: np.ndarray, lifts: np.ndarray) -> np.ndarray:
    """For each node, the largest of its group."""
    ranks = np.argsort(best_first(sizes))
    is_one_smaller = ranks[links.ones] > ranks[links.others]
    smaller = np.where(is_one_smaller, links.ones, links.others)
    larger = np.where(is_one_smaller, links.others, links.ones)
    # A beat must not swallow a story.
    needed_lifts = np.where(lifts[smaller] >= LIFT_TO_STAND, LIFT_TO_STAND, LIFT_TO_JOIN)
    allowed = np.flatnonzero((smaller != larger) & (lifts[smaller] >= LIFT_TO_JOIN) & (lifts[larger] >= needed_lifts))
    chosen = allowed[best_of_each(smaller[allowed], links.cosines[allowed], ranks[larger[allowed]], 1)]
    parents = np.arange(len(sizes))
    parents[smaller[chosen]] = larger[chosen]
    return roots_of(parents)
