"""One run of the sampler on some documents: the search, the Gibbs sweeps, and the counts that result."""

from dataclasses import replace

import numpy as np

from hdpsum_core.models.chain import Chain
from hdpsum_core.models.corpus import ROOT, UNSAMPLED, Assignments, Corpus
from hdpsum_core.models.counts import tally
from hdpsum_core.models.model import Model, items_by_day
from hdpsum_core.models.options import Options
from hdpsum_core.models.scope import Sample, scope_of
from hdpsum_core.models.search import dissolve_small_nodes, merge_leaves, split_leaves
from hdpsum_core.models.tree import GONE, rename, renamed_tree

SWEEPS_PER_MOVE = 3


class Run:
    """Samples a corpus that has documents against a model that does not count them."""

    def __init__(self, held: Model, corpus: Corpus, assignments: Assignments, rng: np.random.Generator) -> None:
        self.held, self.rng, self.options = held, rng, held.options
        self.scope = scope_of(held, corpus)
        self.sample = Sample(held.parents, self._with_switches(assignments), held.concentrations)
        self.trace: list[float] = []

    def search(self, moves: int, options: Options, *, splits: int, sweeps: int = SWEEPS_PER_MOVE) -> None:
        """Burn in. A move splits leaves (the first `splits` moves only), sweeps, and merges what did not hold."""
        for move in range(moves):
            if move < splits and not options.fixed_aspects:
                self.sample = split_leaves(options, self.scope, self.sample, self.rng)
            self.sweep(sweeps, options, exact=False)
            if not options.fixed_aspects:
                self.sample = merge_leaves(options, self.scope, self.sample)

    def sweep(self, sweeps: int, options: Options, *, exact: bool = True, births: bool = True) -> Chain:
        """Sweep the sample so many times, adding each log-likelihood to the trace. Returns the chain."""
        chain = Chain(options, self.scope, self.sample, self.rng)
        for _ in range(sweeps):
            chain.sweep(exact=exact, births=births)
            self.trace.append(chain.log_likelihood())
        self.sample = chain.sample()
        return chain

    def finish(self, sweeps: int, *, exact: bool = True) -> tuple[Model, Assignments]:
        """Take the last sweeps. Returns a model of these documents alone, on the whole tree."""
        options = self.options
        if options.by_sentence or options.fixed_aspects:
            return self._result(self.sweep(max(sweeps, 1), options, exact=exact))
        if sweeps > 1:
            self.sweep(sweeps - 1, options, exact=exact)
        self.sample = dissolve_small_nodes(options, self.scope, self.sample)
        return self._result(self.sweep(1, options, exact=False, births=False))

    def _with_switches(self, assignments: Assignments) -> Assignments:
        """Give new tokens to the background at their words' usual rate, before their sentences choose aspects."""
        if not (self.options.by_sentence and self.options.background):
            return assignments
        words, nodes, counts = self.scope.held_words
        size = self.scope.distinct_words
        rates = (np.bincount(words, counts * (nodes == ROOT), size) + 0.5) / (np.bincount(words, counts, size) + 1)
        off = self.rng.random(len(assignments.tokens)) < rates[self.scope.words]
        return assignments._replace(tokens=np.where(off & (assignments.tokens == UNSAMPLED), ROOT, assignments.tokens))

    def _result(self, chain: Chain) -> tuple[Model, Assignments]:
        """Of the ids used on the way, only the survivors' are spent."""
        corpus, (parents, assignments, concentrations) = self.scope.corpus, self.sample
        spent = (parents != GONE) | (np.arange(len(parents)) < self.scope.first_newborn)
        names = (np.cumsum(spent) - 1).astype(np.int32)
        assignments = Assignments(*(rename(ids, names) for ids in assignments))
        items = items_by_day(self.options, corpus, assignments)
        top_tables = chain.by_day(chain.state.tables.top).renamed(names)
        own = replace(
            self.held,
            parents=renamed_tree(parents, names, spent.sum()),
            concentrations=concentrations,
            words=tally(corpus.words, assignments.tokens),
            items=items,
            tables=chain.by_day(chain.state.tables.documents).renamed(names),
            top_tables=top_tables.where(np.isin(top_tables.rows, items.rows)),
            trace=np.array(self.trace),
        )
        return own, assignments
