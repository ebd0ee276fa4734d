"""A topic's version log: one small row for each article version that it has met, and what became of it."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import ascending, day_numbers, first_of_each
from hdpsum_core.articles.identity import NAMING_HASHES, is_named_by
from hdpsum_core.articles.reprints import find_reprints, similarity

LOG_COLUMNS = ["key", *NAMING_HASHES, "published", "epoch", "words", "weak_identity", "fingerprint"]
REVISION_SIMILARITY = 0.25  # above which one text is taken for a revision of another
VERSIONS_COMPARED = 10  # keeps the work linear when a whole file shares one id


class Status(IntEnum):
    """What became of a version. Only those that are kept are in the topic."""

    KEPT = 0
    REPRINT = 1
    REPLACED = 2
    REMOVED = 3


class Admission(NamedTuple):
    """The version log after some articles have arrived."""

    log: pa.Table  # LOG_COLUMNS and `status`
    added: np.ndarray  # bool[rows of the log]: joined the topic just now
    departed: np.ndarray  # bool[rows of the log]: left it just now
    counts: dict[str, int]  # for the run's summary


def admit(log: pa.Table | None, arriving: pa.Table | None, tombstones: np.ndarray) -> Admission:
    """Decide what each arriving article is: new, a repeat, a reprint, a correction, or retracted."""
    if log is None:
        assert arriving is not None
        log = arriving.select(LOG_COLUMNS).slice(0, 0).append_column("status", pa.array([], pa.int8()))
    rows = log.select(LOG_COLUMNS)
    files = np.empty(0, object)
    off_topic = np.empty(0, bool)
    repeats = 0
    if arriving is not None:
        unseen, repeats = _unseen(arriving, log)
        rows = pa.concat_tables([rows, unseen.select(LOG_COLUMNS)]).combine_chunks()
        files = unseen["file"].to_numpy()
        off_topic = unseen["off_topic"].to_numpy()

    first_new = len(log)
    status = np.full(len(rows), Status.KEPT, np.int8)
    status[:first_new] = log["status"].to_numpy()
    was_kept = (status == Status.KEPT) & (np.arange(len(rows)) < first_new)
    status[is_named_by(rows, tombstones)] = Status.REMOVED
    _mark_replaced(rows, status, first_new, files)
    status[first_new:][off_topic] = Status.REPLACED
    _mark_reprints(rows, status, first_new)

    added = (status == Status.KEPT) & ~was_kept
    departed = (status != Status.KEPT) & was_kept
    arrivals = np.bincount(status[first_new:][~off_topic], minlength=len(Status)).tolist()
    departures = np.bincount(status[departed], minlength=len(Status)).tolist()
    counts = {
        "added": arrivals[Status.KEPT],
        "seen_before": repeats + arrivals[Status.REMOVED],
        "reprints": arrivals[Status.REPRINT],
        "superseded": arrivals[Status.REPLACED],
        "replaced": departures[Status.REPLACED],
        "removed": departures[Status.REMOVED],
    }
    return Admission(rows.append_column("status", pa.array(status)), added, departed, counts)


def with_status(log: pa.Table, status: Status) -> np.ndarray:
    """A mask of the log's rows that have this status."""
    return log["status"].to_numpy() == status


def _unseen(arriving: pa.Table, log: pa.Table) -> tuple[pa.Table, int]:
    """The versions not met before, oldest first in an order that shuffling a file does not change; and the repeats."""
    arriving = ascending(arriving, "epoch", "published", "file", "words", "key")
    keys = arriving["key"].to_numpy()
    is_unseen = first_of_each(keys) & ~np.isin(keys, log["key"].to_numpy())
    is_repeat = ~is_unseen & ~arriving["off_topic"].to_numpy()
    return arriving.filter(is_unseen), int(is_repeat.sum())


def _mark_replaced(rows: pa.Table, status: np.ndarray, first_new: int, files: np.ndarray) -> None:
    """A new row replaces the earlier ones with its identity. `files` names the file of each new row."""
    identities = rows["identity"].to_numpy()
    is_weak = rows["weak_identity"].to_numpy()
    live = np.flatnonzero((status <= Status.REPRINT) & np.isin(identities, identities[first_new:]))
    distinct, uses = np.unique(identities[live], return_counts=True)
    contested = live[np.isin(identities[live], distinct[uses > 1])]
    rows_by_identity: dict[int, list[int]] = {}
    for row in contested:
        earlier = rows_by_identity.setdefault(identities[row], [])
        is_shared = len(earlier) > 1
        for other in earlier[-VERSIONS_COMPARED:] if row >= first_new else ():
            # Where different articles may share the identity, only the text can tell a revision.
            in_one_file = other >= first_new and files[other - first_new] == files[row - first_new]
            is_doubtful = is_shared or in_one_file or (is_weak[row] and is_weak[other])
            if not is_doubtful or _are_alike(rows, row, other):
                status[other] = Status.REPLACED
                earlier.remove(other)
        earlier.append(row)


def _are_alike(rows: pa.Table, one: int, other: int) -> bool:
    [alike] = similarity(_fingerprints(rows.slice(one, 1)), _fingerprints(rows.slice(other, 1)))
    return alike >= REVISION_SIMILARITY


def _mark_reprints(rows: pa.Table, status: np.ndarray, first_new: int) -> None:
    """A new row may be a reprint of any row that is kept. An old one stays as it is."""
    kept = np.flatnonzero(status == Status.KEPT)
    is_new = kept >= first_new
    if not is_new.any():
        return
    candidates = rows.take(kept)
    days = day_numbers(candidates["published"])
    # Of two copies from one day, the key decides, and not the name of the file that each came in.
    order = np.lexsort((candidates["key"].to_numpy(), days, day_numbers(candidates["epoch"]), is_new))
    originals = find_reprints(_fingerprints(candidates.take(order)), days[order])
    reprints = kept[order][originals >= 0]
    status[reprints[reprints >= first_new]] = Status.REPRINT


def _fingerprints(rows: pa.Table) -> pa.Table:
    return pa.Table.from_struct_array(rows["fingerprint"].combine_chunks())
