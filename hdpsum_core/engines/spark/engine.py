"""The Spark engine. Each call is one job, whose tasks hold no state, so a lost executor costs only those it ran."""

import json
import pickle
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from pyspark import StorageLevel
from pyspark.sql import DataFrame, functions

from hdpsum_core import s3
from hdpsum_core.engines.base import (
    TASKS_PER_CORE,
    Engine,
    Group,
    Loaded,
    OnDone,
    Reader,
    Result,
    group_table,
    unheeded,
)
from hdpsum_core.engines.spark import workers
from hdpsum_core.engines.spark.receipts import collecting_receipts
from hdpsum_core.engines.spark.session import spark_session
from hdpsum_core.errors import HdpsumError
from hdpsum_core.files import is_s3
from hdpsum_core.store.folder import TEMPORARY, Folder

MAPPED_TASKS_PER_CORE = 16  # all cores wait for a step's last task, so it should be a short one
SQL_TYPES = {
    pa.bool_(): "boolean",
    pa.int8(): "tinyint",
    pa.int32(): "int",
    pa.int64(): "bigint",
    pa.date32(): "date",
    pa.string(): "string",
    pa.binary(): "binary",
}
MOST_CORES = 100_000


class _Rows(NamedTuple):
    frame: DataFrame  # cached on the executors' disks
    schema: pa.Schema


class SparkEngine(Engine):
    """Runs on the session of `frame`, or else the active one, or else a new one on `master`."""

    name = "spark"
    least_task_seconds = 0.2

    def __init__(self, master: str | None = None, frame: Any = None) -> None:
        self._master = master
        self._frame = frame

    @contextmanager
    def running(self, output: Folder) -> Iterator[None]:
        self._output = output
        self._is_interrupted = False
        self._s3_variables: dict[str, str] = {}
        with suppress(OSError):  # a faulty AWS profile is reported where S3 is used, and matters nowhere else
            self._s3_variables = s3.variables_for_workers()
        with ExitStack() as self._resources:
            if self._frame is None:
                self._spark = self._resources.enter_context(spark_session(self._master))
            else:
                self._spark = self._frame.sparkSession
            self._require_shared_output()
            yield

    def cores(self) -> int:
        # A range has as many partitions as the cluster has cores just now.
        partitions = self._spark.range(MOST_CORES).select(functions.spark_partition_id())
        return partitions.tail(1)[0][0] + 1

    def map(self, tasks: Sequence[Callable[[], Result]], on_done: OnDone = unheeded) -> list[Result]:
        if not tasks:
            return []
        numbers = self._spark.range(0, len(tasks), 1, self.task_count(len(tasks), MAPPED_TASKS_PER_CORE))
        with collecting_receipts(self._output, len(tasks), on_done) as receipts:
            results = self._gather(numbers, partial(workers.run_tasks, tasks, receipts))
        return [results[number] for number in range(len(tasks))]

    def load(self, partitions: Any, read: Reader, schema: pa.Schema, on_done: OnDone = unheeded) -> Loaded:
        is_listed = isinstance(partitions, list)
        with collecting_receipts(self._output, len(partitions) if is_listed else 1, on_done) as receipts:
            if is_listed:
                source = self._spark.range(0, len(partitions), 1, len(partitions))
                work = partial(workers.read_listed, partitions, read, schema, receipts)
            else:
                source = partitions
                work = partial(workers.read_items, read, schema)
            rows = self._mapped(source, work, schema.append(workers.RESULT)).persist(StorageLevel.DISK_ONLY)
            self._resources.callback(rows.unpersist)
            reports = self._collect(rows.select("result").where("result IS NOT NULL"))
        return Loaded(_Rows(rows, schema), list(map(_unless_refused, reports)))

    def group(self, loaded: Loaded, bundles: Sequence[Sequence[Group]], on_done: OnDone = unheeded) -> list[list[Any]]:
        rows, schema = loaded.rows
        groups = group_table(bundles)
        shuffle_keys = _keys_hashing_to(len(bundles))[groups["bundle"].to_numpy()]
        groups = groups.append_column("shuffle_key", pa.array(shuffle_keys))
        belongs = functions.expr("topic = group_topic AND sort_key >= start AND sort_key < `end`")
        grouped = (
            rows.join(functions.broadcast(self._small_frame(groups)), belongs)
            .repartition(len(bundles), "shuffle_key")
            .select("bundle", "member", *schema.names)
            .sortWithinPartitions("bundle", "member")
        )
        tasks = [[group.task for group in bundle] for bundle in bundles]
        with collecting_receipts(self._output, len(bundles), on_done) as receipts:
            results = self._gather(grouped, partial(workers.run_groups, tasks, schema, receipts))
        # The shuffle brings nothing to a group without rows.
        places = [(number, member) for number, bundle in enumerate(tasks) for member in range(len(bundle))]
        idle = [(number, member) for number, member in places if (number, member) not in results]
        without_rows = [partial(tasks[number][member], schema.empty_table()) for number, member in idle]
        results.update(zip(idle, self.map(without_rows), strict=True))
        return [[results[number, member] for member in range(len(bundle))] for number, bundle in enumerate(tasks)]

    def interrupt(self) -> None:
        self._is_interrupted = True

    def _gather(self, rows: DataFrame, work: workers.Work) -> dict[Any, Any]:
        """The results that `work` yields, by the key that it gives each."""
        pairs = self._collect(self._mapped(rows, work, pa.schema([workers.RESULT])))
        return {key: _unless_refused(result) for key, result in pairs}

    def _mapped(self, rows: DataFrame, work: workers.Work, schema: pa.Schema) -> DataFrame:
        return rows.mapInArrow(partial(workers.run_configured, self._s3_variables, work), _sql_schema(schema))

    def _collect(self, results: DataFrame) -> list[Any]:
        if self._is_interrupted:
            raise CancelledError
        return [pickle.loads(row.result) for row in results.collect()]

    def _small_frame(self, table: pa.Table) -> DataFrame:
        """A table of plain columns, sent as one JSON literal, which every Spark reads without a Python worker."""
        rows = functions.from_json(
            functions.lit(json.dumps(table.to_pylist())), f"array<struct<{_sql_schema(table.schema)}>>"
        )
        return self._spark.range(0, 1, 1, 1).select(functions.inline(rows))

    def _require_shared_output(self) -> None:
        """A folder on disk serves a real cluster only if every host mounts it."""
        master = str(self._spark.conf.get("spark.master", ""))
        if is_s3(self._output.location) or master.partition("[")[0] == "local":
            return
        probe = f"{TEMPORARY}/{uuid.uuid4().hex}.tmp"
        self._output.write(probe, b"probe")
        try:
            if not all(self.map([partial(self._output.find, probe)] * (TASKS_PER_CORE * max(self.cores(), 2)))):
                raise HdpsumError(
                    f"the executors cannot see {self._output.location}: use s3:// or a folder that all hosts mount"
                )
        finally:
            self._output.delete(probe)


def _unless_refused(result: Any) -> Any:
    if isinstance(result, HdpsumError):
        raise result
    return result


def _sql_schema(fields: Iterable[pa.Field]) -> str:
    return ", ".join(f"`{field.name}` {_sql_type(field.type)}" for field in fields)


def _sql_type(kind: pa.DataType) -> str:
    if pa.types.is_struct(kind):
        return f"struct<{_sql_schema(kind)}>"
    if pa.types.is_list(kind):
        return f"array<{_sql_type(kind.value_type)}>"
    return SQL_TYPES[kind]


def _keys_hashing_to(partitions: int) -> np.ndarray:
    """int32[partitions]: for each partition, a key that `repartition` sends there, so that each bundle has its own.

    Spark places a row by the Murmur3 hash of its key. Were that to change, only the balance of the load would suffer.
    """
    keys = np.arange(32 * partitions, dtype=np.uint32)  # so many that none is missed
    placed = _murmur3(keys).view(np.int32) % partitions
    chosen = np.zeros(partitions, np.int32)
    chosen[placed] = keys
    return chosen


def _murmur3(keys: np.ndarray) -> np.ndarray:
    """Spark's `hash` of each of these uint32 keys."""

    def rotated(values: np.ndarray, bits: int) -> np.ndarray:
        return values << bits | values >> (32 - bits)

    seed, length = 42, 4
    block = rotated(keys * 0xCC9E2D51, 15) * 0x1B873593
    state = (rotated(block ^ seed, 13) * 5 + 0xE6546B64) ^ length
    state = (state ^ state >> 16) * 0x85EBCA6B
    state = (state ^ state >> 13) * 0xC2B2AE35
    return state ^ state >> 16
