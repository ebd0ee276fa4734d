"""The Markov chain: a short driver over the kernels."""

import numpy as np

from hdpsum_core.models.corpus import ROOT, Assignments
from hdpsum_core.models.counts import Counts, summed
from hdpsum_core.models.kernels import franchise, posterior, sentences, tokens
from hdpsum_core.models.kernels.state import DOCUMENT, NEWBORN, Rules
from hdpsum_core.models.layout import aligned_zeros, lay_out, widened
from hdpsum_core.models.options import FlatOptions, Options
from hdpsum_core.models.scope import Sample, Scope
from hdpsum_core.models.tree import GONE, NO_PARENT

# Left to learn it, the burn-in gives each document one node, and tokens then hardly ever try another.
BURN_IN_CONCENTRATION = 10.0
TRACED_TOKENS = 4096


def stream_from(rng: np.random.Generator) -> np.ndarray:
    """uint64[1]: the state of a new random stream for the kernels."""
    return rng.integers(2**64, size=1, dtype=np.uint64)


class Chain:
    """The mutable state of one run. It needs at least one epoch."""

    def __init__(self, options: Options, scope: Scope, sample: Sample, rng: np.random.Generator) -> None:
        self.options, self.scope, self.next_id = options, scope, len(sample.parents)
        self.stream, self.priors = stream_from(rng), np.array(options.priors, np.float64)
        self.rules = _rules_of(options, scope.corpus.vocabulary_size)
        self.documents, self.state = lay_out(options, scope, sample)
        self._make_scratch()
        self.update_weights(self.rules._replace(exact=False), learn=False)

    def sweep(self, *, exact: bool = True, births: bool = True) -> None:
        """One pass over the documents, and then over everything above them."""
        rules = self.rules._replace(exact=exact, births=births and self.rules.births)
        self.assign(rules)
        self.update_weights(rules)

    def assign(self, rules: Rules) -> None:
        """Resample every item."""
        sweep = sentences.sweep_sentences if rules.by_sentence else tokens.sweep_tokens
        done = 0
        while True:
            nodes, words, weights, *_ = self.state
            done = sweep(rules, self.documents, nodes, words, weights, *self.scratch, done, self.stream)
            if done == len(self.documents.items):
                return
            self.state = widened(self.options, self.scope, self.state)
            self._make_scratch()

    def record(self, rules: Rules, by_slot: np.ndarray) -> None:
        """Add every item's conditional distribution to its sentence's row."""
        record = posterior.record_sentences if rules.by_sentence else posterior.record_tokens
        nodes, words, weights, *_ = self.state
        record(rules, self.documents, nodes, words, weights, *self.scratch, by_slot, self.stream)

    def update_weights(self, rules: Rules, *, learn: bool = True) -> None:
        """Draw tables, then concentrations (if they are to be learned), then weights."""
        nodes, _, weights, tables, held = self.state
        nodes.customers[:], tables.dishes[:] = held.customers, held.dishes
        tables.documents[:] = tables.seated[:] = tables.top[:] = tables.posterior[:] = 0
        franchise.seat_documents(self.documents, nodes, weights, tables, self.work, self.stream)
        franchise.seat_epochs(rules, nodes, weights, tables, held, self.work, self.stream)
        if learn:
            franchise.draw_concentrations(rules, weights, tables, self.priors, self.stream)
        if not rules.exact and not rules.by_sentence:
            least = BURN_IN_CONCENTRATION ** (1 / rules.depth)
            weights.concentrations[DOCUMENT] = np.maximum(weights.concentrations[DOCUMENT], least)
        franchise.draw_weights(rules, nodes, weights, tables, self.sums, self.stream)

    def log_likelihood(self) -> float:
        """The mean log probability of a word in its node, itself left out, over evenly spaced tokens."""
        stride = len(self.documents.words) // TRACED_TOKENS + 1
        words, slots = self.documents.words[::stride], self.documents.tokens[::stride]
        counts, totals = self.state.words
        others = counts[words, slots].astype(np.float64) - 1
        chances = (others + self.rules.smoothing) / (totals[slots] - 1 + self.rules.total_smoothing)
        return float(np.log(chances).sum() / max(len(chances), 1))

    def sample(self) -> Sample:
        """The present state. Nodes born since the last call get their ids."""
        nodes = self.state.nodes
        newborn = np.flatnonzero((nodes.ids == NEWBORN) & (nodes.customers > 0))
        nodes.ids[newborn] = self.next_id + np.arange(len(newborn))
        self.next_id += len(newborn)
        ids = nodes.ids.astype(np.int32)
        parents = np.full(self.next_id, GONE, np.int32)
        parents[ids[ids >= 0]] = ids[nodes.parent[ids >= 0]]
        parents[ROOT] = NO_PARENT
        sentence_count = len(self.documents.sentence_starts) - 1
        by_sentence = ids[self.documents.items] if self.rules.by_sentence else np.zeros(sentence_count, np.int32)
        assignments = Assignments(ids[self.documents.tokens], by_sentence)
        return Sample(parents, assignments, self.state.weights.concentrations.mean(axis=2))

    def by_day(self, table: np.ndarray) -> Counts:
        """An array by epoch and slot, as counts by day and id. Call `sample` first."""
        epochs, slots = np.nonzero(table)
        return summed([Counts(self.scope.days[epochs], self.state.nodes.ids[slots], table[epochs, slots])])

    def _make_scratch(self) -> None:
        slots = len(self.state.nodes.level)
        self.work, self.sums = np.zeros((3, slots), np.int64), np.zeros(slots)
        self.scratch: tuple[tuple, ...]
        if isinstance(self.options, FlatOptions):
            closeness = np.append(0, np.expm1(self.options.influence / np.arange(1, sentences.REACH + 1)))
            longest = np.diff(self.scope.corpus.token_starts()).max(initial=0)
            copies = np.zeros(self.scope.distinct_words, np.int32)
            bag = sentences.Bag(np.zeros(longest, np.uint32), np.zeros(longest, np.float32), copies)
            self.scratch = sentences.Seating._make([*aligned_zeros((4, slots), np.float64), closeness]), bag
        else:
            self.scratch = (tokens.Descent._make([*np.zeros((4, slots)), *aligned_zeros((3, slots), np.float32)]),)


def _rules_of(options: Options, vocabulary_size: int) -> Rules:
    return Rules(
        depth=options.depth,
        smoothing=float(options.smoothing),
        total_smoothing=float(options.smoothing * vocabulary_size),
        switch_prior=float(options.switch_prior),
        background=options.background,
        epoch_level=options.epoch_level,
        finite=bool(options.fixed_aspects),
        by_sentence=options.by_sentence,
        printed_influence=isinstance(options, FlatOptions) and options.printed_influence,
        births=not options.fixed_aspects,
    )
