from hypothesis import given, settings
from hypothesis import strategies as st

from tests.summarize.planted_aspects import LOANS, RESCUE, WATER, article, by_id, day, describe, events

BACKGROUND = "Parliament debated the budget, and ministers promised lower taxes for farmers."


def daily(days):
    return [article(number, (9, BACKGROUND)) for number in range(days)]


def story(articles, aspect):
    return [event[1:] for event in events(describe(articles)[1]) if event[0] == aspect]


def test_birth_death_and_revival():
    articles = daily(40) + [article(number, (1, RESCUE)) for number in (3, 4, 30)]
    assert story(articles, 1) == [(3, "birth"), (18, "death"), (30, "revival")]
    row = by_id(describe(articles[:-1])[0])[1]
    assert (row["status"], row["first_date"], row["last_date"]) == ("ended", day(3), day(4))
    assert by_id(describe(articles)[0])[1]["status"] == "active"


def test_a_sub_story_that_recurs_dies_only_once():
    articles = daily(200) + [article(number, (1, RESCUE)) for number in range(0, 200, 20)]
    assert story(articles, 1) == [(0, "birth"), (14, "death"), (20, "revival")]


def test_a_silent_topic_kills_no_sub_story():
    assert story([article(0, (1, RESCUE)), *(article(n, (9, BACKGROUND)) for n in (100, 200, 300, 400))], 1) == [
        (0, "birth")
    ]


def test_a_stray_sentence_is_no_birth():
    long = article(1, *[(9, BACKGROUND.replace("lower", f"{n} lower")) for n in range(9)], (1, RESCUE))
    assert story([*daily(9), long, article(6, (1, RESCUE))], 1) == [(6, "birth")]


def twice(number, *sentences):
    return [article(number, *sentences, (9, BACKGROUND))] * 4


def test_a_split_sends_its_words_to_two_aspects():
    before = twice(0, (1, RESCUE), (1, WATER))
    other = [article(n, (8, LOANS)) for n in (0, 1) for _ in range(20)]
    assert story(before + twice(1, (1, RESCUE), (2, WATER)) + other, 1) == [(0, "birth"), (1, "split")]
    assert story(before + twice(1, (1, RESCUE), (2, "Crowds cheered as the rocket left for the moon.")) + other, 1) == [
        (0, "birth")
    ]


def test_a_merge_takes_the_words_of_two_aspects():
    before = twice(0, (1, RESCUE), (2, WATER))
    other = [article(n, (8, LOANS)) for n in (0, 1) for _ in range(20)]
    assert story(before + twice(1, (1, RESCUE), (1, WATER)) + other, 1) == [(0, "birth"), (1, "merge")]
    assert story(before + twice(1, (1, RESCUE), (2, WATER)) + other, 1) == [(0, "birth")]


@settings(derandomize=True, max_examples=25, deadline=None)
@given(
    st.lists(st.tuples(st.integers(0, 90), st.integers(1, 3), st.sampled_from([RESCUE, WATER, LOANS])), max_size=30),
    st.integers(1, 90),
)
def test_later_nights_leave_earlier_events_alone(reports, night):
    articles = daily(91) + [article(number, (aspect, text)) for number, aspect, text in reports]
    so_far = events(describe([one for one in articles if one["day"] <= day(night)])[1])
    assert so_far == [event for event in events(describe(articles)[1]) if event[1] <= night]
