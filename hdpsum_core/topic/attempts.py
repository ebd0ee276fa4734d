"""Runs a topic's work so that its failure harms no other topic, and an interrupted run can resume."""

import traceback
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, get_type_hints

import pyarrow as pa
from pydantic import TypeAdapter

from hdpsum_core import __version__
from hdpsum_core.articles.identity import shelve_arrivals
from hdpsum_core.errors import HdpsumError
from hdpsum_core.store.blobs import FolderBlobs, MemoryBlobs, checksum
from hdpsum_core.store.manifest import Arrivals, Backlog, SavedTopic
from hdpsum_core.topic.job import TopicJob
from hdpsum_core.topic.pipeline import work_on_topic
from hdpsum_core.topic.runner import HERE, Result, Runner, Task
from hdpsum_core.topic.steps.step7_assemble import Outcome


class Failure(NamedTuple):
    cause: str
    backlog: Backlog  # to be tried again by the next run


def with_arrivals(job: TopicJob, arrivals: list[Arrivals]) -> TopicJob:
    return replace(job, backlog=job.backlog.model_copy(update={"arrivals": [*job.backlog.arrivals, *arrivals]}))


def attempt_whole(job: TopicJob, articles: pa.Table | None = None) -> Outcome | Failure:
    """All of a topic's work in this task. Unless the topic is large, only its results reach the store."""
    assert isinstance(job.blobs, FolderBlobs)
    memory = MemoryBlobs(job.blobs)
    is_small = sum(segment.words for segment in job.saved.segments) <= job.settings.sampler.shard_tokens
    job = replace(job, blobs=memory if is_small else job.blobs)
    job = with_arrivals(job, [] if articles is None else [shelve_arrivals(job.blobs, articles)])
    try:
        outcome = work_on_topic(job)
        return outcome._replace(saved=memory.flush(outcome.saved))
    except Exception as problem:
        return Failure(_describe(problem), memory.flush(SavedTopic(backlog=job.backlog)).backlog or Backlog())


def attempt_in_steps(job: TopicJob, runner: Runner = HERE) -> Outcome | Failure:
    """A topic's work as tasks for many executors."""
    try:
        return work_on_topic(job, Attempting(job, runner))
    except _StepError as error:
        return error.args[0]


class _StepError(Exception):
    """Carries a task's Failure out of the topic's work."""


class Attempting(Runner):
    """Has another runner attempt each task."""

    def __init__(self, job: TopicJob, runner: Runner) -> None:
        self.job, self.runner = job, runner

    def step(self, tasks: list[Task]) -> list[Any]:
        results = self.runner.step([partial(attempt_task, self.job, task) for task in tasks])
        if failures := [result for result in results if isinstance(result, Failure)]:
            raise _StepError(failures[0])
        return results

    def apart(self, chains: Sequence[Callable[[], Result]]) -> list[Result]:
        return self.runner.apart(chains)


def attempt_task(job: TopicJob, task: Task) -> Any:
    """Tasks are pure and their inputs are named by checksum, so a result saved by a killed run is still right."""
    assert isinstance(job.blobs, FolderBlobs)
    call = repr((__version__, task.func.__name__, task.args))
    note = job.blobs.path(f"{checksum(call.encode())}.json")
    result_type: TypeAdapter[Any] = TypeAdapter(get_type_hints(task.func)["return"])
    try:
        if saved := job.blobs.folder.find(note):
            return result_type.validate_json(saved)
        saved = result_type.dump_json(task())
        job.blobs.folder.write(note, saved)
        return result_type.validate_json(saved)
    except Exception as problem:
        return Failure(_describe(problem), job.backlog)


def _describe(problem: Exception) -> str:
    if isinstance(problem, HdpsumError):
        return str(problem)
    traceback.print_exception(problem)  # to the executor's log
    return " ".join(f"{type(problem).__name__}: {problem}".split())[:500]
