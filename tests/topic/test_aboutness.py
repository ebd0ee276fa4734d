"""A topic chosen by a query, in which some articles only mention the story. All text is model-written."""

import random
from datetime import date

import numpy as np
import pytest

from hdpsum_core.engines.local import LocalEngine
from hdpsum_core.run import commands
from hdpsum_core.run.request import Request
from tests.outputs import add_articles, example_articles, published, write_jsonl
from tests.topic.test_nights import SMALL_SEGMENTS, assert_models_count_the_saved_text

BANK = example_articles(topic="norvane-bank")
ASIDES = [
    article | {"id": f"aside-{number}", "date": day, "text": f"{article['text']} The owner once worked at Norvane."}
    for number, (article, day) in enumerate(
        zip(example_articles(topic="halcyon-moon-mission"), ["2024-02-20", BANK[3]["date"], "2024-05-01"], strict=False)
    )
]


def deliver(folder, name, articles, settings=None):
    """Build by the query, or refresh if that is done."""
    queries = folder / "topics.yaml"
    source = write_jsonl(folder / f"{name}.jsonl", articles)
    queries.write_text("bank: norvane")
    command = commands.refresh if (folder / "out").exists() else commands.build
    request = Request(str(folder / "out"), [str(source)], topics_file=str(queries), settings=settings or {})
    assert command(request, LocalEngine(cores=1)).topics_failed == {}
    return folder / "out"


def as_aside(article):
    """A correction: the article was about another bank all along."""
    title, text = (article[name].replace("Norvane", "Eastmoor") for name in ("title", "text"))
    return article | {"title": title, "text": f"{text} Norvane is not affected."}


def verdicts(output):
    return {row["article_id"]: row["about"] for row in published(output, "articles")}


def importances(output):
    return {row["epoch"]: row["importance"] for row in published(output, "updates")}


@pytest.mark.parametrize("settings", [{}, {"aspects": False}, SMALL_SEGMENTS, {"timeline.method": "thdt"}])
def test_asides_are_listed_but_neither_quoted_nor_modelled(tmp_path, settings):
    output = deliver(tmp_path, "all", BANK + ASIDES, settings)
    about = verdicts(output)
    assert not any(about[aside["id"]] for aside in ASIDES)
    assert sum(about.values()) >= 18
    assert all(about[row["article_id"]] for table in ("updates", "timelines") for row in published(output, table))
    assert date(2024, 5, 1) not in importances(output)
    has_models = settings.get("aspects", True)
    for row in published(output, "articles"):
        assert (row["aspect_id"] is not None) == (row["about"] and has_models)
    assert all((row["aspect_id"] is not None) == has_models for row in published(output, "updates"))


def test_in_a_curated_topic_every_article_is_about_it(tmp_path):
    add_articles(tmp_path, [article | {"topic": "bank"} for article in BANK + ASIDES], {"aspects": False})
    assert set(verdicts(tmp_path).values()) == {True}


@pytest.mark.parametrize("method", ["hybrid", "thdt"])
def test_a_topic_may_begin_with_asides_alone_and_lose_its_last_real_article(tmp_path, method):
    output = deliver(tmp_path, "asides", ASIDES, {"timeline.method": method})
    assert published(output, "updates") == published(output, "aspects") == []
    deliver(tmp_path, "news", BANK[:1])
    assert published(output, "updates") != [] != published(output, "aspects")
    assert_models_count_the_saved_text(output)
    deliver(tmp_path, "correction", [as_aside(BANK[0])])
    assert published(output, "updates") == []
    deliver(tmp_path, "more", BANK[1:])
    assert_models_count_the_saved_text(output)


@pytest.mark.parametrize("seed", range(2))
def test_any_order_of_nights_gives_the_verdicts_and_importance_of_one_build(tmp_path, seed):
    articles = BANK + ASIDES
    corrected = as_aside(BANK[5])
    final = [corrected if article is BANK[5] else article for article in articles]
    whole = deliver(tmp_path / "whole", "all", final, SMALL_SEGMENTS)
    nights = np.array_split(random.Random(seed).sample(articles, len(articles)), 3)
    for number, night in enumerate([*nights, [corrected]]):
        output = deliver(tmp_path / "nights", str(number), night, SMALL_SEGMENTS)
    assert verdicts(output) == verdicts(whole)
    shared = importances(output).keys() & importances(whole).keys()
    assert len(shared) > 10
    assert all(importances(output)[epoch] == importances(whole)[epoch] for epoch in shared)
    assert_models_count_the_saved_text(output)


def test_later_news_leaves_importance_as_it_was(tmp_path):
    before = importances(deliver(tmp_path, "early", BANK[:10], {"aspects": False}))
    del before[max(before)]  # the next night may bring more of that day
    after = importances(deliver(tmp_path, "late", BANK[10:]))
    assert before.items() <= after.items()
    assert all(0 < importance < 1 for importance in after.values())
