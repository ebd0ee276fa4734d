"""A topic's ledger: one small row for each article version it has met, and what became of it."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import day_numbers, first_of_each
from hdpsum_core.articles.identity import MARKS, has_mark
from hdpsum_core.articles.reprints import find_reprints, similarity

LEDGER = ["key", *MARKS, "published", "epoch", "words", "weak_identity", "fingerprint"]
SAME_STORY = 0.25  # the similarity above which one text is taken for a revision of another
VERSIONS_COMPARED = 10  # keeps the work linear when a whole file shares one id


class Status(IntEnum):
    KEPT = 0
    REPRINT = 1
    REPLACED = 2
    REMOVED = 3


class Admission(NamedTuple):
    ledger: pa.Table
    added: np.ndarray  # which rows of the ledger joined the topic
    gone: np.ndarray  # and which left it
    counts: dict[str, int]


def admit(ledger: pa.Table | None, heads: pa.Table | None, barred: np.ndarray) -> Admission:
    """Decide what each arriving article is: new, a repeat, a reprint, a replacement, or removed."""
    if ledger is None:
        assert heads is not None
        ledger = heads.select(LEDGER).slice(0, 0).append_column("status", pa.array([], pa.int8()))
    was = ledger["status"].to_numpy()
    rows, files, off_topic, repeats = ledger.select(LEDGER), np.empty(0, object), np.empty(0, bool), 0
    if heads is not None:
        heads, repeats = _unseen(heads, ledger)
        rows = pa.concat_tables([rows, heads.select(LEDGER)]).combine_chunks()
        files, off_topic = heads["file"].to_numpy(), heads["off_topic"].to_numpy()
    old = len(was)
    status = np.append(was, np.full(len(rows) - old, Status.KEPT)).astype(np.int8)
    status[has_mark(rows, barred)] = Status.REMOVED
    _mark_replaced(rows, status, old, files)
    status[old:][off_topic] = Status.REPLACED
    _mark_reprints(rows, status, old)

    was_kept = np.append(was == Status.KEPT, np.zeros(len(rows) - old, bool))
    added, gone = (status == Status.KEPT) & ~was_kept, (status != Status.KEPT) & was_kept
    fates = np.bincount(status[old:][~off_topic], minlength=len(Status)).tolist()
    counts = {
        "added": fates[Status.KEPT],
        "seen_before": repeats + fates[Status.REMOVED],
        "reprints": fates[Status.REPRINT],
        "superseded": fates[Status.REPLACED],
        "replaced": int((status[gone] == Status.REPLACED).sum()),
        "removed": int((status[gone] == Status.REMOVED).sum()),
    }
    return Admission(rows.append_column("status", pa.array(status)), added, gone, counts)


def _unseen(heads: pa.Table, ledger: pa.Table) -> tuple[pa.Table, int]:
    """The versions not met before, oldest first, in an order that shuffling a file does not change."""
    heads = heads.sort_by([(name, "ascending") for name in ("epoch", "published", "file", "words", "key")])
    keys = heads["key"].to_numpy()
    unseen = first_of_each(keys) & ~np.isin(keys, ledger["key"].to_numpy())
    return heads.filter(unseen), int((~unseen & ~heads["off_topic"].to_numpy()).sum())


def _mark_replaced(rows: pa.Table, status: np.ndarray, old: int, files: np.ndarray) -> None:
    identities, weak = rows["identity"].to_numpy(), rows["weak_identity"].to_numpy()
    live = np.flatnonzero((status <= Status.REPRINT) & np.isin(identities, identities[old:]))
    distinct, uses = np.unique(identities[live], return_counts=True)
    versions: dict[int, list[int]] = {}
    for row in live[np.isin(identities[live], distinct[uses > 1])]:
        earlier = versions.setdefault(identities[row], [])
        # Where different articles are known to share the identity, only the text can tell a revision.
        shared = len(earlier) > 1
        for other in earlier[-VERSIONS_COMPARED:] if row >= old else ():
            doubtful = (
                shared or (weak[row] and weak[other]) or (other >= old and files[other - old] == files[row - old])
            )
            if not doubtful or similarity(*(_fingerprints(rows.slice(at, 1)) for at in (row, other)))[0] >= SAME_STORY:
                status[other] = Status.REPLACED
                earlier.remove(other)
        earlier.append(row)


def _mark_reprints(rows: pa.Table, status: np.ndarray, old: int) -> None:
    kept = np.flatnonzero(status == Status.KEPT)
    if not (kept >= old).any():
        return
    candidates = rows.take(kept)
    # Of two copies from one day, the key decides, and not the name of the file that each came in.
    days = day_numbers(candidates["published"])
    order = np.lexsort((candidates["key"].to_numpy(), days, day_numbers(candidates["epoch"]), kept >= old))
    reprints = kept[order][find_reprints(_fingerprints(candidates.take(order)), days[order]) >= 0]
    status[reprints[reprints >= old]] = Status.REPRINT


def _fingerprints(rows: pa.Table) -> pa.Table:
    return pa.Table.from_struct_array(rows["fingerprint"].combine_chunks())
