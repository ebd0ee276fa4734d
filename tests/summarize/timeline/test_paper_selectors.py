import numpy as np
import pyarrow as pa
import pytest

from hdpsum_core import timeline
from hdpsum_core.models.options import TREE_VARIANTS
from hdpsum_core.summarize.timeline.thdt_selector import closeness, expand_query
from hdpsum_core.text.terms import keyword_terms
from tests.summarize.update_news import ARREST, ARREST_RETOLD, FLOOD, day, planted_articles, text_of


def entries_for(articles, method, **options):
    rows = [{"id": key, "date": day(number), "text": " ".join(lines)} for key, (number, lines) in enumerate(articles)]
    return timeline(rows, method=method, **options).to_pylist()


@pytest.mark.parametrize("method", ["random", "centroid", "gmds", "chieu", "etts", *TREE_VARIANTS])
def test_every_method_fills_each_day_from_its_own_articles_without_repeating(method):
    story = [(0, FLOOD[:3]), (2, [FLOOD[0], *ARREST[1:], FLOOD[3]]), (30, ARREST_RETOLD)]
    entries = entries_for(story, method, sentences_per_date=2)
    assert [(entry["date"], entry["position"]) for entry in entries] == [
        (day(number), position) for number, _ in story for position in (1, 2)
    ]
    assert all(entry["text"] in story[int(entry["article_id"])][1] for entry in entries)
    assert len({entry["text"] for entry in entries}) == len(entries)


@pytest.mark.parametrize("method", ["gmds", "thdt"])
def test_without_a_limit_a_day_has_thirty_words(method):
    assert 20 < sum(len(entry["text"].split()) for entry in entries_for([(0, FLOOD + ARREST)], method)) <= 30


def test_thdt_follows_the_theme_that_continues_and_matches_the_query():
    rng = np.random.default_rng(0)
    story = planted_articles(0, "dam", 8, rng) + planted_articles(1, "zoo", 4, rng) + planted_articles(1, "dam", 4, rng)
    assert entries_for(story, "thdt", keywords=["dambak"], sentences_per_date=1)[-1]["text"].startswith("Dam")


def test_closeness_falls_from_a_half_to_a_fifth():
    assert closeness(np.array([[1.0, 0.0], [0.0, 1.0]]), np.array([1.0, 0.0])) == pytest.approx([0.5, 0.2])


def test_the_query_is_the_mix_of_the_sentences_that_match_it():
    sentences = text_of(*[(0, [FLOOD[0], ARREST[0]])] * 25).sentences
    sentences = sentences.append_column("posterior", pa.array([[1.0, 0.0], [0.0, 1.0]] * 25))
    assert expand_query(sentences, keyword_terms(["police"], ["en"])).tolist() == [0, 1]
