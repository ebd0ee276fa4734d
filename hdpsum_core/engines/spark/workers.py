"""What the Spark engine runs in the executors' Python workers: functions from record batches to record batches."""

import gc
import pickle
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise
from typing import Any

import numpy as np
import pyarrow as pa

from hdpsum_core import s3
from hdpsum_core.engines.base import Reader
from hdpsum_core.engines.spark.receipts import Receipts
from hdpsum_core.errors import HdpsumError

Batches = Iterator[pa.RecordBatch]
Work = Callable[[Batches], Batches]
RESULT = pa.field("result", pa.binary())  # a pickle


def run_configured(s3_variables: dict[str, str], work: Work, batches: Batches) -> Batches:
    """Do any work with the driver's S3 configuration."""
    s3.adopt(s3_variables)
    return work(batches)


def run_tasks(tasks: Sequence[Callable[[], Any]], receipts: Receipts, numbers: Batches) -> Batches:
    """Run the tasks with these numbers. Each result comes with its number."""
    for number in _numbers(numbers):
        result = _result_or_refusal(tasks[number])
        receipts.leave(number)
        yield _result_row((number, result))


def read_listed(
    partitions: Sequence[Sequence[Any]], read: Reader, schema: pa.Schema, receipts: Receipts, numbers: Batches
) -> Batches:
    """Read the partitions with these numbers."""
    for number in _numbers(numbers):
        yield from read_items(read, schema, iter(partitions[number]))
        receipts.leave(number)


def read_items(read: Reader, schema: pa.Schema, items: Iterator[Any]) -> Batches:
    """The rows that `read` makes, with a null `result`, and last a row whose `result` is its report."""
    report: Any = None
    try:
        for yielded in read(items):
            if isinstance(yielded, pa.Table):
                yield from yielded.append_column(RESULT, pa.nulls(len(yielded), RESULT.type)).to_batches()
            else:
                report = yielded
    except HdpsumError as refusal:
        report = refusal
    _exempt_libraries(len(sys.modules))
    yield pa.RecordBatch.from_pylist([{RESULT.name: pickle.dumps(report)}], schema.append(RESULT))


def run_groups(
    tasks: Sequence[Sequence[Callable[[pa.Table], Any]]], schema: pa.Schema, receipts: Receipts, rows: Batches
) -> Batches:
    """Run each group's task, on rows that are sorted by `bundle` and `member`. Each result comes with those two."""
    for bundle, of_bundle in groupby(_cut_between_groups(rows), key=lambda batch: batch["bundle"][0].as_py()):
        for member, of_group in groupby(of_bundle, key=lambda batch: batch["member"][0].as_py()):
            table = pa.Table.from_batches(list(of_group)).select(schema.names).cast(schema)
            yield _result_row(((bundle, member), _result_or_refusal(tasks[bundle][member], table)))
        receipts.leave(bundle)


def _numbers(batches: Batches) -> list[int]:
    return [number for batch in batches for number in batch["id"].to_pylist()]


def _cut_between_groups(batches: Batches) -> Batches:
    for batch in batches:
        groups = batch["bundle"].to_numpy() << 32 | batch["member"].to_numpy()
        starts = np.unique(groups, return_index=True)[1]
        yield from (batch.slice(first, end - first) for first, end in pairwise([*starts, len(batch)]))


def _result_or_refusal(task: Callable[..., Any], *arguments: Any) -> Any:
    """A user's error is returned. Raised, it would be retried and then buried in a Java trace."""
    try:
        return task(*arguments)
    except HdpsumError as refusal:
        return refusal
    finally:
        _exempt_libraries(len(sys.modules))


def _result_row(result: Any) -> pa.RecordBatch:
    return pa.record_batch([[pickle.dumps(result)]], pa.schema([RESULT]))


@cache
def _exempt_libraries(modules_loaded: int) -> None:
    """Spark collects garbage after every task, and would walk all the libraries' objects each time."""
    gc.collect()
    gc.freeze()
