"""Counts, tables and weights agree with the assignments, whatever the corpus and the operation."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hdpsum_core.errors import HdpsumError
from hdpsum_core.models import api
from hdpsum_core.models.chain import Chain
from hdpsum_core.models.corpus import unsampled
from hdpsum_core.models.model import empty_model
from hdpsum_core.models.options import FLAT_VARIANTS, TREE_VARIANTS, FlatOptions, TreeOptions
from hdpsum_core.models.scope import Sample, scope_of
from scripts.benchmarks.sampler_shards import fit_in_shards
from tests.models.corpora import assert_model_counts, corpus_from, part_of, plant

VARIANTS = TREE_VARIANTS | {f"flat {name}": options for name, options in FLAT_VARIANTS.items()}
VARIANTS["printed"] = FlatOptions(printed_influence=True)


@st.composite
def corpora(draw):
    documents = draw(st.lists(st.lists(st.lists(st.integers(0, 7), max_size=5), max_size=4), max_size=7))
    days = draw(st.lists(st.sampled_from([-400, 0, 1, 2, 20_000]), min_size=len(documents), max_size=len(documents)))
    return corpus_from(documents, sorted(days), 8)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", VARIANTS)
@settings(derandomize=True, deadline=None, max_examples=12, database=None)
@given(corpus=corpora(), seed=st.integers(0, 2**63 - 1))
def test_every_operation_keeps_the_counts(name, corpus, seed):
    options, odd = replace(VARIANTS[name], sweeps=12), corpus.document_keys % 2 == 1
    for model, assignments in api.fit(corpus, options, seed), fit_in_shards(corpus, options, 3, seed):
        assert_model_counts(model, corpus, assignments)
        ids, chances = api.posteriors(model, corpus, assignments, seed)
        assert np.allclose(chances.sum(axis=1), 1, atol=1e-5)
        assert set(api.sentence_aspects(model, corpus, assignments)) <= set(ids[1:] if len(ids) > 1 else ids)
        assert all(0 <= novelty <= 1 for novelty in api.novelty(model, corpus, assignments))

        model = api.forget(model, *part_of(corpus, assignments, odd))
        assert_model_counts(model, *part_of(corpus, assignments, ~odd))
        _, tokens, sentences = corpus.take(odd)
        assignments.tokens[tokens] = assignments.sentences[sentences] = -1
        model, assignments = api.extend(model, corpus, assignments, corpus.document_keys < 3, seed)
        assert_model_counts(model, corpus, assignments)


@pytest.mark.parametrize("options", [TreeOptions(), TreeOptions(depth=3), FlatOptions()], ids=["l2", "l3", "flat"])
def test_the_kernels_state_is_whole_after_every_sweep(options):
    corpus = plant([[day] for day in range(40)], 0, documents_a_day=1).corpus
    options = replace(options, smoothing=0.001)  # many births, so that the slots run out in mid-sweep
    model = empty_model(options, corpus.vocabulary_size)
    sample = Sample(model.parents, unsampled(corpus), model.concentrations)
    chain = Chain(options, scope_of(model, corpus), sample, np.random.default_rng(0))
    slots_at_first = len(chain.state.nodes.level)
    for _ in range(20):
        chain.sweep()
        nodes, words, weights, tables, _ = chain.state
        recount = np.zeros_like(words.counts)
        np.add.at(recount, (chain.documents.words, chain.documents.tokens), 1)
        assert np.array_equal(recount, words.counts)
        assert np.array_equal(recount.sum(axis=0), words.totals)

        children = np.flatnonzero(nodes.level > 0)
        assert np.array_equal(nodes.level[nodes.parent[children]], nodes.level[children] - 1)
        for row in weights.corpus, *weights.epoch:
            assert np.allclose(np.bincount(nodes.parent[children], row[children])[nodes.parent[children]], 1)
        opened = tables.documents.sum(axis=0)
        assert ((opened <= nodes.customers) & ((opened > 0) == (nodes.customers > 0))).all()
        back = np.roll(tables.seated - tables.documents, 1, axis=0)
        assert ((back >= 0) & (tables.top >= 0) & (tables.top + back <= tables.seated)).all()
    assert len(chain.state.nodes.level) > slots_at_first


@pytest.mark.parametrize("options", [TreeOptions(sweeps=12), FlatOptions(sweeps=12)], ids=["thdt", "huhdp"])
def test_four_sentences_and_then_only_unseen_words(options):
    old = [[[0, 1, 2]], [[2, 3]], [[4]], [[0, 5]]]
    before, after = corpus_from(old, [0, 0, 1, 2], 6), corpus_from([*old, [[6, 7, 8]]], [0, 0, 1, 2, 3], 9)
    for seed in range(25):
        model, assignments = api.fit(before, options, seed)
        grown = unsampled(after)
        grown.tokens[:-3], grown.sentences[:-1] = assignments
        model, grown = api.extend(model, after, grown, np.ones(5, bool), seed)
        assert_model_counts(model, after, grown)
        assert model.vocabulary_size == 9


@pytest.mark.parametrize("change", [{"smoothing": 1e-60}, {"depth": 4}, {"fixed_aspects": 5}])
def test_options_that_the_kernels_cannot_serve_are_refused(change):
    with pytest.raises(HdpsumError, match="must lie between"):
        TreeOptions(**change)
