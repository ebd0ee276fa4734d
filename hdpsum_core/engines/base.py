"""What a run asks of an engine: to map pure tasks, and to group rows by topic and epoch."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from operator import call
from typing import Any, NamedTuple, TypeVar

import pyarrow as pa

from hdpsum_core.store.folder import Folder

Result = TypeVar("Result")
OnDone = Callable[[int], object]  # is told the index of each task that has finished, for the progress bar
# Turns the items of one partition into tables of rows. The last thing that it yields is its small report.
Reader = Callable[[Iterable[Any]], Iterator[Any]]
TASKS_PER_CORE = 4
GROUPS = pa.schema(
    [("group_topic", pa.string()), *((name, pa.int64()) for name in ("start", "end", "bundle", "member"))]
)


class Group(NamedTuple):
    """The rows of some `topics` whose `sort_key` is from `start` up to, and without, `end`, and the task for them."""

    topics: tuple[str, ...]
    start: int
    end: int
    task: Callable[[pa.Table], Any]


class Loaded(NamedTuple):
    """Rows that an engine holds on disk until it stops, and the report of each partition."""

    rows: Any
    reports: list[Any]


def group_table(bundles: Sequence[Sequence[Group]]) -> pa.Table:
    """The groups as a table to join rows to. `member` is a group's place in its bundle."""
    return pa.Table.from_pylist(
        [
            {"group_topic": topic, "start": group.start, "end": group.end, "bundle": number, "member": member}
            for number, bundle in enumerate(bundles)
            for member, group in enumerate(bundle)
            for topic in group.topics
        ],
        GROUPS,
    )


def unheeded(index: int) -> None:
    """An `OnDone` for a caller that shows no progress."""


class Engine(ABC):
    """Runs tasks on workers. A task whose worker is lost is run again, and an HdpsumError reaches the caller as it is.

    Results never depend on the engine. Its methods may be called from several threads at once.
    """

    name: str
    least_task_seconds: float  # less work than this is not worth sharing with another worker

    @abstractmethod
    def running(self, output: Folder) -> AbstractContextManager[None]:
        """Start for a run on this output, and afterwards release all that the run used."""

    @abstractmethod
    def cores(self) -> int:
        """How many tasks can run at once."""

    @abstractmethod
    def map(self, tasks: Sequence[Callable[[], Result]], on_done: OnDone = unheeded) -> list[Result]:
        """The result of each task, in order."""

    @abstractmethod
    def load(self, partitions: Any, read: Reader, schema: pa.Schema, on_done: OnDone = unheeded) -> Loaded:
        """Run `read` on each partition, and hold its rows, which have this schema with a `topic` and a `sort_key`.

        `partitions` is a list of lists of items. On Spark it may be a DataFrame, whose items are record batches.
        """

    @abstractmethod
    def group(self, loaded: Loaded, bundles: Sequence[Sequence[Group]], on_done: OnDone = unheeded) -> list[list[Any]]:
        """Run each group's task on its rows, which come in any order, and may be none.

        One worker takes the groups of a bundle in turn, so that many small ones cost no more than a large one.
        """

    @abstractmethod
    def interrupt(self) -> None:
        """Make the calls that are under way, and all later ones, raise as soon as they can."""

    def task_count(self, wanted: int, per_core: int = TASKS_PER_CORE) -> int:
        """Up to `wanted` tasks: enough to even out the load, and few enough that their overhead stays small."""
        if wanted <= 2 * per_core:  # spares Spark the job that counts its cores
            return wanted
        return min(wanted, per_core * max(self.cores(), 2))

    def side_by_side(self, chains: Sequence[Callable[[], Result]]) -> list[Result]:
        """Run functions that each make their own calls to the engine, so that one fills the cores another leaves."""
        if len(chains) <= 1:
            return [chain() for chain in chains]
        with ThreadPoolExecutor(self.task_count(len(chains))) as threads:
            try:
                return list(threads.map(call, chains))
            except (KeyboardInterrupt, SystemExit):
                self.interrupt()
                raise
