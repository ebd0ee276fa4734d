"""Whether a mention such as "on Monday" looks back or ahead."""

from enum import Enum, auto

import regex

_REACH = 140  # characters within which a cue counts
_CLOSE = 70  # and within which it counts fully
_CLAUSE_BREAK = regex.compile(r"[,;:–—]|--| wh(?:o|ich) ")
_POSSESSIVE = regex.compile(r" ?['’]s\b")


class Tense(Enum):
    """Which way the verbs around a mention point."""

    PAST = auto()
    UNSURE = auto()
    LIKELY_FUTURE = auto()  # the cue is weak, distant or in another clause
    FUTURE = auto()


def tense_at(sentence: str, start: int, end: int, cues: regex.Pattern[str]) -> Tense:
    """The tense of the last cue before the span, or else of the first one after it."""
    cue = _last_cue(sentence, start, cues)
    if cue:
        is_close = start - cue.end() <= _CLOSE and not _CLAUSE_BREAK.search(sentence, cue.end(), start)
    else:
        cue = cues.search(sentence, end, end + _REACH)
        opens_sentence = sentence.count(" ", 0, min(start, _CLOSE)) <= 1
        is_close = opens_sentence and not _POSSESSIVE.match(sentence, end)
    if not cue:
        return Tense.UNSURE
    if not _looks_ahead(cue):
        return Tense.PAST
    return Tense.FUTURE if cue["future"] and is_close else Tense.LIKELY_FUTURE


def _last_cue(sentence: str, end: int, cues: regex.Pattern[str]) -> regex.Match[str] | None:
    last = None
    for cue in cues.finditer(sentence, max(0, end - _REACH), end):
        # In "will try the men accused of fraud", the participle is not the verb.
        is_modifier = last and cue["participle"] and _looks_ahead(last)
        if not last or not is_modifier or _CLAUSE_BREAK.search(sentence, last.end(), cue.start()):
            last = cue
    return last


def _looks_ahead(cue: regex.Match[str]) -> bool:
    return bool(cue["future"] or cue["prospect"])
