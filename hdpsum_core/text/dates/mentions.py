"""The date tagger: which days a sentence mentions, given the day it was published."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from enum import IntEnum
from itertools import zip_longest
from typing import NamedTuple

import regex

from hdpsum_core.text.dates.forms import DateForms, date_forms
from hdpsum_core.text.dates.tense import Tense, tense_at
from hdpsum_core.text.languages import SUPPORTED
from hdpsum_core.text.words import fold


class MentionKind(IntEnum):
    """How a day was named, most exact first."""

    WITH_YEAR = 0
    EXPLICIT = 1  # by its number
    WEEKDAY = 2
    RELATIVE = 3  # "yesterday", "three days ago"


class MentionRole(IntEnum):
    """What a day is to its sentence."""

    PLAIN = 0  # "Monday's crash", "said yesterday"
    ON = 1  # "on Monday": something happened on that day
    NO_EVENT = 2  # "as of Monday", "since Monday", a deadline or a forecast


class Mention(NamedTuple):
    """A day that a sentence names, and how it names it."""

    day: date
    kind: MentionKind
    role: MentionRole


# A mention that recurs is read as its next occurrence when that is at most this many days ahead.
_YEARLY_REACH = {Tense.PAST: 45, Tense.UNSURE: 120, Tense.LIKELY_FUTURE: 240, Tense.FUTURE: 270}
_MONTHLY_REACH = {Tense.PAST: 0, Tense.UNSURE: 10, Tense.LIKELY_FUTURE: 20, Tense.FUTURE: 27}
_WEEKLY_REACH = {Tense.PAST: 0, Tense.UNSURE: 2, Tense.LIKELY_FUTURE: 4, Tense.FUTURE: 6}
_NEARBY_DAYS = 31
_ROLE_REACH = 50  # characters
_STRONGEST_ROLE_FIRST = (MentionRole.ON, MentionRole.PLAIN, MentionRole.NO_EVENT)


def find_mentions(sentence: str, published: date, language: str) -> list[Mention]:
    """The days that a sentence names: each once, in order of first mention, under its most exact kind."""
    if language not in SUPPORTED:
        return []
    forms = date_forms(language)
    found = forms.find(sentence)
    mentions: dict[date, Mention] = {}
    for match, following in zip_longest(found, found[1:]):
        days, kind = _DateMatch(match, following, published, forms).days()
        introduction = forms.introductions.match(sentence, max(0, match.start() - _ROLE_REACH), match.start())
        role = MentionRole[introduction.lastgroup or ""] if introduction else MentionRole.PLAIN
        for day in days:
            new = Mention(day, kind, MentionRole.NO_EVENT if day > published else role)
            old = mentions.get(day, new)
            mentions[day] = Mention(day, min(kind, old.kind), min(new.role, old.role, key=_STRONGEST_ROLE_FIRST.index))
    return list(mentions.values())


def _real_days(triples: Iterable[tuple[int, int, int]]) -> list[date]:
    """Those of the (year, month, day) triples that the calendar has."""
    days = []
    for year, month, day in triples:
        with suppress(ValueError):
            days.append(date(year, month, day))
    return days


class _DateMatch(NamedTuple):
    """One match of a date form, resolved against the day of publication."""

    match: regex.Match[str]
    following: regex.Match[str] | None  # the sentence's next date, which may end a range
    today: date
    forms: DateForms

    def days(self) -> tuple[list[date], MentionKind]:
        """The days that the match names, which may be none, and how it names them."""
        match = self.match
        if match["mark"]:
            return self._numeric(), MentionKind.WITH_YEAR
        if match["month"]:
            return self._calendar_days(), MentionKind.WITH_YEAR if self._stated_year() else MentionKind.EXPLICIT
        if match["day"] and (numbered := self._numbered_day()):
            return numbered, MentionKind.EXPLICIT
        if match["weekday"]:
            return self._weekday(), MentionKind.WEEKDAY
        return self._relative(), MentionKind.RELATIVE

    def _relative(self) -> list[date]:
        if count := self.match["count"]:
            days_ago = int(self.forms.numbers.get(fold(count), count))
            return [self.today - timedelta(days_ago)]
        offsets = enumerate(self.forms.relative_offsets)
        return [self.today + timedelta(days) for n, days in offsets if self.match[f"offset{n}"] is not None]

    def _numeric(self) -> list[date]:
        match = self.match
        year = int(match["year"])
        if match["month_number"]:
            return _real_days([(year, int(match["month_number"]), int(match["day"]))])
        first, second = map(int, match.captures("either"))
        if not self.forms.month_first:
            return _real_days([(year, second, first)])
        # English writes both orders: take the only real reading, or the only one near publication.
        readings = _real_days({(year, first, second), (year, second, first)})
        if len(readings) > 1:
            readings = [day for day in readings if abs((day - self.today).days) <= _NEARBY_DAYS]
        return readings if len(readings) == 1 else []

    def _calendar_days(self) -> list[date]:
        if not self._is_month():
            return []
        month = self.forms.months[fold(self.match["month"])]
        numbers = [int(day) if day.isdigit() else 1 for day in self.match.captures("day")]
        if numbers != sorted(numbers):  # "rose from 25 to 3 March": only the number beside the month is a day
            month_is_first = self.match.start("month") < self.match.start("day")
            numbers = numbers[:1] if month_is_first else numbers[-1:]
        year = self._stated_year()
        if not year:
            years = range(self.today.year - 1, self.today.year + 2)
            occurrences = _real_days((year, month, numbers[0]) for year in years)
            chosen = self._choose(occurrences, _YEARLY_REACH)
            year = chosen[0].year if chosen else 0
        return _real_days((year, month, number) for number in numbers)

    def _is_month(self) -> bool:
        """Tells "May" from "may", and "3 set. 2020" from "in 3 set."."""
        match = self.match
        if match["year"]:
            return True
        if match["month"].lower() in self.forms.lexicon.not_months:
            return match["month"][0].isupper()
        is_whole = fold(match["month"]) in self.forms.full_months
        return is_whole or match["month"][0].isupper() or (bool(match["dot"]) and match.end() < len(match.string))

    def _stated_year(self) -> int | None:
        """The year that the date gives, or takes from the end of its range."""
        match = self.match
        following = self.following
        if match["year"]:
            return int(match["year"])
        for shift, name in enumerate(("last_year", "this_year", "next_year"), -1):
            if match[name]:
                return self.today.year + shift
        ends_range = following and following["month"] and following["year"]
        if following and ends_range and self.forms.range.fullmatch(match.string, match.end(), following.start()):
            first_month = self.forms.months[fold(match["month"])]
            last_month = self.forms.months[fold(following["month"])]
            last_year = int(following["year"])
            return last_year - 1 if first_month > last_month else last_year
        return None

    def _numbered_day(self) -> list[date]:
        """As in "on the 15th" and "martes 25"."""
        this_month = self.today.year * 12 + self.today.month - 1
        months = (divmod(this_month + shift, 12) for shift in (-1, 0, 1))
        days = _real_days((year, month + 1, int(self.match["day"])) for year, month in months)
        if self.match["weekday"]:
            days = [day for day in days if self._fits_weekday(day) and abs((day - self.today).days) <= _NEARBY_DAYS]
        return self._choose(days, _MONTHLY_REACH)

    def _weekday(self) -> list[date]:
        match = self.match
        if match["last_year"] or match["next_year"]:
            return []
        weekday = self.forms.weekdays[fold(match["weekday"])]
        this_week = self.today + timedelta(weekday - self.today.weekday())
        if match["last_week"] or match["next_week"]:
            return [this_week + timedelta(7 if match["next_week"] else -7)]
        return self._choose([this_week + timedelta(shift) for shift in (-7, 0, 7)], _WEEKLY_REACH)

    def _fits_weekday(self, day: date) -> bool:
        return not self.match["weekday"] or day.weekday() == self.forms.weekdays[fold(self.match["weekday"])]

    def _choose(self, occurrences: list[date], reach: dict[Tense, int]) -> list[date]:
        """The last or the next of a recurring day's occurrences, which come in order."""
        match = self.match
        today = self.today
        occurrences = [day for day in occurrences if self._fits_weekday(day)] or occurrences
        before = [day for day in occurrences if day < today][-1:]
        after = [day for day in occurrences if day > today][:1]
        if match["last"]:
            return before or occurrences[:1]
        if match["next"]:
            return after or occurrences[:1]
        if today in occurrences:
            return [today]
        if not before or not after:
            return before or after

        # Finding the tense is slow, so it is done only where it can matter.
        days_ahead = (after[0] - today).days
        if days_ahead <= reach[Tense.PAST]:
            return after
        if days_ahead > reach[Tense.FUTURE]:
            return before
        tense = tense_at(match.string, match.start(), match.end(), self.forms.cues)
        return after if days_ahead <= reach[tense] else before
