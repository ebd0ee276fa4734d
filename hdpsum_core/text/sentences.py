"""Paragraphs to sentences. Each sentence is a span of its paragraph."""

import re
from collections.abc import Iterator

from hdpsum_core.text.languages import SUPPORTED, lexicon
from hdpsum_core.text.words import fold

WITHOUT_FULL_STOPS = ("th", "lo")
STOPS = ".!?。！？।؟۔։።။។"

_BOUNDARY = re.compile(
    rf"""(?P<stop>[{STOPS}…](?<![.!?…].)[.!?…！？]*+)(?![a-z\d,](?<=\..))
        (?P<closers>["'”’»«)\]」』）]*+(?:“(?!\w))?(?:\ »(?=\ |$))?)
        (?P<footnotes>(?:\[\d{{1,4}}\]|…(?=\[\d))*+)
        (?P<space>\ ?)""",
    re.VERBOSE,
)
_NEXT_WORD = re.compile(r"""["'“‘«»„¿¡(\[`—–-]{0,3} ?(?P<word>[^\W_]{1,30})(?P<dot>\.?)""")
_WORD_BREAK = re.compile(r"""[ "“‘«„(\[-]|['’](?!s$)""")
_INITIALS = re.compile(r"(?:[^\W\d]{1,2}\.)*[^\W\d]|(?:[^\W\d]{1,2}\.)+[^\W\d]{1,2}")
# A stop inside a short quotation or bracket, such as a film's title, ends no sentence.
_SHORT_ASIDE = re.compile(r"""“(?<!\S“)[^“”]{1,60}”|"(?<!\S")[^" ][^"]{0,59}"|«(?<!\S«)[^«»]{1,60}»|\([^()]{1,120}\)""")
# A sign-off or exchange rate in brackets, or a feed's count of the characters that it left out.
_NOTE = re.compile(r"\([^()]{1,400}\)(?=$| \()|\[\+?\d{1,9} chars\]")
_CLAUSE = re.compile(r"\S.{60,300}?(?= )|\S.{0,300}(?<! )")
_COMPANY = frozenset(["inc", "corp", "co", "ltd", "plc"])
_LONGEST_ABBREVIATION, _LONGEST_COMPANY = 14, 50  # characters


def split_sentences(paragraph: str, language: str) -> list[str]:
    if language in WITHOUT_FULL_STOPS:  # a space ends a clause or a sentence
        return _CLAUSE.findall(paragraph)
    if paragraph.endswith(" .") and " . " not in paragraph:  # already one tokenized sentence
        return [paragraph]
    return list(_Splitter(paragraph, language).sentences())


class _Splitter:
    def __init__(self, paragraph: str, language: str) -> None:
        self.paragraph = paragraph
        self.language = language
        self.known = lexicon(language if language in SUPPORTED else "en")
        self.has_capitals = language != "ka" and not paragraph.islower()
        self.start = 0

    def sentences(self) -> Iterator[str]:
        """Footnote marks between two sentences belong to neither."""
        paragraph = self.paragraph
        asides = _SHORT_ASIDE.finditer(paragraph)
        aside = next(asides, None)
        for mark in _BOUNDARY.finditer(paragraph):
            end = mark.end("closers")
            while aside and aside.end() <= end:
                aside = next(asides, None)
            within_aside = aside and aside.start() < mark.start()
            if mark.end() == len(paragraph) or (not within_aside and self._ends_sentence(mark)):
                yield paragraph[self.start : end]
                self.start = mark.end()
        if self.start < len(paragraph):
            yield paragraph[self.start :]

    def _ends_sentence(self, mark: re.Match[str]) -> bool:
        stop = mark["stop"]
        if stop[0] in "。！？":
            return True
        if _NOTE.match(self.paragraph, mark.end()):
            return stop in (".", "!", "?")
        following = _NEXT_WORD.match(self.paragraph, mark.end())
        if not following or (self.has_capitals and following["word"].islower()):
            return False
        word = _WORD_BREAK.split(self.paragraph[max(0, mark.start() - _LONGEST_ABBREVIATION) : mark.start()])[-1]
        if not mark["space"] and not mark["footnotes"]:  # scrapers glue paragraphs together
            return len(word) > 3 and word[-2:].islower() and self._surely_opens(following)
        if stop != ".":
            return not (word == "Yahoo" or stop.endswith("..") or stop == "…") or self._surely_opens(following)
        if mark["footnotes"] or mark["closers"].strip(")"):
            return True
        return self._full_stop_ends(word, mark.start() - self.start, following)

    def _full_stop_ends(self, word: str, length: int, following: re.Match[str]) -> bool:
        lower = word.lower()
        if lower in self.known.titles:
            return (
                word.islower() and len(word) > 1 and "." not in word and lower != "vs" and self._surely_opens(following)
            )
        if lower == "no":
            return not following["word"].isdigit()
        if lower in _COMPANY and length > _LONGEST_COMPANY and following[0][0].isupper():
            return following["word"].lower() not in lexicon("en").company_words
        is_ordinal = self.language == "de" and word.isdigit() and len(word) <= 2
        return not (is_ordinal or self._is_abbreviation(word)) or self._surely_opens(following)

    def _is_abbreviation(self, word: str) -> bool:
        """In English "Ill." and "Miss." are, and "ill." and "miss." are not."""
        if word.lower() in self.known.abbreviations and (self.language != "en" or not word.islower() or word == "etc"):
            return True
        return len(word) > 0 and word.lower() != word.upper() and bool(_INITIALS.fullmatch(word))

    def _surely_opens(self, following: re.Match[str]) -> bool:
        """A capitalized stop word that is no initial and no name."""
        word = following["word"]
        is_initial = len(word) == 1 and following["dot"]
        return (
            word.istitle() and not is_initial and word not in self.known.names and fold(word) in self.known.stop_words
        )
