"""Sharded sampling and night-by-night sampling in one process, to compare with a serial fit."""

import numpy as np

from hdpsum_core.models import api
from hdpsum_core.models.corpus import Assignments, Corpus, unsampled
from hdpsum_core.models.options import Options


def fit_in_shards(corpus: Corpus, options: Options, count: int, seed: int) -> tuple[api.Model, Assignments]:
    """Shards are runs of documents with about equally many tokens."""
    homes = corpus.token_starts()[:-1] * count // (len(corpus.words) + 1)
    shards = [corpus.take(homes == shard)[0] for shard in range(count)]
    model = api.start_shards(corpus.take(np.arange(len(homes)) % count == 0)[0], options, seed)
    assignments = [unsampled(shard) for shard in shards]
    for round_ in range(api.rounds(options)):
        swept = [api.sweep_shard(model, shards[n], assignments[n], seed, round_, n) for n in range(count)]
        assignments = [assigned for assigned, _ in swept]
        model = api.merge_reports(model, [report for _, report in swept], seed, round_)
    settled = [api.settle(model, *pair) for pair in zip(shards, assignments, strict=True)]
    return model, Assignments(*map(np.concatenate, zip(*settled, strict=True)))


def next_night(
    model: api.Model, assignments: Assignments, corpus: Corpus, day: int, seed: int
) -> tuple[api.Model, Assignments]:
    """Extend a model of the corpus's first documents to those up to `day`, resampling two weeks with them."""
    so_far = corpus.take(corpus.document_days <= day)[0]
    grown = unsampled(so_far)
    for new, old in zip(grown, assignments, strict=True):
        new[: len(old)] = old
    return api.extend(model, so_far, grown, so_far.document_days > day - 14, seed)
