"""The ways a language writes a day, as regular expressions. Month and weekday names come from babel."""

from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex
from babel import Locale

from hdpsum_core.text.languages import lexicon
from hdpsum_core.text.words import fold

_REGIONS = {"en": ["en_US", "en_GB"], "de": ["de_DE", "de_AT"], "es": ["es_ES", "es_PE"], "pt": ["pt_BR", "pt_PT"]}
_VETO_REACH = 25  # characters
_FLAGS = regex.IGNORECASE | regex.V0
_DAY = r"(?P<day>3[01]|[12]\d|0?[1-9])"
_YEAR = r"(?P<year>(?:1[5-9]|20)\d\d)"
_NUMERIC = (
    rf"{_YEAR}(?P<mark>[-/])(?P<month_number>[01]\d)(?P=mark)(?P<day>[0-3]\d)(?:T[\d:]+Z?)?"
    rf"|(?P<either>[0-3]?\d)(?P<mark>[-/.])(?P<either>[0-3]?\d)(?P=mark){_YEAR}"
)


def _any_of(names: dict[str, int]) -> str:
    """A pattern for any of the names, which tries the longest first."""
    return "(?:" + "|".join(sorted(names, key=lambda name: (-len(name), name))) + ")"


def _calendar_names(language: str, unit: str, width: str) -> dict[str, int]:
    """Each name with and without its accents: months from 1, weekdays from 0 for Monday."""
    names: dict[str, int] = {}
    for region in _REGIONS.get(language, [language]):
        for number, name in getattr(Locale.parse(region), unit)["format"][width].items():
            spelled = name.lower().rstrip(".")
            names |= {spelled: number, fold(spelled): number}
    return names


class DateForms:
    """One language's compiled patterns for dates, and the names and numbers that their groups hold."""

    def __init__(self, language: str) -> None:
        self.lexicon = lexicon(language)
        self.month_first = language == "en"
        self.full_months = _calendar_names(language, "months", "wide")
        self.months = _calendar_names(language, "months", "abbreviated") | self.full_months
        self.weekdays = dict(weekday_names(language))
        # Portuguese drops "-feira" once the context is clear; its lexicon says when it is.
        self._short_weekdays = _any_of({name.partition("-")[0]: 0 for name in self.weekdays})
        self.weekdays |= {name.partition("-")[0]: number for name, number in self.weekdays.items()}
        self.relative_offsets = [int(offset) for offset in self.lexicon.relative_days.values()]
        self.numbers = {fold(word): number for word, number in self.lexicon.numbers.items()}

        self._dates = regex.compile(rf"(?<![\w$€£#@/])(?<!\d[.,:-])(?:{self._date()})(?![\w/]|[.,:]\d)", _FLAGS)
        self._not_dates = regex.compile(rf"\b{self._part('not_dates')}\b", _FLAGS)
        self.range = regex.compile(rf" ?(?:[-–]|{self._part('range')}) ?", _FLAGS)
        tenses = (f"(?P<{tense}>{self._part(tense)})" for tense in ("prospect", "future", "past", "participle"))
        self.cues = regex.compile(rf"\b(?:{'|'.join(tenses)})\b", _FLAGS)
        roles = f"(?P<NO_EVENT>{self._part('no_event')})|(?P<ON>{self._part('on')})"
        self.introductions = regex.compile(rf"(?r)\b(?:{roles}) ?", _FLAGS)  # matched backwards from a date
        self._hints = self._hint_pattern()

    def find(self, sentence: str) -> list[regex.Match[str]]:
        """The sentence's dates, less those that start inside a phrase such as "the Sunday Times"."""
        found = list(self._dates.finditer(sentence))
        if not found:
            return found
        start = max(0, found[0].start() - _VETO_REACH)
        end = found[-1].end() + _VETO_REACH
        vetoed: set[int] = set()
        for veto in self._not_dates.finditer(sentence, start, end):
            vetoed.update(range(*veto.span()))
        return [match for match in found if match.start() not in vetoed] if vetoed else found

    def worth_reading(self, sentences: pa.Array) -> np.ndarray:
        """bool[sentences]: a quick test, which is false only where `find` would find nothing."""
        return pc.match_substring_regex(sentences, self._hints, ignore_case=True).to_numpy(zero_copy_only=False)

    def _hint_pattern(self) -> str:
        """An RE2 pattern for the little that every date must have."""
        months = _any_of(self.months)
        hints = [
            rf"\d[^ ]* (?:[a-z]+ )?{months}",
            rf"{months}[ .]+(?:the )?\d",
            r"\d[-/.]\d\d?[-/.]\d",
            rf"{self._part('the')} \d",
            self._part("days_ago"),
            rf"{self._part('first')} (?:[a-z]+ )?{months}",
            self._short_weekdays,
            *self.lexicon.relative_days,
        ]
        return "|".join(hints)

    def _part(self, name: str) -> str:
        """The pattern of a lexicon list, with its placeholders filled in."""
        fillers = {
            "{weekday}": _any_of(self.weekdays),
            "{month}": _any_of(self.months),
            "{day}": _DAY,
            "{count}": rf"(?P<count>\d\d?|{'|'.join(self.lexicon.numbers)})",
        }
        pattern = self.lexicon.pattern(name)
        for placeholder, filler in fillers.items():
            pattern = pattern.replace(placeholder, filler)
        return pattern

    def _named(self, *names: str) -> str:
        """Any of these lexicon lists; the match tells which by a group, named less any "_after"."""
        return "(?:" + "|".join(f"(?P<{name.removesuffix('_after')}>{self._part(name)})" for name in names) + ")"

    def _date(self) -> str:
        """The pattern of any date: a weekday or calendar day with the words around it, a relative day, or digits."""
        no_unit = rf"(?! ?%|[ -]{self._part('units')}\b)"
        weekday = rf"(?P<weekday>{_any_of(self.weekdays)}){self._part('weekday_ending')}?"
        calendar = self._calendar_day(no_unit)
        after_weekday = (
            rf"(?: ?,)? (?:{self._part('the')} )?{calendar}|(?: ?,)? {self._part('weekday_number')}{no_unit}"
        )
        after = self._named("last_year", "this_year", "next_year", "last_week", "next_week", "last_after", "next_after")
        relative = "|".join(f"(?P<relative>{form})(?P<offset{n}>)" for n, form in enumerate(self.lexicon.relative_days))
        return (
            rf"(?:{self._named('last', 'next', 'last_week', 'next_week')} )?"
            rf"(?:{weekday}(?:{after_weekday})?|{calendar}|{self._part('day_alone')}{no_unit})"
            rf"(?: (?:{self._part('of')} )?{after})?"
            rf"|{relative}|{self._part('days_ago')}|{_NUMERIC}"
        )

    def _calendar_day(self, no_unit: str) -> str:
        """The pattern of a day or range of days, a month's name, and perhaps a year."""
        of = rf"(?:{self._part('of')} )?"
        day = rf"(?:{_DAY}{self._part('ordinal')}?|(?P<day>{self._part('first')}))"
        link = rf"(?: ?[-–] ?| {self._part('range')} )"
        month = rf"(?P<month>{_any_of(self.months)})\b(?P<dot>\.| \.(?= \d))?"
        year = rf"(?:(?: ?, ?| ){of}{_YEAR}\b{no_unit})?"
        day_first = rf"(?:(?:{day}, ){{0,3}}{day}{link})?{day} {of}{month}"
        if not self.month_first:
            return f"(?:{day_first}{year})"
        last_day = rf"(?:{link}{_DAY}{self._part('ordinal')}?\b{no_unit}(?! {of}{_any_of(self.months)}\b))?"
        month_first = rf"{month} (?:the )?{_DAY}{self._part('ordinal')}?\b{no_unit}{last_day}"
        return rf"(?:(?:{month_first}|{day_first}(?! \d\d?\b(?![:.]\d))){year})"


@cache
def date_forms(language: str) -> DateForms:
    """A language's date forms, compiled at their first use."""
    return DateForms(language)


@cache
def weekday_names(language: str) -> dict[str, int]:
    """Each weekday's number, from 0 for Monday, by its names with and without accents."""
    return _calendar_names(language, "days", "wide")
