import numpy as np
import pytest
from scipy import sparse

from hdpsum_core.summarize.timeline.baselines import DAMPING, DayVectors, centroid, chieu, etts, gmds, random_order
from hdpsum_core.summarize.vectors import unit_rows

# The second sentence shares a word with each of its neighbours; the last stands alone.
STAR = [[1, 0, 0, 1, 0], [1, 1, 1, 0, 0], [0, 1, 0, 0, 0], [0, 0, 1, 0, 0], [0, 0, 0, 0, 1]]


def day_of(rows, nearby=(), gap=1, articles=None, positions=None):
    own = np.array(rows, float)
    others = np.array(nearby, float).reshape(-1, own.shape[1])
    articles = np.arange(len(own)) if articles is None else np.array(articles)
    positions = np.zeros(len(own), int) if positions is None else np.array(positions)
    gaps = np.full(len(others), gap)
    return DayVectors(unit_rows(own), articles, positions, unit_rows(others), gaps, np.random.default_rng(0))


def test_gmds_is_pagerank_on_the_cosine_matrix():
    day = day_of(np.random.default_rng(0).random((7, 5)) ** 4)
    cosines = (day.vectors @ day.vectors.T - sparse.eye_array(7)).toarray()
    exact = np.linalg.solve(np.eye(7) - DAMPING * cosines / cosines.sum(axis=0), np.full(7, (1 - DAMPING) / 7))
    assert gmds(day) == pytest.approx(exact, rel=1e-4)


@pytest.mark.parametrize("score", [centroid, gmds, chieu, etts])
def test_the_hub_of_a_day_ranks_first(score):
    assert score(day_of(STAR)).argmax() == 1


def test_centroid_prefers_the_earlier_of_equal_sentences():
    assert np.all(np.diff(centroid(day_of([[1, 1]] * 3, articles=[7, 7, 7], positions=[0, 1, 2]))) < 0)


@pytest.mark.parametrize("score", [chieu, etts])
@pytest.mark.parametrize("echoed", [0, 1])
def test_an_echo_on_nearby_days_counts(score, echoed):
    scores = score(day_of(np.eye(2), nearby=[np.eye(2)[echoed] + 0.01] * 3))
    assert scores[echoed] > scores[1 - echoed]


@pytest.mark.parametrize("score", [random_order, centroid, gmds, chieu, etts])
def test_a_sentence_without_content_words_gets_a_finite_score(score):
    assert np.isfinite(score(day_of([[0, 0]]))).tolist() == [True]
