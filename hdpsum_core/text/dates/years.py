"""The year of a day and month, where the sentence states it: beside them, at its start, or with another date."""

from datetime import date
from typing import NamedTuple

import regex

from hdpsum_core.text.dates.forms import Match, WrittenDate
from hdpsum_core.text.dates.offsets import offset_of, read_span
from hdpsum_core.text.words import fold

UNKNOWN = 0  # the day is of some other year, and the sentence does not say which
_YEARS_AHEAD = 10  # a year of two digits lies no further ahead
_ANY_YEAR = regex.compile(r"(?r)\b(?:1[5-9]|20)\d\d\b")
# Days that the news goes on naming without their year, when "attacks" or its like stands beside them.
_WELL_KNOWN = {(9, 11): 2001, (3, 11): 2004, (7, 7): 2005, (11, 13): 2015, (1, 6): 2021, (10, 7): 2023}


class StatedYear(NamedTuple):
    """A year that the sentence gives for a date."""

    year: int
    is_sure: bool = True  # if not, it may belong to another of the sentence's events


def full_year(digits: str, today: date) -> int:
    """The year that four digits name, or two."""
    if len(digits) > 2:
        return int(digits)
    latest = today.year + _YEARS_AHEAD
    return latest - (latest - int(digits)) % 100


def month_and_day(written: WrittenDate) -> tuple[int, int]:
    """The month's number and the first day's, of a date that names its month."""
    day = written.match.captures("day")[0]
    return written.forms.months[fold(written.match["month"])], int(day) if day.isdigit() else 1


def stated_year(dates: list[WrittenDate], number: int, today: date) -> StatedYear | None:
    """The year of one of a sentence's dates, or None if the sentence leaves it to be understood."""
    written = dates[number]
    year = _year_beside(written, today)
    if year is not None:
        return StatedYear(year)
    return _year_of_neighbour(dates, number, today) or _opening_year(written, today)


def _year_beside(written: WrittenDate, today: date) -> int | None:
    match = written.match
    if (year := _year_in(match, written, today)) is not None:
        return year
    attributive = written.before("the") and written.after("year_after_noun")
    if phrase := written.after("year_after") or written.before("year_before") or attributive:
        return _year_in(phrase, written, today)
    if written.after("same_year"):
        earlier = _ANY_YEAR.search(match.string, 0, match.start())
        return int(earlier[0]) if earlier else UNKNOWN
    if (offset := offset_of(written)) and offset.months % 12 == 0 and not offset.days:
        return today.year + offset.months // 12 if offset.months else UNKNOWN
    if written.before("anniversary") or written.after("other_year"):
        return UNKNOWN
    month, day = month_and_day(written)
    first_year = _WELL_KNOWN.get((month, day))
    is_long_past = first_year and (first_year + 1, month, day) <= (today.year, today.month, today.day)
    return UNKNOWN if is_long_past and (written.before("attack_before") or written.after("attack_after")) else None


def _year_in(phrase: Match, written: WrittenDate, today: date) -> int | None:
    """The year that a phrase gives as digits, as "last year" or as "two years ago"."""
    groups = phrase.groupdict()
    if groups.get("year"):
        return full_year(groups["year"], today)
    for shift, name in enumerate(("last_year", "this_year", "next_year"), -1):
        if groups.get(name):
            return today.year + shift
    if groups.get("years"):
        months = read_span(phrase, -1, written.forms).months
        return today.year + months // 12 if months else UNKNOWN
    return None


def _year_of_neighbour(dates: list[WrittenDate], number: int, today: date) -> StatedYear | None:
    """From the other end of a range, or a date joined by "and". Events are told in order."""
    for step in (1, -1):
        place = number
        is_sure = True
        while 0 <= place + step < len(dates) and dates[place + step].match["month"]:
            first, second = dates[min(place, place + step)], dates[max(place, place + step)]
            if not first.is_linked_to(second):
                between = first.until(second)
                if not first.forms.pattern("and").search(between) or first.forms.pattern("turn").search(between):
                    break
                is_sure = False
            place += step
            if digits := dates[place].match["year"]:
                own, other = month_and_day(dates[number]), month_and_day(dates[place])
                crosses_new_year = own > other if step == 1 else own < other
                return StatedYear(full_year(digits, today) - step * crosses_new_year, is_sure)
    return None


def _opening_year(written: WrittenDate, today: date) -> StatedYear | None:
    """As in "In 2015, the dam failed on June 26"."""
    sentence = written.match.string
    opening = written.forms.pattern("year_opening", r"\W{0,2}{}(?!\w)").match(sentence, 0, written.match.start())
    year = opening and _year_in(opening, written, today)
    if not opening or year is None:
        return None
    between = sentence[opening.end() : written.match.start()]
    has_turned = written.forms.pattern("turn").search(between) or _ANY_YEAR.search(between)
    return StatedYear(UNKNOWN, is_sure=False) if has_turned else StatedYear(year)
