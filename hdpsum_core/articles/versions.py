"""The one rule that says whether a row is new, a repeat or a correction (docs/articles.md).

It looks at all the rows that were ever delivered under a name, in their order. So its answer does not depend on how
they were cut into files, partitions or nights. Reprints are a matter of each topic: see members.py.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import combinations, pairwise

from hdpsum_core.articles.chunks import Fate
from hdpsum_core.text.clean.datelines import without_datelines
from hdpsum_core.text.clean.markup import plain_lines
from hdpsum_core.text.words import words_in

OPENING_WORDS = 10
MOSTLY = 0.5  # of the shorter text's word pairs
STUB_LENGTH = 0.5  # of the full text's
STUB_OVERLAP = 0.95
STANDING_PAGE_DAYS = 3  # a page with new text on so many days may well have a standing introduction


@dataclass(eq=False)
class Delivery:
    """One row of the store: its place, the columns of its head that the rule reads, and those that it sets."""

    chunk: int
    row: int
    is_tonights: bool
    key: int
    version: int
    details: int
    text_hash: int
    id_hash: int
    url_hash: int
    written: date
    time: int | None
    has_id: bool
    has_row_number: bool
    has_page: bool
    is_recovered: bool
    run: int
    named_topics: list[str]
    fate: int
    article: int
    article_day: date


class Wording:
    """A text as the rule compares it."""

    def __init__(self, text: str) -> None:
        paragraphs, _ = without_datelines([line for line in plain_lines(text) if line])
        self._spelled = words_in(" ".join(paragraphs))
        self.words = [word.casefold() for word in self._spelled]

    @cached_property
    def pairs(self) -> set[tuple[str, str]]:
        """Its pairs of neighbouring words."""
        return set(pairwise(["", *self.words]))

    @cached_property
    def names(self) -> set[str]:
        """Its capitalized words."""
        return {word.casefold() for word in self._spelled if word[0].isupper()}

    def overlap(self, other: "Wording") -> float:
        """The share of the shorter text that the longer one holds too."""
        return len(self.pairs & other.pairs) / max(1, min(len(self.pairs), len(other.pairs)))

    def opens_like(self, other: "Wording") -> bool:
        """Whether the two begin with the same words."""
        return self.words[:OPENING_WORDS] == other.words[:OPENING_WORDS]

    def swaps_a_name_of(self, other: "Wording") -> bool:
        """Whether each names something that the other does not, as two notices from one template do."""
        return bool(self.names.difference(other.words) and other.names.difference(self.words))

    def is_stub_of(self, other: "Wording") -> bool:
        """Whether this is a mere excerpt of the other."""
        return len(self.words) < STUB_LENGTH * len(other.words) and self.overlap(other) >= STUB_OVERLAP


WordingOf = Callable[[Delivery], Wording]


def settle(rows: Sequence[Delivery], namesakes: Iterable[Sequence[Delivery]], wording_of: WordingOf) -> None:
    """Set the fate, the article and the named topics of rows, which are in the order of delivery.

    Each of `namesakes` is some of those rows that share an id or a url.
    """
    for same_version in _grouped(rows, lambda row: row.version):
        _drop_repeats(same_version)
    live = [row for row in rows if _is_live(row)]

    articles = _Partition(live)
    for same in _grouped(live, lambda row: row.version) + _grouped(live, lambda row: row.key):
        for one, other in pairwise(same):
            articles.join(one, other)
    for group in namesakes:
        # The latest delivery of each version speaks for it.
        versions = list({row.version: row for row in group if _is_live(row)}.values())
        is_standing_page = len({row.written for row in versions}) >= STANDING_PAGE_DAYS
        for one, other in combinations(versions, 2):
            if not articles.are_joined(one, other) and _are_versions(one, other, is_standing_page, wording_of):
                articles.join(one, other)

    for versions in _grouped(live, articles.root):
        _choose_current(versions, wording_of)


def _is_live(row: Delivery) -> bool:
    return row.fate in (Fate.CURRENT, Fate.SUPERSEDED)


def _drop_repeats(same_version: list[Delivery]) -> None:
    """A row that says just what the one before it said is a repeat. It may still bring the article other topics."""
    kept = None
    for row in same_version:
        if row.fate == Fate.RETRACTED:
            continue
        if kept is None or row.details != kept.details:
            kept = row
            continue
        row.fate = Fate.REPEAT
        earlier_topics = kept.named_topics if row.run == kept.run else []
        kept.named_topics = sorted({*earlier_topics, *row.named_topics})
        kept.run = row.run


def _are_versions(one: Delivery, other: Delivery, is_standing_page: bool, wording_of: WordingOf) -> bool:
    """For two rows that share an id or a url: whether they are one article."""
    if one.has_id and other.has_id and one.id_hash != other.id_hash:
        return False
    if one.url_hash and other.url_hash and one.url_hash != other.url_hash:
        return False
    if one.text_hash == other.text_hash:
        return True
    first, second = wording_of(one), wording_of(other)
    only_a_number_joins = one.has_row_number and other.has_row_number and not (one.has_page and other.has_page)
    if only_a_number_joins and first.swaps_a_name_of(second):
        return False
    return first.overlap(second) >= MOSTLY or (first.opens_like(second) and not is_standing_page)


def _choose_current(rows: list[Delivery], wording_of: WordingOf) -> None:
    """Of the rows of one article, make one current and supersede the others."""
    rank = _tie_ranks(rows)
    _drop_recovered_twins(rows)
    rows = [row for row in rows if _is_live(row)]
    # Of rows with the same text, the later delivery wins.
    texts = list({row.text_hash: row for row in rows}.values())
    full = [row for row in texts if not _is_stub(row, texts, wording_of)]
    # Of different texts, the later date wins, and then the text that was first delivered later.
    last_day = max(row.written for row in full)
    latest = [row for row in full if row.written == last_day]
    are_timed = all(row.time is not None for row in latest)
    current = max(latest, key=lambda row: (row.time if are_timed else 0, rank[row.text_hash]))

    first = min(texts, key=lambda row: row.written)
    current.named_topics = sorted({topic for row in rows if row.run == current.run for topic in row.named_topics})
    for row in rows:
        row.fate = Fate.CURRENT if row is current else Fate.SUPERSEDED
        row.article = first.version
        row.article_day = first.written


def _tie_ranks(rows: list[Delivery]) -> dict[int, tuple]:
    """By text hash: what decides between texts of one date. A text that has been replaced never comes back."""
    recovered_keys = {row.key for row in rows if row.is_recovered}
    ranks: dict[int, tuple] = {}
    for order, row in enumerate(rows):
        # Files that a migration reads again come in no telling order, but what the topics held had won.
        had_won = not row.is_tonights and row.key in recovered_keys
        ranks.setdefault(row.text_hash, (row.is_tonights, had_won or row.fate == Fate.CURRENT, had_won, order))
    for row in rows:
        if row.is_recovered:
            for twin in rows:
                if twin.key == row.key and twin.is_tonights:
                    ranks[twin.text_hash] = ranks[row.text_hash]
    return ranks


def _drop_recovered_twins(rows: list[Delivery]) -> None:
    """A text that was pieced together from saved sentences gives way to the article itself."""
    whole = {row.key: row for row in rows if not row.is_recovered}
    for row in rows:
        if row.is_recovered and (twin := whole.get(row.key)):
            row.fate = Fate.REPEAT
            if twin.run == row.run:
                twin.named_topics = row.named_topics


def _is_stub(row: Delivery, texts: list[Delivery], wording_of: WordingOf) -> bool:
    return any(wording_of(row).is_stub_of(wording_of(other)) for other in texts if other is not row)


def _grouped(rows: Iterable[Delivery], key: Callable[[Delivery], Hashable]) -> list[list[Delivery]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return list(groups.values())


class _Partition:
    """Rows in disjoint sets (union-find)."""

    def __init__(self, rows: Iterable[Delivery]) -> None:
        self._parents = {row: row for row in rows}

    def root(self, row: Delivery) -> Delivery:
        while self._parents[row] is not row:
            self._parents[row] = self._parents[self._parents[row]]
            row = self._parents[row]
        return row

    def join(self, one: Delivery, other: Delivery) -> None:
        self._parents[self.root(other)] = self.root(one)

    def are_joined(self, one: Delivery, other: Delivery) -> bool:
        return self.root(one) is self.root(other)
