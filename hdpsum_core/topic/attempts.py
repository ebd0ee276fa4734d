"""Runs a topic's pipeline so that its failure harms no other topic, and a killed run can resume."""

import traceback
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, get_type_hints

import pyarrow as pa
from pydantic import TypeAdapter

from hdpsum_core import __version__
from hdpsum_core.errors import HdpsumError
from hdpsum_core.store.blobs import FolderBlobs, MemoryBlobs, checksum
from hdpsum_core.topic.batches import save_batch
from hdpsum_core.topic.job import TopicJob
from hdpsum_core.topic.pipeline import work_on_topic
from hdpsum_core.topic.runner import IN_PROCESS, Result, Runner
from hdpsum_core.topic.steps.step7_assemble import Outcome

LONGEST_CAUSE = 500


class Failure(NamedTuple):
    """Why a topic failed."""

    cause: str


def attempt_whole(job: TopicJob, moves: pa.Table | None = None) -> Outcome | Failure:
    """All of a topic's work in this task, given the MEMBERS rows that join it or leave it."""
    try:
        if moves is not None:
            job = replace(job, batches=(save_batch(job.blobs, moves),))
        return work_on_topic(job)
    except Exception as problem:
        return Failure(_describe(problem))


def attempt_alone(job: TopicJob, moves: pa.Table | None = None) -> Outcome | Failure:
    """Likewise, for a topic with blobs of its own. Unless it is large, only its results reach the store."""
    assert isinstance(job.blobs, FolderBlobs)
    if job.saved.words > job.settings.sampler.shard_tokens:
        return attempt_whole(job, moves)
    memory = MemoryBlobs(job.blobs)
    result = attempt_whole(replace(job, blobs=memory), moves)
    return result if isinstance(result, Failure) else result._replace(saved=memory.flush(result.saved))


def attempt_in_steps(job: TopicJob, runner: Runner = IN_PROCESS) -> Outcome | Failure:
    """A topic's work as tasks for many workers, each of which leaves a checkpoint."""
    try:
        return work_on_topic(job, Checkpointing(job, runner))
    except _StepError as error:
        return error.args[0]


class _StepError(Exception):
    """Carries a task's Failure out of the pipeline."""


class Checkpointing(Runner):
    """Has another runner run each task, unless its checkpoint shows that a killed run already did."""

    def __init__(self, job: TopicJob, runner: Runner) -> None:
        self.job = job
        self.runner = runner

    def step(self, tasks: Sequence[partial[Result]], share: float = 0) -> list[Result]:
        results = self.runner.step([partial(_resume_or_run, self.job, task) for task in tasks], share)
        for result in results:
            if isinstance(result, Failure):
                raise _StepError(result)
        return results

    def side_by_side(self, chains: Sequence[Callable[[], Result]]) -> list[Result]:
        return self.runner.side_by_side(chains)


def _resume_or_run(job: TopicJob, task: partial[Any]) -> Any:
    """Tasks are pure and their inputs are named by checksum, so a result saved by a killed run is still right."""
    assert isinstance(job.blobs, FolderBlobs)
    call = repr((__version__, task.func.__name__, task.args))
    checkpoint = job.blobs.note_path(f"checkpoint-{checksum(call.encode())}.json")
    result_type: TypeAdapter[Any] = TypeAdapter(get_type_hints(task.func)["return"])
    try:
        saved = job.blobs.folder.find(checkpoint)
        if not saved:
            saved = result_type.dump_json(task())
            job.blobs.folder.write(checkpoint, saved)
        return result_type.validate_json(saved)
    except Exception as problem:
        return Failure(_describe(problem))


def _describe(problem: Exception) -> str:
    if isinstance(problem, HdpsumError):
        return str(problem)
    traceback.print_exception(problem)  # to the worker's log
    return " ".join(f"{type(problem).__name__}: {problem}".split())[:LONGEST_CAUSE]
