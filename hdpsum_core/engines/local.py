"""The engine for one machine: a pool of worker processes, with the rows spilled to a temporary folder."""

import os
import shutil
import signal
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Future, wait
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any

import loky
import pyarrow as pa

from hdpsum_core.engines import spill
from hdpsum_core.engines.base import Engine, Group, Loaded, OnDone, Reader, Result, unheeded
from hdpsum_core.errors import WorkerError
from hdpsum_core.garbage import collect_seldom
from hdpsum_core.store.folder import Folder

ATTEMPTS = 4  # of one task, as on Spark
WORKER_ENVIRONMENT = {
    # Each task is single-threaded, and the pool supplies the parallelism.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    # The next batch needs the memory that the last one freed, so the allocators keep it for a while.
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(128 << 20),
    "MIMALLOC_PURGE_DELAY": "2000",
    # By default loky replaces a worker that has grown by 300 MB, which one shard does.
    "LOKY_MAX_MEMORY_LEAK_SIZE": "4e9",
}
DRIVER_CHECK_SECONDS = 0.5


class LocalEngine(Engine):
    """loky's workers are fresh processes that do not import the caller's script, so it needs no `__main__` guard."""

    name = "local"
    least_task_seconds = 2.0  # a worker must first start

    def __init__(self, cores: int | None = None) -> None:
        self._cores = cores or loky.cpu_count()
        self._pool: loky.ProcessPoolExecutor | None = None
        self._lock = threading.Lock()

    @contextmanager
    def running(self, output: Folder) -> Iterator[None]:
        self._driver_thread = threading.current_thread()
        self._is_interrupted = False
        with TemporaryDirectory(prefix="hdpsum-") as self._scratch:
            try:
                yield
            finally:
                self.interrupt()

    def cores(self) -> int:
        return self._cores

    def map(self, tasks: Sequence[Callable[[], Result]], on_done: OnDone = unheeded) -> list[Result]:
        if not self._is_quicker_here(tasks):
            return self._map_on_workers(tasks, on_done)
        results = []
        for index, task in enumerate(tasks):
            results.append(task())
            on_done(index)
        return results

    def load(self, partitions: Any, read: Reader, schema: pa.Schema, on_done: OnDone = unheeded) -> Loaded:
        folder = Path(mkdtemp(dir=self._scratch))
        tasks = [
            partial(spill.write_partition, folder, number, items, read, schema)
            for number, items in enumerate(partitions)
        ]
        return Loaded(folder, self.map(tasks, on_done))

    def group(self, loaded: Loaded, bundles: Sequence[Sequence[Group]], on_done: OnDone = unheeded) -> list[list[Any]]:
        addresses = spill.address_groups(loaded.rows, bundles)
        tasks = [
            partial(spill.run_bundle, loaded.rows, addresses, number, [group.task for group in bundle])
            for number, bundle in enumerate(bundles)
        ]
        return self.map(tasks, on_done)

    def side_by_side(self, chains: Sequence[Callable[[], Result]]) -> list[Result]:
        if self._cores == 1:
            return [chain() for chain in chains]
        return super().side_by_side(chains)

    def interrupt(self) -> None:
        with self._lock:
            self._is_interrupted = True
            pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(kill_workers=True)

    def _is_quicker_here(self, tasks: Sequence[object]) -> bool:
        """Starting workers takes longer than a small run does, so a lone task does not start them."""
        if self._cores == 1:
            return True
        return len(tasks) <= 1 and self._pool is None and threading.current_thread() is self._driver_thread

    def _map_on_workers(self, tasks: Sequence[Callable[[], Result]], on_done: OnDone) -> list[Result]:
        waiting = deque(range(len(tasks)))
        running: dict[Future[Result], int] = {}
        results: dict[int, Result] = {}
        losses: Counter[int] = Counter()
        while waiting or running:
            # Only a few at a time, so that the tasks of other threads get their turn.
            while waiting and len(running) < self._cores:
                index = waiting.popleft()
                running[self._submit(tasks[index])] = index
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                index = running.pop(future)
                if isinstance(future.exception(), loky.process_executor.TerminatedWorkerError):
                    losses[index] += 1
                    _refuse_after_too_many(losses[index])
                    waiting.appendleft(index)
                else:
                    results[index] = future.result()
                    on_done(index)
        return [results[index] for index in range(len(tasks))]

    def _submit(self, task: Callable[[], Result]) -> Future[Result]:
        """A worker's death breaks its whole pool, so the next task gets a new one."""
        with self._lock:
            if self._is_interrupted:
                raise CancelledError
            if self._pool:
                try:
                    return self._pool.submit(task)
                except BrokenExecutor:
                    self._pool.shutdown(kill_workers=True)
            self._pool = loky.ProcessPoolExecutor(
                self._cores, initializer=_start_worker, initargs=(os.getpid(), self._scratch), env=WORKER_ENVIRONMENT
            )
            return self._pool.submit(task)


def _refuse_after_too_many(losses: int) -> None:
    if losses == ATTEMPTS:
        raise WorkerError(
            f"a worker process died {ATTEMPTS} times on one task, most likely for lack of memory: "
            "allow 2 GB a core, or use fewer cores with LOKY_MAX_CPU_COUNT"
        )


def _start_worker(driver: int, scratch: str) -> None:
    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the driver too, which then ends the workers
    threading.Thread(target=_end_with_driver, args=(driver, scratch), daemon=True).start()


def _end_with_driver(driver: int, scratch: str) -> None:
    """A driver that is killed can neither end its workers nor delete its temporary folder."""
    while os.getppid() == driver:
        time.sleep(DRIVER_CHECK_SECONDS)
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(1)
