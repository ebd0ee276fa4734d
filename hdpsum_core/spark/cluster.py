"""Runs pure Python tasks on the executors, and says how far they have got."""

import gc
import heapq
import logging
import pickle
import sys
import threading
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from operator import call
from typing import Any

import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession

from hdpsum_core.errors import HdpsumError
from hdpsum_core.files import is_s3
from hdpsum_core.store.folder import TEMPORARY, Folder
from hdpsum_core.topic.runner import Result, Runner, Task

Batches = Iterator[pa.RecordBatch]
TASKS_PER_CORE = 4
FINER_FOR_STEPS = 4  # all cores wait for a step's last task, so it should be a short one
PROGRESS_SECONDS = 15

log = logging.getLogger(__name__)


class Cluster(Runner):
    def __init__(self, spark: SparkSession) -> None:
        self.spark = spark
        self.doing = "Starting"
        self.is_stopping = False

    @property
    def most_tasks(self) -> int:
        """Enough Spark tasks to even out the load, and few enough that their overhead stays small."""
        return TASKS_PER_CORE * max(self.spark.sparkContext.defaultParallelism, 2)

    def step(self, tasks: list[Task]) -> list[Any]:
        """One Spark job. The tasks hold no state, so a lost executor costs only those it was running."""
        if self.is_stopping:
            raise CancelledError
        if not tasks:
            return []
        # An RDD, since planning a DataFrame would double the wait between two steps.
        slots = self.spark.sparkContext.parallelize(tasks, min(len(tasks), FINER_FOR_STEPS * self.most_tasks))
        return raise_refusal(slots.map(run_task).collect())

    def apart(self, chains: Sequence[Callable[[], Result]]) -> list[Result]:
        """Each chain has Spark jobs of its own, so one's tasks fill the cores that another's merge leaves."""
        with ThreadPoolExecutor(self.most_tasks) as threads:
            try:
                return list(threads.map(call, chains))
            except KeyboardInterrupt:
                self.is_stopping = True
                raise

    def slots(self, count: int) -> DataFrame:
        """One partition for each number below `count`, holding just that number."""
        return self.spark.range(0, count, 1, count)

    def require_shared(self, folder: Folder) -> None:
        """A folder on disk serves a real cluster only if every host mounts it."""
        if is_s3(folder.location) or str(self.spark.sparkContext.master).partition("[")[0] == "local":
            return
        probe = f"{TEMPORARY}/{uuid.uuid4().hex}.tmp"
        folder.write(probe, b"probe")
        try:
            if not all(self.step([partial(folder.find, probe)] * self.most_tasks)):
                raise HdpsumError(
                    f"the executors cannot see {folder.location}: use s3:// or a folder that all hosts mount"
                )
        finally:
            folder.delete(probe)

    @contextmanager
    def showing_progress(self) -> Iterator[None]:
        finished = threading.Event()
        reporter = threading.Thread(target=self._report_until, args=(finished,), daemon=True)
        reporter.start()
        try:
            yield
        finally:
            finished.set()
            reporter.join()

    def _report_until(self, finished: threading.Event) -> None:
        tracker = self.spark.sparkContext.statusTracker()
        while not finished.wait(PROGRESS_SECONDS):
            stages = [stage for stage in map(tracker.getStageInfo, tracker.getActiveStageIds()) if stage]
            done, total = sum(s.numCompletedTasks for s in stages), sum(s.numTasks for s in stages)
            log.info("  %s%s", self.doing, f": {done} of {total} tasks done" if total else "")


def gather(rows: DataFrame, work: Callable[[Batches], Iterable[Any]]) -> list[Any]:
    """The small results that `work` yields for each partition."""
    return [pickle.loads(row.result) for row in rows.mapInArrow(partial(_pickled, work), "result binary").collect()]


def raise_refusal(results: list[Any]) -> list[Any]:
    """Tasks return a user's error rather than raise it, which would be retried and buried in a Java trace."""
    for result in results:
        if isinstance(result, HdpsumError):
            raise result
    return results


def slot_numbers(batches: Batches) -> list[int]:
    return [number for batch in batches for number in batch["id"].to_pylist()]


def share_out(costs: Sequence[float], slots: int) -> list[list[int]]:
    """Indexes in groups of about equal cost, the dearest group first so that it does not finish last."""
    groups: list[tuple[float, int, list[int]]] = [(0, slot, []) for slot in range(min(slots, len(costs)))]
    for index in sorted(range(len(costs)), key=lambda index: -costs[index]):
        cost, slot, members = groups[0]
        heapq.heapreplace(groups, (cost + costs[index] + 1, slot, [*members, index]))
    return [members for _, _, members in sorted(groups, reverse=True)]


def run_task(task: Callable[[], Any]) -> Any:
    """On an executor: the task's result, or its refusal."""
    try:
        return task()
    except HdpsumError as refusal:
        return refusal
    finally:
        _exempt_libraries(len(sys.modules))


@cache
def _exempt_libraries(modules_loaded: int) -> None:
    """Spark collects garbage after every task, and would walk all the libraries' objects each time."""
    gc.collect()
    gc.freeze()


def _pickled(work: Callable[[Batches], Iterable[Any]], batches: Batches) -> Batches:
    for result in work(batches):
        yield pa.record_batch({"result": pa.array([pickle.dumps(result)], pa.binary())})
