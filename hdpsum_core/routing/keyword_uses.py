"""Where a topic's keywords stand in analyzed text."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from hdpsum_core.summarize.tokens import Tokens
from hdpsum_core.text.schema import Text
from hdpsum_core.text.terms import term
from hdpsum_core.text.words import fold, split_words, words_in

# A keyword as the terms that may stand at each of its words, without the sign that marks a stop word.
KeywordPattern = list[np.ndarray]
LONGEST_PARTICLE = 2  # letters, as in "of" and "de"


class KeywordUses(NamedTuple):
    """Uses of some keywords, in no order. Every field has shape (uses,)."""

    rows: np.ndarray  # the sentence or title
    starts: np.ndarray  # the first of its tokens
    ends: np.ndarray  # the last

    def where(self, mask: np.ndarray) -> "KeywordUses":
        """The uses that a mask marks."""
        return KeywordUses(*(field[mask] for field in self))

    def joined(self, others: "KeywordUses") -> "KeywordUses":
        """These uses and the others."""
        return KeywordUses(*map(np.append, self, others))


class LetterCases(NamedTuple):
    """What capitals tell of the last word of each of some uses. Both fields have shape (uses,)."""

    is_name: np.ndarray  # it is not in lower case
    beside_name: np.ndarray  # nor is a word next to it


def patterns_of(keywords: Sequence[str], text: Text) -> list[KeywordPattern]:
    """Words, phrases and `prefix*` keywords as patterns, for a text in one language."""
    language = text.articles["language"][0].as_py()
    patterns = []
    for keyword in keywords:
        pattern = []
        for chunk in keyword.split():
            words = words_in(chunk)
            pattern += [np.abs([term(word, language)]) for word in words]
            if words and chunk.endswith("*"):
                pattern[-1] = np.append(pattern[-1], _completions(words[-1], text.words))
        if pattern:
            patterns.append(pattern)
    return patterns


def short_forms(keywords: Sequence[str]) -> list[str]:
    """What a name of several words is called once it is known: "Freddie" for Freddie Mac, "GM" for General Motors."""
    forms = []
    for keyword in keywords:
        words = [word for word in words_in(keyword) if len(word) > LONGEST_PARTICLE]
        if len(words_in(keyword)) > 1:
            forms += words
        if len(words) > 1:
            forms.append("".join(word[0] for word in words))
    return forms


def _completions(prefix: str, words: pa.Table) -> np.ndarray:
    prefix = fold(prefix)
    completes = [fold(word).startswith(prefix) for word in words["word"].to_pylist()]
    return np.abs(words["term"].to_numpy()[np.array(completes, bool)])


def find_uses(tokens: Tokens, patterns: Sequence[KeywordPattern]) -> KeywordUses:
    """Every place where the words of a pattern follow one another within a row."""
    terms = np.abs(tokens.terms)
    all_starts = [np.empty(0, np.int64)]
    all_ends = [np.empty(0, np.int64)]
    for first, *following in patterns:
        ends = np.flatnonzero(np.isin(terms, first))
        for allowed in following:
            ends = ends[ends + 1 < len(terms)] + 1
            goes_on = np.isin(terms[ends], allowed) & (tokens.rows[ends] == tokens.rows[ends - 1])
            ends = ends[goes_on]
        all_starts.append(ends - len(following))
        all_ends.append(ends)
    starts = np.concatenate(all_starts)
    return KeywordUses(tokens.rows[starts], starts, np.concatenate(all_ends))


def letter_cases(uses: KeywordUses, tokens: Tokens, texts: pa.ChunkedArray) -> LetterCases:
    """How each use is written in `texts`, the rows that `tokens` came from."""
    rows, text_of_use = np.unique(uses.rows, return_inverse=True)
    words = split_words(texts.take(rows))
    is_lower = np.array([word.islower() for word in words.vocabulary], bool)[words.ids]
    firsts = words.offsets[text_of_use]
    lasts = words.offsets[text_of_use + 1] - 1
    # Text that an earlier version analyzed may have been split into other words.
    places = np.minimum(firsts + uses.ends - np.searchsorted(tokens.rows, uses.rows), lasts)

    follows_name = (places > firsts + 1) & ~is_lower[places - 1]  # any sentence opens with a capital
    precedes_name = (places < lasts) & ~is_lower[np.minimum(places + 1, lasts)]
    return LetterCases(is_name=~is_lower[places], beside_name=follows_name | precedes_name)
