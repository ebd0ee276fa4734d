"""A first pass over the files, and the plan for reading them that follows from it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from hdpsum_core.archive.cells import date_cell, is_empty
from hdpsum_core.archive.columns import ROLES, ChosenColumns, choose_columns, missing_column, plain_name
from hdpsum_core.archive.date_order import OrderEvidence, agreed
from hdpsum_core.archive.formats.detect import FileFormat, Span, detect_format, records
from hdpsum_core.archive.formats.parquet import open_parquet
from hdpsum_core.archive.listing import InputFile, name_some
from hdpsum_core.archive.own_exports import OwnExportError, refuse_export_columns
from hdpsum_core.archive.paths import partition_cells
from hdpsum_core.archive.schema import InputRecord, shown
from hdpsum_core.archive.streams import byte_range, open_file
from hdpsum_core.errors import HdpsumError, StoreError
from hdpsum_core.settings import Columns, Settings

SPLIT_BYTES = 32 << 20
_NAMES_SHOWN = 30
_LINE_SEARCH_BYTES = 1 << 20  # how far past a cut its line may end


@dataclass
class FileSurvey:
    """What the first pass learned about one file."""

    file: InputFile
    format: FileFormat = FileFormat("text")  # noqa: RUF009 - a tuple
    fault: str | None = None  # why it cannot be read
    is_export: bool = False
    spans: list[tuple[Span, int]] = field(default_factory=list)  # each with its size in bytes
    rows: int = 0  # that have cells
    has_date: bool = False  # whether the date cell of any is filled
    names: tuple[str, ...] = ()  # of the first of them
    choices: dict[ChosenColumns, None] = field(default_factory=dict)  # JSON rows may differ in their keys
    evidence: OrderEvidence = field(default_factory=OrderEvidence)

    @property
    def roles(self) -> dict[str, list[str]]:
        """The columns that fill each role, for the roles that any row fills."""
        roles = {}
        for role in ROLES:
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


@dataclass(frozen=True)
class ReadPlan:
    """How a run will read its files, and the notes that tell the user so."""

    splits: list[Split]
    notes: list[str]
    date_orders: dict[str, str]  # to be given back as `saved_orders`
    has_topic_column: bool
    failed: dict[str, str] = field(default_factory=dict)  # why each of these files cannot be read; they have no splits


def survey_files(files: Sequence[InputFile], settings: Settings) -> list[FileSurvey]:
    """Passes over every row (of Parquet, over the dates alone), so that damage shows before any work is done."""
    return [_survey(file, settings.columns) for file in files]


def _survey(input_file: InputFile, columns: Columns) -> FileSurvey:
    try:
        with open_file(input_file.location) as file:
            survey = FileSurvey(input_file, detect_format(file, input_file.location, columns))
            if survey.format.name == "Parquet":
                _survey_parquet(survey, file, columns)
            else:
                _survey_text(survey, file, columns)
    except OwnExportError:
        return FileSurvey(input_file, is_export=True)
    except StoreError:  # an outage is not the file's fault
        raise
    except HdpsumError as problem:
        return FileSurvey(input_file, fault=str(problem))
    return survey


def _survey_parquet(survey: FileSurvey, file: pa.NativeFile, columns: Columns) -> None:
    metadata = open_parquet(file).metadata
    survey.rows = metadata.num_rows
    survey.names = (*(survey.format.names or ()), *partition_cells(survey.file.location))
    refuse_export_columns(survey.names)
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
    if not survey.rows:
        refuse_export_columns(record.cells)
    survey.rows += 1
    survey.names = survey.names or tuple(record.cells)[:_NAMES_SHOWN]
    survey.choices[chosen] = None
    spelled = date_cell(record.cells, chosen)
    survey.has_date |= bool(spelled)
    survey.evidence.see(spelled, record.row)


def plan_reading(surveys: Sequence[FileSurvey], settings: Settings, saved_orders: Mapping[str, str]) -> ReadPlan:
    """Cut the surveyed files into splits, each with its day-month order.

    `saved_orders` are the `date_orders` of the last run's plan.
    A file that cannot be read is named in the plan's `failed`, and never stops the others.
    """
    surveys = sorted(surveys, key=lambda survey: survey.file)
    failed = {survey.file.location: survey.fault for survey in surveys if survey.fault}
    failed |= _missing_columns([survey for survey in surveys if survey.rows], settings.columns)
    sound = [survey for survey in surveys if survey.file.location not in failed]
    orders = _known_orders(sound, saved_orders)
    splits = []
    described = defaultdict(list)
    has_topic_column = False
    for survey in sound:
        location = survey.file.location
        try:
            order = survey.evidence.settle(location, settings.date_order, orders.get(survey.kind))
        except HdpsumError as problem:
            failed[location] = str(problem)
            continue
        splits += [Split(location, survey.format, span, size, order) for span, size in survey.spans]
        described[_describe(survey, order)].append(location)
        has_topic_column |= bool(survey.rows) and "topic" in survey.roles
    notes = [f"{name_some(locations)}: {description}" for description, locations in described.items()]
    return ReadPlan(splits, notes, orders, has_topic_column, dict(sorted(failed.items())))


def _missing_columns(surveys: Sequence[FileSurvey], columns: Columns) -> dict[str, str]:
    """What to say of each file that lacks a column, by its location.

    In a folder of one article a file, a file without a date is one bad row rather than a wrong column.
    A dateless text file among data files is no article at all.
    """
    faults = [(survey, _lack(survey, columns)) for survey in surveys]
    sound_formats = {survey.format.name for survey, fault in faults if not fault}
    failed = {}
    for survey, fault in faults:
        has_sound_peer = "text" in sound_formats if survey.format.name == "text" else bool(sound_formats)
        if fault and (survey.rows > 1 or not has_sound_peer):
            failed[survey.file.location] = f"{survey.file.location}: {fault}"
    return failed


def _lack(survey: FileSurvey, columns: Columns) -> str | None:
    if survey.format.name == "text" and not survey.has_date:
        return "a text file is one article, and needs a date in its name or folder, such as 2024-05-01-flood.txt"
    return missing_column(survey.names, survey.roles, columns)


def _known_orders(surveys: Iterable[FileSurvey], saved: Mapping[str, str]) -> dict[str, str]:
    """The day-month order of each kind of file, from earlier runs and this one."""
    seen = defaultdict(set, {kind: {order} for kind, order in saved.items()})
    for survey in surveys:
        seen[survey.kind] |= survey.evidence.orders
    return {kind: order for kind in sorted(seen) if (order := agreed(seen[kind]))}


def _describe(survey: FileSurvey, order: str | None) -> str:
    """How a file will be read, in the words of the run's notes."""
    if survey.is_export:
        return "skipped, as an export of hdpsum"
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
