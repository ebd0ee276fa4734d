"""Executors read the input and route its articles to topics. The driver hears only counts and sizes."""

import pickle
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial, reduce
from itertools import groupby
from operator import or_
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from pyspark import StorageLevel
from pyspark.sql import DataFrame
from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_schema

from hdpsum_core.archive.date_order import MIXED, OrderEvidence, agreed
from hdpsum_core.archive.listing import InputFile
from hdpsum_core.archive.read import read_split, rows_from_table, table_columns, table_evidence
from hdpsum_core.archive.schema import Rows
from hdpsum_core.archive.survey import ReadPlan, Split, plan_reading, survey_files
from hdpsum_core.articles.index import INDEX, distinct_rows
from hdpsum_core.errors import HdpsumError
from hdpsum_core.routing.router import ROUTED, Router
from hdpsum_core.settings import Settings
from hdpsum_core.spark.cluster import Batches, Cluster, gather, raise_refusal, share_out, slot_numbers

DATAFRAME = "DataFrame"
REPORTED = ROUTED.append(pa.field("report", pa.binary()))
SIZES = pa.schema([("topic", pa.string()), ("epoch", pa.date32()), ("words", pa.int64())])
BYTES_PER_TASK = 256 << 20
BYTES_WORTH_A_TASK = 1 << 20
BULK_BYTES = 8 << 20


@dataclass
class Report:
    """What reading came to, in one task or in all."""

    counts: Counter[str] = field(default_factory=Counter)
    reasons: Counter[str] = field(default_factory=Counter)
    sizes: list[pa.Table] = field(default_factory=list)
    rejects: list[str] = field(default_factory=list)
    index: dict[str, int] = field(default_factory=dict)

    def __add__(self, other: "Report") -> "Report":
        counts, reasons = self.counts + other.counts, self.reasons + other.reasons
        return Report(counts, reasons, self.sizes + other.sizes, self.rejects + other.rejects, self.index | other.index)


class Reading(NamedTuple):
    articles: DataFrame | None = None  # REPORTED rows, held on the executors' disks
    report: Report = Report()


def plan_files(cluster: Cluster, files: Sequence[InputFile], settings: Settings, orders: dict[str, str]) -> ReadPlan:
    groups = _share_by_size(cluster, [file.size for file in files])
    surveys = cluster.step([partial(survey_files, [files[at] for at in group], settings) for group in groups])
    return plan_reading([survey for each in surveys for survey in each], settings, orders)


def read_files(cluster: Cluster, splits: Sequence[tuple[Split, Router]]) -> Reading:
    if not splits:
        return Reading()
    groups = [[splits[at] for at in group] for group in _share_by_size(cluster, [split.size for split, _ in splits])]
    return _read(cluster.slots(len(groups)), partial(_file_rows, groups))


def plan_frame(frame: DataFrame, settings: Settings, orders: dict[str, str]) -> ReadPlan:
    """Check a DataFrame's columns, and settle the day-month order of its dates."""
    chosen = table_columns(to_arrow_schema(frame.schema), settings, DATAFRAME)
    evidence = reduce(or_, gather(frame, partial(_frame_evidence, settings)), OrderEvidence())
    order = evidence.settle(DATAFRAME, settings.date_order, orders.get(DATAFRAME)) or agreed(evidence.orders)
    note = "; ".join(f"{role} from {', '.join(names)}" for role, names in chosen.by_role().items() if names)
    settled = {DATAFRAME: order} if order and order != MIXED else {}
    return ReadPlan([], [f"{DATAFRAME}: {note}"], orders | settled, chosen.topic is not None)


def read_frame(frame: DataFrame, router: Router, date_order: str | None) -> Reading:
    return _read(frame, partial(_frame_rows, router, router.settings.changed({"date_order": date_order})))


def _share_by_size(cluster: Cluster, sizes: list[int]) -> list[list[int]]:
    total = sum(sizes)
    return share_out(sizes, max(total // BYTES_PER_TASK, min(cluster.most_tasks, total // BYTES_WORTH_A_TASK + 1)))


def _read(source: DataFrame, rows_of: Callable[[Batches], Iterable[tuple[Rows, Router]]]) -> Reading:
    rows = source.mapInArrow(partial(_route_partition, rows_of), from_arrow_schema(REPORTED))
    rows.persist(StorageLevel.DISK_ONLY)
    reports = [pickle.loads(row.report) for row in rows.select("report").where("report IS NOT NULL").collect()]
    return Reading(rows, sum(raise_refusal(reports), Report()))


def _file_rows(groups: list[list[tuple[Split, Router]]], batches: Batches) -> Iterator[tuple[Rows, Router]]:
    for slot in slot_numbers(batches):
        for split, router in groups[slot]:
            yield from ((rows, router) for rows in read_split(split, router.settings))


def _frame_evidence(settings: Settings, batches: Batches) -> Iterator[OrderEvidence]:
    return (table_evidence(pa.table(batch), settings) for batch in batches)


def _frame_rows(router: Router, settings: Settings, batches: Batches) -> Iterator[tuple[Rows, Router]]:
    first_row = 1
    for batch in batches:
        yield rows_from_table(pa.table(batch), settings, DATAFRAME, first_row), router
        first_row += len(batch)


def _route_partition(rows_of: Callable[[Batches], Iterable[tuple[Rows, Router]]], batches: Batches) -> Batches:
    """The routed articles, and last a row that carries the task's report."""
    report, rejects, index, blobs = Report(), [], [], None
    try:
        for rows, router in _in_bulk(rows_of(batches)):
            routed, rejected, counts = router.route(rows)
            report.counts += counts
            report.reasons.update(reason.partition(":")[0] for reason in rejected["reason"].to_pylist())
            sizes = routed.group_by(["topic", "epoch"], use_threads=False).aggregate([("words", "sum")])
            report.sizes.append(sizes.rename_columns({"words_sum": "words"}).select(SIZES.names))
            index.append(routed.filter(pc.invert(routed["off_topic"])).select(INDEX.names))
            rejects.append(rejected)
            blobs = router.blobs
            yield from routed.append_column("report", pa.nulls(len(routed), pa.binary())).to_batches()
        if blobs and report.counts["rejected"]:
            report.rejects.append(blobs.put_rows(pa.concat_tables(rejects)))
        if blobs and len(held := distinct_rows(index)):
            report.index[blobs.put_rows(held)] = len(held)
        yield pa.RecordBatch.from_pylist([{"report": pickle.dumps(report)}], REPORTED)
    except HdpsumError as refusal:
        yield pa.RecordBatch.from_pylist([{"report": pickle.dumps(refusal)}], REPORTED)


def _in_bulk(batches: Iterable[tuple[Rows, Router]]) -> Iterator[tuple[Rows, Router]]:
    """Join the batches of small files, since matching has a cost for each call."""
    for router, run in groupby(batches, key=lambda batch: batch[1]):
        waiting, size = [], 0
        for rows, _ in run:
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
