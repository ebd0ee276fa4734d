import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hdpsum_core.arrays import day_numbers
from hdpsum_core.errors import HdpsumError
from hdpsum_core.settings import Settings
from hdpsum_core.summarize.update.concepts import first_seen
from hdpsum_core.summarize.update.select import select_updates
from hdpsum_core.text.terms import keyword_terms
from tests.summarize.update_news import ARREST, ARREST_RETOLD, FLOOD, day, day_numbers_of, planted_articles, text_of

CAPTION = "Photo: Dana Reyes/Harbour Press"
STORY = (0, FLOOD), (1, [*FLOOD[:2], *ARREST]), (1, ARREST_RETOLD)
articles = st.tuples(
    st.integers(0, 3), st.lists(st.sampled_from([*FLOOD, *ARREST, CAPTION, "Yes.", "It is."]), min_size=1, max_size=4)
)


def updates_of(text, epochs=None, keywords=(), **changes):
    epochs = day_numbers(text.articles["epoch"]) if epochs is None else epochs
    chosen = Settings().changed({"update": changes})
    return select_updates(text, first_seen(text), epochs, chosen, keywords=keyword_terms(keywords, ["en"]))


def update_on(text, number, **options):
    return updates_of(text, day_numbers_of(number), **options)["text"].to_pylist()


def test_an_update_tells_what_is_new_and_tells_it_once():
    update = update_on(text_of(*STORY), 1)
    assert set(update) >= set(ARREST[1:])
    assert not set(update) & set(FLOOD)
    assert (ARREST[0] in update) != (ARREST_RETOLD[0] in update)


def test_a_tight_update_takes_what_several_articles_report():
    others = [(1, [sentence]) for sentence in FLOOD[1:]]
    assert update_on(text_of(*others, (1, ARREST), (1, ARREST_RETOLD)), 1, max_words=15)[0] in (
        ARREST[0],
        ARREST_RETOLD[0],
    )


def test_rows_carry_their_place_and_source():
    rows = updates_of(text_of((0, FLOOD))).select(["epoch", "position", "text", "article_id", "title", "url"])
    assert [tuple(row.values()) for row in rows.to_pylist()] == [
        (day(0), place, sentence, "a0", "Report 0", "https://news.example/0") for place, sentence in enumerate(FLOOD, 1)
    ]


def test_a_day_of_old_news_gets_a_short_update_or_none():
    reworded = [sentence.replace("overnight", "yesterday").replace("the capital", "Easton") for sentence in FLOOD]
    assert update_on(text_of((0, FLOOD), (1, FLOOD[::-1])), 1) == []
    assert len(update_on(text_of((0, FLOOD), (1, reworded)), 1)) == 1


def test_a_reworded_old_lead_gives_way_to_the_news_below_it():
    lead = FLOOD[0].replace("overnight", "yesterday")
    assert update_on(text_of((0, FLOOD), (1, [lead, *FLOOD[1:], ARREST[0]]), (1, [lead])), 1) == ARREST[:1]


RULING = "Former Marlow dam inspector Paul Oke, accused of forging safety certificates for a cement supplier, was {}."
ASIDE = "Television crews from four countries waited outside in heavy snow."


@pytest.mark.parametrize(
    ("earlier", "days_later", "lead"),
    [
        ("refused bail by a harbour court", 30, "granted bail by a harbour court"),
        ("due to be sentenced by a harbour court on Tuesday", 1, "sentenced by a harbour court on Tuesday"),
    ],
)
def test_news_in_familiar_words_opens_its_update(earlier, days_later, lead):
    text = text_of((0, [RULING.format(earlier)]), (days_later, [RULING.format(lead), ASIDE]))
    assert update_on(text, days_later) == [RULING.format(lead), ASIDE]


def test_a_lead_that_is_sent_again_unchanged_is_old_whatever_day_it_names():
    lead = RULING.format("granted bail by a harbour court on Tuesday")
    assert update_on(text_of((0, [lead]), (1, [lead, ASIDE])), 1) == [ASIDE]


def test_keywords_keep_a_passing_article_out():
    text = text_of((0, FLOOD[3:]), (0, ARREST[:1]))
    assert update_on(text, 0, max_words=14, keywords=["railway"]) == FLOOD[3:]
    assert update_on(text, 0, max_words=14, keywords=["inspector"]) == ARREST[:1]


@pytest.mark.parametrize("tiny", ["Dam inspector arrested", "Arrested.", "It is.", "Плотину прорвало ночью."])
def test_a_tiny_article_still_gives_an_update(tiny):
    assert update_on(text_of((0, FLOOD), (1, [tiny]), language="auto"), 1) == [tiny]


def test_short_sentences_are_no_padding_unless_the_whole_day_is_terse():
    terse = ["Dam bursts overnight.", "Three farms flooded.", "Army sent north."]
    assert update_on(text_of((0, terse)), 0) == terse
    assert update_on(text_of((0, [*FLOOD, terse[2]])), 0) == FLOOD


def test_no_epochs_give_no_rows():
    assert len(updates_of(text_of(*STORY), np.empty(0, np.int32))) == 0


def test_lead_takes_first_sentences_and_random_follows_its_seed():
    text = text_of((0, FLOOD), (0, ARREST))
    assert update_on(text, 0, method="lead", max_words=25) == [FLOOD[0], ARREST[0]]

    def shuffled(seed):
        chosen = Settings(seed=seed).changed({"update.method": "random", "update.max_words": 30})
        return tuple(select_updates(text, first_seen(text), day_numbers_of(0), chosen)["text"].to_pylist())

    assert shuffled(1) == shuffled(1)
    assert len({shuffled(seed) for seed in range(5)}) > 1


@given(st.lists(articles, min_size=1, max_size=5), st.integers(1, 60), st.sampled_from(["hybrid", "lead", "random"]))
@settings(derandomize=True, max_examples=50, deadline=None)
def test_updates_keep_their_limit_and_ignore_later_epochs(story, max_words, method):
    story = sorted(story, key=lambda article: article[0])
    rows = updates_of(text_of(*story), max_words=max_words, method=method).to_pylist()
    for number in {number for number, _ in story}:
        update = [row["text"] for row in rows if row["epoch"] == day(number)]
        so_far = text_of(*(article for article in story if article[0] <= number))
        assert update == update_on(so_far, number, max_words=max_words, method=method)
        assert sum(len(sentence.split()) for sentence in update) <= max_words
        assert len(set(update)) == len(update)
        assert CAPTION not in update


def test_weights_from_a_file_change_the_choice(tmp_path):
    file = tmp_path / "weights.json"
    file.write_text(json.dumps({"concepts": {}, "sentences": {"depth": 10}}))
    assert update_on(text_of((0, FLOOD)), 0, max_words=16) == FLOOD[:1]
    assert update_on(text_of((0, FLOOD)), 0, max_words=16, weights=str(file)) == FLOOD[-1:]


@pytest.mark.parametrize(
    ("content", "cause"),
    [('{"concepts": {"size": 1}, "sentences": {}}', "'size'"), ("[", "JSON"), (None, "cannot read")],
)
def test_a_wrong_weights_file_is_named(tmp_path, content, cause):
    if content:
        (tmp_path / "weights.json").write_text(content)
    with pytest.raises(HdpsumError, match=cause):
        update_on(text_of((0, FLOOD)), 0, weights=str(tmp_path / "weights.json"))


def test_he_said_never_follows_a_sentence_of_another_article():
    remark = '"The sea wall needs forty thousand tonnes of fresh granite before winter," he said.'
    old_lead, new_lead = FLOOD[0], ARREST_RETOLD[1]
    assert update_on(text_of((0, FLOOD), (1, [ARREST[0]]), (1, [old_lead, remark])), 1) == [ARREST[0]]
    update = update_on(text_of((0, FLOOD), (1, [ARREST[0]]), (1, [new_lead, remark])), 1)
    assert update[update.index(remark) - 1] == new_lead


def test_he_said_follows_only_the_sentence_before_it():
    speaker, remark = FLOOD[2], '"The sea wall needs forty thousand tonnes of fresh granite before winter," he said.'
    assert update_on(text_of((0, FLOOD), (1, [ARREST[0], speaker, remark])), 1) == [ARREST[0]]
    assert update_on(text_of((0, FLOOD), (1, [speaker, ARREST[0], remark])), 1) == [ARREST[0], remark]


def test_an_update_does_not_retell_its_news_in_another_order_of_words():
    retold = "Safety certificates landed a dam inspector in a cell on Monday, when police accused him of forging them."
    update = update_on(text_of((0, ARREST), (0, [retold])), 0)
    assert (ARREST[0] in update) != (retold in update)


def test_an_update_opens_on_a_full_report_and_not_on_a_brief():
    def opening(full, brief):
        filler = planted_articles(0, "ra", 1, np.random.default_rng(0))[0][1]
        return update_on(text_of((0, [brief]), (0, [full, *filler])), 0)[0]

    assert (opening(FLOOD[0], ARREST[0]), opening(ARREST[0], FLOOD[0])) == (FLOOD[0], ARREST[0])


def test_an_update_opens_on_the_event_and_not_on_how_the_markets_took_it():
    reaction = "Bank shares fell on Monday after Harbour Trust filed for bankruptcy protection in Marlow."
    event = "Harbour Trust filed for bankruptcy protection on Monday, ending ninety years of lending to fishermen."
    aside = "Bank shares fell across the Marlow exchange, traders said."
    assert update_on(text_of((0, [reaction]), (0, [event]), (0, [aside])), 0)[0] == event


INTRODUCTION = "Mayor Dana Reyes toured the flooded harbour district by boat."
BY_SURNAME = "Repairs to the sea wall will need forty thousand tonnes of granite, Reyes told reporters."


def test_a_surname_alone_follows_the_full_name():
    article = [ARREST[0], INTRODUCTION, BY_SURNAME]
    assert update_on(text_of((1, article)), 1) == article
    assert update_on(text_of((0, [INTRODUCTION]), (1, article)), 1) == [ARREST[0]]


def test_the_name_of_the_story_needs_no_introduction():
    text = text_of((0, [INTRODUCTION]), (1, [ARREST[0], INTRODUCTION, BY_SURNAME]))
    assert update_on(text, 1, keywords=["Reyes"]) == [ARREST[0], BY_SURNAME]
