import pytest

from hdpsum_core.api import _read
from hdpsum_core.settings import Settings
from hdpsum_core.summarize.aspects.tree import AspectTree
from hdpsum_core.topic.in_memory import summarize_topic
from tests.outputs import example_articles
from tests.summarize.planted_aspects import LOANS, RESCUE, WATER, article, by_id, describe


def ranks(aspects):
    return {aspect: row["rank"] for aspect, row in by_id(aspects).items()}


def test_an_episode_comes_before_a_larger_thread_that_runs_all_along():
    episode = [article(100 + number, (2, RESCUE)) for number in range(6)]
    section = [article(25 * number, (1, LOANS)) for number in range(12)]
    assert ranks(describe(episode + section)[0]) == {2: 1, 1: 2}


def test_market_reports_come_after_the_news():
    news = [article(number, (2, RESCUE)) for number in range(3)]
    markets = [article(number, (1, "Stocks fell as the index lost ground after the flood.")) for number in range(9)]
    assert ranks(describe(news + markets)[0]) == {2: 1, 1: 2}


def test_a_parent_is_a_chapter_only_if_none_of_its_children_is():
    articles = [article(0, (1, LOANS)), article(1, (3, RESCUE)), article(2, (3, WATER)), article(3, (2, WATER))]
    assert ranks(describe(articles, tree=AspectTree({3: 1}, {}))[0]) == {1: None, 3: 1, 2: 2}


@pytest.mark.parametrize("topic", sorted({row["topic"] for row in example_articles()}))
def test_no_sub_story_takes_most_of_a_small_story(topic):
    articles = _read(example_articles(topic=topic), Settings(), "articles")
    for seed in range(10):
        aspects = summarize_topic(articles, Settings(seed=seed), tables=["timelines", "aspects"])["aspects"]
        assert max(aspects["share"].to_pylist()) <= 0.6
