"""The production chain visits each state as often as enumeration says it should, and broken chains do not."""

import inspect
import itertools
from dataclasses import replace

import numba
import numpy as np
import pytest

from hdpsum_core.models import api
from hdpsum_core.models.chain import Chain
from hdpsum_core.models.corpus import unsampled
from hdpsum_core.models.kernels import births, franchise, sentences, tokens
from hdpsum_core.models.model import empty_model
from hdpsum_core.models.options import FlatOptions, Gamma, TreeOptions
from hdpsum_core.models.scope import Sample, scope_of
from tests.models.corpora import corpus_from, plant
from tests.models.enumeration import canonical, flat_posterior, tree_posterior

SWEEPS, BATCHES, LIMIT = 25_000, 50, 4.5
# Priors under which births are frequent and epochs matter, so that a fault in either shows.
TREE = TreeOptions(smoothing=0.5, priors=(Gamma(6, 2), Gamma(6, 6), Gamma(6, 0.3)))
FLAT = FlatOptions(smoothing=0.5, priors=(Gamma(6, 0.6), Gamma(6, 3), Gamma(6, 0.75)))
FOUR_TOKENS = corpus_from([[[0]], [[1]], [[1, 1]]], [0, 1, 2], 3)
FIVE_SENTENCES = corpus_from([[[0, 0], [1], [0, 2]], [[1, 2]], [[0]]], [0, 0, 1], 3)


def chain_of(corpus, options, sample=None):
    model = empty_model(options, corpus.vocabulary_size)
    sample = sample or Sample(model.parents, unsampled(corpus), model.concentrations)
    return Chain(options, scope_of(model, corpus), sample, np.random.default_rng(1))


def visits(corpus, options, sweeps):
    """The distinct states that the chain took, and which it was in after each sweep."""
    chain, seen, numbers = chain_of(corpus, options), {}, []
    for _ in range(sweeps + 100):
        chain.sweep()
        slots, parent = chain.documents.items.tolist(), chain.state.nodes.parent.tolist()
        paths = [(parent[parent[slot]], parent[slot], slot) for slot in slots]
        numbers.append(seen.setdefault(tuple(paths), len(seen)))
    return [canonical([tuple(filter(None, path)) for path in paths]) for paths in seen], np.array(numbers[100:])


def worst_z(corpus, options, sweeps=SWEEPS):
    """Over how often each pair shares a node or a branch, each item's depth, and each common state."""
    exact = (flat_posterior if options.by_sentence else tree_posterior)(corpus, options)
    common = [state for state, chance in exact.items() if chance > 0.01]

    def features(state):
        pairs = list(itertools.combinations(state, 2))
        together = [a == b for a, b in pairs] + [a[:1] == b[:1] for a, b in pairs]
        return [*together, *map(len, state), len(set(state)), *(state == other for other in common)]

    states, numbers = visits(corpus, options, sweeps)
    assert set(states) <= exact.keys()
    expected = np.array(list(exact.values())) @ np.array([features(state) for state in exact])
    means = np.array([features(state) for state in states])[numbers].reshape(BATCHES, -1, len(expected)).mean(axis=1)
    return np.max(np.abs(means.mean(axis=0) - expected) / (means.std(axis=0, ddof=1) / BATCHES**0.5 + 1e-9))


@pytest.mark.parametrize(("corpus", "options"), [(FOUR_TOKENS, TREE), (FIVE_SENTENCES, FLAT)], ids=["thdt", "huhdp"])
def test_the_chain_matches_enumeration(corpus, options):
    assert worst_z(corpus, options) < LIMIT


VARIANTS = {
    "thdt-l3": (corpus_from([[[0]], [[1, 0]]], [0, 1], 3), replace(TREE, depth=3)),
    "thdt-nobg": (FOUR_TOKENS, replace(TREE, background=False)),
    "hdt": (FOUR_TOKENS, replace(TREE, epoch_level=False)),
    "t-hdp": (corpus_from([[[0] * 5], [[1]]], [0, 1], 3), replace(TREE, depth=1)),  # long enough to surely stay
    "lda": (FOUR_TOKENS, replace(TREE, depth=1, epoch_level=False, background=False, fixed_aspects=3)),
    "huhdp-nobg": (FIVE_SENTENCES, replace(FLAT, background=False)),
    "2levhdp": (FIVE_SENTENCES, replace(FLAT, epoch_level=False)),
    "2levlda": (FIVE_SENTENCES, replace(FLAT, epoch_level=False, fixed_aspects=3)),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_variants_match_enumeration(name):
    assert worst_z(*VARIANTS[name], sweeps=10_000) < LIMIT


def recompiled(module, name, old="", new="", **callees):
    """A kernel compiled again from its source, with one edit or with other callees."""
    source = inspect.getsource(getattr(module, name).py_func)
    assert not old or source.count(old) == 1
    namespace = vars(module) | callees
    exec(source.replace(old, new), namespace)
    return namespace[name]


def with_birth(module, sweep, old, new):
    give_birth = recompiled(births, "give_birth", share_weight=recompiled(births, "share_weight", old, new))
    return module, sweep, recompiled(module, sweep, give_birth=give_birth)


def with_tables(old, new):
    return franchise, "seat_epochs", recompiled(franchise, "seat_epochs", old, new)


MUTANTS = {
    "no birth +1": (
        FIVE_SENTENCES,
        FLAT,
        lambda: with_birth(sentences, "sweep_sentences", " + (first <= other <= epoch)", ""),
    ),
    "m for r": (FIVE_SENTENCES, FLAT, lambda: with_tables("for _ in", "opened = customers\n" + 16 * " " + "for _ in")),
    "t0 = t": (FOUR_TOKENS, TREE, lambda: with_birth(tokens, "sweep_tokens", "first <= other", "epoch <= other")),
    "back = 0": (FOUR_TOKENS, TREE, lambda: with_tables("range(opened)", "range(0)")),
}


@pytest.mark.parametrize("name", MUTANTS)
def test_mutants_fail_the_same_test(name, monkeypatch):
    corpus, options, mutate = MUTANTS[name]
    monkeypatch.setattr(*mutate())
    assert worst_z(corpus, options) > LIMIT


@numba.njit
def count_sure_stays(rules, documents, nodes, words, weights, descent, lucks):
    stays = 0
    for document in range(len(documents.epochs)):
        tokens.open_document(rules, documents, nodes, words, weights, descent, document)
        for token in range(documents.item_starts[document], documents.item_starts[document + 1]):
            counts = words.counts[documents.words[token]]
            stays += tokens.surely_stays(rules, nodes, descent, counts, counts, documents.tokens[token], lucks[token])
    return stays


@pytest.mark.parametrize(
    "options", [TreeOptions(depth=1), TreeOptions(), TreeOptions(depth=3), TreeOptions(background=False)]
)
def test_the_shortcut_never_overstates_the_chance_to_stay(options):
    corpus = plant([range(6)] * 8, 0, family_size=3).corpus
    corpus = corpus._replace(sentence_starts=np.arange(len(corpus.words) + 1), document_starts=corpus.token_starts())
    model, assignments = api.fit(corpus, replace(options, sweeps=8), 0)
    chain = chain_of(corpus, options, Sample(model.parents, assignments, model.concentrations))
    nodes, words, weights, *_ = chain.state
    chances = np.zeros((len(corpus.words), nodes.extent[0]), np.float32)
    chain.record(chain.rules, chances)
    staying = chances[np.arange(len(chances)), chain.documents.tokens].astype(float)
    state = chain.rules, chain.documents, nodes, words, weights, *chain.scratch
    assert count_sure_stays(*state, staying + 1e-5) == 0
    assert count_sure_stays(*state, staying / 2) > len(staying) / 2
