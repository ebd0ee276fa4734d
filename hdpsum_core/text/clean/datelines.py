"""Cuts datelines off an article's opening paragraphs."""

import regex

from hdpsum_core.text.patterns import lazily

_OPENING_PARAGRAPHS = 6
_REACH = 200  # characters

_DASH = r"(?: ?(?:--+|- -|[–—―]|\.-) ?| [-_] ?|- )"
_NAME = r"\p{Lu}[\p{L}.'’]{0,20}(?>-\p{L}{1,20}+)*+"
_PLACE = rf"{_NAME}(?:(?: ?[,/] ?| (?:(?:de|del|da|do|am|and|of|es|el|al) )?){_NAME}){{0,6}}"
_CAPITALS = r"(?=[^\p{Ll}]{0,8}\p{Lu}{3})\p{Lu}[\p{Lu}.'’]{1,20}(?:[ /-]\p{Lu}[\p{Lu}.'’]{0,20}){0,5}"
_DATE = r"(?:\d\d?\.? (?:de )?\p{L}{3,10}\.?|\p{L}{3,10}\.? \d\d?)"
_DAY = rf"(?: ?,? (?:{_DATE}|\d\d?)(?: ?,? \d{{4}})?)?"
_WIRES = "Reuters|REUTERS|AP|AFP|CNN|UPI|Bloomberg|EFE|ANSA|dpa|dpa-AFX|Lusa|Xinhua|PTI|IANS"
KNOWN_AGENCY = rf"(?:\(|-LRB- ) ?(?:{_WIRES}) ?(?:\)|-RRB-)"
_AGENCY = r"(?:\(|-LRB- |/) ?\p{Lu}[\p{L}\d&.!/ -]{1,35}(?:\)|-RRB-|/)"
_TEXT_START = r"""(?=[\p{Lu}\d"“`'«¿‘])"""
_NO_ASIDE = r"(?![^—–.]{0,80}(?:[—–]| --?) ?\p{Ll})"  # "HSBC -- Europe's biggest bank -- said"

DATELINE = lazily(
    regex.compile,
    rf"(?:{_PLACE}{_DAY} ?,? ?)?"
    rf"(?P<agency>{_AGENCY}\.?(?:{_DASH}| ?: )(?! ?-? ?\p{{Ll}}+ )|{KNOWN_AGENCY}{_DASH}? ?{_TEXT_START})"
    rf"|{_CAPITALS}(?: ?, {_PLACE})?{_DAY}{_DASH}{_TEXT_START}{_NO_ASIDE}"
    rf"|{_CAPITALS}(?: ?, {_PLACE})?{_DAY}: (?=\p{{Lu}}\p{{Ll}}*+ )",
)
# Only at the very start is "Paris - " a dateline.
_FIRST_DATELINE = lazily(
    regex.compile, rf"{_NAME}(?:,? {_NAME}){{0,3}}{_DAY}(?: ?(?:--|—|\.-) ?| [-–] )(?=\p{{Lu}}){_NO_ASIDE}"
)
_DATE_HEADING = lazily(
    regex.compile, rf"(?:\p{{L}}{{6,9}}, )?{_DATE},? \d{{4}}(?:$| (?=\p{{Lu}}\p{{Ll}}*+ )(?<=day, .*))"
)


def without_datelines(paragraphs: list[str]) -> tuple[list[str], bool]:
    """The paragraphs less their datelines, and whether one of those named a news agency."""
    opening = []
    from_agency = False
    for number, paragraph in enumerate(paragraphs[:_OPENING_PARAGRAPHS]):
        if dateline := _dateline(paragraph, is_first=number == 0):
            from_agency |= bool(dateline.groupdict().get("agency"))
            paragraph = paragraph[dateline.end() :].lstrip()
        if paragraph:
            opening.append(paragraph)
    return opening + paragraphs[_OPENING_PARAGRAPHS:], from_agency


def _dateline(paragraph: str, is_first: bool) -> regex.Match[str] | None:
    dateline = DATELINE.match(paragraph, 0, _REACH)
    if dateline or not is_first:
        return dateline
    return _DATE_HEADING.match(paragraph) or _FIRST_DATELINE.match(paragraph)
