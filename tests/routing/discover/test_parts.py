"""Discovery's steps, each by itself."""

import itertools
import math

import numpy as np
import pyarrow as pa
import pytest

from hdpsum_core.routing.discover.bags import bags_of, word_term
from hdpsum_core.routing.discover.bursts import ENTRY_COST, _best_states, find_bursts
from hdpsum_core.routing.discover.naming import free_id
from hdpsum_core.routing.discover.state import NONE
from hdpsum_core.routing.discover.titles import title_of
from hdpsum_core.routing.discover.vectors import Vectors, close_pairs, summed


def terms(text, language="auto"):
    return set(bags_of(pa.table({"title": [""], "text": [text]}), language).terms.tolist())


def test_a_bag_ignores_markup_datelines_credits_dates_and_numbers():
    dressed = "<p>NEW YORK (Reuters) - The ferries sank on Monday, 3 March.</p> (Reporting by Ann Lee)"
    assert terms(dressed) == terms("A ferry sank.")


def test_each_article_is_stemmed_in_its_own_language():
    spanish = "Los bomberos de la ciudad y los vecinos del puerto"
    assert terms(spanish) == terms(spanish, "es") != terms(spanish, "en")


@pytest.mark.parametrize("seed", range(5))
def test_sums_and_cosines_are_those_of_dense_vectors(seed):
    rng = np.random.default_rng(seed)
    vectors = Vectors(np.array([rng.permutation(30)[:8] for _ in range(20)]), rng.random((20, 8), np.float32))
    groups = rng.permutation(20) % 4
    dense = np.zeros((20, 30))
    np.put_along_axis(dense, *vectors, axis=1)
    sums = np.array([dense[groups == group].sum(axis=0) for group in range(4)])
    cosines = dense @ sums.T / np.outer(np.linalg.norm(dense, axis=1), np.linalg.norm(sums, axis=1))
    ones, others, found = close_pairs(vectors, summed(vectors, groups, 4), 0.4)
    assert len(found) == (cosines >= 0.4).sum() > 0
    assert found == pytest.approx(cosines[ones, others], rel=1e-4)


def test_the_path_of_states_is_the_best_of_all():
    def worth(states, gains):
        return gains @ states - ENTRY_COST * (np.diff(states, prepend=0) > 0).sum()

    gains = np.random.default_rng(0).normal(0, 9, (7, 20))
    paths = np.array(list(itertools.product([0, 1], repeat=7)))
    for states, own in zip(_best_states(gains).T, gains.T, strict=True):
        assert math.isclose(worth(states.astype(int), own), max(worth(path, own) for path in paths))


def test_a_beat_has_no_burst_and_a_burst_takes_its_lead_up_only_if_it_is_most_of_the_thread():
    beat = [*range(100)]
    scandal_in_a_beat = [*range(100), *[50] * 30]
    story = [3, *[50] * 30]
    threads = np.repeat([7, 8, 9], [100, 130, 31])
    bursts = find_bursts(threads, np.array(beat + scandal_in_a_beat + story), np.full(100, 500))
    assert set(bursts[threads == 7]) == {NONE}
    assert (bursts[threads == 8] != NONE).tolist() == [week == 50 for week in scandal_in_a_beat]
    assert set(bursts[threads == 9]) == {bursts.max()} != {NONE}


def title(headlines, words):
    return title_of(headlines, {word_term(word, "en"): 1 / rank for rank, word in enumerate(words.split(), 1)}, "en")


def test_a_title_is_a_name_and_what_happened():
    places = ["Ayr", "Bath", "Cork", "Derby", "Ely", "Fife", "Goole", "Hull"]
    headlines = [f"UPDATE 2-Norvane's {place} plant hit by oil spill: sources" for place in places[:4]]
    headlines += [f"Oil spill in {place} is blamed on Norvane | The Bugle" for place in places[4:]]
    assert title(headlines, "Norvane spill oil") == "Norvane oil spill"


def test_a_small_story_is_titled_by_its_most_typical_headline():
    assert title(["A sad day", "Factbox: Marlowe ferry sinks"], "Marlowe ferry") == "Marlowe ferry sinks"
    assert title(["", "?"], "ferry") == "?"


def test_an_id_that_is_taken_gets_the_year_and_then_a_number():
    taken = set()
    for _ in range(3):
        taken.add(free_id(["oil", "spill"], 2010, taken.__contains__))
    assert taken == {"oil-spill", "oil-spill-2010", "oil-spill-2010-2"}
    assert free_id([], 2010, taken.__contains__) == "story-2010"
