"""A first pass over the files, and the plan for reading them that follows from it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from hdpsum_core.archive.cells import date_cell, is_empty
from hdpsum_core.archive.columns import ChosenColumns, choose_columns, missing_column, plain_name
from hdpsum_core.archive.date_order import OrderEvidence, agreed
from hdpsum_core.archive.formats.detect import FileFormat, Span, detect_format, records
from hdpsum_core.archive.formats.parquet import open_parquet
from hdpsum_core.archive.listing import InputFile, name_some
from hdpsum_core.archive.paths import partition_cells
from hdpsum_core.archive.schema import InputRecord, shown
from hdpsum_core.archive.streams import byte_range, open_file
from hdpsum_core.errors import HdpsumError
from hdpsum_core.settings import Columns, Settings

SPLIT_BYTES = 32 << 20
_NAMES_SHOWN = 30
_LINE_SEARCH_BYTES = 1 << 20  # how far past a cut its line may end


@dataclass
class FileSurvey:
    """What the first pass learned about one file."""

    file: InputFile
    format: FileFormat
    spans: list[tuple[Span, int]] = field(default_factory=list)  # each with its size in bytes
    rows: int = 0  # that have cells
    names: tuple[str, ...] = ()  # of the first of them
    choices: dict[ChosenColumns, None] = field(default_factory=dict)  # JSON rows may differ in their keys
    evidence: OrderEvidence = field(default_factory=OrderEvidence)

    @property
    def roles(self) -> dict[str, list[str]]:
        """The columns that fill each role, for the roles that any row fills."""
        roles = {}
        for role in ChosenColumns._fields:
            names = [name for chosen in self.choices for name in chosen.by_role().get(role, ())]
            if names:
                roles[role] = list(dict.fromkeys(names))
        return roles

    @property
    def kind(self) -> str:
        """The names of the date and text columns. Files of one kind are taken to write dates alike."""
        return "+".join(plain_name(self.roles.get(role, [""])[0]) for role in ("date", "text"))


class Split(NamedTuple):
    """The part of an input file that one task reads, with its size in bytes."""

    location: str
    format: FileFormat
    span: Span
    size: int
    date_order: str | None


class ReadPlan(NamedTuple):
    """How a run will read its files, and the notes that tell the user so."""

    splits: list[Split]
    notes: list[str]
    date_orders: dict[str, str]  # to be given back as `saved_orders`
    has_topic_column: bool


def survey_files(files: Sequence[InputFile], settings: Settings) -> list[FileSurvey]:
    """Passes over every row (of Parquet, over the dates alone), so that damage shows before any work is done."""
    return [_survey(file, settings.columns) for file in files]


def _survey(input_file: InputFile, columns: Columns) -> FileSurvey:
    with open_file(input_file.location) as file:
        survey = FileSurvey(input_file, detect_format(file, input_file.location, columns))
        if survey.format.name == "Parquet":
            _survey_parquet(survey, file, columns)
        else:
            _survey_text(survey, file, columns)
    return survey


def _survey_parquet(survey: FileSurvey, file: pa.NativeFile, columns: Columns) -> None:
    metadata = open_parquet(file).metadata
    survey.rows = metadata.num_rows
    survey.names = (*(survey.format.names or ()), *partition_cells(survey.file.location))
    chosen = choose_columns(survey.names, columns)
    survey.choices[chosen] = None
    if chosen.date:
        for row, cells in records(file, survey.file.location, survey.format, Span(), columns, list(chosen.date)):
            if isinstance(cells, dict):
                survey.evidence.see(date_cell(cells, chosen), row)
    survey.spans += _row_group_spans(metadata)


def _row_group_spans(metadata: pq.FileMetaData) -> Iterator[tuple[Span, int]]:
    """Runs of whole row groups of about SPLIT_BYTES, each with its size."""
    span = Span()
    rows = 0
    size = 0
    for stop in range(1, metadata.num_row_groups + 1):
        group = metadata.row_group(stop - 1)
        rows += group.num_rows
        size += group.total_byte_size
        if size >= SPLIT_BYTES or stop == metadata.num_row_groups:
            yield span._replace(stop=stop), size
            span = Span(start=stop, first_row=rows + 1)
            size = 0


def _survey_text(survey: FileSurvey, file: pa.NativeFile, columns: Columns) -> None:
    cuts = list(_line_starts(file)) if survey.format.cuts_at_lines else []
    first_row = 1
    for start, stop in pairwise([0, *cuts, file.size()]):
        span = Span(start, stop, first_row)
        survey.spans.append((span, stop - start))
        for record in records(file, survey.file.location, survey.format, span, columns):
            _see(survey, record, columns)
            first_row = record.row + 1


def _line_starts(file: pa.NativeFile) -> Iterator[int]:
    """Where the first line starts after each SPLIT_BYTES of the file."""
    reach = min(SPLIT_BYTES, _LINE_SEARCH_BYTES)
    for offset in range(SPLIT_BYTES, file.size(), SPLIT_BYTES):
        rest = byte_range(file, offset, min(offset + reach, file.size())).readline()
        if rest.endswith(b"\n") and offset + len(rest) < file.size():
            yield offset + len(rest)


def _see(survey: FileSurvey, record: InputRecord, columns: Columns) -> None:
    if not isinstance(record.cells, dict) or is_empty(record.cells):
        return
    chosen = choose_columns(tuple(record.cells), columns)
    survey.rows += 1
    survey.names = survey.names or tuple(record.cells)[:_NAMES_SHOWN]
    survey.choices[chosen] = None
    survey.evidence.see(date_cell(record.cells, chosen), record.row)


def plan_reading(surveys: Sequence[FileSurvey], settings: Settings, saved_orders: Mapping[str, str]) -> ReadPlan:
    """Cut the surveyed files into splits, each with its day-month order.

    `saved_orders` are the `date_orders` of the last run's plan.
    Raises HdpsumError for a missing column, or a day-month order that nothing settles.
    """
    surveys = sorted(surveys, key=lambda survey: survey.file)
    _check_columns([survey for survey in surveys if survey.rows], settings.columns)
    orders = _known_orders(surveys, saved_orders)
    splits = []
    described = defaultdict(list)
    for survey in surveys:
        location = survey.file.location
        order = survey.evidence.settle(location, settings.date_order, orders.get(survey.kind))
        splits += [Split(location, survey.format, span, size, order) for span, size in survey.spans]
        described[_describe(survey, order)].append(location)
    notes = [f"{name_some(locations)}: {description}" for description, locations in described.items()]
    has_topic_column = any("topic" in survey.roles for survey in surveys if survey.rows)
    return ReadPlan(splits, notes, orders, has_topic_column)


def _check_columns(surveys: Sequence[FileSurvey], columns: Columns) -> None:
    """In a folder of one article a file, a file without a date is one bad row rather than a wrong column."""
    faults = [(survey, missing_column(survey.names, survey.roles, columns)) for survey in surveys]
    none_is_sound = all(fault for _, fault in faults)
    for survey, fault in faults:
        if fault and (survey.rows > 1 or none_is_sound):
            raise HdpsumError(f"{survey.file.location}: {fault}")


def _known_orders(surveys: Iterable[FileSurvey], saved: Mapping[str, str]) -> dict[str, str]:
    """The day-month order of each kind of file, from earlier runs and this one."""
    seen = defaultdict(set, {kind: {order} for kind, order in saved.items()})
    for survey in surveys:
        seen[survey.kind] |= survey.evidence.orders
    return {kind: order for kind in sorted(seen) if (order := agreed(seen[kind]))}


def _describe(survey: FileSurvey, order: str | None) -> str:
    """How a file will be read, in the words of the run's notes."""
    if not survey.rows:
        return "no articles"
    if survey.format.name == "text":
        return "one article a file, dated by its path"
    parts: list[str] = [survey.format.name]
    for role, names in survey.roles.items():
        separator = " else " if role == "text" else ", "
        parts.append(f"{role} from {separator.join(map(shown, names))}")
    if order and survey.evidence.examples:
        parts.append(f"dates are {order}")
    return "; ".join(parts)
