import numpy as np
import pytest

from hdpsum_core.models import api
from hdpsum_core.models.corpus import unsampled
from hdpsum_core.models.options import FlatOptions, TreeOptions
from scripts.benchmarks.sampler_shards import next_night
from tests.models.corpora import assert_model_counts, part_of, plant, rand_index, sentence_days

pytestmark = pytest.mark.parametrize("options", [TreeOptions(), FlatOptions()], ids=["thdt", "huhdp"])


def commonest(aspects):
    return np.bincount(aspects).argmax()


def test_thirty_nights_keep_the_ids_and_find_the_new_aspect(options):
    corpus, planted = plant([range(3)] * 20 + [range(4)] * 20, 0)
    start = corpus.take(corpus.document_days < 10)[0]
    model, assignments = api.fit(start, options, 0)
    first = api.sentence_aspects(model, start, assignments)
    for day in range(10, 40):
        model, assignments = next_night(model, assignments, corpus, day, day)
    assert_model_counts(model, corpus, assignments)
    aspects, late = api.sentence_aspects(model, corpus, assignments), sentence_days(corpus) >= 30
    ids = [commonest(aspects[late & (planted == one)]) for one in range(4)]
    assert ids[:3] == [commonest(first[planted[: len(first)] == one]) for one in range(3)]
    assert ids[3] > first.max()
    assert rand_index(aspects, planted) > 0.8


def test_a_late_document_joins_its_epoch_and_nothing_else_moves(options):
    corpus, planted = plant([range(3)] * 20, 1)
    late = corpus.document_days == 7
    model, known = api.fit(corpus.take(~late)[0], options, 0)
    assignments, (_, tokens, sentences) = unsampled(corpus), corpus.take(~late)
    assignments.tokens[tokens], assignments.sentences[sentences] = known
    loaded = abs(corpus.document_days - 7) < 3
    part, before = part_of(corpus, assignments, loaded)
    model, after = api.extend(model, part, before, np.zeros(loaded.sum(), bool), 0)

    assert np.array_equal(after.tokens != before.tokens, before.tokens < 0)
    _, tokens, sentences = corpus.take(loaded)
    assignments.tokens[tokens], assignments.sentences[sentences] = after
    assert_model_counts(model, corpus, assignments)
    assert rand_index(api.sentence_aspects(model, corpus, assignments), planted) > 0.8


def test_a_stored_model_continues_as_the_original_and_inputs_stay_untouched(options):
    corpus = plant([range(3)] * 6, 2).corpus
    model, assignments = api.fit(corpus, options, 0)
    arrays = {name: values.copy() for name, values in api.to_arrays(model).items()}
    for values in *arrays.values(), *assignments, *corpus[:-1]:
        assert values.ndim == 1
        values.flags.writeable = False
    stored, movable = api.model_from_arrays(arrays, options), corpus.document_days > 2
    (first, moved), (second, again) = (api.extend(each, corpus, assignments, movable, 1) for each in (model, stored))
    np.testing.assert_equal(api.to_arrays(first), api.to_arrays(second))
    np.testing.assert_equal(moved, again)
    np.testing.assert_equal(api.to_arrays(model), arrays)


def test_a_forgotten_aspect_leaves_and_its_id_is_not_used_again(options):
    corpus, planted = plant([[0, 1]] * 8 + [[2]] * 4, 3)
    model, assignments = api.fit(corpus, options, 0)
    gone = commonest(api.sentence_aspects(model, corpus, assignments)[planted == 2])
    users = np.add.reduceat(assignments.tokens == gone, corpus.token_starts()[:-1]) > 0
    part, old = part_of(corpus, assignments, users)
    model = api.forget(model, part, old)
    assert gone not in api.tree_of(model)[0]
    model, _ = api.extend(model, part, unsampled(part), users[users], 0)
    assert gone not in api.tree_of(model)[0]
