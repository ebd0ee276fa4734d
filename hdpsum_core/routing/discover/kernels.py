"""Discovery's compiled inner loops. They cannot allocate, so each is given its scratch space.

They stay in one file, since numba's cache sees only edits to a kernel's own.
"""

import math
from typing import NamedTuple

import numpy as np

from hdpsum_core.models.kernels.jit import kernel, routine

NEIGHBOURS = 10
# An archive's first articles are weighed as if so many had gone before, of which so many had each term.
PRIOR_ARTICLES, PRIOR_USES = 1000, 6
FLOOR_OF_TIME, FADING_DAYS = 0.3, 30  # likeness fades with the gap between two clusters, down to this share
IDLE_DAYS, PATIENT_SIZE = 90, 8  # a thread waits so long for each of its articles, up to this many
END = -1  # of a chain of postings


class Clusters(NamedTuple):
    """Events or threads, in order of age."""

    terms: np.ndarray  # int32[clusters, SUM_TERMS]: of the sum of its articles' vectors
    weights: np.ndarray  # float32[clusters, SUM_TERMS]
    sizes: np.ndarray  # int32[clusters]: in articles
    firsts: np.ndarray  # int32[clusters]: day numbers
    lasts: np.ndarray  # int32[clusters]


class Rule(NamedTuple):
    """When two clusters merge."""

    threshold: float
    tightness: float  # the power of their articles' agreement, by which a loose cluster attracts less


class Scratch(NamedTuple):
    """`new` is the most clusters that any day brings."""

    by_term: np.ndarray  # float32[TERMS]: one cluster spread out, and otherwise zeros
    chain_starts: np.ndarray  # int32[a power of 2]: by the low bits of a term, its latest posting, or END
    chain_links: np.ndarray  # int32[new * SUM_TERMS]: from a posting to the one before
    lengths: np.ndarray  # float32[clusters]
    dots: np.ndarray  # float32[new], zeros
    touched: np.ndarray  # int32[new]: where `dots` is not 0
    ones: np.ndarray  # int32[new * NEIGHBOURS]: the two ends of each pair that may merge
    others: np.ndarray
    scores: np.ndarray  # float32[new * NEIGHBOURS]: 0 where there is no pair
    terms: np.ndarray  # int32[2 * SUM_TERMS]


@kernel
def weigh_bags(
    offsets: np.ndarray,
    bag_terms: np.ndarray,
    bag_weights: np.ndarray,
    day_starts: np.ndarray,
    frequencies: np.ndarray,
    articles_before: int,
    terms: np.ndarray,
    weights: np.ndarray,
) -> None:
    """Count each day's bags into `frequencies`, and then give each the terms that are strongest by tf-idf."""
    for day in range(len(day_starts) - 1):
        start, stop = day_starts[day], day_starts[day + 1]
        for use in range(offsets[start], offsets[stop]):
            frequencies[bag_terms[use]] += 1
        articles = articles_before + stop + PRIOR_ARTICLES
        for row in range(start, stop):
            for use in range(offsets[row], offsets[row + 1]):
                rarity = math.log(articles / (frequencies[bag_terms[use]] + PRIOR_USES))
                _offer(terms[row], weights[row], bag_terms[use], bag_weights[use] * rarity)


@routine
def _offer(items: np.ndarray, scores: np.ndarray, item: int, score: float) -> None:
    """Put an item in its place in a list of the best, which is in falling order, if it has one."""
    place = len(scores) - 1
    if score <= scores[place]:
        return
    while place and scores[place - 1] < score:
        items[place], scores[place] = items[place - 1], scores[place - 1]
        place -= 1
    items[place], scores[place] = item, score


@kernel
def merge_by_day(
    clusters: Clusters, day_starts: np.ndarray, rule: Rule, looks_back: bool, parents: np.ndarray, scratch: Scratch
) -> None:
    """Merge each day's clusters with one another, and if it `looks_back`, with all the live ones before them.

    The older of two clusters takes in the other, and becomes its parent.
    """
    for cluster in range(len(parents)):
        scratch.lengths[cluster] = _length(clusters.weights[cluster])
    for day in range(len(day_starts) - 1):
        start, stop = day_starts[day], day_starts[day + 1]
        _list_neighbours(clusters, 0 if looks_back else start, start, stop, rule, parents, scratch)
        pairs = _without_gaps((stop - start) * NEIGHBOURS, scratch)
        while True:
            best = 0
            for pair in range(pairs):
                if scratch.scores[pair] > scratch.scores[best]:
                    best = pair
            if not pairs or scratch.scores[best] < rule.threshold:
                break
            older = min(scratch.ones[best], scratch.others[best])
            younger = max(scratch.ones[best], scratch.others[best])
            parents[younger] = older
            _take_in(clusters, older, younger, scratch)
            _score_again(clusters, older, younger, pairs, rule, scratch)


@routine
def _list_neighbours(
    clusters: Clusters, oldest: int, start: int, stop: int, rule: Rule, parents: np.ndarray, scratch: Scratch
) -> None:
    """Pair each new cluster with its likest. The new ones are indexed by term, and the others looked up in that."""
    width = clusters.terms.shape[1]
    mask = len(scratch.chain_starts) - 1
    for new in range(stop - start):
        for place in range(width):
            if clusters.weights[start + new, place] > 0:
                chain = clusters.terms[start + new, place] & mask
                scratch.chain_links[new * width + place] = scratch.chain_starts[chain]
                scratch.chain_starts[chain] = new * width + place
        for pair in range(new * NEIGHBOURS, (new + 1) * NEIGHBOURS):
            scratch.ones[pair], scratch.scores[pair] = start + new, 0

    today = clusters.firsts[start]
    for other in range(oldest, stop):
        patience = IDLE_DAYS * min(clusters.sizes[other], PATIENT_SIZE)
        if parents[other] != other or today - clusters.lasts[other] > patience:
            continue
        for at in range(_add_up_dots(clusters, other, start, scratch)):
            new = scratch.touched[at]
            score = _likeness(clusters, start + new, other, scratch.dots[new], rule, scratch)
            scratch.dots[new] = 0
            if score > rule.threshold / 2 and start + new != other:
                own = slice(new * NEIGHBOURS, (new + 1) * NEIGHBOURS)
                _offer(scratch.others[own], scratch.scores[own], other, score)

    for cluster in range(start, stop):
        for place in range(width):
            scratch.chain_starts[clusters.terms[cluster, place] & mask] = END


@routine
def _add_up_dots(clusters: Clusters, other: int, start: int, scratch: Scratch) -> int:
    """One cluster's dot product with each new one. Returns how many it shares a term with."""
    width = clusters.terms.shape[1]
    mask = len(scratch.chain_starts) - 1
    touched = 0
    for place in range(width):
        term, weight = clusters.terms[other, place], clusters.weights[other, place]
        if weight == 0:
            break
        posting = scratch.chain_starts[term & mask]
        while posting != END:
            new, own_place = divmod(posting, width)
            if clusters.terms[start + new, own_place] == term:
                if scratch.dots[new] == 0:
                    scratch.touched[touched] = new
                    touched += 1
                scratch.dots[new] += weight * clusters.weights[start + new, own_place]
            posting = scratch.chain_links[posting]
    return touched


@routine
def _likeness(clusters: Clusters, one: int, other: int, dot: float, rule: Rule, scratch: Scratch) -> float:
    lengths = scratch.lengths[one] * scratch.lengths[other]
    cosine = dot / lengths
    if cosine < rule.threshold / 2:  # the other factors only lower it
        return 0.0
    agreement = lengths / (clusters.sizes[one] * clusters.sizes[other])
    gap = max(0, clusters.firsts[one] - clusters.lasts[other], clusters.firsts[other] - clusters.lasts[one])
    nearness = FLOOR_OF_TIME + (1 - FLOOR_OF_TIME) * math.exp(-gap / FADING_DAYS)
    return cosine * agreement**rule.tightness * nearness


@routine
def _without_gaps(places: int, scratch: Scratch) -> int:
    """Move the pairs to the front, and count them."""
    pairs = 0
    for pair in range(places):
        if scratch.scores[pair] > 0:
            scratch.ones[pairs], scratch.others[pairs] = scratch.ones[pair], scratch.others[pair]
            scratch.scores[pairs] = scratch.scores[pair]
            pairs += 1
    return pairs


@routine
def _take_in(clusters: Clusters, older: int, younger: int, scratch: Scratch) -> None:
    held = 0
    for cluster in older, younger:
        for place in range(clusters.terms.shape[1]):
            term, weight = clusters.terms[cluster, place], clusters.weights[cluster, place]
            if weight > 0 and scratch.by_term[term] == 0:
                scratch.terms[held] = term
                held += 1
            scratch.by_term[term] += weight
            clusters.weights[cluster, place] = 0
    for at in range(held):
        term = scratch.terms[at]
        _offer(clusters.terms[older], clusters.weights[older], term, scratch.by_term[term])
        scratch.by_term[term] = 0
    scratch.lengths[older] = _length(clusters.weights[older])
    clusters.sizes[older] += clusters.sizes[younger]
    clusters.firsts[older] = min(clusters.firsts[older], clusters.firsts[younger])
    clusters.lasts[older] = max(clusters.lasts[older], clusters.lasts[younger])


@routine
def _score_again(clusters: Clusters, older: int, younger: int, pairs: int, rule: Rule, scratch: Scratch) -> None:
    """The merged cluster inherits the neighbours of both."""
    width = clusters.terms.shape[1]
    for place in range(width):
        scratch.by_term[clusters.terms[older, place]] += clusters.weights[older, place]
    for pair in range(pairs):
        one, other = scratch.ones[pair], scratch.others[pair]
        has_one, has_other = one in (older, younger), other in (older, younger)
        if has_one and has_other:
            scratch.ones[pair], scratch.others[pair], scratch.scores[pair] = END, END, 0
        elif has_one or has_other:
            neighbour = other if has_one else one
            dot = 0.0
            for place in range(width):
                dot += clusters.weights[neighbour, place] * scratch.by_term[clusters.terms[neighbour, place]]
            scratch.ones[pair], scratch.others[pair] = older, neighbour
            scratch.scores[pair] = _likeness(clusters, older, neighbour, dot, rule, scratch)
    for place in range(width):
        scratch.by_term[clusters.terms[older, place]] = 0


@routine
def _length(weights: np.ndarray) -> float:
    squares = 0.0
    for place in range(len(weights)):
        squares += weights[place] * weights[place]
    return math.sqrt(squares)
