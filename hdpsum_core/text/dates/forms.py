"""The grammar of a written day, which each language's lexicon fills with words.

    date     = [direction] (weekday [beside number] | number) [period]  |  relative day  |  days ago
    number   = day month [year]  |  month day [year]  |  digits  |  day

What stands further off, such as "a week ago" or "in 2015", is read by looking before and after a date.
"""

from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
import regex

from hdpsum_core.text.languages import date_lexicon
from hdpsum_core.text.patterns import Scouted
from hdpsum_core.text.words import fold

Match: TypeAlias = regex.Match[str]

_VETO_REACH = 30  # characters
_FLAGS = regex.IGNORECASE | regex.V0
LABEL_MARK = regex.compile(r" ?(?:[:–—]|\.?--? )")
_DAY = r"(?P<day>3[01]|[12]\d|0?[1-9])"
_YEAR = r"(?P<year>(?:1[5-9]|20)\d\d)"
_DIGITS = (
    rf"{_YEAR}(?P<mark>[-/])(?P<month_number>[01]\d)(?P=mark)(?P<day>[0-3]\d)(?:T[\d:]+Z?)?"
    rf"|(?P<either>[0-3]?\d)(?P<mark>[-/.])(?P<either>[0-3]?\d)(?P=mark){_YEAR}"
    # With a year of two digits, only the shapes that no score or version number has.
    r"|(?=\d\d?/|\d\d\.\d\d\.)(?P<either>[0-3]?\d)(?P<mark>[/.])(?P<either>[0-3]?\d)(?P=mark)(?P<year>\d\d)"
)
_SPAN_UNITS = ("days", "weeks", "fortnights", "months", "years", "decades", "centuries")
_OFFSETS = ("back_before", "back_after", "ahead_before", "ahead_after")
_WEEKS = ("last_week", "this_week", "next_week")
_PERIODS = (*_WEEKS, "last_month", "this_month", "next_month", "last_year", "this_year", "next_year")


def _any_of(names: dict[str, int]) -> str:
    """A pattern for any of the names, which tries the longest first."""
    return "(?:" + "|".join(sorted(names, key=lambda name: (-len(name), name))) + ")"


def _calendar_names(language: str, unit: str, first: int = 1) -> dict[str, int]:
    """The number of each name in one of the lexicon's calendar lists, with and without its accents."""
    names: dict[str, int] = {}
    for number, spellings in enumerate(date_lexicon(language).calendar[unit].split(), first):
        for name in spellings.split("|"):
            names |= {name: number, fold(name): number}
    return names


class DateForms:
    """One language's compiled patterns for dates, and the names and numbers that their groups hold."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.lexicon = date_lexicon(language)
        self.month_first = language == "en"
        self.full_months = _calendar_names(language, "months")
        self.months = _calendar_names(language, "short_months") | self.full_months
        self.weekdays = dict(weekday_names(language))
        # Portuguese drops "-feira" once the context is clear; its lexicon says when it is.
        self.weekdays |= {name.partition("-")[0]: number for name, number in self.weekdays.items()}
        self.relative_offsets = [int(offset) for offset in self.lexicon.relative_days.values()]
        self.numbers = {fold(word): int(number) for word, number in self.lexicon.numbers.items()}

        self._dates = Scouted(rf"\b(?=\w)(?<![$€£#@/])(?<!\d[.,:-])(?:{self._date()})(?![\w/]|[.,:]\d)", _FLAGS)
        self._vetoes = Scouted(rf"\m{self.part('not_dates')}\b", _FLAGS)
        self.offsets = Scouted("|".join(map(self.part, _OFFSETS)), _FLAGS)
        self._compiled: dict[tuple[str, str], regex.Pattern[str]] = {}

    def find(self, sentence: str) -> list["WrittenDate"]:
        """The sentence's dates, less those that start inside a phrase such as "the Sunday Times"."""
        return [WrittenDate(match, self) for match in self._dates.finditer(sentence) if not self._is_vetoed(match)]

    def worth_reading(self, sentences: list[str]) -> np.ndarray:
        """bool[sentences]: a quick test, which is false only where `find` would find nothing."""
        return self._dates.may_match(sentences)

    def pattern(self, name: str, frame: str = r"\m{}\b") -> regex.Pattern[str]:
        """A lexicon list within a frame, compiled at its first use."""
        compiled = self._compiled.get((name, frame))
        if compiled is None:
            compiled = self._compiled[name, frame] = regex.compile(frame.replace("{}", self.part(name)), _FLAGS)
        return compiled

    def part(self, name: str) -> str:
        """The pattern of a lexicon list, with its placeholders filled in."""
        pattern = self.lexicon.pattern(name)
        if "{" not in pattern:
            return pattern
        if "{span}" in pattern:
            pattern = pattern.replace("{span}", f"{{count}}[ '’]{self.named(*_SPAN_UNITS)}")
        if "{some_year}" in pattern:
            pattern = pattern.replace("{some_year}", self.named("last_year", "this_year", "next_year"))
        tens = _any_of({word: 0 for word, number in self.lexicon.numbers.items() if int(number) >= 20})
        fillers = {
            "{weekday}": _any_of(self.weekdays),
            "{month}": _any_of(self.months),
            "{day}": _DAY,
            "{year}": _YEAR,
            "{count}": rf"(?P<count>(?:{tens}[ -](?:(?:y|e|et)[ -])?)?[\w-]+)",
            "{years}": f"(?P<years>{self.lexicon.pattern('years')})",
            "{mishap}": self.lexicon.pattern("mishaps"),
        }
        for placeholder, filler in fillers.items():
            pattern = pattern.replace(placeholder, filler)
        return pattern

    def named(self, *names: str) -> str:
        """Any of these lexicon lists; the match tells which by a group, named less any "_after"."""
        return "(?:" + "|".join(f"(?P<{name.removesuffix('_after')}>{self.part(name)})" for name in names) + ")"

    def _is_vetoed(self, match: Match) -> bool:
        if not self._vetoes.may_match_one(match.string):
            return False
        start = match.start()
        vetoes = self._vetoes.finditer(match.string, max(0, start - _VETO_REACH), match.end() + _VETO_REACH)
        return any(veto.start() <= start < veto.end() for veto in vetoes)

    def _date(self) -> str:
        """The pattern of any date, as the top of this file lays it out."""
        no_unit = rf"(?! ?%|[ -]{self.part('units')}\b)"
        names = f"(?P<weekday>{_any_of(self.weekdays)})"
        weekday = rf"{names}{self.part('weekday_ending')}?"
        beside = rf"(?: {self.part('time_of_day')})?(?: ?,)? (?:\( ?)?"
        number = rf"(?:{self._calendar_day(no_unit)}|{_DIGITS})"
        weekday_number = rf"(?: ?,)? {self.part('weekday_number')}{no_unit}"
        direction = self.named("last", "next", "second_last", "second_next", *_WEEKS)
        period = self.named(*_PERIODS, "second_last_after", "second_next_after", "last_after", "next_after")
        relative = "|".join(f"(?P<relative>{form})(?P<offset{n}>)" for n, form in enumerate(self.lexicon.relative_days))
        return (
            rf"(?:{direction}(?:(?<={self.named(*_WEEKS)}),?(?: {self.part('on')})?)? )?"
            rf"(?:(?:{weekday}{beside}(?:{self.part('the')} )?)?{number}(?: \({names}\))?"
            rf"|{weekday}(?:{weekday_number})?|{self.part('day_alone')}{no_unit})"
            rf"(?: (?:{self.part('of')} )?{period})?"
            rf"|{relative}|(?P<same_day>{self.part('same_day')})|{self.part('days_ago')}"
        )

    def _calendar_day(self, no_unit: str) -> str:
        """The pattern of a day or range of days, a month's name, and perhaps a year."""
        of = rf"(?:{self.part('of')} )?"
        day = rf"(?:{_DAY}{self.part('ordinal')}?|(?P<day>{self.part('first')}))"
        link = rf"(?: ?[-–] ?| {self.part('range')} )"
        month = rf"(?P<month>{_any_of(self.months)})\b(?P<dot>\.| \.(?= \d))?"
        short_year = rf"(?:['’‘]|{self.part('of')} (?=[4-9]\d(?! \w{{4}})))(?P<year>\d\d)"
        year = rf"(?:(?: ?, ?| )(?:{of}{_YEAR}|{of}{short_year})\b{no_unit})?"
        hyphenated = rf"{_DAY}-{month}-(?P<year>\d\d(?:\d\d)?)"
        day_first = rf"(?:(?:{day}, ){{0,3}}{day}{link})?{day} {of}{month}"
        if not self.month_first:
            return f"(?:{day_first}{year}|{hyphenated})"
        last_day = rf"(?:{link}{_DAY}{self.part('ordinal')}?\b{no_unit}(?! {of}{_any_of(self.months)}\b))?"
        month_first = rf"{month} (?:the )?{_DAY}{self.part('ordinal')}?\b{no_unit}{last_day}"
        return rf"(?:(?:{month_first}|{day_first}(?! \d\d?\b(?![:.]\d))){year}|{hyphenated})"


class WrittenDate(NamedTuple):
    """One date in its sentence."""

    match: Match
    forms: DateForms

    def before(self, name: str) -> Match | None:
        """The entry of a lexicon list that ends just before the date, if one does."""
        return self.forms.pattern(name, r"(?r)(?<!\w){} ?").match(self.match.string, 0, self.match.start())

    def after(self, name: str) -> Match | None:
        """The entry of a lexicon list that starts just after the date, if one does."""
        return self.forms.pattern(name, r" ?{}(?!\w)").match(self.match.string, self.match.end())

    @property
    def is_label(self) -> bool:
        """Whether it heads its sentence, as in a chronology's "July 10 - The bank fails."."""
        return self.match.start() <= len("2010: ") and bool(LABEL_MARK.match(self.match.string, self.match.end()))

    def until(self, other: "WrittenDate") -> str:
        """The text between this date and a later one."""
        return self.match.string[self.match.end() : other.match.start()]

    def is_linked_to(self, other: "WrittenDate") -> bool:
        """Whether a later date is the next of one list or range."""
        return bool(self.forms.pattern("range", r" ?(?:[-–,]|(?:, )?{}) ?").fullmatch(self.until(other)))


@cache
def date_forms(language: str) -> DateForms:
    """A language's date forms, compiled at their first use."""
    return DateForms(language)


@cache
def weekday_names(language: str) -> dict[str, int]:
    """Each weekday's number, from 0 for Monday, by its names with and without accents."""
    return _calendar_names(language, "weekdays", first=0)
