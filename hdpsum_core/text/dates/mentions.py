"""The date tagger: which days a sentence mentions, given the day it was published."""

from datetime import date
from enum import IntEnum
from typing import NamedTuple

from hdpsum_core.text.dates.days import DateReader
from hdpsum_core.text.dates.forms import WrittenDate, date_forms
from hdpsum_core.text.dates.names import is_name
from hdpsum_core.text.dates.tense import is_foretold
from hdpsum_core.text.languages import SUPPORTED


class MentionKind(IntEnum):
    """How a day was named, most exact first."""

    WITH_YEAR = 0
    EXPLICIT = 1  # by its number
    WEEKDAY = 2
    RELATIVE = 3  # "yesterday", "three days ago"


class MentionRole(IntEnum):
    """What a day is to its sentence."""

    ATTRIBUTE = 0  # "Monday's crash", "the March 1 vote": it dates a noun, and the sentence may tell of something later
    ON = 1  # "sank on Monday", "voted Saturday", "said yesterday": it dates a verb
    NO_EVENT = 2  # "as of Monday", "since Monday", a deadline or a forecast


class Mention(NamedTuple):
    """A day that a sentence names, and how it names it."""

    day: date
    kind: MentionKind
    role: MentionRole


_STRONGEST_ROLE_FIRST = (MentionRole.ON, MentionRole.ATTRIBUTE, MentionRole.NO_EVENT)
_CALENDAR_MARGIN = 3  # years that the tagger needs on either side of the day of publication


def can_be_dated(published: date) -> bool:
    """Whether the calendar has room for the days that an article of this day may name."""
    return _CALENDAR_MARGIN < published.year < date.max.year - _CALENDAR_MARGIN


def find_mentions(sentence: str, published: date, language: str) -> list[Mention]:
    """The days that a sentence names: each once, in order of first mention, under its most exact kind."""
    if language not in SUPPORTED or not can_be_dated(published):
        return []
    dates = [written for written in date_forms(language).find(sentence) if not is_name(written)]
    mentions: dict[date, Mention] = {}
    role = MentionRole.ON
    for number, written in enumerate(dates):
        days, kind = _read(DateReader(dates, number, published))
        goes_on = number and dates[number - 1].is_linked_to(written)  # "between Monday and Friday"
        role = role if goes_on else _role(written)
        for day in days:
            is_forecast = day > published or (day == published and is_foretold(written))
            new = Mention(day, kind, MentionRole.NO_EVENT if is_forecast else role)
            old = mentions.get(day, new)
            mentions[day] = Mention(day, min(kind, old.kind), min(new.role, old.role, key=_STRONGEST_ROLE_FIRST.index))
    return list(mentions.values())


def _read(reader: DateReader) -> tuple[list[date], MentionKind]:
    """The days that a date names, which may be none, and how it names them."""
    match = reader.match
    if match["mark"]:
        return reader.digits(), MentionKind.WITH_YEAR
    if match["month"]:
        days, has_year = reader.calendar_days()
        return days, MentionKind.WITH_YEAR if has_year else MentionKind.EXPLICIT
    if match["day"] and ((numbered := reader.numbered_day()) or not match["weekday"]):
        return numbered, MentionKind.EXPLICIT
    if match["weekday"]:
        return reader.weekday(), MentionKind.WEEKDAY
    return reader.relative_day(), MentionKind.RELATIVE


def _role(written: WrittenDate) -> MentionRole:
    if written.before("no_event") or written.after("no_event_after"):
        return MentionRole.NO_EVENT
    if written.after("possessive"):
        return MentionRole.ATTRIBUTE
    if written.before("no_event_unless_possessive"):
        return MentionRole.NO_EVENT
    if written.before("on"):
        return MentionRole.ON
    if written.before("attribute") or written.is_label:
        return MentionRole.ATTRIBUTE
    if written.after("noun") and written.before("attribute_if_noun_follows"):
        return MentionRole.ATTRIBUTE
    return MentionRole.ON
