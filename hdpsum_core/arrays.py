"""Small helpers on numpy arrays and Arrow columns that know nothing of news."""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

Tables = TypeVar("Tables", bound=tuple)  # a NamedTuple whose fields are Arrow tables
_DAY_OFFSET = 2**31  # makes the days before 1970 positive


def day_numbers(days: pa.ChunkedArray) -> np.ndarray:
    """A column of dates as days since 1970."""
    return days.to_numpy(zero_copy_only=False).astype(np.int32)


def is_weekend(days: np.ndarray) -> np.ndarray:
    """Whether each day number is a Saturday or a Sunday."""
    return ~np.is_busday(days.astype("datetime64[D]"))


def rows_where(table: pa.Table, mask: np.ndarray) -> pa.Table:
    """The rows that a mask marks. It often marks all or none, and then nothing is copied."""
    marked = np.count_nonzero(mask)
    return table.slice(0, marked) if marked in (0, len(table)) else table.filter(mask)


def ascending(table: pa.Table, *columns: str) -> pa.Table:
    """The rows in order of these columns, the first deciding first. Ties keep their order."""
    if len(table) < 2:
        return table
    order = pc.sort_indices(table, [(name, "ascending") for name in columns])
    # Rows are often in order already, and copying their text would cost more than the sorting.
    return table if (order.to_numpy() == np.arange(len(order))).all() else table.take(order)


def concat_or_empty(tables: Sequence[pa.Table], schema: pa.Schema) -> pa.Table:
    """Join tables that have this schema, of which there may be none."""
    return pa.concat_tables(tables) if tables else schema.empty_table()


def concat_records(records: Sequence[Tables]) -> Tables:
    """Join one or more records of tables, field by field."""
    fields = zip(*records, strict=True)
    return type(records[0])(*map(pa.concat_tables, fields))


def pack(rows: np.ndarray, days: np.ndarray) -> np.ndarray:
    """One sortable integer for each pair of `rows[i]` and `days[i]`."""
    return rows.astype(np.int64) << 32 | (days.astype(np.int64) + _DAY_OFFSET)


def first_of_each(keys: np.ndarray) -> np.ndarray:
    """A mask of the first occurrence of each distinct key."""
    first = np.zeros(len(keys), bool)
    first[np.unique(keys, return_index=True)[1]] = True
    return first


def ranks_within(groups: np.ndarray) -> np.ndarray:
    """Each row's rank, from 0, among the rows of its group. `groups` holds each row's group, and is sorted."""
    return np.arange(len(groups)) - np.searchsorted(groups, groups)


def best_of_each(groups: np.ndarray, scores: np.ndarray, ties: np.ndarray, count: int) -> np.ndarray:
    """The rows of each group's `count` highest scores, by group and then best first.

    The arrays have one value a row. Between equal scores, the lower value in `ties` wins.
    """
    order = np.lexsort((ties, -scores, groups))
    return order[ranks_within(groups[order]) < count]


def balanced_starts(sizes: np.ndarray, limit: int) -> list[int]:
    """Where to cut items of these sizes into runs of about equal size, none much above the limit."""
    runs = math.ceil(sizes.sum() / limit)
    middles = np.cumsum(sizes) - sizes / 2
    run_of_item = np.minimum(middles * runs // max(sizes.sum(), 1), runs - 1)
    return np.unique(run_of_item, return_index=True)[1].tolist()


def rescale(values: np.ndarray) -> np.ndarray:
    """Values stretched to run from 0 to 1."""
    return (values - values.min()) / (np.ptp(values) or 1)


def normalize(counts: np.ndarray) -> np.ndarray:
    """Counts as distributions along the last axis. No counts give zeros."""
    return counts / counts.sum(axis=-1, keepdims=True).clip(1e-12)


def logistic(log_odds: np.ndarray) -> np.ndarray:
    """The chances that have these log-odds. scipy has this too, in a module that is slow to import."""
    return np.exp(-np.logaddexp(0, -log_odds))


def relative_entropies(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The terms of the KL divergence of two distributions. One is 0 wherever the first distribution is."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(first > 0, first * np.log(first / second), 0)


def unpack(packed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows and the days that `pack` joined, as 32-bit integers."""
    rows = packed >> 32
    days = (packed & 0xFFFFFFFF) - _DAY_OFFSET
    return rows.astype(np.int32), days.astype(np.int32)


def first_rows(keys: np.ndarray) -> np.ndarray:
    """The row at which each distinct key first occurs, in order of key."""
    return np.unique(keys, return_index=True)[1]


def dense_ids(keys: np.ndarray) -> np.ndarray:
    """Each key's place, from 0, among the sorted distinct keys."""
    return np.unique(keys, return_inverse=True)[1]


def run_numbers(values: np.ndarray) -> np.ndarray:
    """For each value, the number, from 0, of the run of equal neighbours that it is in."""
    return np.cumsum(np.append(0, values[1:] != values[:-1]))


def best_first(scores: np.ndarray) -> np.ndarray:
    """The rows in order of falling score. Ties keep their order."""
    return np.argsort(-scores, kind="stable")


def int_lists(starts: np.ndarray, values: np.ndarray) -> pa.Array:
    """A column of lists of 32-bit integers, in which row i holds `values[starts[i] : starts[i + 1]]`."""
    return pa.ListArray.from_arrays(pa.array(starts, pa.int32()), pa.array(values, pa.int32()))


def filled_in(
    column: pa.ChunkedArray, kind: pa.DataType, work_out: Callable[[np.ndarray], pa.ChunkedArray]
) -> pa.ChunkedArray:
    """The column, cast to `kind`, with its nulls replaced. `work_out` gives their values, from a mask of them."""
    if not column.null_count:
        return column.cast(kind)
    is_null = column.is_null().to_numpy()
    values = pa.chunked_array(work_out(is_null).chunks + column.drop_null().cast(kind).chunks, kind)
    places = np.where(is_null, np.cumsum(is_null), is_null.sum() + np.cumsum(~is_null)) - 1
    return values.take(places)
