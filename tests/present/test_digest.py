import json
import random
import re
from datetime import date
from html import unescape

import pyarrow as pa
import pytest
from markdown_it import MarkdownIt

from hdpsum_core.errors import HdpsumError, StoreError
from hdpsum_core.present import safe
from hdpsum_core.present.digest import TOLD_STORIES, _takes_off
from tests.present.outputs import (
    ESCAPES,
    HOSTILE_NAMES,
    MARKUP,
    as_stored_by_0_1,
    aspect,
    day,
    flood,
    news,
    run,
    sentence,
    store,
)

RESCUE = "The central bank lent Norvane $4 billion on Friday to keep its branches open through the weekend."


def digest(location, *options, **keywords):
    return run("digest", location, *options, **keywords).stdout


def stories(location, *options):
    return {story["topic"]: story for story in json.loads(digest(location, "--format", "json", *options))}


def texts(story):
    return [row["text"] for row in story["sentences"]]


@pytest.fixture(scope="module")
def morning(tmp_path_factory):
    topics = {
        "bank": news(0.4, RESCUE, number=5, title="Norvane's collapse"),
        "flood": news(0.8, "The wall broke.", "Boats came.", "Schools shut.", "Rain eased.", "Mud dried.", number=5),
        "fair": news(0.05, "The fair sold more jam.", number=5, title="The county fair"),
        "strike": news(0.9, "Dockers walked out.", number=4),
    }
    topics["flood"] |= {
        "aspects": [aspect(1, "rescue", 0.7), aspect(2, "warnings", 0.3)],
        "aspect_weights": [
            {"aspect_id": 1, "epoch": day(5), "words": 7, "event": "birth"},
            {"aspect_id": 2, "epoch": day(4), "words": 3, "event": "birth"},
        ],
    }
    return store(tmp_path_factory.mktemp("morning"), topics)


def test_by_default_it_is_the_latest_day_most_important_first(morning):
    found = stories(morning)
    assert [(story["title"], story["importance"]) for story in found.values()] == [
        ("flood", 0.8),
        ("Norvane's collapse", 0.4),
        ("The county fair", 0.05),
    ]
    assert texts(found["flood"]) == ["The wall broke.", "Boats came.", "Schools shut.", "Rain eased."]
    assert found["bank"]["sentences"][0]["url"] == "https://example.org/5"
    assert found["flood"]["new_sub_stories"] == [{"aspect_id": 1, "label": "rescue", "date": "2024-03-06"}]


@pytest.mark.parametrize("file_format", ["text", "markdown", "html"])
def test_every_format_tells_the_main_stories_and_names_the_quiet(morning, file_format):
    page = unescape(digest(morning, "--format", file_format))
    parts = ["The wall broke.", "example.org/5", "New sub-story: rescue", "Norvane's", "Also in the news: The county"]
    places = [page.index(part) for part in parts]
    assert places == sorted(places)
    assert "jam" not in page
    assert "Dockers" not in page


def test_top_says_how_many_are_told(morning):
    assert "jam" in digest(morning, "--top", 3)
    assert "Also in the news: Norvane's collapse; The county fair." in digest(morning, "--top", 1)
    assert list(stories(morning, "--top", 2)) == ["flood", "bank"]


def test_a_topic_has_its_own_latest_day(morning):
    assert list(stories(morning, "--topic", "STRIKE")) == ["strike"]
    assert list(stories(morning, "--topic", "fair", "--topic", "bank")) == ["bank", "fair"]
    with pytest.raises(HdpsumError, match="the nearest: 'strike'"):
        digest(morning, "--topic", "strik")


def test_a_range_gives_each_storys_most_important_days_in_order(small_output):
    story = stories(small_output, "--from", day(2), "--until", day(9))["flood"]
    assert (story["importance"], story["date"]) == (0.509, str(day(9)))
    assert [row["date"] for row in story["sentences"]] == [str(day(n)) for n in (3, 5, 7, 9)]


def test_the_timelines_sentence_leads_unless_it_was_written_later(tmp_path):
    def bank(published):
        entry = sentence("Norvane got a $4 billion loan from the central bank on Friday.", published)
        tables = news(0.5, "Queues formed outside at dawn.", RESCUE)
        return tables | {"timelines": [entry | {"date": day(0), "date_rank": 1}]}

    lead, other = texts(stories(store(tmp_path, {"bank": bank(0)}))["bank"])
    assert (lead[:11], other[:6]) == ("Norvane got", "Queues")
    assert texts(stories(store(tmp_path, {"bank": bank(9)}))["bank"]) == ["Queues formed outside at dawn.", RESCUE]
    assert texts(stories(store(tmp_path, {"bank": bank(-1)}))["bank"])[0] == lead


@pytest.mark.parametrize(
    "second",
    [
        news(0.5, RESCUE, article_id="a reprint"),
        news(0.5, "Ministers had refused to step in.", article_id=RESCUE),
        news(0.5, "On Friday the central bank lent $4 billion to Norvane, to keep branches open."),
    ],
)
def test_an_event_of_two_topics_is_told_once(tmp_path, second):
    store(tmp_path, {"bank": news(0.6, RESCUE), "rates": second})
    story = stories(tmp_path)["rates"]
    assert (story["sentences"], story["told_under"]) == ([], "bank")
    assert "Also in the news: rates (see bank)." in digest(tmp_path)


def test_a_story_keeps_the_news_that_is_its_own(tmp_path):
    store(tmp_path, {"bank": news(0.6, RESCUE), "rates": news(0.5, RESCUE, "Rates rose by a point.")})
    assert texts(stories(tmp_path)["rates"]) == ["Rates rose by a point."]
    assert "See also bank." in digest(tmp_path)


@pytest.mark.parametrize(("old", "new"), [("Norvane", "Norvale"), ("$4", "$9")])
def test_a_new_name_or_figure_is_news_unless_both_articles_are_about_both_topics(tmp_path, old, new):
    other = RESCUE.replace(old, new)
    topics = {"bank": news(0.6, RESCUE), "rates": news(0.5, other)}
    assert texts(stories(store(tmp_path, topics))["rates"]) == [other]
    articles = [{"article_id": text, "published": day(0), "about": True} for text in (RESCUE, other)]
    store(tmp_path, {name: tables | {"articles": articles} for name, tables in topics.items()})
    assert stories(tmp_path)["rates"]["told_under"] == "bank"


def test_no_story_is_lost_and_no_sentence_is_told_twice(tmp_path):
    draw = random.Random(0)
    pool = [f"Town{n} voted on measure {n}." for n in range(60)]
    topics = {f"story{n:02}": news(draw.random(), *draw.sample(pool, 2), number=draw.randrange(3)) for n in range(40)}
    found = stories(store(tmp_path, topics), "--from", day(0))
    importances = [story["importance"] for story in found.values()]
    told = [text for story in found.values() for text in texts(story)]
    assert importances == sorted(importances, reverse=True)
    assert sorted(told) == sorted({row["text"] for tables in topics.values() for row in tables["updates"]})
    assert sum(not story["quiet"] for story in found.values()) == TOLD_STORIES
    assert set(re.findall(r"story\d\d", digest(tmp_path, "--from", day(0)))) == set(topics)


def test_without_stored_importance_the_timelines_ranks_decide(tmp_path):
    topics = {"a": news(None, "Off the timeline.", number=2), "b": flood(9), "c": flood(3)}
    store(tmp_path, {name: as_stored_by_0_1(tables) for name, tables in topics.items()})
    found = stories(tmp_path, "--from", day(2), "--until", day(2))
    assert list(found) == ["c", "b", "a"]
    assert all(0 < story["importance"] < 1 for story in found.values())


@pytest.mark.parametrize("file_format", ["text", "markdown", "html"])
def test_no_news_is_said(morning, empty_output, file_format):
    assert "No news." in digest(morning, "--until", "2023", "--format", file_format)
    assert "No news." in digest(empty_output, "--format", file_format)
    assert stories(empty_output) == {}


def test_a_damaged_output_is_named(tmp_path):
    store(tmp_path, {"flood": flood(2)})
    for file in (tmp_path / "_store").rglob("*.parquet"):
        file.write_bytes(b"cut")
    with pytest.raises(StoreError, match="cannot read the updates"):
        digest(tmp_path)


def test_hostile_text_stays_text(hostile_output):
    options = ["--from", day(0), "--top", len(HOSTILE_NAMES) - 2]
    text = digest(hostile_output, *options, color=True)
    assert safe.plain(ESCAPES) in text
    assert not set("\x07\x9b\u202e") & set(text)
    assert stories(hostile_output)[MARKUP]["title"] == MARKUP

    rendered = MarkdownIt().render(digest(hostile_output, *options, "--format", "markdown"))
    assert set(re.findall(r"<(\w+)", rendered)) == {"h1", "h2", "ul", "li", "a", "p", "hr"}
    mail = digest(hostile_output, *options, "--format", "html")
    assert mail.isascii()
    assert set(re.findall(r"<(\w+)", mail)) == {"html", "head", "meta", "title", "body", "div", "h1", "h2", "p", "a"}
    for page in rendered, mail:
        assert safe.plain(MARKUP) in unescape(page)
        assert all(address.startswith("https://example.org/") for address in re.findall('href="([^"]*)"', page))


def test_a_few_early_sentences_do_not_announce_a_sub_story_that_comes_months_later():
    birth, later = date(2008, 2, 1), date(2008, 5, 15)
    weights = pa.table({"aspect_id": [1, 1, 2, 2], "epoch": [birth, later] * 2, "words": [40, 900, 500, 300]})
    assert [_takes_off(weights, aspect, birth) for aspect in (1, 2)] == [False, True]
