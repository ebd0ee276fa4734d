"""The week, month or year that a sentence names in place of a day: "last week", "in May", "the 2008 crash"."""

from calendar import monthrange
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

import numpy as np
import regex

from hdpsum_core.text.dates.forms import DateForms, Match, date_forms
from hdpsum_core.text.dates.mentions import can_be_dated
from hdpsum_core.text.patterns import Scouted
from hdpsum_core.text.words import fold


class Period(NamedTuple):
    """A run of days, with both of its ends."""

    first: date
    last: date


def find_periods(sentences: list[str], published: list[date], language: str) -> dict[int, Period]:
    """The shortest period that each sentence names and that has begun, by the sentence's place in the list."""
    periods = {}
    for row in _rows_to_read(sentences, published, language):
        today = published[row]
        named = (_read(match, today, date_forms(language)) for match in _period_form(language).finditer(sentences[row]))
        begun = [period for period in named if period and period.first <= today]
        if begun:
            periods[row] = min(begun, key=lambda period: period.last - period.first)
    return periods


def _rows_to_read(sentences: list[str], published: list[date], language: str) -> list[int]:
    rows = np.flatnonzero(_period_form(language).may_match(sentences)).tolist()
    return [row for row in rows if can_be_dated(published[row])]


@cache
def _period_form(language: str) -> Scouted:
    forms = date_forms(language)
    year = rf"(?P<year>(?:19|20)\d\d)(?![.,]\d| ?%|[ -]{forms.part('units')}\b)"
    some_year = rf"(?:{year}|{forms.named('last_year', 'this_year')})"
    month = rf"(?P<month>{'|'.join(forms.full_months)})(?:,? (?:{forms.part('of')} )?{some_year})?"
    near = forms.named("last_week", "this_week", "last_month", "this_month")
    return Scouted(rf"\b(?<![$€£#]|\d[.,])(?:{month}|{near}|{some_year})\b", regex.IGNORECASE | regex.V0)


def _read(match: Match, today: date, forms: DateForms) -> Period | None:
    """The period of a match, or None for a word that only looks like a month, such as "may"."""
    if match["last_week"] or match["this_week"]:
        return _week_of(today - timedelta(weeks=bool(match["last_week"])))
    if match["this_month"]:
        return _month(today.year, today.month)
    if match["last_month"]:
        month_end = today - timedelta(today.day)
        return _month(month_end.year, month_end.month)

    year = int(match["year"]) if match["year"] else today.year - bool(match["last_year"])
    if not match["month"]:
        return Period(date(year, 1, 1), date(year, 12, 31))
    if match["month"] in forms.lexicon.not_months:
        return None
    month = forms.months[fold(match["month"])]
    has_year = match["year"] or match["last_year"] or match["this_year"]
    return _month(year if has_year or month <= today.month else year - 1, month)


def _week_of(day: date) -> Period:
    """From Sunday to Sunday, since a week starts on that day for some writers and ends on it for others."""
    sunday_before = day - timedelta(day.isoweekday())
    return Period(sunday_before, sunday_before + timedelta(7))


def _month(year: int, month: int) -> Period:
    _, days = monthrange(year, month)
    return Period(date(year, month, 1), date(year, month, days))
