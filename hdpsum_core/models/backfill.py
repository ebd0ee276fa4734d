"""Adds many documents to a fitted model, a shard at a time, so that the shards can be sampled side by side."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from hdpsum_core.models.corpus import ROOT, UNSAMPLED, Assignments, Corpus
from hdpsum_core.models.fitting import sample_added
from hdpsum_core.models.model import Model
from hdpsum_core.models.sharding import Report, merge_reports, report_on, settle

NO_TRACE = np.empty(0)  # a model keeps the trace of its build


def backfill_shard(
    model: Model, corpus: Corpus, assignments: Assignments, seed: int, shard: int
) -> tuple[Assignments, Report]:
    """Sample a shard's new documents against the model, which knows nothing of the other shards' new ones."""
    assignments = settle(model, corpus, assignments)
    is_new = assignments.sentences[corpus.document_starts[:-1]] == UNSAMPLED
    part, tokens, sentences = corpus.take(is_new)
    own = Model(model.options, model.vocabulary_size, model.parents, model.concentrations)
    result = Assignments(assignments.tokens.copy(), np.maximum(assignments.sentences, ROOT))
    if is_new.any():
        unsampled = Assignments(assignments.tokens[tokens], assignments.sentences[sentences])
        held = replace(model, vocabulary_size=max(model.vocabulary_size, corpus.vocabulary_size))
        own, added = sample_added(held, part, unsampled, np.random.default_rng([seed, shard]))
        result.tokens[tokens], result.sentences[sentences] = added
    return report_on(model, replace(own, trace=NO_TRACE), result, shard)


def merge_backfill(model: Model, reports: Iterable[Report], vocabulary_size: int, seed: int) -> Model:
    """The model with all the shards' new documents. What it held before counts as one more shard."""
    reports = list(reports)
    before = Report(len(reports), model.parents, model.concentrations, trace=NO_TRACE, **model.counts())
    grown = replace(model, vocabulary_size=max(model.vocabulary_size, vocabulary_size))
    return merge_reports(grown, [*reports, before], seed, 0)
