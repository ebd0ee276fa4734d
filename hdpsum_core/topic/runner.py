"""Work in steps, so that one description serves a single process and a cluster.

A step is a list of pure tasks that may run side by side. Tasks pass tables to one another by name, through a blobs.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

Result = TypeVar("Result")
Task = partial[Any]


class Runner:
    """Runs everything here and in order. A cluster's runner spreads it out."""

    def step(self, tasks: list[Task]) -> list[Any]:
        return [task() for task in tasks]

    def apart(self, chains: Sequence[Callable[[], Result]]) -> list[Result]:
        """Run chains of steps that need not wait for one another."""
        return [chain() for chain in chains]


HERE = Runner()
