"""Tells the files that `hdpsum export` wrote. Read as input, their single sentences would pass for articles."""

import re
from collections.abc import Iterable

from hdpsum_core.archive.columns import plain_name

# For each table, columns that no archive has together. A few are enough, as a spreadsheet's user may delete others.
_TELLING_COLUMNS = (
    {"daterank", "text"},  # timelines
    {"epoch", "novelty", "text"},  # updates
    {"aspectid", "topwords"},  # aspects
    {"aspectid", "epoch", "share"},  # aspect_weights
    {"topic", "thdttrace"},  # topics
    {"articleid", "aspectid", "reprintof"},  # articles
    {"snapshot", "committedat", "kind"},  # changes
    {"file", "row", "reason"},  # rejects
)
_OPENING = re.compile(
    r'\s*(?:<!-- Written by hdpsum export -->|\{\s*"generator":\s*"hdpsum export"'
    r"|(?i:<!doctype html>)(?s:.{0,2000}?)hdpsum</title>)"  # a page of the report
)


class OwnExportError(Exception):
    """The file is an export: no input, and no failure."""


def refuse_export_columns(names: Iterable[str]) -> None:
    """Raise OwnExportError if these are the columns of an exported table."""
    plain_names = set(map(plain_name, names))
    if any(telling <= plain_names for telling in _TELLING_COLUMNS):
        raise OwnExportError


def refuse_export_opening(head: str) -> None:
    """Raise OwnExportError if a file that starts so is an export as Markdown or for TimelineJS, or a report."""
    if _OPENING.match(head):
        raise OwnExportError
