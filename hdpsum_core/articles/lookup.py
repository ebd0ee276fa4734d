"""Finds the stored rows that tonight's have to do with, and puts them to the rule in versions.py.

Only heads are scanned. A text is loaded only where two different texts share a name, which is rare.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import fields
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import ascending, day_numbers, first_of_each
from hdpsum_core.articles.chunks import HEADS, Fate, has_fate
from hdpsum_core.articles.revision import PLACE, Revision, Verdict
from hdpsum_core.articles.versions import Delivery, Wording, settle

ROWS_PER_TASK = 1_000_000
# A name under which more texts than this were delivered is shared by many articles, and is no match.
MOST_TEXTS = {"id": 50, "url": 10, "id_and_url": 50}
SETTLED = ["fate", "article", "article_day", "run", "named_topics"]
SETTLED_ROWS = pa.schema([*PLACE, *map(HEADS.field, SETTLED)])
_ODD = 0x2545F4914F6CDD1D  # mixes two hashes into one
_WORDINGS_KEPT = 256


def settle_versions(revision: Revision, share: int, shares: int) -> Verdict:
    """Apply the rule to one of so many shares of the changed rows, and to all that are related to them.

    Where two shares meet in one article, both see all of its rows, and so decide alike.
    """
    heads, crowded = _with_relatives(revision, _changed_rows(revision, share, shares))
    links = _links(heads, crowded)
    is_contested = np.logical_or.reduce([_is_repeated(values) for values in links.values()])
    heads = heads.filter(is_contested)

    names = [field.name for field in fields(Delivery) if field.name != "is_tonights"]
    before = heads.select(names).to_pylist()
    rows = [Delivery(**head, is_tonights=head["chunk"] >= revision.first_tonights) for head in before]
    namesakes = [group for name in MOST_TEXTS for group in _sharing(rows, links[name][is_contested])]
    texts = _contested_texts(revision, namesakes)

    @lru_cache(_WORDINGS_KEPT)
    def wording_of(row: Delivery) -> Wording:
        text = texts.get(row) or revision.texts(row.chunk)["text"][row.row].as_py()
        return Wording(text)

    settle(rows, namesakes, wording_of)
    changed = [vars(row) for row, head in zip(rows, before, strict=True) if _differs(row, head)]
    return revision.verdict(pa.Table.from_pylist(changed, SETTLED_ROWS))


def assign_ids(revision: Revision, share: int, shares: int) -> Verdict:
    """Of the current articles that share an id, the earliest keeps it and the others get a long one."""
    ids = _changed_rows(revision, share, shares)["id_hash"].combine_chunks()
    columns = ["chunk", "row", "id_hash", "article_day", "article", "has_long_id"]
    holders = pa.concat_tables(
        heads.select(columns).filter(has_fate(heads, Fate.CURRENT) & pc.is_in(heads["id_hash"], ids).to_numpy())
        for heads in revision.all_heads()
    )
    holders = ascending(holders, "id_hash", "article_day", "article")
    needs_long_id = ~first_of_each(holders["id_hash"].to_numpy())
    wanted = holders.select(["chunk", "row"]).append_column("has_long_id", pa.array(needs_long_id))
    return revision.verdict(wanted.filter(needs_long_id != holders["has_long_id"].to_numpy()))


def _changed_rows(revision: Revision, share: int, shares: int) -> pa.Table:
    return pa.concat_tables(
        heads.filter(heads["is_changed"].to_numpy() & (heads["id_hash"].to_numpy() % shares == share))
        for heads in map(revision.heads, revision.changing_chunks)
    )


def _links(heads: pa.Table, crowded: np.ndarray) -> dict[str, np.ndarray]:
    """For each way in which rows can be related, a hash for each row: 0 where it has none, or a `crowded` one."""
    ids = heads["id_hash"].to_numpy() * heads["has_id"].to_numpy()
    pages = heads["url_hash"].to_numpy() * heads["has_page"].to_numpy()
    # A row number can mean one article only within a day.
    days = day_numbers(heads["written"]).astype(np.int64) * heads["has_row_number"].to_numpy()
    names = {
        "id": (ids + days) * _ODD,
        "url": pages,
        "id_and_url": np.where((ids != 0) & (pages != 0), ids * _ODD + pages, 0),
    }
    links = {name: np.where(np.isin(values, crowded), 0, values) for name, values in names.items()}
    return links | {"version": heads["version"].to_numpy(), "key": heads["key"].to_numpy()}


def _with_relatives(revision: Revision, found: pa.Table) -> tuple[pa.Table, np.ndarray]:
    """These rows and all that are linked to them, in the order of delivery; and the links that are crowded."""
    none = np.empty(0, np.int64)
    crowded = long_crowded = none
    while True:
        wanted = np.unique(np.concatenate(list(_links(found, long_crowded).values())))
        linked = pa.concat_tables(_linked_by(heads, wanted) for heads in revision.all_heads())
        crowded = np.union1d(crowded, _crowded_links(linked))
        # The rows under a name that was crowded before tonight were settled without it, and need no second look.
        long_crowded = np.union1d(long_crowded, _crowded_links(linked.filter(pc.invert(linked["is_changed"]))))
        linked = _linked_by(linked, np.setdiff1d(wanted, long_crowded))
        if len(linked) <= len(found):
            return linked, crowded
        found = linked


def _linked_by(heads: pa.Table, wanted: np.ndarray) -> pa.Table:
    """The rows that have any of these links, which are sorted."""
    if not len(wanted):
        return heads[:0]
    is_linked = np.zeros(len(heads), bool)
    for values in _links(heads, np.empty(0, np.int64)).values():
        nearest = wanted[np.searchsorted(wanted, values).clip(max=len(wanted) - 1)]
        is_linked |= (nearest == values) & (values != 0)
    return heads.filter(is_linked)


def _crowded_links(heads: pa.Table) -> np.ndarray:
    heads = heads.filter(has_fate(heads, Fate.CURRENT, Fate.SUPERSEDED))
    links = _links(heads, np.empty(0, np.int64))
    crowded = []
    for name, most in MOST_TEXTS.items():
        is_new_text = first_of_each(links[name] * _ODD + heads["text_hash"].to_numpy())
        values, texts = np.unique(links[name][is_new_text], return_counts=True)
        crowded.append(values[texts > most])
    return np.concatenate(crowded)


def _is_repeated(values: np.ndarray) -> np.ndarray:
    _, distinct, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (counts[distinct] > 1) & (values != 0)


def _sharing(rows: list[Delivery], links: np.ndarray) -> Iterator[list[Delivery]]:
    groups = defaultdict(list)
    for row, link in zip(rows, links.tolist(), strict=True):
        if link:
            groups[link].append(row)
    return (group for group in groups.values() if len(group) > 1)


def _contested_texts(revision: Revision, namesakes: list[list[Delivery]]) -> dict[Delivery, str]:
    """The texts that the rule may have to compare, with each chunk loaded once."""
    by_chunk = defaultdict(set)
    for group in namesakes:
        urls = [row.url_hash for row in group]
        are_apart = all(urls) and len(set(urls)) == len(urls)
        if not are_apart and len({row.text_hash for row in group}) > 1:
            for row in group:
                by_chunk[row.chunk].add(row)
    texts: dict[Delivery, str] = {}
    for chunk, rows in by_chunk.items():
        column = revision.texts(chunk)["text"]
        texts |= {row: column[row.row].as_py() for row in rows}
    return texts


def _differs(row: Delivery, head: dict) -> bool:
    # That a repeat came in a later run matters to nothing, and must not make a new snapshot.
    return any(getattr(row, name) != head[name] for name in SETTLED if name != "run")
