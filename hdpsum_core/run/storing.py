"""Reads the input into new chunks of the article store. Of a large input, the driver hears only counts and names."""

import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property, partial
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa

from hdpsum_core.archive.date_order import MIXED, OrderEvidence, agreed
from hdpsum_core.archive.listing import InputFile
from hdpsum_core.archive.read import read_split, rows_from_table, table_columns, table_evidence
from hdpsum_core.archive.schema import Rows
from hdpsum_core.archive.survey import ReadPlan, Split, plan_reading, survey_files
from hdpsum_core.arrays import balanced_starts
from hdpsum_core.articles.chunks import CHUNK_BYTES, Chunk, delivered, save_chunk
from hdpsum_core.articles.retractions import Tombstones, load_tombstones, screen
from hdpsum_core.engines.base import Engine, OnDone, Result
from hdpsum_core.errors import HdpsumError
from hdpsum_core.run import progress
from hdpsum_core.run.bundles import BYTES_WORTH_A_TASK, MOST_BYTES_PER_TASK
from hdpsum_core.run.routing import MOVES
from hdpsum_core.settings import Settings
from hdpsum_core.store.blobs import FolderBlobs
from hdpsum_core.store.tables import conform

DATAFRAME = "DataFrame"  # in place of a file's name
FILES_WORTH_A_TASK = 10


@dataclass
class ReadReport:
    """What reading came to, in one task or in all."""

    chunks: list[Chunk] = field(default_factory=list)  # in the order of delivery
    counts: Counter[str] = field(default_factory=Counter)  # rows read, and the fates of those that are in no chunk
    reasons: Counter[str] = field(default_factory=Counter)  # for rejecting rows
    rejects: list[str] = field(default_factory=list)  # blobs
    tombstones: list[Tombstones] = field(default_factory=list)  # of new texts under retracted names
    failed: dict[str, str] = field(default_factory=dict)  # by file, why it could not be read to its end

    @classmethod
    def of_all(cls, reports: Iterable["ReadReport"]) -> "ReadReport":
        """Several reports as one."""
        whole = cls()
        for report in reports:
            whole.chunks += report.chunks
            whole.counts += report.counts
            whole.reasons += report.reasons
            whole.rejects += report.rejects
            whole.tombstones += report.tombstones
            whole.failed |= report.failed
        return whole


@dataclass(frozen=True)
class Storer:
    """Turns rows of the archive into chunks, less those that name no topic where they must, and the retracted."""

    blobs: FolderBlobs
    run: int  # the snapshot to which the rows are delivered
    last_day: date
    tombstones: str | None
    needs_topic: bool

    def store(self, batches: Iterable[Rows]) -> ReadReport:
        """Save the articles, joining those of small files so that chunks are few."""
        report = ReadReport()
        # Names of the task's own, so that a run which stores nothing in the end can delete them safely.
        blobs = replace(self.blobs, owner=f"articles{uuid.uuid4().hex[:12]}")
        waiting: list[pa.Table] = []
        rejects = []
        size = 0
        for articles, rejected, counts in batches:
            if self.needs_topic and articles["topic"].null_count:
                nameless = conform(articles.filter(articles["topic"].is_null()), rejected.schema, reason="no topic")
                rejected = pa.concat_tables([rejected, nameless])
                articles = articles.filter(articles["topic"].is_valid())
            report.counts += counts + Counter(rejected=len(rejected))
            report.reasons.update(reason.partition(":")[0] for reason in rejected["reason"].to_pylist())
            rejects.append(rejected)
            waiting.append(articles)
            size += articles.nbytes
            if size >= CHUNK_BYTES // 2:
                self._save(blobs, waiting, report)
                waiting, size = [], 0
        self._save(blobs, waiting, report)
        if report.counts["rejected"]:
            report.rejects.append(blobs.put_rows(pa.concat_tables(rejects)))
        return report

    def _save(self, blobs: FolderBlobs, tables: list[pa.Table], report: ReadReport) -> None:
        if not sum(map(len, tables)):
            return
        articles = pa.concat_tables(tables).combine_chunks()
        rows, tombstones = screen(delivered(articles, self.run, self.last_day), self._tombstones, articles)
        report.counts["retracted"] += len(articles) - len(rows.heads)
        report.tombstones += [tombstones] if tombstones.size else []
        report.chunks += [save_chunk(blobs, *rows)] if len(rows.heads) else []

    @cached_property
    def _tombstones(self) -> Tombstones:
        return load_tombstones(self.blobs, self.tombstones)


def plan_files(engine: Engine, files: Sequence[InputFile], settings: Settings, orders: dict[str, str]) -> ReadPlan:
    """Survey the files, and cut them into splits. `orders` has the day-month orders that earlier runs settled."""
    sizes = [file.size for file in files]
    runs = runs_by_size(engine, sizes)
    with progress.stage("Surveying the files", sum(sizes)) as advance:
        tasks = [partial(survey_files, files[run], settings) for run in runs]
        surveys = _map_unless_small(engine, tasks, sizes, lambda done: advance(sum(sizes[runs[done]])))
    return plan_reading([survey for of_task in surveys for survey in of_task], settings, orders)


def read_files(engine: Engine, splits: Sequence[Split], settings: Settings, storer: Storer) -> ReadReport:
    """Store the splits' articles in their order, which is the order of delivery."""
    sizes = [split.size for split in splits]
    runs = runs_by_size(engine, sizes)
    with progress.stage("Reading articles", sum(sizes)) as advance:
        tasks = [partial(_store_splits, splits[run], settings, storer) for run in runs]
        reports = _map_unless_small(engine, tasks, sizes, lambda done: advance(sum(sizes[runs[done]])))
    return ReadReport.of_all(reports)


def plan_frame(engine: Engine, frame: Any, settings: Settings, orders: dict[str, str]) -> ReadPlan:
    """Check a DataFrame's columns, and settle the day-month order of its dates."""
    evidence = OrderEvidence()
    roles: dict[str, tuple[str, ...]] = {}
    for roles_seen, evidence_seen in engine.load(frame, partial(_survey_frame, settings), MOVES).reports:
        roles |= roles_seen
        evidence |= evidence_seen
    order = evidence.settle(DATAFRAME, settings.date_order, orders.get(DATAFRAME)) or agreed(evidence.orders)
    settled = {DATAFRAME: order} if order and order != MIXED else {}
    note = "; ".join(f"{role} from {', '.join(names)}" for role, names in roles.items())
    return ReadPlan([], [f"{DATAFRAME}: {note or 'no articles'}"], orders | settled, "topic" in roles)


def read_frame(engine: Engine, frame: Any, settings: Settings, storer: Storer) -> ReadReport:
    """Store a DataFrame's articles as a file's are stored, partition after partition."""
    with progress.stage("Reading articles", 1):
        return ReadReport.of_all(engine.load(frame, partial(_store_frame, settings, storer), MOVES).reports)


def runs_by_size(engine: Engine, sizes: list[int]) -> list[slice]:
    """Runs of neighbours, one for each task."""
    total = sum(sizes) + len(sizes)
    tasks = max(total // MOST_BYTES_PER_TASK, engine.task_count(total // BYTES_WORTH_A_TASK + 1))
    starts = balanced_starts(np.array(sizes) + 1, total // tasks + 1)
    return [slice(*bounds) for bounds in pairwise([*starts, len(sizes)])]


def _map_unless_small(
    engine: Engine, tasks: Sequence[Callable[[], Result]], sizes: list[int], on_done: OnDone
) -> list[Result]:
    """The driver reads a night's few small files in less time than it takes to send them to a worker."""
    if sum(sizes) > BYTES_WORTH_A_TASK or len(sizes) > FILES_WORTH_A_TASK:
        return engine.map(tasks, on_done)
    return [task() for task in tasks]


def _store_splits(splits: Sequence[Split], settings: Settings, storer: Storer) -> ReadReport:
    failed = {}

    def read() -> Iterator[Rows]:
        for split in splits:
            try:
                yield from read_split(split, settings)
            except HdpsumError as problem:
                failed[split.location] = str(problem)

    return replace(storer.store(read()), failed=failed)


def _survey_frame(settings: Settings, batches: Iterable[pa.RecordBatch]) -> Iterator[tuple[dict, OrderEvidence]]:
    """The columns that fill each role, and what one partition's dates show."""
    roles: dict = {}
    evidence = OrderEvidence()
    for batch in batches:
        roles = table_columns(batch.schema, settings, DATAFRAME).by_role()
        evidence |= table_evidence(pa.table(batch), settings)
    yield roles, evidence


def _store_frame(settings: Settings, storer: Storer, batches: Iterable[pa.RecordBatch]) -> Iterator[ReadReport]:
    def read() -> Iterator[Rows]:
        first_row = 1
        for batch in batches:
            yield rows_from_table(pa.table(batch), settings, DATAFRAME, first_row)
            first_row += len(batch)

    yield storer.store(read())
