"""An article's lines to its paragraphs: hard wraps are undone, and datelines and sign-offs cut off."""

import re

import regex

_NARROWEST_WRAP, _WIDEST_WRAP = 30, 135
_FULL_LINE = 0.8  # of the width; proportional fonts wrap unevenly
_SENTENCE_END = re.compile(r"""[.!?…:。！？][ "'”’»)\]]*$""")

_DASH = r"(?: ?(?:--+|[–—―]|\.-) ?| [-_] ?|- )"
_NAME = r"\p{Lu}[\p{L}.'’]{0,20}+(?:-\p{L}{1,20}+)*+"
_PLACE = rf"{_NAME}(?:(?: ?[,/] ?| (?:(?:de|del|da|do|am|and|of|es|el|al) )?){_NAME}){{0,6}}"
_CAPITALS = (
    r"\p{Lu}[\p{Lu}.'’]{1,20}+(?:[ /-]\p{Lu}[\p{Lu}.'’]{0,20}+){0,5}(?<=\p{Lu}{3}|\p{Lu}{3} \p{Lu}\p{Lu}|D\.C\.)"
)
_DAY = r"(?: ?,? (?:\d\d? (?:de )?\p{L}{3,10}\.?|\p{L}{3,10}\.? \d\d?|\d\d?)(?: ?,? \d{4})?)?"
_AGENCY = r"(?:\(|-LRB- |/) ?(?:\p{Lu}[\p{L}\d&.!/ -]{1,35}|dpa(?:-AFX)?|ots|awp|sda)(?:\)|-RRB-|/)"
_KNOWN_AGENCY = r"(?:\(|-LRB- )(?:Reuters|AP|AFP|CNN|UPI|Bloomberg|EFE|ANSA|dpa|Lusa|Xinhua)(?:\)| -RRB-)"
_DATELINE = regex.compile(
    rf"(?:By {_PLACE} )?(?:{_PLACE}{_DAY} ?,? ?)?(?P<agency>{_AGENCY}\.?(?:{_DASH}| ?[-:] ?)|{_KNOWN_AGENCY} ?(?=[\p{{Lu}}\"“]))"
    rf"|{_CAPITALS}(?: ?, {_PLACE})?{_DAY}{_DASH}(?=[\p{{Lu}}\d\"“`'«¿‘])"
    rf"|{_CAPITALS}(?: ?, {_PLACE}{_DAY}|{_DAY}) ?: (?=\p{{Lu}}\p{{Ll}}*+ )"
)
_PLAIN_DATELINE = regex.compile(rf"{_PLACE}{_DAY}(?: ?(?:--|—|\.-) ?| [-–] )(?=\p{{Lu}})(?![^—–]{{0,80}}(?:—|–| --? ))")
_BULLET = re.compile(r"(?:[*•·▪■►>]+ ?|[-–—]{1,2} )")
_DATELINE_PARAGRAPHS = 6
_LONGEST_PLACE = 4


def paragraphs_of(lines: list[str]) -> list[str]:
    """Joins each line that was broken in mid-sentence to the next."""
    width = _wrap_width(lines)
    paragraphs: list[list[str]] = []
    previous = ""
    for line in lines:
        if line and previous and _continues(previous, line, width):
            paragraphs[-1].append(line)
        elif line:
            paragraphs.append([line])
        previous = line
    return [" ".join(paragraph) for paragraph in paragraphs]


def _wrap_width(lines: list[str]) -> int | None:
    """The column at which the text is wrapped, if it is."""
    broken = sorted(
        len(line)
        for line, following in zip(lines, lines[1:], strict=False)
        if line and following and not _ends_sentence(line) and (following[0].islower() or _ends_openly(line))
    )
    if not broken or not _NARROWEST_WRAP <= broken[-1] <= _WIDEST_WRAP:
        return None
    overlong = sum(len(line) > _WIDEST_WRAP for line in lines)
    return broken[-1] if overlong < len(broken) else None


def _ends_sentence(line: str) -> bool:
    return bool(_SENTENCE_END.search(line[-6:]))


def _ends_openly(line: str) -> bool:
    last = line.rpartition(" ")[2]
    return last.endswith(",") or (last.islower() and len(last) <= 3)


def _continues(line: str, following: str, width: int | None) -> bool:
    if line.endswith(" .") or _BULLET.match(following):
        return False
    if following[0].islower() and not following.startswith(("http", "www.")):
        return not _ends_sentence(line) or width is not None
    if width is None:
        return False
    is_full = len(line) + 1 + len(following.partition(" ")[0]) > _FULL_LINE * width
    return (is_full or _ends_openly(line)) and not _DATELINE.match(following)


def without_datelines(paragraphs: list[str]) -> tuple[list[str], bool]:
    """The paragraphs less their datelines and bullets, and whether a dateline named a news agency."""
    kept, from_agency = [], False
    for number, paragraph in enumerate(paragraphs):
        opening = _BULLET.match(paragraph)
        if number < _DATELINE_PARAGRAPHS and (dateline := _DATELINE.match(paragraph)):
            from_agency |= bool(dateline["agency"])
            paragraph = paragraph[dateline.end() :]
        elif number == 0 and (place := _PLAIN_DATELINE.match(paragraph)) and place[0].count(" ") <= _LONGEST_PLACE + 1:
            paragraph = paragraph[place.end() :]
        elif opening:
            paragraph = paragraph[opening.end() :]
        if paragraph:
            kept.append(paragraph.lstrip())
    return kept, from_agency
