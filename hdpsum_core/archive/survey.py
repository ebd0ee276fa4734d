"""The plan for reading a run's files, which follows from a first pass over each."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hdpsum_core.archive.columns import missing_column
from hdpsum_core.archive.date_order import agreed
from hdpsum_core.archive.first_pass import FileSurvey, survey_file
from hdpsum_core.archive.formats.detect import FileFormat
from hdpsum_core.archive.formats.records import Span
from hdpsum_core.archive.listing import InputFile, name_some
from hdpsum_core.archive.schema import shown
from hdpsum_core.errors import HdpsumError
from hdpsum_core.settings import Columns, Settings

_OWN_FIELDS = ("feed", "Factiva", "ProQuest", "LexisNexis", "Nexis Uni", "Nexis Uni docx")  # they have no columns


class MemberPlan(NamedTuple):
    """How to read one file of a bundle. One without a format is passed over, and a fault becomes a reject."""

    location: str
    format: FileFormat | None = None
    date_order: str | None = None
    fault: str | None = None


class Split(NamedTuple):
    """The part of an input file that one task reads, with its size in bytes."""

    location: str
    format: FileFormat
    span: Span
    size: int
    date_order: str | None
    members: tuple[MemberPlan, ...] = ()  # of a bundle, in their order there


@dataclass(frozen=True)
class ReadPlan:
    """How a run will read its files, and the notes that tell the user so."""

    splits: list[Split]
    notes: list[str]
    date_orders: dict[str, str]  # to be given back as `saved_orders`
    has_topic_column: bool
    failed: dict[str, str] = field(default_factory=dict)  # why each of these files cannot be read; they have no splits


def survey_files(files: Sequence[InputFile], settings: Settings) -> list[FileSurvey]:
    """A survey of each file. What is wrong with one is noted there, and not raised."""
    return [survey_file(file, settings) for file in files]


def plan_reading(surveys: Sequence[FileSurvey], settings: Settings, saved_orders: Mapping[str, str]) -> ReadPlan:
    """Cut the surveyed files into splits, each with its day-month order.

    `saved_orders` are the `date_orders` of the last run's plan.
    A file that cannot be read is named in the plan's `failed`, and never stops the others.
    """
    surveys = sorted(surveys, key=lambda survey: survey.file)
    planner = _Planner([part for survey in surveys for part in _parts(survey)], settings, saved_orders)
    splits = []
    failed = {}
    described = defaultdict(list)
    has_topic_column = False
    for survey in surveys:
        try:
            plans = planner.plans(survey)
        except HdpsumError as problem:
            failed[survey.file.location] = str(problem)
            continue
        for part, plan in zip(_parts(survey), plans, strict=True):
            described[_describe(part, plan) + _encoding_note(part.format)].append(plan.location)
            has_topic_column |= bool(plan.format and part.rows) and "topic" in part.roles
        order = None if survey.members else plans[0].date_order
        member_plans = tuple(plans) if survey.members else ()
        for span, size in survey.spans:
            splits.append(Split(survey.file.location, survey.format, span, size, order, member_plans))
    notes = [f"{name_some(locations)}: {description}" for description, locations in described.items()]
    return ReadPlan(splits, notes, planner.orders, has_topic_column, failed)


def _parts(survey: FileSurvey) -> list[FileSurvey]:
    """The files of a bundle, or else the file itself."""
    return survey.members or [survey]


class _Planner:
    """Decides how each file is read, in the light of all the others."""

    def __init__(self, parts: list[FileSurvey], settings: Settings, saved_orders: Mapping[str, str]) -> None:
        self._settings = settings
        sound = [part for part in parts if part.rows and not _lack(part, settings.columns)]
        self._sound_formats = {part.format.name for part in sound}
        self.orders = _known_orders(sound, saved_orders)

    def plans(self, survey: FileSurvey) -> list[MemberPlan]:
        """A plan for each of the file's parts. Raises HdpsumError if the file has faults and no articles."""
        plans = [self._plan(part) for part in _parts(survey)]
        faults = [plan.fault for plan in plans if plan.fault]
        has_articles = any(plan.format and part.rows for part, plan in zip(_parts(survey), plans, strict=True))
        if faults and not has_articles:
            raise HdpsumError(faults[0])
        return plans

    def _plan(self, part: FileSurvey) -> MemberPlan:
        """Raises HdpsumError for an unsettled day-month order, so that a whole bundle waits for the setting."""
        location = part.file.location
        if part.skipped or (part.is_stray and self._sound_formats):
            return MemberPlan(location)
        if fault := part.fault or self._missing_column(part):
            return MemberPlan(location, fault=fault)
        order = part.evidence.settle(location, self._settings.date_order, self.orders.get(part.kind))
        return MemberPlan(location, part.format, order)

    def _missing_column(self, part: FileSurvey) -> str | None:
        """In a folder of one article a file, a file without a date is one bad row rather than a wrong column.

        A dateless text file among data files is no article at all.
        """
        lack = _lack(part, self._settings.columns) if part.rows else None
        has_sound_peer = "text" in self._sound_formats if part.format.name == "text" else bool(self._sound_formats)
        if lack and (part.rows > 1 or not has_sound_peer):
            return f"{part.file.location}: {lack}"
        return None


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


def _encoding_note(file_format: FileFormat) -> str:
    """An older encoding is always a guess, so the user is told."""
    encoding = file_format.detected_encoding
    if not encoding or encoding.lower().startswith(("utf", "ascii")):
        return ""
    return f"; read as {encoding} (if letters look wrong, add --set encoding=NAME)"


def _describe(survey: FileSurvey, plan: MemberPlan) -> str:
    """How a file will be read, in the words of the run's notes."""
    if survey.skipped:
        return f"skipped, as {survey.skipped}"
    if not plan.format:
        cause = (plan.fault or survey.fault or "").partition(plan.location)[2].lstrip(": ")
        return f"{'rejected' if plan.fault else 'skipped'}: {cause}"
    if not survey.rows:
        return "no articles"
    if survey.format.name == "text":
        return "one article a file, dated by its path"
    if survey.format.name in _OWN_FIELDS:
        return f"{survey.format.name}, with each article's own date, title and source"
    parts: list[str] = [survey.format.name]
    for role, names in survey.roles.items():
        separator = " else " if role == "text" else ", "
        parts.append(f"{role} from {separator.join(map(shown, names))}")
    if plan.date_order and survey.evidence.examples:
        parts.append(f"dates are {plan.date_order}")
    return "; ".join(parts)
