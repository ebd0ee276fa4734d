"""Paragraphs to sentences. Each sentence is a span of its paragraph."""

import re
from collections.abc import Iterator

from hdpsum_core.text.languages import SUPPORTED, Lexicon, lexicon
from hdpsum_core.text.words import fold

_CLOSERS = "\"'”’»«“)\\]」』）"
_BOUNDARY = re.compile(
    rf"""(?P<stop>[.!?…。！？।؟۔։።။។][.!?…！？]*+)(?![a-z\d,](?<=\..))
        (?P<closers>[{_CLOSERS}]*+(?:\ »(?=\ |$))?)
        (?P<notes>(?:\[\d{{1,4}}\]|…(?=\[))*+)
        (?P<space>\ ?)""",
    re.VERBOSE,
)
_NEEDS_NO_SPACE = frozenset("。！？")
_NEXT_WORD = re.compile(r"""[\"'“‘«»„¿¡(\[`—–-]{0,3} ?([^\W_]{1,30})(\.?)""")
_INITIALS = re.compile(r"(?:[^\W\d]{1,2}\.)*[^\W\d]|(?:[^\W\d]{1,2}\.)+[^\W\d]{1,2}")
_SHORT_ASIDE = re.compile(r"""“[^“”]{1,60}”|"(?<!\S")[^" ][^"]{0,59}"|«[^«»]{1,60}»|\([^()]{1,120}\)""")
# A sign-off or exchange rate in brackets, or a feed's count of the characters that it left out.
_NOTE = re.compile(r"\([^()]{1,400}\)(?=$| \()|\[\+?\d+ chars\]")
_COMPANY = frozenset(["inc", "corp", "co", "ltd", "plc"])
_LONGEST_ABBREVIATION = 14
_LONGEST_COMPANY = 50  # characters
_LONGEST_UNSPACED = 120
_THAI_SENTENCE = re.compile(rf"\S.{{{_LONGEST_UNSPACED // 2},}}?[\u0e00-\u0eff](?= [\u0e00-\u0eff])|\S.*")


def split_sentences(paragraph: str, language: str) -> list[str]:
    if language in ("th", "lo"):  # no full stops: a space ends a clause or a sentence
        return _THAI_SENTENCE.findall(paragraph) if len(paragraph) < 5000 else paragraph.split(" ")
    if paragraph.endswith(" .") and " . " not in paragraph:  # already one tokenized sentence
        return [paragraph]
    sentences, start = [], 0
    for end, resume in _boundaries(paragraph, language):
        sentences.append(paragraph[start:end])
        start = resume
    return [*sentences, paragraph[start:]] if start < len(paragraph) else sentences


def _boundaries(paragraph: str, language: str) -> Iterator[tuple[int, int]]:
    """Where each sentence ends and the next begins. Footnote marks between them belong to neither."""
    known = lexicon(language if language in SUPPORTED else "en")
    asides = _SHORT_ASIDE.finditer(paragraph)
    aside = next(asides, None)
    for mark in _BOUNDARY.finditer(paragraph):
        end = mark.end("closers")
        while aside and aside.end() <= end:
            aside = next(asides, None)
        within_aside = aside and aside.start() < mark.start()
        if mark.end() == len(paragraph) or (not within_aside and _ends_sentence(paragraph, mark, known, language)):
            yield end, mark.end()


def _ends_sentence(paragraph: str, mark: re.Match[str], known: Lexicon, language: str) -> bool:
    if mark["stop"][0] in _NEEDS_NO_SPACE:
        return True
    if _NOTE.match(paragraph, mark.end()):
        return mark["stop"] in (".", "!", "?")
    following = _NEXT_WORD.match(paragraph, mark.end())
    if not following or following[1].islower():
        return False
    before = paragraph[max(0, mark.start() - _LONGEST_ABBREVIATION) : mark.start()]
    word = before.rpartition(" ")[2].lstrip("\"'“‘«„([").rpartition("-")[2]
    opens_sentence = fold(following[1]) in known.stop_words and following[1].istitle() and not following[2]
    if not mark["space"] and not mark["notes"]:  # scrapers glue paragraphs together
        return opens_sentence and word[-2:].islower() and len(word) > 3 and word.lower() not in known.titles
    if mark["stop"] != ".":
        return opens_sentence or not (word == "Yahoo" or mark["stop"].endswith("..") or not following[1][0].isalpha())
    if mark["closers"] or mark["notes"]:
        return not (_is_abbreviation(word, known) and mark["closers"] == ")") or opens_sentence
    if word.lower() in known.titles:
        return False
    if word.lower() == "no":
        return not following[1].isdigit()
    if word.lower() in _COMPANY and not opens_sentence:
        is_subject = mark.start() < _LONGEST_COMPANY
        return not is_subject and following[0][0].isupper() and following[1].lower() not in lexicon("en").company_words
    if _is_abbreviation(word, known) or (language == "de" and word.isdigit() and len(word) <= 2):
        return opens_sentence and following[1] not in known.names
    return True


def _is_abbreviation(word: str, known: Lexicon) -> bool:
    if word.lower() in known.abbreviations:
        return not word.islower() or word in ("etc", "a.m", "p.m") or known is not lexicon("en")
    return bool(_INITIALS.fullmatch(word)) and word.lower() != word.upper()
