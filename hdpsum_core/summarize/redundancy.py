"""Whether a sentence repeats one that a summary already holds."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain

NEAR_COPY = 0.7  # Dice's coefficient over content terms


CONTAINED = 0.9


CONTAINED_TERMS = 6


class Redundancy:
    """The sentences that a timeline holds, indexed by content term."""

    def __init__(self) -> None:
        self._holders: defaultdict[int, list[int]] = defaultdict(list)
        self._sizes: list[int] = []
        self._reserved_for: list[int | None] = []

    def add(self, terms: Iterable[int], reserved_for: int | None = None) -> None:
        """A sentence that is reserved for a day stays open to that day."""
        distinct = _telling(terms)
        for term in distinct:
            self._holders[term].append(len(self._sizes))
        self._sizes.append(len(distinct))
        self._reserved_for.append(reserved_for)

    def repeats(self, terms: Iterable[int], day: int) -> bool:
        distinct = _telling(terms)
        shared = Counter(chain.from_iterable(self._holders.get(term, ()) for term in distinct))
        return any(
            _near_copies(count, len(distinct), self._sizes[other])
            for other, count in shared.items()
            if self._reserved_for[other] != day
        )


def _telling(terms: Iterable[int]) -> set[int]:
    """A sentence's content terms, or all of them if it has only stop words."""
    distinct = set(terms)
    return {term for term in distinct if term > 0} or distinct or {0}


def _near_copies(shared: int, size: int, other_size: int) -> bool:
    contained = shared >= max(CONTAINED_TERMS, CONTAINED * min(size, other_size))
    return contained or 2 * shared >= NEAR_COPY * (size + other_size)
