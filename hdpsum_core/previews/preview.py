"""A preview, as the record that `hdpsum preview --format json` prints (docs/topics.md)."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from pyarrow.fs import FileType

from hdpsum_core import files
from hdpsum_core.engines.base import Engine
from hdpsum_core.engines.choice import local_engine
from hdpsum_core.errors import HdpsumError
from hdpsum_core.previews.narrowing import narrowing_words
from hdpsum_core.previews.search import Found, Search
from hdpsum_core.previews.stored import search_output
from hdpsum_core.previews.verdicts import judge
from hdpsum_core.routing.query import Query, parse_query
from hdpsum_core.settings import Settings
from hdpsum_core.store.folder import Folder, open_folder
from hdpsum_core.store.manifest import MANIFESTS, require_manifest

SAMPLE_SIZE = 2000  # matches. From so many, the share that is about the topic is right to about 2 points
HEADLINES_OF_EACH_KIND = 8
MOST_PERIODS = 36
BUSIEST_DAYS = 3
ARTICLE_FIELDS = ["article_id", "published", "title", "url", "source", "about"]


def make_preview(query: str, sources: Sequence[str], changes: Mapping[str, Any], exact: bool) -> dict[str, Any]:
    """What a build would find in an output or in input files. `changes` are settings, and override an output's own."""
    parsed = _parsed(query)
    folder = _output_among(sources)
    manifest = require_manifest(folder) if folder else None
    settings = (manifest.settings if manifest else Settings()).changed(changes)
    search = Search(parsed, settings, None if exact else SAMPLE_SIZE)
    engine = local_engine()
    with engine.running(open_folder(sources[0])):
        if folder and manifest:
            found = search_output(engine, folder, manifest, search)
        else:
            from hdpsum_core.previews.inputs import search_files  # which loads every file format

            found = search_files(engine, sources, search)
        return _record(engine, search, found)


def _parsed(query: str) -> Query:
    try:
        return parse_query(query)
    except HdpsumError as problem:
        raise HdpsumError(f"the query, {problem}") from None


def _output_among(sources: Sequence[str]) -> Folder | None:
    """The output that the sources name, or None if they are input files."""
    if not sources:
        raise HdpsumError("give an output or some input files")
    outputs = [folder for folder in map(open_folder, sources) if _is_output(folder)]
    if outputs and len(sources) > 1:
        raise HdpsumError(f"{outputs[0].location} is an output: preview it alone, or give only input files")
    return outputs[0] if outputs else None


def _is_output(folder: Folder) -> bool:
    with files.reporting("list", folder.location):
        return files.info(folder.locate(MANIFESTS)).type == FileType.Directory


def _record(engine: Engine, search: Search, found: Found) -> dict[str, Any]:
    matches = len(found.days)
    record = {
        "query": search.query.text,
        "searched": found.searched,
        "matches": matches,
        "about": 0,
        "about_estimated_from": len(found.sample) if len(found.sample) < matches else None,
        "periods": _periods(found.days),
        "busiest_days": _busiest_days(found.days),
        "articles": [],
        "narrowing": [],
        "notes": list(found.notes),
    }
    if not matches:
        return record
    verdicts = judge(engine, found.sample, search)
    return record | {
        "about": round(matches * float(verdicts.articles["about"].to_numpy().mean())),
        "articles": _some_of_each_kind(verdicts.articles),
        "narrowing": narrowing_words(verdicts, search.query),
    }


def _periods(days: np.ndarray) -> list[dict[str, Any]]:
    """The matches of each day, month or year from the first to the last, whichever makes a short list."""
    if not len(days):
        return []
    for unit in "DMY":
        own = days.astype(f"datetime64[{unit}]")
        periods = np.arange(own.min(), own.max() + 1)
        if len(periods) <= MOST_PERIODS:
            break
    counts = np.bincount((own - periods[0]).astype(np.int64)).tolist()
    return [{"period": str(period), "matches": count} for period, count in zip(periods, counts, strict=True)]


def _busiest_days(days: np.ndarray) -> list[dict[str, Any]]:
    distinct, counts = np.unique(days, return_counts=True)
    busiest = np.argsort(-counts, kind="stable")[:BUSIEST_DAYS]
    return [{"date": distinct[at].item(), "matches": int(counts[at])} for at in busiest]


def _some_of_each_kind(articles: pa.Table) -> list[dict[str, Any]]:
    """Articles about the topic, and then others. Each kind is spread evenly from its first to its last."""
    is_about = articles["about"].to_numpy()
    is_original = ~articles["is_reprint"].to_numpy()
    chosen = []
    for is_kind in is_about, ~is_about:
        rows = np.flatnonzero(is_kind & is_original)
        places = np.linspace(0, len(rows) - 1, min(len(rows), HEADLINES_OF_EACH_KIND)).round().astype(np.int64)
        chosen += articles.select(ARTICLE_FIELDS).take(rows[places]).to_pylist()
    return chosen
