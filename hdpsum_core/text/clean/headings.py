"""Cuts off what a lost line break leaves before a sentence: a subheading in capitals, a credit or an editor's note."""

import re

from hdpsum_core.text.clean.word_counts import WordCounts
from hdpsum_core.text.dates.forms import weekday_names
from hdpsum_core.text.languages import SUPPORTED, lexicon

_CAPITALIZED = r"[A-ZÀ-ÖØ-Þ]"
_IN_CAPITALS = re.compile(rf"\b{_CAPITALIZED}{{2,}}+\b")
_OPENS_QUOTATION = rf"""["“]{_CAPITALIZED}+[ '’][a-z]"""
_CAPITALS_RUN = re.compile(rf"(?=[^a-z]{{0,12}}{_CAPITALIZED}{{3}})(?:(?!{_OPENS_QUOTATION})[^\sa-zß-ÿ]++ ){{1,14}}+")
_NOTE = re.compile(
    r"(?:\([^()]{1,200}\)|-LRB- (?:(?!-[LR]RB-).){1,200}-RRB-"
    r"|Photo(?:graph)? ?: [^/]{1,50}/(?:[A-Z]+\\?/)?\w+(?> Images)?+)"
    r"""(?: ?:| --?| [–—])? (?=[A-Z"“`])"""
)
# Fewer capitals than these are more likely an acronym than a heading.
_SHORTEST_WORD = 4
_SHORTEST_HEADING = 7


def without_headings(sentences: list[str], language: str) -> list[str]:
    """The sentences less any note or subheading before them.

    Capitals that recur in the article are names, and those of its first sentence are house style.
    """
    sentences = [sentence[note.end() :] if (note := _NOTE.match(sentence)) else sentence for sentence in sentences]
    runs = {}
    for number, sentence in enumerate(sentences[1:], 1):
        if run := _CAPITALS_RUN.match(sentence):
            runs[number] = run
    if runs:
        uses = WordCounts(" ".join(sentences))
        for number, run in runs.items():
            sentences[number] = sentences[number][_heading_length(run, uses, language) :]
    return sentences


def _may_be_in_subject(word: str, uses: WordCounts, language: str) -> bool:
    """Whether a word in capitals may belong to the sentence: "U.S.", "A", or a name that the article uses again."""
    if word.endswith((".", ",")) or word in ("A", "&"):
        return True
    recurs = bool(_IN_CAPITALS.fullmatch(word)) and uses[word] > 1
    return recurs and not _is_plain_word(word, uses, language)


def _is_plain_word(capitals: str, uses: WordCounts, language: str) -> bool:
    """Whether it is surely no acronym: the calendar has it, or the article also writes it in the usual way."""
    if len(capitals) < _SHORTEST_WORD:
        return False
    is_weekday = language in SUPPORTED and capitals.lower() in weekday_names(language)
    return is_weekday or uses[capitals.lower()] + uses[capitals.title()] > 0


def _heading_length(run: re.Match[str], uses: WordCounts, language: str) -> int:
    """How many characters of a sentence's opening capitals are a heading. `uses` counts the article's words."""
    words = run[0].split()
    rest = run.string[run.end() :]
    first = rest.partition(" ")[0].rstrip(",")
    if rest.isupper() or not first or _CAPITALS_RUN.match(rest):
        return 0
    opens_sentence = first[0] in '"“' or (first.istitle() and first.lower() in lexicon(language).stop_words)
    if not opens_sentence:  # the last capitals may be the sentence's subject
        if not first[0].isupper():
            words.pop()
        while words and _may_be_in_subject(words[-1], uses, language):
            words.pop()
    heading = " ".join(words)
    capitals = [word for word in _IN_CAPITALS.findall(heading) if uses[word] == 1]
    lengths = list(map(len, capitals))
    # Unlike a list's label, "GREECE: -", or capitals that go on.
    is_bare = all(map(str.isalpha, words)) and not _IN_CAPITALS.match(run.string, len(heading) + 1)
    if is_bare and any(_is_plain_word(word, uses, language) for word in capitals):
        is_heading = True
    elif opens_sentence:
        is_heading = max(lengths, default=0) >= _SHORTEST_WORD or len(lengths) > 1
    else:
        shortest = _SHORTEST_WORD if len(words) > 2 else _SHORTEST_WORD + 1
        is_heading = sum(lengths) >= _SHORTEST_HEADING and max(lengths) >= shortest
    if not is_heading or words[-1].endswith(":"):
        return 0
    return len(heading) + 1
