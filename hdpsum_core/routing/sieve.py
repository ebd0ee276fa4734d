"""A cheap first pass, which rules out most articles before their language is detected or their words are split.

A word can match only where the text has one of its openings (openings.py). So the first letters of every word in a
batch are packed into numbers, and each query is tried on those. An article may pass in vain, but a match always passes.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, reduce
from operator import and_, or_
from string import ascii_lowercase, digits

import numpy as np

from hdpsum_core.routing.openings import LONGEST_OPENING, OTHER_LETTERS, openings, simplified
from hdpsum_core.routing.query import And, Near, Node, Or, Phrase, phrases
from hdpsum_core.text.languages import SUPPORTED, UNKNOWN

_ROW_BITS = 64 - 8 * LONGEST_OPENING  # a number holds a word's first letters, and below them its article's row
MOST_ARTICLES = 1 << _ROW_BITS  # of one batch
_BLOCK_BYTES = 1 << 18  # so that a block's arrays stay in the processor's cache
_FIRST_THREE = np.uint64(40)  # the shift that leaves a number's first three letters

# Each character of a simplified text has a code of 7 bits. That of a space, or of any other sign, is 0.
_ALPHABET = ascii_lowercase + digits + "".join(map(chr, range(128, 128 + OTHER_LETTERS)))  # the codes from 1 on
_JOINER = 126  # what may stand inside a word, as in U.S, 20,000 and AT&T
_ARTICLE_END = 127
_END_MARK = "\xff"  # which no simplified text has
_CODE_OF = {letter: code for code, letter in enumerate(_ALPHABET, 1)}
_CODE_OF |= {letter.upper(): _CODE_OF[letter] for letter in ascii_lowercase}
_CODE_OF |= dict.fromkeys(".,&", _JOINER) | {_END_MARK: _ARTICLE_END}
_CODES = bytes(_CODE_OF.get(chr(byte), 0) for byte in range(256))
_BEGINS = 128  # the eighth bit, set where a word may begin
_LETTER_BITS = np.uint64(int.from_bytes(bytes([_BEGINS - 1] * LONGEST_OPENING)) << _ROW_BITS)

Span = tuple[np.uint64, np.uint64]  # the lowest and the highest number of the words that have some opening


class Sieve:
    """Tells which articles might match any of some queries, in `language`, or with "auto" in any language."""

    def __init__(self, trees: Sequence[Node], language: str) -> None:
        self._trees = trees
        self._spans: dict[Phrase, list[list[Span]]] = {}  # for each word of a phrase, a span for each opening
        languages = (*SUPPORTED, UNKNOWN) if language == "auto" else (language,)
        for phrase in {phrase for tree in trees for phrase, wanted in phrases(tree) if wanted}:
            own_languages = (UNKNOWN,) if phrase.field == "source" else languages
            of_words = [openings(word, own_languages) for word in phrase.words]
            self._spans[phrase] = [list(map(_span, each)) for each in of_words if "" not in each]

    def passing(self, articles: Sequence[Iterable[str]]) -> np.ndarray:
        """The rows that might match, of up to MOST_ARTICLES. Each article is its visible title, text and source."""
        assert len(articles) <= MOST_ARTICLES
        everything = np.ones(len(articles), bool)

        @cache
        def wanted_words() -> np.ndarray:
            return np.sort(np.concatenate([np.empty(0, np.uint64), *self._wanted_words(articles)]))

        def articles_with(phrase: Phrase) -> np.ndarray:
            masks = (_having(wanted_words(), spans, len(articles)) for spans in self._spans[phrase])
            return reduce(and_, masks, everything)

        passes = ~everything
        for tree in self._trees:
            passes |= _might_match(tree, articles_with, everything)
        return np.flatnonzero(passes)

    def _wanted_words(self, articles: Sequence[Iterable[str]]) -> Iterator[np.ndarray]:
        """Block by block, uint64[words]: the numbers of the words that begin as some opening does."""
        is_wanted = np.zeros(1 << 24, bool)  # by a word's first three letters
        for lowest, highest in {span for words in self._spans.values() for spans in words for span in spans}:
            is_wanted[int(lowest >> _FIRST_THREE) : int(highest >> _FIRST_THREE) + 1] = True
        for first_row, block in _blocks(articles):
            marked = _with_beginnings_marked(block)
            codes = np.frombuffer(marked, np.uint8)
            starts = np.flatnonzero(codes >= _BEGINS)
            # The eight bytes from each place in the block, read as one number.
            windows = np.ndarray(len(codes) - 7, ">u8", marked, strides=1)
            numbers = windows[starts] & _LETTER_BITS
            wanted = np.flatnonzero(is_wanted.take((numbers >> _FIRST_THREE).view(np.int64)))
            rows = first_row + np.searchsorted(np.flatnonzero(codes == _ARTICLE_END), starts[wanted])
            yield numbers[wanted] | rows.astype(np.uint64)


def _blocks(articles: Sequence[Iterable[str]]) -> Iterator[tuple[int, bytes]]:
    """The row of each block's first article, and the block's codes. Spaces pad both its ends."""
    pieces = [" "]
    first_row = size = 0
    for row, parts in enumerate(articles):
        for part in parts:
            pieces += simplified(part), " "
            size += len(part)
        pieces.append(_END_MARK)
        if size >= _BLOCK_BYTES or row + 1 == len(articles):
            yield first_row, "".join([*pieces, " " * 8]).encode("latin-1").translate(_CODES)
            pieces = [" "]
            first_row, size = row + 1, 0


def _with_beginnings_marked(block: bytes) -> bytes:
    """The codes less the joiners. A word may begin at any letter or digit, but for a Latin letter after another."""
    codes = np.frombuffer(block, np.uint8)
    places = codes - np.uint8(1)  # in the alphabet. A space wraps around to 255
    is_latin = places < len(ascii_lowercase)
    may_begin = places < len(_ALPHABET)
    may_begin[1:] &= ~(is_latin[1:] & is_latin[:-1])
    marked = codes | may_begin.view(np.uint8) * np.uint8(_BEGINS)
    return marked.tobytes().replace(bytes([_JOINER]), b"")


def _span(opening: str) -> Span:
    codes = opening.encode("latin-1").translate(_CODES)
    return np.uint64(int.from_bytes(codes.ljust(8, b"\0"))), np.uint64(int.from_bytes(codes.ljust(8, b"\xff")))


def _having(words: np.ndarray, spans: list[Span], articles: int) -> np.ndarray:
    """bool[articles]: which have a word in one of the spans. `words` are sorted numbers."""
    mask = np.zeros(articles, bool)
    for lowest, highest in spans:
        inside = words[words.searchsorted(lowest) : words.searchsorted(highest, "right")]
        mask[inside % np.uint64(MOST_ARTICLES)] = True
    return mask


def _might_match(node: Node, articles_with: Callable[[Phrase], np.ndarray], everything: np.ndarray) -> np.ndarray:
    """bool[articles]: which might match a query's node, given the same for each phrase."""
    match node:
        case Phrase():
            return articles_with(node)
        case Near(left, right):
            return _might_match(And((left, right)), articles_with, everything)
        case And(operands):
            return reduce(and_, (_might_match(operand, articles_with, everything) for operand in operands))
        case Or(operands):
            return reduce(or_, (_might_match(operand, articles_with, everything) for operand in operands))
    return everything  # that an article might have a word does not show that it has, so NOT rules out nothing
