"""A run's first phase: find what has not been read yet, and read it."""

import logging
from dataclasses import replace
from typing import NamedTuple

from hdpsum_core.archive.listing import InputFile, list_files, name_some
from hdpsum_core.archive.schema import ROWS_READ
from hdpsum_core.archive.survey import ReadPlan
from hdpsum_core.errors import BadArchiveError, HdpsumError
from hdpsum_core.routing.router import SOLE_TOPIC, Router
from hdpsum_core.run.context import RunContext
from hdpsum_core.run.reading import DATAFRAME, Reading, plan_files, plan_frame, read_files, read_frame
from hdpsum_core.run.summary import some_names
from hdpsum_core.store.inputs import seen_files

log = logging.getLogger(__name__)


class Intake(NamedTuple):
    """What a run has read."""

    reading: Reading
    seen: dict[str, InputFile]  # before this run
    new_files: list[InputFile]
    sources: list[str]  # all that was read, as `rejects` names it
    date_orders: dict[str, str]


def take_in(run: RunContext) -> Intake:
    """Read the unseen files or the DataFrame, and note the rows' fates in the run's summary."""
    seen = seen_files(run.blobs, run.start) if run.start.snapshot else {}
    intake = _read_files(run, seen) if run.request.frame is None else _read_frame(run, seen)
    rows = dict(intake.reading.report.counts)
    run.summary.rows = {"read": rows.pop(ROWS_READ, 0), **{fate.replace(" ", "_"): n for fate, n in rows.items()}}
    run.summary.reject_reasons = dict(intake.reading.report.reasons)
    _refuse_bad_archive(run, intake.reading)
    return intake


def _read_files(run: RunContext, seen: dict[str, InputFile]) -> Intake:
    files = list_files(run.request.inputs, log.info)
    if run.new_queries and seen:
        files = _whole_archive(run, seen, files)
    new_files = [file for file in files if seen.get(file.location) != file]
    to_read = files if run.new_queries else new_files
    run.summary.files_read, run.summary.files_unchanged = len(to_read), len(files) - len(to_read)
    if not to_read:
        return Intake(Reading(), seen, [], [], run.start.date_orders)
    plan = plan_files(run.engine, to_read, run.settings, run.start.date_orders)
    router = _router(run, plan)
    # A file that was read before is read again only for the sake of the new queries.
    for_new_queries = replace(router, queries=run.new_queries, index=())
    unseen = {file.location for file in new_files}
    splits = [(split, router if split.location in unseen else for_new_queries) for split in plan.splits]
    reading = read_files(run.engine, splits)
    return Intake(reading, seen, new_files, [file.location for file in to_read], plan.date_orders)


def _read_frame(run: RunContext, seen: dict[str, InputFile]) -> Intake:
    if run.new_queries and run.start.snapshot:
        log.warning(
            "The new query of %s sees this DataFrame alone: pass the whole archive.", some_names(run.new_queries)
        )
    plan = plan_frame(run.engine, run.request.frame, run.settings, run.start.date_orders)
    order = run.settings.date_order or plan.date_orders.get(DATAFRAME)
    reading = read_frame(run.engine, run.request.frame, _router(run, plan), order)
    return Intake(reading, seen, [], [DATAFRAME], plan.date_orders)


def _router(run: RunContext, plan: ReadPlan) -> Router:
    for note in plan.notes:
        log.info("%s", note)
    by_column = plan.has_topic_column or bool(run.start.topics.keys() - {SOLE_TOPIC})
    return Router(run.settings, run.blobs, run.queries, by_column, tuple(run.retired), tuple(run.start.index))


def _whole_archive(run: RunContext, seen: dict[str, InputFile], given: list[InputFile]) -> list[InputFile]:
    """The files given, and those read before that are still there."""
    files, missing = {file.location: file for file in given}, []
    for location in sorted(seen.keys() - files.keys()):
        try:
            files |= {file.location: file for file in list_files([location])}
        except HdpsumError:
            missing.append(location)
    needs = f"new query of {some_names(run.new_queries)} needs the whole archive"
    if missing and run.new_queries.keys() & run.topics.keys():
        raise HdpsumError(
            f"the {needs}, but {name_some(missing)} is gone: put it back, "
            "or add --drop-topic to give up the topic's articles and build it from what is left"
        )
    if missing:
        log.warning("The %s, but %s is gone, and its articles are left out.", needs, name_some(missing))
    else:
        log.info("The %s, so all %d files are read.", needs, len(files))
    return sorted(files.values())


def _refuse_bad_archive(run: RunContext, reading: Reading) -> None:
    counts = reading.report.counts
    sound = counts["in_topics"] + counts["in_no_topic"] + counts["in_dropped_topics"]
    if counts["rejected"] > sound:
        [(cause, times)] = reading.report.reasons.most_common(1)
        rejects = (row for blob in reading.report.rejects for row in run.blobs.get_rows(blob)[:1000].to_pylist())
        first = next((row for row in rejects if row["reason"].startswith(cause)), None)
        raise BadArchiveError(
            f"{counts['rejected']:,} of {counts['rejected'] + sound:,} rows are malformed, so nothing was published; "
            f"the commonest cause is {cause} ({times:,} rows)"
            + (f", as in {first['file']} row {first['row']}: {first['reason']}" if first else "")
        )
    if not sound and not run.start.snapshot:
        raise HdpsumError("the input holds no articles")
