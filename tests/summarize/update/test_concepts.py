import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from hdpsum_core.summarize.tokens import Tokens, tokens_of
from hdpsum_core.summarize.update.concepts import ages_of, first_seen, merge_first_seen, word_pairs
from tests.summarize.update_news import ARREST, FLOOD, day_numbers_of, text_of

articles = st.tuples(st.integers(-30_000, 5), st.lists(st.sampled_from(FLOOD + ARREST), min_size=1, max_size=2))


def test_pairs_stay_inside_a_sentence_and_need_a_content_word():
    starts, concepts = word_pairs(Tokens(np.array([0, 0, 0, 0, 1, 1, 2, 2]), np.array([-1, -2, 5, 6, 6, 5, 5, 6])))
    assert starts.tolist() == [1, 2, 4, 6]
    assert concepts[1] == concepts[3] != concepts[2]


def test_a_concept_is_old_only_after_its_first_epoch():
    known = first_seen(text_of((1, ["Dams burst."]), (3, ["The dam has burst."])))
    _, concepts = word_pairs(tokens_of(text_of((0, ["A dam bursts.", "Rivers froze."])).sentences).content())
    assert ages_of(known, concepts[[0, 0, 0, 0, 1]], day_numbers_of(0, 1, 2, 9, 2)).tolist() == [0, 0, 1, 8, 0]


def test_an_empty_history_has_seen_nothing():
    assert ages_of(merge_first_seen([]), np.array([7]), day_numbers_of(0)).tolist() == [0]


@given(st.lists(articles, min_size=1, max_size=4))
@settings(derandomize=True, max_examples=20, deadline=None)
def test_merging_parts_equals_reading_the_whole(parts):
    assert merge_first_seen(first_seen(text_of(part)) for part in parts) == first_seen(text_of(*parts))
