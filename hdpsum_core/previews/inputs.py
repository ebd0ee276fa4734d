"""The matches of a query among the articles of input files, less the repeats and the superseded versions.

The rule for versions needs only the matches and the rows that share a name or a text with one. So of any other row,
no more is kept than a few hashes.
"""

import logging
from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from xxhash import xxh3_64_intdigest

from hdpsum_core.archive.listing import list_files
from hdpsum_core.archive.read import read_split
from hdpsum_core.archive.schema import ARTICLES
from hdpsum_core.archive.survey import Split
from hdpsum_core.articles.chunks import latest_day
from hdpsum_core.articles.current import current_members
from hdpsum_core.articles.identity import names_a_page, without_credentials
from hdpsum_core.engines.base import Engine
from hdpsum_core.errors import BadArchiveError, HdpsumError
from hdpsum_core.previews.search import Found, Search
from hdpsum_core.run.storing import plan_files, runs_by_size
from hdpsum_core.settings import Settings

log = logging.getLogger(__name__)


class _Scan(NamedTuple):
    """What one split holds. The arrays have a value for each of its articles."""

    links: np.ndarray  # uint64[articles, 3]: hashes of the id, the page and the text. 0 stands for no page
    is_match: np.ndarray
    matches: pa.Table  # ARTICLES
    rejected: int
    first_reject: str | None
    fault: str | None  # why it could not be read to its end


def search_files(engine: Engine, inputs: Sequence[str], search: Search) -> Found:
    """Read files, folders or globs as a build does, and try the query on their articles."""
    plan = plan_files(engine, list_files(inputs, log.info), search.settings, {})
    for note in plan.notes:
        log.info("%s", note)
    last_day = latest_day()
    runs = runs_by_size(engine, [split.size for split in plan.splits])
    tasks = [partial(_scan_splits, plan.splits[run], search, last_day) for run in runs]
    scans = [scan for of_task in engine.map(tasks) for scan in of_task]
    notes = _notes(scans, list(plan.failed.values()))

    # A row that does not match may still replace one that does. Its text is read again.
    is_match = np.concatenate([scan.is_match for scan in scans])
    is_needed = _with_relatives(np.concatenate([scan.links for scan in scans]), is_match)
    needed = np.split(is_needed, np.cumsum([len(scan.is_match) for scan in scans]))
    lacking = [number for number, scan in enumerate(scans) if (needed[number] != scan.is_match).any()]
    tasks_again = [partial(_rows_of, plan.splits[at], search.settings, last_day, needed[at]) for at in lacking]
    read_again = dict(zip(lacking, engine.map(tasks_again), strict=True))
    rows = pa.concat_tables(read_again.get(number, scan.matches) for number, scan in enumerate(scans))

    members = current_members(rows, search.settings)
    if read_again:
        members = members.filter(search.matching(members))
    return search.found(members, searched=len(is_match))._replace(notes=notes)


def _scan_splits(splits: Sequence[Split], search: Search, last_day: date) -> list[_Scan]:
    return [_scan(split, search, last_day) for split in splits]


def _scan(split: Split, search: Search, last_day: date) -> _Scan:
    links = [np.empty((0, 3), np.uint64)]
    masks = [np.empty(0, bool)]
    matches = [ARTICLES.empty_table()]
    rejected = 0
    first_reject = fault = None
    try:
        for rows in read_split(split, search.settings):
            articles = _due(rows.articles, last_day)
            links.append(_links(articles))
            masks.append(search.matching(articles))
            matches.append(articles.filter(masks[-1]))
            rejected += len(rows.rejects)
            for reject in rows.rejects[:1].to_pylist():
                first_reject = first_reject or f"{reject['file']} row {reject['row']}: {reject['reason']}"
    except HdpsumError as problem:
        fault = str(problem)
    return _Scan(np.concatenate(links), np.concatenate(masks), pa.concat_tables(matches), rejected, first_reject, fault)


def _rows_of(split: Split, settings: Settings, last_day: date, is_wanted: np.ndarray) -> pa.Table:
    """The articles of a split that bool[articles] marks. Reading stops after the last, and so before any fault."""
    tables = []
    for rows in read_split(split, settings):
        articles = _due(rows.articles, last_day)
        tables.append(articles.take(np.flatnonzero(is_wanted[: len(articles)])))
        is_wanted = is_wanted[len(articles) :]
        if not is_wanted.any():
            break
    return pa.concat_tables(tables)


def _due(articles: pa.Table, last_day: date) -> pa.Table:
    """A build sets the others aside until their day."""
    is_due = pc.less_equal(articles["written"], last_day)
    return articles if pc.all(is_due).as_py() else articles.filter(is_due)


def _links(articles: pa.Table) -> np.ndarray:
    """uint64[articles, 3]. Two rows can be versions of one article only if they share one of these."""
    ids = [without_credentials(name) if "://" in name else name for name in articles["article_id"].to_pylist()]
    urls = [without_credentials(url or "") for url in articles["url"].to_pylist()]
    columns = [
        [xxh3_64_intdigest(name.encode()) for name in ids],
        [xxh3_64_intdigest(url.encode()) if names_a_page(url) else 0 for url in urls],
        [xxh3_64_intdigest(text) for text in articles["text"].cast(pa.binary()).to_pylist()],
    ]
    return np.array(columns, np.uint64).T


def _with_relatives(links: np.ndarray, is_chosen: np.ndarray) -> np.ndarray:
    """bool[rows]: the chosen rows, and all that a chain of shared links leads to."""
    while True:
        is_linked = (np.isin(links, links[is_chosen]) & (links != 0)).any(axis=1)
        if is_linked.sum() == is_chosen.sum():
            return is_linked
        is_chosen = is_linked


def _notes(scans: Sequence[_Scan], faults: list[str]) -> list[str]:
    """What could not be read. Raises HdpsumError for input that a build would refuse."""
    faults = list(dict.fromkeys(faults + [scan.fault for scan in scans if scan.fault]))
    sound = sum(len(scan.is_match) for scan in scans)
    rejected = sum(scan.rejected for scan in scans)
    example = next((scan.first_reject for scan in scans if scan.first_reject), None)
    malformed = f"{rejected:,} of {rejected + sound:,} rows are malformed, as in {example}"
    if faults and not sound:
        raise HdpsumError(faults[0])
    if rejected > sound:
        raise BadArchiveError(malformed)
    if not sound:
        raise HdpsumError("the input holds no articles")
    return [f"Not searched: {cause}" for cause in faults + [malformed] * bool(rejected)]
