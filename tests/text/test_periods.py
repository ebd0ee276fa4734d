import random
from datetime import date, timedelta

import pytest

from hdpsum_core.text.dates.periods import find_periods

WEDNESDAY = date(2021, 3, 17)
FEBRUARY = ("2021-02-01", "2021-02-28")
MARCH = ("2021-03-01", "2021-03-31")
LAST_MAY = ("2020-05-01", "2020-05-31")
LAST_WEEK = ("2021-03-07", "2021-03-14")


def period_of(sentence, language="en", published=WEDNESDAY):
    period = find_periods(["The dam held.", sentence], [published] * 2, language).get(1)
    return period and tuple(map(str, period))


@pytest.mark.parametrize(
    ("language", "sentence", "period"),
    [
        ("en", "The dam burst last week.", LAST_WEEK),
        ("en", "Earlier this week the dam burst.", ("2021-03-14", "2021-03-21")),
        ("en", "Last month's flood took the bridge.", FEBRUARY),
        ("en", "The dam burst this month.", MARCH),
        ("en", "The dam burst in March.", MARCH),
        ("en", "The dam burst in mid-May.", LAST_MAY),
        ("en", "The dam burst in February last year.", ("2020-02-01", "2020-02-29")),
        ("en", "The dam burst in October of 2008.", ("2008-10-01", "2008-10-31")),
        ("en", "The 2008 flood took the bridge.", ("2008-01-01", "2008-12-31")),
        ("en", "The dam burst last year.", ("2020-01-01", "2020-12-31")),
        ("en", "The dam, built in 1961, burst in February.", FEBRUARY),
        ("en", "The dam may reopen in May 2022, after it burst last month.", FEBRUARY),
        ("es", "La presa cedió en mayo de 2020.", LAST_MAY),
        ("es", "La presa cedió la semana pasada.", LAST_WEEK),
        ("fr", "Le barrage a cédé en février.", FEBRUARY),
        ("fr", "Le barrage a cédé ce mois-ci.", MARCH),
        ("it", "La diga è crollata questo mese.", MARCH),
        ("it", "La diga è crollata a maggio.", LAST_MAY),
        ("de", "Der Damm brach im vergangenen Monat.", FEBRUARY),
        ("de", "Der Damm brach Anfang März.", MARCH),
        ("pt", "A barragem rompeu neste mês.", MARCH),
        ("pt", "A barragem rompeu em maio do ano passado.", LAST_MAY),
    ],
)
def test_the_shortest_period_that_has_begun_is_found(language, sentence, period):
    assert period_of(sentence, language) == period


@pytest.mark.parametrize(
    "sentence",
    [
        "Residents may march on the dam.",
        "The dam will reopen next month, or in 2024.",
        "The flood moved 2000 people and cost $1999, or 0.2010 of the budget.",
        "The mayor spoke.",
    ],
)
def test_what_only_looks_like_a_past_period_is_none(sentence):
    assert period_of(sentence) is None


def test_no_period_is_read_at_the_ends_of_the_calendar():
    assert period_of("The dam burst last week.", published=date.min) is None


def test_on_any_day_this_period_holds_the_day_and_the_last_one_ends_before_it():
    draw = random.Random(0)
    for _ in range(200):
        today = date(1990, 1, 1) + timedelta(draw.randrange(15_000))
        for unit in "week", "month", "year":
            this, last = find_periods([f"It is this {unit}.", f"It was last {unit}."], [today] * 2, "en").values()
            assert this.first <= today <= this.last
            assert last.last < today
            assert (this.first - last.last).days in (0, 1)
