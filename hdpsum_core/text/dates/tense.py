"""Whether a mention such as "on Monday" looks back or ahead, by the verb that governs it."""

from enum import Enum, auto
from functools import cache

import regex

from hdpsum_core.text.dates.forms import DateForms, Match, WrittenDate
from hdpsum_core.text.patterns import Scouted

_REACH = 140  # characters within which a cue counts
_CLOSE = 70  # and within which it counts fully
_NEAR_WORDS = 2
_CUES = ("prospect", "future", "reporting", "past", "participle")


class Tense(Enum):
    """Which way the verbs around a mention point."""

    PAST = auto()
    LIKELY_PAST = auto()  # the cue is distant, or something lies between that it may not govern
    UNSURE = auto()
    LIKELY_FUTURE = auto()  # the cue is weak, distant or in another clause
    FUTURE = auto()


def tense_of(written: WrittenDate) -> Tense:
    """The tense of the date's own clause, or failing that of the nearest cue in another."""
    if dates_mishap(written):
        return Tense.PAST
    sentence = written.match.string
    start, end = written.match.span()
    clause_start = clause_start_of(written)
    earlier = _last_cue(written)

    if earlier and earlier.end() >= clause_start:
        is_present = earlier["reporting"] and _has_present_verb(written, earlier.end())
        if is_present:  # "said the bridge reopens on Friday"
            return Tense.FUTURE
        return _tense(earlier, written, is_close=start - earlier.end() <= _CLOSE)
    later = _cues(written.forms).search(sentence, end, end + _REACH)
    if not earlier and _is_this_day_before_present(written, later):
        return Tense.FUTURE
    if later and later.start() < _clause_end(written):
        is_next = sentence.count(" ", end, later.start()) <= _NEAR_WORDS
        return _tense(later, written, is_close=is_next and not written.after("possessive"))
    # "Close" and "vote" may be nouns, whose verb follows: "At the close on Monday, shares were down".
    has_other_verb = later and not later["reporting"] and not earlier
    if not has_other_verb and _has_present_verb(written, clause_start):
        return Tense.FUTURE if sentence.endswith(".") else Tense.LIKELY_FUTURE  # a headline tells the past so
    if earlier:
        return _tense(earlier, written, is_close=False)
    if later:
        opens_sentence = sentence.count(" ", 0, min(start, _CLOSE)) <= 1
        return _tense(later, written, is_close=opens_sentence and not written.after("possessive"))
    return Tense.UNSURE


def dates_mishap(written: WrittenDate) -> bool:
    """Nobody plans "Saturday's crash", so its day is past whatever the verb."""
    return bool(written.before("mishap_before") or written.after("mishap_after"))


def is_foretold(written: WrittenDate) -> bool:
    """As in "will vote today", "on Friday will vote", "was due to meet on Friday" and "ministers meet on Friday"."""
    if written.before("timetable"):
        return tense_of(written) in (Tense.FUTURE, Tense.LIKELY_FUTURE)
    sentence = written.match.string
    start = written.match.start()
    forecast = written.forms.pattern("forecast")
    earlier = forecast.search(sentence, max(0, start - _REACH), start)
    # Other signs of the future are too often nouns to deny a report its own day: "set a deadline on Monday".
    if not earlier and not written.after("forecast"):
        return False
    tense = tense_of(written)
    is_in_clause = bool(earlier and earlier.start() >= clause_start_of(written))
    return tense is Tense.FUTURE or (tense is Tense.LIKELY_FUTURE and is_in_clause)


def has_dating_verb(written: WrittenDate) -> bool:
    """Whether the date's own clause has a verb that puts an event in time."""
    clause = (written.match.string, clause_start_of(written), _clause_end(written))
    is_fact = any(not cue["prospect"] for cue in _cues(written.forms).finditer(*clause))
    return is_fact or bool(written.forms.pattern("present").search(*clause))


def has_verb_before(written: WrittenDate) -> bool:
    """Whether any cue of tense stands before the date."""
    return _last_cue(written) is not None


@cache
def _cues(forms: DateForms) -> Scouted:
    return Scouted(rf"\b(?=\w|['’]ll){forms.named(*_CUES)}\b", regex.IGNORECASE | regex.V0)


def clause_start_of(written: WrittenDate) -> int:
    """Where the date's clause starts, as far as cues reach."""
    start = written.match.start()
    farthest = max(0, start - _REACH)
    opening = written.forms.pattern("clause_break", "(?r){}").search(written.match.string, farthest, start)
    return opening.end() if opening else farthest


def _clause_end(written: WrittenDate) -> int:
    end = written.match.end()
    closing = written.forms.pattern("clause_break", "{}").search(written.match.string, end, end + _REACH)
    return closing.start() if closing else end + _REACH


def _last_cue(written: WrittenDate) -> Match | None:
    sentence = written.match.string
    start = written.match.start()
    breaks = written.forms.pattern("clause_break", "{}")
    last = None
    for cue in _cues(written.forms).finditer(sentence, max(0, start - _REACH), start):
        # In "will try the men accused of fraud on Monday", the participle governs only what is next to it.
        may_modify = last and cue["participle"] and _looks_ahead(last)
        if last and may_modify and not breaks.search(sentence, last.end(), cue.start()):
            is_next_to_date = sentence.count(" ", cue.end(), start) <= _NEAR_WORDS
            has_agent = written.forms.pattern("agent", " {} ").match(sentence, cue.end())  # "reached by both sides"
            if not (is_next_to_date or has_agent) or written.before("future_state"):
                continue
        last = cue
    return last


def _tense(cue: Match, written: WrittenDate, is_close: bool) -> Tense:
    if _looks_ahead(cue):
        return Tense.FUTURE if cue["future"] and is_close else Tense.LIKELY_FUTURE
    # "Agreed to meet on May 5" and "called a strike for May 5" are past verbs with a day to come.
    start = min(cue.start(), written.match.start())
    end = max(cue.end(), written.match.start())
    may_be_planned = written.forms.pattern("planning").search(cue.string, start, end)
    is_far_from_speech = cue["reporting"] and cue.string.count(" ", start, end) > _NEAR_WORDS
    governs = is_close and written.before("on") and not may_be_planned and not is_far_from_speech
    return Tense.PAST if governs else Tense.LIKELY_PAST


def _has_present_verb(written: WrittenDate, start: int) -> bool:
    """News uses the present tense with a day only for what is still to come. The verb stands after `start`."""
    sentence = written.match.string
    verb = written.forms.pattern("present", r"(?r)\b{}\b").search(sentence, start, written.match.start())
    is_near = verb and sentence.count(" ", verb.end(), written.match.start()) <= 2 * _NEAR_WORDS
    return bool(is_near and not written.after("possessive"))


def _is_this_day_before_present(written: WrittenDate, later: Match | None) -> bool:
    """As in "Este domingo, el país vota", where the first verb after the day is in the present tense."""
    end = written.match.end()
    stop = later.start() if later else end + _CLOSE
    return bool(written.before("this") and written.forms.pattern("present").search(written.match.string, end, stop))


def _looks_ahead(cue: Match) -> bool:
    return bool(cue["future"] or cue["prospect"])
