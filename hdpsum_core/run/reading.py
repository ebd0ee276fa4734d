"""Workers read the input and route its articles to topics. The driver hears only counts and sizes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.archive.date_order import MIXED, OrderEvidence, agreed
from hdpsum_core.archive.listing import InputFile
from hdpsum_core.archive.read import read_split, rows_from_table, table_columns, table_evidence
from hdpsum_core.archive.schema import Rows
from hdpsum_core.archive.survey import ReadPlan, Split, plan_reading, survey_files
from hdpsum_core.articles.topic_index import INDEX, distinct_rows
from hdpsum_core.engines.base import Engine, Loaded
from hdpsum_core.routing.router import ROUTED, Router
from hdpsum_core.run import progress
from hdpsum_core.run.bundles import share_out
from hdpsum_core.settings import Settings

DATAFRAME = "DataFrame"  # in place of a file's name
SIZES = pa.schema([("topic", pa.string()), ("epoch", pa.date32()), ("words", pa.int64())])
MOST_BYTES_PER_TASK = 256 << 20
BYTES_WORTH_A_TASK = 1 << 20
BULK_BYTES = 8 << 20


@dataclass
class ReadReport:
    """What reading came to, in one task or in all."""

    counts: Counter[str] = field(default_factory=Counter)  # what became of the rows
    reasons: Counter[str] = field(default_factory=Counter)  # for rejecting them
    sizes: list[pa.Table] = field(default_factory=list)  # SIZES
    rejects: list[str] = field(default_factory=list)  # blobs
    index: dict[str, int] = field(default_factory=dict)  # blobs of the topic index, with their row counts

    def include(self, other: "ReadReport") -> None:
        """Add another task's report to this one."""
        self.counts += other.counts
        self.reasons += other.reasons
        self.sizes += other.sizes
        self.rejects += other.rejects
        self.index |= other.index


class Reading(NamedTuple):
    """The ROUTED rows that the engine holds, or None if there was nothing to read."""

    loaded: Loaded | None = None
    report: ReadReport = ReadReport()


def plan_files(engine: Engine, files: Sequence[InputFile], settings: Settings, orders: dict[str, str]) -> ReadPlan:
    """Survey the files, and cut them into splits. `orders` has the day-month orders that earlier runs settled."""
    sizes = [file.size for file in files]
    bundles = _share_by_size(engine, sizes)
    tasks = [partial(survey_files, [files[at] for at in bundle], settings) for bundle in bundles]
    with progress.stage("Surveying the files", sum(sizes)) as advance:
        surveys = engine.map(tasks, lambda done: advance(sum(sizes[at] for at in bundles[done])))
    return plan_reading([survey for of_task in surveys for survey in of_task], settings, orders)


def read_files(engine: Engine, splits: Sequence[tuple[Split, Router]]) -> Reading:
    """Read each split, and route its articles with the router beside it."""
    if not splits:
        return Reading()
    sizes = [split.size for split, _ in splits]
    bundles = _share_by_size(engine, sizes)
    partitions = [[splits[at] for at in bundle] for bundle in bundles]
    with progress.stage("Reading articles", sum(sizes)) as advance:
        loaded = engine.load(
            partitions, _route_splits, ROUTED, lambda done: advance(sum(sizes[at] for at in bundles[done]))
        )
    return _reading(loaded)


def plan_frame(engine: Engine, frame: Any, settings: Settings, orders: dict[str, str]) -> ReadPlan:
    """Check a DataFrame's columns, and settle the day-month order of its dates."""
    surveys = engine.load(frame, partial(_survey_frame, settings), ROUTED).reports
    evidence = OrderEvidence()
    roles: dict[str, tuple[str, ...]] = {}
    for roles_seen, evidence_seen in surveys:
        roles |= roles_seen
        evidence |= evidence_seen
    order = evidence.settle(DATAFRAME, settings.date_order, orders.get(DATAFRAME)) or agreed(evidence.orders)
    settled = {DATAFRAME: order} if order and order != MIXED else {}
    note = "; ".join(f"{role} from {', '.join(names)}" for role, names in roles.items())
    return ReadPlan([], [f"{DATAFRAME}: {note or 'no articles'}"], orders | settled, "topic" in roles)


def read_frame(engine: Engine, frame: Any, router: Router, date_order: str | None) -> Reading:
    """Read a DataFrame's rows as a file's are read, and route its articles."""
    settings = router.settings.changed({"date_order": date_order})
    with progress.stage("Reading articles", 1):
        return _reading(engine.load(frame, partial(_route_frame, router, settings), ROUTED))


def _share_by_size(engine: Engine, sizes: list[int]) -> list[list[int]]:
    total = sum(sizes)
    return share_out(sizes, max(total // MOST_BYTES_PER_TASK, engine.task_count(total // BYTES_WORTH_A_TASK + 1)))


def _reading(loaded: Loaded) -> Reading:
    whole = ReadReport()
    for report in loaded.reports:
        whole.include(report)
    return Reading(loaded, whole)


def _survey_frame(settings: Settings, batches: Iterable[pa.RecordBatch]) -> Iterator[tuple[dict, OrderEvidence]]:
    """The columns that fill each role, and what one partition's dates show."""
    roles: dict = {}
    evidence = OrderEvidence()
    for batch in batches:
        roles = table_columns(batch.schema, settings, DATAFRAME).by_role()
        evidence |= table_evidence(pa.table(batch), settings)
    yield roles, evidence


def _route_splits(splits: Iterable[tuple[Split, Router]]) -> Iterator[pa.Table | ReadReport]:
    return _route((rows, router) for split, router in splits for rows in read_split(split, router.settings))


def _route_frame(router: Router, settings: Settings, batches: Iterable[pa.RecordBatch]) -> Iterator[Any]:
    def read() -> Iterator[tuple[Rows, Router]]:
        first_row = 1
        for batch in batches:
            yield rows_from_table(pa.table(batch), settings, DATAFRAME, first_row), router
            first_row += len(batch)

    return _route(read())


def _route(batches: Iterable[tuple[Rows, Router]]) -> Iterator[pa.Table | ReadReport]:
    """Tables of ROUTED rows, and last the task's report."""
    report = ReadReport()
    rejects = []
    index_rows = []
    blobs = None
    for rows, router in _in_bulk(batches):
        routed, rejected, counts = router.route(rows)
        report.counts += counts
        report.reasons.update(reason.partition(":")[0] for reason in rejected["reason"].to_pylist())
        sizes = routed.group_by(["topic", "epoch"], use_threads=False).aggregate([("words", "sum")])
        report.sizes.append(sizes.rename_columns({"words_sum": "words"}).select(SIZES.names))
        index_rows.append(routed.filter(pc.invert(routed["off_topic"])).select(INDEX.names))
        rejects.append(rejected)
        blobs = router.blobs
        yield routed
    if blobs and report.counts["rejected"]:
        report.rejects.append(blobs.put_rows(pa.concat_tables(rejects)))
    if blobs and len(index := distinct_rows(index_rows)):
        report.index[blobs.put_rows(index)] = len(index)
    yield report


def _in_bulk(batches: Iterable[tuple[Rows, Router]]) -> Iterator[tuple[Rows, Router]]:
    """Join the batches of small files, since matching has a cost for each call."""
    for router, with_router in groupby(batches, key=lambda batch: batch[1]):
        waiting = []
        size = 0
        for rows, _ in with_router:
            waiting.append(rows)
            size += rows.articles.nbytes + rows.rejects.nbytes
            if size >= BULK_BYTES:
                yield _joined(waiting), router
                waiting, size = [], 0
        if waiting:
            yield _joined(waiting), router


def _joined(batches: list[Rows]) -> Rows:
    articles, rejects, counts = zip(*batches, strict=True)
    return Rows(pa.concat_tables(articles).combine_chunks(), pa.concat_tables(rejects), sum(counts, Counter()))
