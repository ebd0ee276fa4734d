"""What runs a topic's steps: this process for a small topic, and an engine's workers for a large one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

Result = TypeVar("Result")


class Runner:
    """Runs everything here and in order. run/topics.py has the runner that spreads it out."""

    def step(self, tasks: Sequence[partial[Result]], share: float = 0) -> list[Result]:
        """The results of pure tasks that may run side by side. They are about this `share` of the topic's work."""
        return [task() for task in tasks]

    def single(self, task: partial[Result]) -> Result:
        """The result of a step that has one task."""
        return self.step([task])[0]

    def side_by_side(self, chains: Sequence[Callable[[], Result]]) -> list[Result]:
        """The results of chains of steps that need not wait for one another."""
        return [chain() for chain in chains]


IN_PROCESS = Runner()
