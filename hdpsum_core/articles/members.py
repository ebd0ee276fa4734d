"""A topic's members: the current articles that were routed to it, and which of them are reprints of others."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.archive.date_cells import days_in_zone
from hdpsum_core.arrays import ascending, day_numbers, rows_where
from hdpsum_core.articles.identity import long_id, name_hash
from hdpsum_core.articles.reprints import find_reprints
from hdpsum_core.settings import Settings
from hdpsum_core.store.tables import conform

# An article on its way to a topic, or out of it.
MEMBERS = pa.schema(
    [
        ("key", pa.int64()),
        ("article_id", pa.string()),
        ("published", pa.date32()),
        ("epoch", pa.date32()),
        ("title", pa.string()),
        ("url", pa.string()),
        ("source", pa.string()),
        ("kept", pa.string()),  # the cells of `columns.keep`, as JSON
        ("words", pa.int32()),  # estimated from the size, for planning
        ("text", pa.string()),
        ("leaves", pa.bool_()),  # whether it is on its way out
    ]
)
# A topic's member log lists all its members, reprints too, without their text.
LOG_COLUMNS = [name for name in MEMBERS.names if name not in ("text", "leaves")] + ["fingerprint"]
BYTES_PER_WORD = 6


class Status(IntEnum):
    """A reprint is listed among a topic's articles, and is otherwise left out."""

    KEPT = 0
    REPRINT = 1
    EXCLUDED = 2  # by an editor, and not listed


class Admission(NamedTuple):
    """A topic's members after some have come and gone."""

    log: pa.Table  # LOG_COLUMNS, `status` and `reprint_of`
    is_added: np.ndarray  # bool[rows of the log]: kept, and its text is not in the segments yet
    departed: pa.Table  # the `key` and `epoch` of the articles that the segments hold and must give up
    touched_epochs: np.ndarray  # day numbers: where anything in the log has changed
    counts: dict[str, int]  # for the run's summary


def as_members(heads: pa.Table, texts: pa.Table, settings: Settings) -> pa.Table:
    """Rows of the store as MEMBERS: with their published ids, and their days in the output's time zone."""
    ids = texts["article_id"].to_pylist()
    for row in np.flatnonzero(heads["has_long_id"].to_numpy()).tolist():
        ids[row] = long_id(ids[row], heads["article"][row].as_py())
    published = days_in_zone(texts["written"], texts["moment"], settings.timezone)
    derived = {
        "key": heads["key"],
        "article_id": pa.array(ids, pa.string()),
        "published": published,
        "epoch": pc.floor_temporal(published, unit=settings.epoch),
        "words": pc.add(pc.divide(pc.binary_length(texts["text"]), BYTES_PER_WORD), 1),
    }
    given = dict(zip(texts.column_names, texts.columns, strict=True))
    return conform(pa.table(given | derived), MEMBERS, leaves=False)


def admit(saved: pa.Table | None, moves: pa.Table, is_complete: bool, excluded: Sequence[str] = ()) -> Admission:
    """Apply `moves`, which have LOG_COLUMNS and `leaves`, to the saved log.

    If they are complete, they list all the members, and any other has left. `excluded` has ids and urls.
    """
    arriving = rows_where(moves, ~moves["leaves"].to_numpy()).select(LOG_COLUMNS)
    parts = [arriving]
    if saved is not None and not is_complete:
        parts.append(saved.filter(pc.invert(pc.is_in(saved["key"], moves["key"]))).select(LOG_COLUMNS))
    # Of two copies from one day, the key decides, and not the order in which they came.
    log = ascending(pa.concat_tables(parts), "epoch", "published", "key").combine_chunks()
    prints = pa.Table.from_struct_array(log["fingerprint"].combine_chunks())
    originals = find_reprints(prints, day_numbers(log["published"]))
    is_original = originals < 0
    # An article and its reprints are one text, so they are excluded together.
    texts = np.where(is_original, np.arange(len(log)), originals)
    is_excluded = np.isin(texts, texts[is_named(log, excluded)])
    is_kept = is_original & ~is_excluded
    status = np.select([is_kept, is_excluded], [Status.KEPT, Status.EXCLUDED], Status.REPRINT)
    log = log.append_column("status", pa.array(status.astype(np.int8)))
    log = log.append_column("reprint_of", log["article_id"].take(pa.array(originals, mask=is_original)))

    if saved is None:
        counts = {"added": int(is_original.sum()), "reprints": int((~is_original).sum())}
        return Admission(log, is_kept, log.select(["key", "epoch"])[:0], np.unique(day_numbers(moves["epoch"])), counts)

    before = rows_where(saved, with_status(saved, Status.KEPT))
    is_in_segments = is_kept & _is_unchanged(log, before)
    is_added = is_kept & ~is_in_segments
    departed = before.select(["key", "epoch"]).filter(~np.isin(before["key"], log["key"].filter(is_in_segments)))
    # A newcomer may be the original of an article that came before it. Either way the topic gains one reprint.
    newcomers = int((~np.isin(log["key"], saved["key"])).sum())
    known_reprints = np.setdiff1d(saved["key"], before["key"])
    reprints = min(newcomers, int((~is_original & ~np.isin(log["key"], known_reprints)).sum()))
    counts = {"added": newcomers - reprints, "reprints": reprints}
    touched = [moves["epoch"], log["epoch"].filter(is_added), departed["epoch"]]
    return Admission(log, is_added, departed, np.unique(np.concatenate(list(map(day_numbers, touched)))), counts)


def is_named(log: pa.Table, names: Sequence[str]) -> np.ndarray:
    """A mask of the log's rows whose id or url is one of these."""
    if not names:
        return np.zeros(len(log), bool)
    wanted = pa.array(names, pa.string())
    return pc.or_(pc.is_in(log["article_id"], wanted), pc.is_in(log["url"], wanted)).to_numpy()


def with_status(log: pa.Table, status: Status) -> np.ndarray:
    """A mask of the log's rows that have this status."""
    return log["status"].to_numpy() == status


def _is_unchanged(log: pa.Table, before: pa.Table) -> np.ndarray:
    """For each row of the log, whether `before` has it with the same day and names. The key covers the rest."""
    earlier = before.take(pc.index_in(log["key"], before["key"].combine_chunks()))
    is_same = pc.equal(log["published"], earlier["published"])
    if "id_mark" in before.column_names:  # format 1 kept only the hashes of an article's names
        for name, hashed in ("article_id", "id_mark"), ("url", "url_mark"):
            hashes = pa.array(map(name_hash, log[name].to_pylist()), pa.int64())
            is_same = pc.and_(is_same, pc.equal(hashes, earlier[hashed]))
    else:
        is_same = pc.and_(is_same, pc.equal(log["article_id"], earlier["article_id"]))
    return is_same.fill_null(False).to_numpy(zero_copy_only=False)
