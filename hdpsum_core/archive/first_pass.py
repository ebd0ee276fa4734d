"""The first pass over one file: its format, columns and dates, or what is wrong with it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

import pyarrow as pa
import pyarrow.parquet as pq

from hdpsum_core.archive.cells import date_cell, is_empty
from hdpsum_core.archive.columns import ROLES, ChosenColumns, choose_columns, plain_name
from hdpsum_core.archive.compression import TooLargeError
from hdpsum_core.archive.date_order import OrderEvidence
from hdpsum_core.archive.formats.bundle import members
from hdpsum_core.archive.formats.detect import FileFormat, detect_format
from hdpsum_core.archive.formats.foreign import ForeignFormatError
from hdpsum_core.archive.formats.parquet import open_parquet
from hdpsum_core.archive.formats.records import Span, records
from hdpsum_core.archive.listing import DOCUMENT_SUFFIXES, InputFile, format_suffix
from hdpsum_core.archive.own_exports import OwnExportError, refuse_export_columns
from hdpsum_core.archive.paths import partition_cells
from hdpsum_core.archive.schema import InputRecord
from hdpsum_core.archive.streams import byte_range, naming_faults, open_file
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
    is_stray: bool = False  # whether the fault is only that it is some other page or document
    skipped: str | None = None  # why it is no input
    members: list["FileSurvey"] = field(default_factory=list)  # of a bundle, in their order there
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


def survey_file(input_file: InputFile, settings: Settings) -> FileSurvey:
    """Passes over every row (of Parquet, over the dates alone), so that damage shows before any work is done."""
    try:
        with open_file(input_file.location) as file:
            return _survey(file, input_file, settings)
    except StoreError:  # an outage is not the file's fault
        raise
    except HdpsumError as problem:
        return _failed(input_file, problem)


def _failed(input_file: InputFile, problem: HdpsumError) -> FileSurvey:
    is_foreign = isinstance(problem.__cause__, ForeignFormatError)
    is_stray = is_foreign and format_suffix(input_file.location) in DOCUMENT_SUFFIXES
    return FileSurvey(input_file, fault=str(problem), is_stray=is_stray)


def _survey(file: pa.NativeFile, input_file: InputFile, settings: Settings) -> FileSurvey:
    try:
        survey = FileSurvey(input_file, detect_format(file, input_file.location, settings))
        if survey.format.name == "bundle":
            survey.members = [_survey_member(content, input_file, name, settings) for name, content in members(file)]
            survey.spans.append((Span(), sum(member.file.size for member in survey.members)))
        elif survey.format.name == "Parquet":
            _survey_parquet(survey, file, settings)
        else:
            _survey_rows(survey, file, settings)
    except OwnExportError:
        return FileSurvey(input_file, skipped="an export of hdpsum")
    return survey


def _survey_member(content: pa.NativeFile | None, bundle: InputFile, name: str, settings: Settings) -> FileSurvey:
    location = f"{bundle.location}/{name}" if name else bundle.location
    if content is None:
        return FileSurvey(InputFile(location, 0, bundle.version), skipped="no article file")
    member = InputFile(location, content.size(), bundle.version)
    try:
        with naming_faults(location):
            return _survey(content, member, settings)
    except HdpsumError as problem:
        if isinstance(problem.__cause__, TooLargeError):
            raise
        return _failed(member, problem)


def _survey_parquet(survey: FileSurvey, file: pa.NativeFile, settings: Settings) -> None:
    metadata = open_parquet(file).metadata
    survey.rows = metadata.num_rows
    survey.names = (*(survey.format.names or ()), *partition_cells(survey.file.location))
    refuse_export_columns(survey.names)
    chosen = choose_columns(survey.names, settings.columns)
    survey.choices[chosen] = None
    if chosen.date:
        for row, cells in records(file, survey.file.location, survey.format, Span(), settings, list(chosen.date)):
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


def _survey_rows(survey: FileSurvey, file: pa.NativeFile, settings: Settings) -> None:
    cuts = list(_line_starts(file)) if survey.format.cuts_at_lines else []
    first_row = 1
    for start, stop in pairwise([0, *cuts, file.size()]):
        span = Span(start, stop, first_row)
        survey.spans.append((span, stop - start))
        for record in records(file, survey.file.location, survey.format, span, settings):
            _see(survey, record, settings.columns)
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
