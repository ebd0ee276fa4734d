"""A run's first phase: find what has not been read yet, and read it into the article store."""

import logging
from typing import NamedTuple

from hdpsum_core.archive.listing import InputFile, list_files
from hdpsum_core.archive.schema import ROWS_READ
from hdpsum_core.archive.survey import ReadPlan
from hdpsum_core.errors import BadArchiveError, HdpsumError, StoreError
from hdpsum_core.files import canonical, info
from hdpsum_core.run.context import RunContext
from hdpsum_core.run.storing import DATAFRAME, ReadReport, Storer, plan_files, plan_frame, read_files, read_frame
from hdpsum_core.store.manifest import Naming

REJECTS_SEARCHED = 1000  # of each task's, for an example

log = logging.getLogger(__name__)


class Intake(NamedTuple):
    """What a run has read."""

    report: ReadReport
    new_files: list[InputFile]  # those that were read to their end
    sources: list[str]  # as `rejects` names them
    date_orders: dict[str, str]
    naming: Naming


def take_in(run: RunContext, seen: dict[str, InputFile], naming: Naming) -> Intake:
    """Read the unseen files or the DataFrame. `naming` is how the output has come by its topics so far."""
    try:
        intake = _read_files(run, seen, naming) if run.request.frame is None else _read_frame(run, naming)
        _refuse_bad_archive(run, intake.report)
    except StoreError:
        raise
    except HdpsumError as problem:
        if not run.request.remove_file:
            raise
        # A retraction does not wait for sound input.
        run.summary.files_failed = dict.fromkeys(map(str, run.request.inputs or [DATAFRAME]), str(problem))
        run.summary.files_read = 0
        return Intake(ReadReport(), [], [], run.start.date_orders, naming)
    rows = dict(intake.report.counts)
    run.summary.rows = {"read": rows.pop(ROWS_READ, 0), **{fate.replace(" ", "_"): n for fate, n in rows.items()}}
    run.summary.reject_reasons = dict(intake.report.reasons)
    return intake


def _read_files(run: RunContext, seen: dict[str, InputFile], naming: Naming) -> Intake:
    for given in run.request.inputs:
        if f"{canonical(given)}/".startswith(f"{run.folder.location}/"):
            _refuse_input_in_output(run, given)
    files = list_files(run.request.inputs, log.info)
    unseen = [file for file in files if seen.get(file.location) != file]
    run.summary.files_unchanged = len(files) - len(unseen)
    if not unseen:
        return Intake(ReadReport(), [], [], run.start.date_orders, naming)
    plan = plan_files(run.engine, unseen, run.settings, run.start.date_orders)
    naming = _naming(run, plan, naming)
    report = read_files(run.engine, plan.splits, run.settings, _storer(run, naming))
    run.summary.files_failed = dict(sorted((plan.failed | report.failed).items()))
    read = [file for file in unseen if file.location not in run.summary.files_failed]
    run.summary.files_read = len(read)
    sources = sorted({file.location for file in read} | report.failed.keys())
    return Intake(report, read, sources, plan.date_orders, naming)


def _refuse_input_in_output(run: RunContext, given: str) -> None:
    """A folder that holds an output is never searched for articles, so later nights would read nothing."""
    if not info(canonical(given)).is_file:
        raise HdpsumError(f"the input {given} lies in the output {run.folder.location}: give --output another folder")


def _read_frame(run: RunContext, naming: Naming) -> Intake:
    plan = plan_frame(run.engine, run.request.frame, run.settings, run.start.date_orders)
    naming = _naming(run, plan, naming)
    settings = run.settings.changed({"date_order": run.settings.date_order or plan.date_orders.get(DATAFRAME)})
    report = read_frame(run.engine, run.request.frame, settings, _storer(run, naming))
    return Intake(report, [], [DATAFRAME], plan.date_orders, naming)


def _naming(run: RunContext, plan: ReadPlan, so_far: Naming) -> Naming:
    """A build's queries replace any topic column. Without them, a column is used from the night that it appears."""
    for note in plan.notes:
        log.info("%s", note)
    by_queries_alone = so_far is None and (run.start.snapshot or run.definitions.queries)
    if by_queries_alone:
        return None
    if plan.has_topic_column or so_far == "column":
        return "column"
    return so_far if run.discovers else "sole"


def _storer(run: RunContext, naming: Naming) -> Storer:
    return Storer(run.blobs, run.blobs.snapshot, run.last_day, run.start.tombstones, needs_topic=naming == "column")


def _refuse_bad_archive(run: RunContext, report: ReadReport) -> None:
    rejected = report.counts["rejected"]
    sound = sum(chunk.rows for chunk in report.chunks) + report.counts["retracted"]
    if not sound and not run.start.snapshot and run.summary.files_failed:
        raise HdpsumError(next(iter(run.summary.files_failed.values())))
    if rejected > sound:
        [(cause, times)] = report.reasons.most_common(1)
        rejects = (row for blob in report.rejects for row in run.blobs.get_rows(blob)[:REJECTS_SEARCHED].to_pylist())
        first = next((row for row in rejects if row["reason"].startswith(cause)), None)
        raise BadArchiveError(
            f"{rejected:,} of {rejected + sound:,} rows are malformed, so none was taken in; "
            f"the commonest cause is {cause} ({times:,} rows)"
            + (f", as in {first['file']} row {first['row']}: {first['reason']}" if first else "")
        )
    if not sound and not run.start.snapshot:
        raise HdpsumError("the input holds no articles")
