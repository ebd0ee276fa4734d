"""Whether a mention such as "on Monday" looks back or ahead."""

from enum import IntEnum

import regex

_REACH = 140  # characters


class Tense(IntEnum):
    PAST = -1
    UNSURE = 0
    FUTURE = 1


def tense_at(sentence: str, start: int, end: int, cues: regex.Pattern[str]) -> Tense:
    """The tense of the last cue before the span, or else of the first one after it."""
    tense, clause_start = Tense.UNSURE, 0
    for cue in cues.finditer(sentence, max(0, start - _REACH), start):
        # In "will try the men accused of fraud", the participle is not the verb.
        if cue["participle"] and tense is Tense.FUTURE and "," not in sentence[clause_start : cue.start()]:
            continue
        tense, clause_start = _tense_of(cue), cue.end()
    if tense is Tense.UNSURE and (following := cues.search(sentence, end, end + _REACH)):
        return _tense_of(following)
    return tense


def _tense_of(cue: regex.Match[str]) -> Tense:
    return Tense.FUTURE if cue["future"] else Tense.PAST
