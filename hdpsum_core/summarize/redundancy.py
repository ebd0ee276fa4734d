"""Whether a sentence repeats one that a summary already holds."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain

# Two sentences are near copies if Dice's coefficient over their content terms reaches NEAR_COPY, or if the longer has
# CONTAINED_SHARE of the shorter one's terms, and at least CONTAINED_TERMS of them.
NEAR_COPY = 0.7
CONTAINED_SHARE = 0.9
CONTAINED_TERMS = 6


class Redundancy:
    """The sentences chosen so far, indexed by content term."""

    def __init__(self) -> None:
        self._sentences_with_term: defaultdict[int, list[int]] = defaultdict(list)
        self._sizes: list[int] = []  # each sentence's number of distinct terms
        self._reserved_for: list[int | None] = []

    def add(self, terms: Iterable[int], reserved_for: int | None = None) -> None:
        """Remember a sentence. If it is reserved for a day, that day alone may still choose it."""
        distinct = _distinct_terms(terms)
        sentence = len(self._sizes)
        for term in distinct:
            self._sentences_with_term[term].append(sentence)
        self._sizes.append(len(distinct))
        self._reserved_for.append(reserved_for)

    def repeats(self, terms: Iterable[int], day: int) -> bool:
        """Whether a sentence that `day` would choose is a near copy of one already added."""
        distinct = _distinct_terms(terms)
        matches = (self._sentences_with_term.get(term, ()) for term in distinct)
        shared_terms = Counter(chain.from_iterable(matches))
        return any(
            _near_copies(count, len(distinct), self._sizes[other])
            for other, count in shared_terms.items()
            if self._reserved_for[other] != day
        )


def _distinct_terms(terms: Iterable[int]) -> set[int]:
    """A sentence's content terms, or all of them if it has only stop words. Sentences with no term match each other."""
    distinct = set(terms)
    content = {term for term in distinct if term > 0}
    return content or distinct or {0}


def _near_copies(shared: int, size: int, other_size: int) -> bool:
    contained = shared >= max(CONTAINED_TERMS, CONTAINED_SHARE * min(size, other_size))
    return contained or 2 * shared >= NEAR_COPY * (size + other_size)
