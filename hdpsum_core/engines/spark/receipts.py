"""How the driver learns that tasks have finished while their job still runs.

The DataFrame API tells nothing until a job ends. So the tasks of a long job each leave an empty file in the output's
temporary folder, which the driver lists now and then.
"""

import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from hdpsum_core.engines.base import OnDone, unheeded
from hdpsum_core.errors import StoreError
from hdpsum_core.store.folder import TEMPORARY, Folder

QUIET_SECONDS = 5.0  # a job that ends sooner writes nothing
POLL_SECONDS = 2.0


class Receipts(NamedTuple):
    """The receipts of one job. They are named like other temporary files, so a killed run's are cleaned up."""

    folder: Folder
    prefix: str
    wanted_from: float  # a time

    def leave(self, task: int) -> None:
        """On a worker: say that this task has finished."""
        if time.time() >= self.wanted_from:
            with suppress(StoreError):  # the progress bar is not worth a failed task
                self.folder.write(f"{self.prefix}{task:08x}.tmp", b"")

    def found(self) -> dict[int, str]:
        """The name of each finished task's receipt."""
        names = (name for name in self.folder.list(TEMPORARY) if name.startswith(self.prefix))
        return {int(name.removeprefix(self.prefix).removesuffix(".tmp"), 16): name for name in names}


@contextmanager
def collecting_receipts(folder: Folder, tasks: int, on_done: OnDone) -> Iterator[Receipts]:
    """Around one job: tell `on_done` of each of its tasks once, by the end at the latest."""
    wanted_from = time.time() + QUIET_SECONDS if tasks > 1 and on_done is not unheeded else float("inf")
    receipts = Receipts(folder, f"{TEMPORARY}/{uuid.uuid4().hex[:24]}", wanted_from)
    untold = set(range(tasks))
    job_ended = threading.Event()

    def tell(finished: set[int]) -> None:
        for task in sorted(finished & untold):
            untold.remove(task)
            on_done(task)

    def poll() -> None:
        while not job_ended.wait(POLL_SECONDS):
            if time.time() >= wanted_from:
                with suppress(StoreError):
                    tell(set(receipts.found()))

    poller = threading.Thread(target=poll, daemon=True)
    poller.start()
    try:
        yield receipts
    finally:
        job_ended.set()
        poller.join()
    tell(set(untold))
    if time.time() >= wanted_from:
        for name in receipts.found().values():
            folder.delete(name)
