from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hdpsum_core.summarize.aspects.tree import AspectTree
from tests.summarize.planted_aspects import LOANS, RESCUE, WATER, article, by_id, describe

TREE = AspectTree({1: 0, 2: 0, 3: 1, 4: 1, 5: 2, 6: 2}, {})
ARTICLES = [article(0, (3, RESCUE), (4, WATER), title="Flood"), article(1, (5, LOANS), title="Court")]

sentences = st.tuples(st.sampled_from([3, 4, 5]), st.sampled_from([RESCUE, WATER, LOANS, "It was so."]))
articles = st.builds(
    lambda number, own: article(number, *own), st.integers(0, 6), st.lists(sentences, min_size=1, max_size=3)
)


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(articles, min_size=1, max_size=8))
def test_top_level_shares_sum_to_one_and_parts_to_their_parent(rows):
    aspects, weights = describe(rows, tree=TREE)
    shares = Counter()
    for row in weights.to_pylist():
        shares[row["epoch"], TREE.parents[row["aspect_id"]]] += row["share"]
        shares[row["epoch"], row["aspect_id"]] -= row["share"] * (row["aspect_id"] <= 2)
    assert all(total == pytest.approx(0 if parent else 1) for (_, parent), total in shares.items())
    assert sum(row["share"] for row in aspects.to_pylist() if row["parent_id"] is None) == pytest.approx(1)
    assert len({row["label"] for row in aspects.to_pylist()}) == len(aspects)


def test_neither_the_root_nor_an_unused_node_is_an_aspect():
    aspects, _ = describe(ARTICLES, tree=TREE)
    assert {key: row["parent_id"] for key, row in by_id(aspects).items()} == {1: None, 2: None, 3: 1, 4: 1, 5: 2}
    assert [len(table) for table in describe([article(0, (0, RESCUE))])] == [0, 0]


def test_weights_do_not_depend_on_the_segments():
    assert describe(ARTICLES[:1], ARTICLES[1:], tree=TREE)[1] == describe(ARTICLES, tree=TREE)[1]


def test_a_merged_aspect_keeps_its_row_and_hands_over_its_words():
    before, _ = describe(ARTICLES, tree=TREE)
    after, weights = describe(
        ARTICLES, tree=TREE, later_tree=AspectTree({1: 0, 2: 0, 3: 1, 5: 2}, {4: 3}), previous=before
    )
    merged = by_id(after)[4]
    assert (merged["status"], merged["merged_into"], merged["share"], merged["parent_id"]) == ("merged", 3, 0, 1)
    assert merged["label"] == by_id(before)[4]["label"]
    assert by_id(after)[3]["share"] == by_id(before)[1]["share"]
    assert 4 not in weights["aspect_id"].to_pylist()


def test_an_emptied_aspect_ends_and_loses_its_headline():
    before, _ = describe(ARTICLES, tree=TREE)
    after, _ = describe(ARTICLES[:1], tree=AspectTree({1: 0, 3: 1, 4: 1}, {}), previous=before)
    assert by_id(before)[5]["headline"] == "Court"
    assert by_id(after)[5] == by_id(before)[5] | {"status": "ended", "share": 0, "headline": None, "rank": None}
