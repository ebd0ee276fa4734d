"""The exact posterior of a tiny corpus, summed over seatings and switches. It shares no code with the samplers.

A state gives each item its path from the root, with siblings numbered in order of appearance.
Concentrations are integrated out: each is a vector over the points of a quadrature grid.
"""

import itertools
import math
from collections import Counter
from functools import cache

import numpy as np
from scipy.special import betaln, gammaln, roots_genlaguerre

from hdpsum_core.models.corpus import owners_of

QUADRATURE_POINTS = 5


def canonical(paths):
    names, result = {}, []
    for path in paths:
        for depth in range(1, len(path) + 1):
            siblings = names.setdefault(path[: depth - 1], {})
            siblings.setdefault(path[depth - 1], len(siblings))
        result.append(tuple(names[path[:depth]][name] for depth, name in enumerate(path)))
    return tuple(result)


class Franchise:
    """The chance that the restaurants under one node serve these items these dishes."""

    def __init__(self, options, corpus, documents):
        self.options, self.documents = options, documents
        days, self.epochs = np.unique(corpus.document_days, return_inverse=True)
        self.carry = [0, *(np.exp(-np.diff(days) / options.decay_days) if options.decay_days else days[1:] * 0)]
        self.own_epochs = range(len(days) if options.by_sentence and options.epoch_level else 1)
        names = [(kind, epoch) for kind in (0, 1) for epoch in self.own_epochs] + [(2, 0)]
        rules = [roots_genlaguerre(QUADRATURE_POINTS, options.priors[kind].shape - 1) for kind, _ in names]
        points = np.meshgrid(*(points for points, _ in rules))
        self.grid = {
            name: axis.ravel() / options.priors[name[0]].rate for name, axis in zip(names, points, strict=True)
        }
        self.weights = np.prod(np.meshgrid(*(weights / weights.sum() for _, weights in rules)), axis=0).ravel()
        self.chance = cache(lambda orders: self._serve(orders, Counter()))

    def _serve(self, orders, seated):
        if not orders:
            return 1.0
        (item, dish), *rest = orders
        seatings = self._seat((0, self.documents[item]), dish, seated)
        return sum(chance * self._serve(rest, after) for chance, after in seatings)

    def _seat(self, restaurant, dish, seated):
        """Every way for one more customer to get the dish: at a table that has it, or by ordering from above."""
        kind, number = restaurant
        after = seated + Counter([restaurant, (restaurant, dish)])
        if kind == 2 and self.options.fixed_aspects:
            yield 1 / self.options.fixed_aspects, after
            return
        epoch = self.epochs[number] if kind == 0 else number
        concentration = self.grid[kind, epoch if epoch in self.own_epochs else 0]
        total = seated[restaurant] + concentration
        if seated[restaurant, dish]:
            yield seated[restaurant, dish] / total, after
        elif kind == 2:
            yield concentration / total, after
        for share, above in self._suppliers(kind, epoch):
            for chance, final in self._seat(above, dish, after) if share else ():
                yield concentration / total * share * chance, final

    def _suppliers(self, kind, epoch):
        if kind == 0:
            return [(1, (1, epoch) if self.options.epoch_level else (2, 0))]
        return [(self.carry[epoch], (1, epoch - 1)), (1 - self.carry[epoch], (2, 0))] if kind == 1 else []


def _states(count, depths):
    states = {()}
    for _ in range(count):
        paths = [path for depth in depths for path in itertools.product(range(count), repeat=depth)]
        states = {canonical((*state, path)) for state in states for path in paths}
    return sorted(states)


def _emission(words, paths, options, vocabulary_size):
    smoothing, total = options.smoothing, options.smoothing * vocabulary_size
    cells, sizes = Counter(zip(paths, words, strict=True)).values(), Counter(paths).values()
    return math.exp(
        sum(gammaln(smoothing + count) - gammaln(smoothing) for count in cells)
        - sum(gammaln(total + size) - gammaln(total) for size in sizes)
    )


def _switches(stops, passes, prior):
    return math.exp(betaln(prior + stops, prior + passes) - betaln(prior, prior))


def _seating(franchise, state):
    """Nodes of one level share their concentrations, and levels are independent."""
    chance = math.perm(count, len(set(state))) if (count := franchise.options.fixed_aspects) else 1
    for level in range(franchise.options.depth):
        restaurants = {}
        for item, path in enumerate(state):
            if len(path) > level:
                restaurants.setdefault(path[:level], []).append((item, path[level]))
        chance *= (
            math.prod(franchise.chance(tuple(orders)) for orders in restaurants.values()) * franchise.weights
        ).sum()
    return chance


def tree_posterior(corpus, options):
    documents = owners_of(corpus.token_starts()).tolist()
    franchise, weights = Franchise(options, corpus, documents), {}
    for state in _states(len(documents), range(0 if options.background else options.depth, options.depth + 1)):
        weight = _seating(franchise, state) * _emission(corpus.words.tolist(), state, options, corpus.vocabulary_size)
        visits = list(zip(documents, state, strict=True))
        stops = Counter(visit for visit in visits if len(visit[1]) < options.depth)
        passes = Counter((document, path[:level]) for document, path in visits for level in range(len(path)))
        for place in stops + passes if options.background else ():
            weight *= _switches(stops[place], passes[place], options.switch_prior)
        weights[state] = weight
    return _normalized(weights)


def flat_posterior(corpus, options):
    documents, sentences = owners_of(corpus.document_starts).tolist(), owners_of(corpus.sentence_starts)
    franchise, weights = Franchise(options, corpus, documents), {}
    for state in _states(len(documents), [1]):
        likelihood = 0
        for switches in itertools.product([0, 1] if options.background else [1], repeat=len(sentences)):
            paths = [state[sentence] if on else () for sentence, on in zip(sentences, switches, strict=True)]
            emission = _emission(corpus.words.tolist(), paths, options, corpus.vocabulary_size)
            likelihood += emission * _switches(switches.count(0), switches.count(1), options.switch_prior)
        weights[state] = _seating(franchise, state) * likelihood
        for first, second in itertools.combinations(range(len(state)), 2):
            if documents[first] == documents[second] and state[first] == state[second]:
                others = documents.count(documents[first]) - 1
                weights[state] *= 1 + math.expm1(options.influence / (second - first)) / others
    return _normalized(weights)


def _normalized(weights):
    total = sum(weights.values())
    return {state: weight / total for state, weight in weights.items()}
