"""Work as a generator of steps, so that one description serves a single process and a cluster.

A step is a list of pure tasks that may run side by side. The generator yields it, and is sent their results.
Tasks pass tables to one another by name, through a shelf.
"""

from collections.abc import Callable, Generator, Sequence
from functools import partial
from typing import Any, TypeVar

Result = TypeVar("Result")
Task = partial[Any]
Steps = Generator[list[Task], list[Any], Result]


def run_steps(steps: Steps[Result], run_tasks: Callable[[list[Task]], list[Any]]) -> Result:
    try:
        tasks = next(steps)
        while True:
            tasks = steps.send(run_tasks(tasks))
    except StopIteration as finished:
        return finished.value


def run_here(steps: Steps[Result]) -> Result:
    return run_steps(steps, lambda tasks: [task() for task in tasks])


def together(several: Sequence[Steps[Result]]) -> Steps[list[Result]]:
    """Advance several generators in step, so that their tasks share each round."""
    results: dict[int, Result] = {}
    answers: dict[int, Any] = dict.fromkeys(range(len(several)))
    while True:
        asked = {}
        for index, answer in answers.items():
            try:
                asked[index] = several[index].send(answer)
            except StopIteration as finished:
                results[index] = finished.value
        if not asked:
            return [results[index] for index in range(len(several))]
        done = iter((yield [task for tasks in asked.values() for task in tasks]))
        answers = {index: [next(done) for _ in tasks] for index, tasks in asked.items()}
