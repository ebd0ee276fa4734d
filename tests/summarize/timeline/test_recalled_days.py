import numpy as np
import pytest

from hdpsum_core.summarize.timeline.day_features import Calendar
from hdpsum_core.summarize.timeline.recalled_days import days_recalling_vaguely
from hdpsum_core.summarize.timeline.vague_recalls import RECALLS_A_DAY
from tests.summarize.timeline_news import Topic, day, entries, routine, unique_sentence

GATE = "The dam lost its steel spillway gate on Tuesday."
TURBINE = "The dam got a copper turbine rotor on Tuesday."
MARCH = [(1, GATE), (15, TURBINE)]
RECALL = "The dam lost its steel spillway gate in March."


def recalled(*groups):
    calendar = Calendar(Topic(*groups).statistics)
    counts = days_recalling_vaguely(calendar.statistics, calendar.days, calendar.doubted)
    found = np.flatnonzero(counts)
    return dict(zip(calendar.days[found].astype("datetime64[D]").tolist(), counts[found].tolist(), strict=True))


def test_a_recall_counts_for_the_day_of_its_period_that_it_is_like():
    same_news_in_april = (36, GATE)
    assert recalled([*MARCH, same_news_in_april], [(70, RECALL)]) == {day(1): 1}


def test_a_later_day_counts_once_however_often_it_recalls():
    assert recalled(MARCH, [(70, RECALL)] * 3, [(70, RECALL), (90, RECALL)]) == {day(1): 2}


@pytest.mark.parametrize(
    "later",
    [
        (70, "The dam lost its steel spillway gate in April."),
        (70, "The dam lost its steel spillway gate on March 2, early in March."),
        (70, "The dam drew many anglers in March."),
        (2, RECALL),
    ],
    ids=["another month", "a named day", "only a keyword in common", "still news"],
)
def test_other_sentences_recall_nothing(later):
    assert recalled(sorted([*MARCH, later])) == {}


def test_a_recall_is_not_traced_to_a_day_whose_year_is_a_wrong_guess():
    year_later = [(380, "The dam lost its steel spillway gate on March 2."), (420, RECALL)]
    named_often = [(offset, unique_sentence(offset, "The dam that failed on March 2")) for offset in range(20, 26)]
    assert recalled([*MARCH, *named_often, *year_later]) == {}


def test_a_day_keeps_few_recalls_and_the_same_ones_wherever_segments_part():
    many = [(70, unique_sentence(seed, "In March the dam")) for seed in range(RECALLS_A_DAY)] + [(70, RECALL)]
    assert len(Topic(many).statistics.recalls) == RECALLS_A_DAY
    assert recalled(MARCH, many) == recalled(MARCH + many[:30], many[30:]) == {}


@pytest.mark.parametrize(("news", "offset"), [(GATE, 1), (TURBINE, 15)])
def test_the_day_that_is_remembered_makes_the_timeline(news, offset):
    recall = news.replace("on Tuesday", "in March")
    later = [(when, f"{body} {recall}") for when, body in routine(range(100, 200, 20))]
    assert list(entries(Topic(MARCH, later).timeline({"max_dates": 1}))) == [day(offset)]
