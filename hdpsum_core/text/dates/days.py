"""A written date to the days that it names, given the day of publication."""

from calendar import SUNDAY
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from itertools import pairwise

from hdpsum_core.text.dates.forms import WrittenDate
from hdpsum_core.text.dates.offsets import offset_of, read_count
from hdpsum_core.text.dates.tense import Tense, has_dating_verb, tense_of
from hdpsum_core.text.dates.years import UNKNOWN, full_year, month_and_day, stated_year
from hdpsum_core.text.words import fold

# A day that recurs is read as its next occurrence when that is at most this many days ahead: one figure a Tense.
_YEARLY_REACH = dict(zip(Tense, (2, 45, 120, 240, 270), strict=True))
_MONTHLY_REACH = dict(zip(Tense, (0, 0, 10, 20, 27), strict=True))
_WEEKLY_REACH = dict(zip(Tense, (0, 0, 2, 4, 6), strict=True))
_NEARBY_DAYS = 31
_RECENT_DAYS = 14
_HALF_WEEK = 3  # days


def _real_days(triples: Iterable[tuple[int, int, int]]) -> list[date]:
    """Those of the (year, month, day) triples that the calendar has."""
    days = []
    for year, month, day in triples:
        with suppress(ValueError):
            days.append(date(year, month, day))
    return days


def _month_at(day: date, shift: int) -> tuple[int, int]:
    """The year and month that lie `shift` months from a day's."""
    year, month = divmod(day.year * 12 + day.month - 1 + shift, 12)
    return year, month + 1


class DateReader:
    """Reads one of a sentence's dates. Each method gives the days of one form, or none if the reading is unsure."""

    def __init__(self, dates: list[WrittenDate], number: int, today: date) -> None:
        self.dates = dates
        self.number = number
        self.today = today
        self.written = dates[number]
        self.match = self.written.match
        self.forms = self.written.forms

    def relative_day(self) -> list[date]:
        """As in "yesterday", "three days ago" and "ten years ago today"."""
        match = self.match
        following = self.dates[self.number + 1 : self.number + 2]
        if following and self.written.until(following[0]) == " (":  # "today (May 5)" is that one day
            return []
        if match["count"]:
            days_ago = read_count(match["count"], self.forms)
            is_exact = days_ago and not self.written.before("roughly")
            return [self.today - timedelta(days_ago)] if is_exact else []
        shifts = enumerate(self.forms.relative_offsets)
        day = self.today + timedelta(sum(days for n, days in shifts if match[f"offset{n}"] is not None))
        if offset := offset_of(self.written):
            return offset.from_day(day)
        if match["same_day"]:
            phrase = self.written.after("year_after")
            return _real_days([(int(phrase["year"]), day.month, day.day)]) if phrase and phrase["year"] else []
        may_mean_nowadays = self.forms.pattern("nowadays").fullmatch(match[0])
        return [] if may_mean_nowadays and not has_dating_verb(self.written) else [day]

    def digits(self) -> list[date]:
        """As in "2020-12-25" and "25/12/20"."""
        match = self.match
        year = full_year(match["year"], self.today)
        if match["month_number"]:
            return _real_days([(year, int(match["month_number"]), int(match["day"]))])
        first, second = map(int, match.captures("either"))
        if not self.forms.month_first:
            return _real_days([(year, second, first)])
        # English writes both orders: take the only real reading, or the only one that fits.
        readings = _real_days({(year, first, second), (year, second, first)})
        if len(readings) > 1 and match["weekday"]:
            readings = list(filter(self._fits_weekday, readings))
        if len(readings) > 1:
            readings = [day for day in readings if abs((day - self.today).days) <= _NEARBY_DAYS]
        return readings if len(readings) == 1 else []

    def calendar_days(self) -> tuple[list[date], bool]:
        """As in "March 3-5", and whether the sentence states their year."""
        month, _ = month_and_day(self.written)
        numbers = [int(day) if day.isdigit() else 1 for day in self.match.captures("day")]
        if numbers != sorted(numbers):  # "rose from 25 to 3 March": only the number beside the month is a day
            month_is_first = self.match.start("month") < self.match.start("day")
            numbers = numbers[:1] if month_is_first else numbers[-1:]
        year, is_stated = self._year(month, numbers[0])
        return _real_days((year, month, number) for number in numbers), is_stated

    def numbered_day(self) -> list[date]:
        """As in "on the 15th" and "martes 25"."""
        number = int(self.match["day"])
        if last := self._end_of_list():
            days = _real_days([(*_month_at(last, -1 if number > last.day else 0), number)])
            return list(filter(self._fits_weekday, days))
        for shift, name in enumerate(("last_month", "this_month", "next_month"), -1):
            if self.match[name]:
                return _real_days([(*_month_at(self.today, shift), number)])
        days = _real_days((*_month_at(self.today, shift), number) for shift in (-1, 0, 1))
        if self.match["weekday"]:
            days = [day for day in days if self._fits_weekday(day) and abs((day - self.today).days) <= _NEARBY_DAYS]
        return self._choose(days, _MONTHLY_REACH)

    def weekday(self) -> list[date]:
        """As in "Monday", "Monday of last week" and "a week ago on Monday"."""
        match = self.match
        if any(match[name] for name in ("last_year", "next_year", "last_month", "next_month")):
            return []
        weekday = self.forms.weekdays[fold(match["weekday"])]
        this_week = self.today + timedelta(weekday - self.today.weekday())
        for shift, name in enumerate(("last_week", "this_week", "next_week"), -1):
            # A week may start or end with its Sunday.
            if match[name] and (shift or SUNDAY not in (weekday, self.today.weekday())):
                return [this_week + timedelta(7 * shift)]
        occurrences = [this_week + timedelta(shift) for shift in (-7, 0, 7)]
        if match["second_last"]:
            return [max(day for day in occurrences if day < self.today) - timedelta(7)]
        if match["second_next"]:
            return [min(day for day in occurrences if day > self.today) + timedelta(7)]
        offset = offset_of(self.written)
        if not offset:
            return self._choose(occurrences, _WEEKLY_REACH)

        # The verb is the offset's, and does not tell which week the count starts from.
        if match["last"] or match["next"]:
            starts = self._choose(occurrences, _WEEKLY_REACH)
        elif min(offset) < 0:
            starts = [day for day in occurrences if 0 <= (self.today - day).days <= _HALF_WEEK]
        else:
            starts = [day for day in occurrences if day >= self.today][:1]
        return offset.from_day(starts[0]) if starts else []

    def _year(self, month: int, number: int) -> tuple[int, bool]:
        """The year of a day and month, which may be UNKNOWN, and whether the sentence states it."""
        stated = stated_year(self.dates, self.number, self.today)
        if stated and stated.is_sure:
            return stated.year, True
        years = range(self.today.year - 1, self.today.year + 2)
        occurrences = _real_days((year, month, number) for year in years)
        fitting = list(filter(self._fits_weekday, occurrences))
        # A day so near, with the wrong weekday, is more likely a slip than a day of another year.
        is_slip = any(abs((day - self.today).days) <= _RECENT_DAYS and day not in fitting for day in occurrences)
        chosen = [] if is_slip else self._choose(fitting, _YEARLY_REACH)
        understood = chosen[0].year if chosen else UNKNOWN
        if not stated or stated.year == understood:
            return understood, False
        # In "born on 5 May 1931 and died on 8 March", a day so near is more likely news than history.
        if chosen and abs((chosen[0] - self.today).days) <= _RECENT_DAYS:
            return understood if stated.year == UNKNOWN else UNKNOWN, False
        return stated.year, True

    def _end_of_list(self) -> date | None:
        """In "Monday 19, Tuesday 20 and Wednesday 21 April", the day that has the month."""
        for number, (first, second) in enumerate(pairwise(self.dates[self.number :]), self.number + 1):
            if not first.is_linked_to(second):
                break
            if second.match["month"]:
                days, _ = DateReader(self.dates, number, self.today).calendar_days()
                return days[0] if days else None
        return None

    def _fits_weekday(self, day: date) -> bool:
        return not self.match["weekday"] or day.weekday() == self.forms.weekdays[fold(self.match["weekday"])]

    def _choose(self, occurrences: list[date], reach: dict[Tense, int]) -> list[date]:
        """The last or the next of a recurring day's occurrences, which come in order."""
        today = self.today
        before = [day for day in occurrences if day < today][-1:]
        after = [day for day in occurrences if day > today][:1]
        if self.match["last"]:
            return before or occurrences[:1]
        if self.match["next"]:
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
        return after if days_ahead <= reach[tense_of(self.written)] else before
