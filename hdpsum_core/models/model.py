"""A fitted model is its tree and a few sparse counts. Weights are drawn from them whenever sampling resumes."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from hdpsum_core.models.corpus import Assignments, Corpus
from hdpsum_core.models.counts import NO_COUNTS, Counts, summed, tally
from hdpsum_core.models.options import Options
from hdpsum_core.models.tree import GONE, flat_tree, pruned, subtree_counts

COUNT_FIELDS = "words", "items", "tables", "top_tables"


@dataclass(frozen=True)
class Model:
    options: Options
    vocabulary_size: int
    parents: np.ndarray  # see tree.py
    concentrations: np.ndarray  # [document, epoch or corpus; level]
    words: Counts = NO_COUNTS  # by word: tokens that the node emits
    items: Counts = NO_COUNTS  # by day: tokens (tHDT) or sentences (h-uHDP) assigned to the node
    tables: Counts = NO_COUNTS  # by day: the documents' tables
    top_tables: Counts = NO_COUNTS  # by day: the epoch's tables that the corpus level serves
    trace: np.ndarray = field(default_factory=lambda: np.empty(0))  # log-likelihood a token, sweep by sweep
    renames: Mapping[int, int] = field(default_factory=dict)  # ids that older assignments may still hold

    def counts(self) -> dict[str, Counts]:
        """The model's sparse counts, by the name of their field."""
        return {name: getattr(self, name) for name in COUNT_FIELDS}


def prior_concentrations(options: Options) -> np.ndarray:
    """float64[priors, depth]: each concentration at the mean of its prior, the same at every level."""
    return np.array([[prior.shape / prior.rate] * options.depth for prior in options.priors])


def empty_model(options: Options, vocabulary_size: int) -> Model:
    """A model that has seen no text: the root, and any fixed aspects."""
    return Model(options, vocabulary_size, flat_tree(options.fixed_aspects or 0), prior_concentrations(options))


def items_of(options: Options, corpus: Corpus, assignments: Assignments) -> tuple[np.ndarray, np.ndarray]:
    """The assignments of what the model seats, and where each document starts in them."""
    if options.by_sentence:
        return assignments.sentences, corpus.document_starts
    return assignments.tokens, corpus.token_starts()


def items_by_day(options: Options, corpus: Corpus, assignments: Assignments) -> Counts:
    """How many tokens (tHDT) or sentences (h-uHDP) each node is assigned in each epoch."""
    items, starts = items_of(options, corpus, assignments)
    return tally(np.repeat(corpus.document_days, np.diff(starts)), items)


def without_documents(model: Model, corpus: Corpus, assignments: Assignments) -> Model:
    """The model less these documents' counts, with its tree untouched."""
    items = model.items.minus(items_by_day(model.options, corpus, assignments))
    return replace(
        model,
        vocabulary_size=max(model.vocabulary_size, corpus.vocabulary_size),
        words=model.words.minus(tally(corpus.words, assignments.tokens)),
        items=items,
        tables=_remaining_tables(model, items, np.unique(corpus.document_days)),
    )


def _remaining_tables(model: Model, items: Counts, days: np.ndarray) -> Counts:
    """Tables are not kept by document, so a day's tables shrink in step with its customers."""
    tables = model.tables.within(days)
    before, after = (
        subtree_counts(model.parents, counts.within(days)).at(tables.rows, tables.aspects)
        for counts in (model.items, items)
    )
    return model.tables.minus(Counts(days[tables.rows], tables.aspects, tables.values * (before - after) // before))


def with_documents(model: Model, added: Model) -> Model:
    """The model plus the counts of documents that were sampled against it."""
    redrawn = np.isin(model.top_tables.rows, added.items.rows)
    kept = replace(model, top_tables=model.top_tables.where(~redrawn)).counts()
    counts = {name: summed([kept[name], new]) for name, new in added.counts().items()}
    return without_empty_nodes(replace(model, parents=added.parents, concentrations=added.concentrations, **counts))  # type: ignore[arg-type]


def without_empty_nodes(model: Model) -> Model:
    """The model less the nodes that hold no items. Fixed aspects all stay."""
    if model.options.fixed_aspects:
        return model
    parents = pruned(model.parents, model.items.totals(len(model.parents)))
    top_tables = model.top_tables.where(parents[model.top_tables.aspects] != GONE)
    return replace(model, parents=parents, top_tables=top_tables)
