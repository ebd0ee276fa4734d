import numpy as np
import pytest

from hdpsum_core.models import api
from hdpsum_core.models.corpus import unsampled
from hdpsum_core.models.options import FlatOptions, TreeOptions
from scripts.benchmarks.sampler_corpora import timeline17
from scripts.benchmarks.sampler_scores import hold_out, perplexity, topics_of
from scripts.benchmarks.sampler_shards import fit_in_shards
from tests.models.corpora import assert_model_counts, plant, rand_index

pytestmark = pytest.mark.parametrize("options", [TreeOptions(), FlatOptions()], ids=["thdt", "huhdp"])


def test_an_aspect_that_several_shards_find_ends_as_one(options):
    corpus, planted = plant([range(6)] * 40, 0)
    model, assignments = fit_in_shards(corpus, options, 8, 0)
    assert_model_counts(model, corpus, assignments)
    assert rand_index(api.sentence_aspects(model, corpus, assignments), planted) > 0.8
    ids, aliases = set(api.tree_of(model)[0]), api.aliases(model)
    assert aliases
    assert not ids & aliases.keys()


def test_the_merge_ignores_the_order_of_reports_and_a_retried_task(options):
    corpus = plant([range(4)] * 12, 1).corpus
    shards = [corpus.take(corpus.document_days // 4 == shard)[0] for shard in range(3)]
    model = api.start_shards(corpus.take(corpus.document_keys % 3 == 0)[0], options, 0)

    def report(shard):
        return api.sweep_shard(model, shards[shard], unsampled(shards[shard]), 0, 0, shard)[1]

    in_order = api.merge_reports(model, map(report, [0, 1, 2]), 0, 0)
    sent = (api.report_from_arrays(api.to_arrays(report(shard))) for shard in [2, 0, 1])
    np.testing.assert_equal(api.to_arrays(api.merge_reports(model, sent, 0, 0)), api.to_arrays(in_order))


@pytest.fixture(scope="module")
def news(data):
    return hold_out(timeline17(data, "egypt")[0])


def test_shards_match_a_serial_fit_on_real_news(options, news):
    train, test = news
    serial, *sharded = api.fit(train, options, 0)[0], *(fit_in_shards(train, options, n, 0)[0] for n in (4, 16))
    for model in sharded:
        assert perplexity(topics_of(model), test) < 1.02 * perplexity(topics_of(serial), test)
        assert 1 / 2 < len(api.tree_of(model)[0]) / len(api.tree_of(serial)[0]) < 2
