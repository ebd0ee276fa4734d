"""The Python API. `timeline` and `update_summary` work in memory; `build` and `refresh` write an output."""

import os
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime, timedelta
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.archive.cells import spell
from hdpsum_core.archive.read import rows_from_table
from hdpsum_core.archive.schema import NO_TEXT
from hdpsum_core.engines.choice import choose_engine
from hdpsum_core.errors import HdpsumError
from hdpsum_core.run import commands
from hdpsum_core.run.request import Request
from hdpsum_core.run.summary import RunSummary
from hdpsum_core.settings import Settings
from hdpsum_core.store.tables import UPDATES
from hdpsum_core.topic.in_memory import summarize_topic

Articles = Any  # a list of dicts, a pandas DataFrame or an Arrow table
Source = Any  # a path, a list of paths or a Spark DataFrame
Location = str | os.PathLike[str]


def timeline(
    articles: Articles,
    *,
    keywords: Sequence[str] | None = None,
    max_dates: int | None = None,
    sentences_per_date: int | None = None,
    start: date | str | None = None,
    end: date | str | None = None,
    language: str = "en",
    method: str = "hybrid",
) -> pa.Table:
    """One story's timeline, with the columns of the `timelines` table. `start` and `end` bound its dates."""
    lengths = {"method": method, "max_dates": max_dates, "sentences_per_date": sentences_per_date}
    settings = Settings().changed({"language": language, "timeline": lengths})
    words = [keywords] if isinstance(keywords, str) else keywords
    rows = _read(articles, settings, "articles")
    tables = summarize_topic(rows, settings, keywords=words, start=_day(start), end=_day(end), tables=["timelines"])
    return tables["timelines"]


def update_summary(
    history: Articles, update: Articles, *, max_words: int = 100, language: str = "en", method: str = "hybrid"
) -> pa.Table:
    """What `update` adds to `history`, with the columns of the `updates` table."""
    settings = Settings().changed({"language": language, "update": {"method": method, "max_words": max_words}})
    old, new = _read(history, settings, "history"), _read(update, settings, "update")
    if not len(new):
        return UPDATES.empty_table()
    # Whatever their dates, the two sets are two epochs.
    epoch = pc.min(new["published"]).as_py()
    parts = (old, epoch - timedelta(1)), (new, epoch)
    rows = pa.concat_tables(part.append_column("epoch", pa.repeat(day, len(part))) for part, day in parts)
    updates = summarize_topic(rows, settings, tables=["updates"])["updates"]
    return updates.filter(pc.equal(updates["epoch"], epoch))


def build(
    source: Source,
    output: Location,
    *,
    topics: Location | None = None,
    settings: Mapping[str, Any] | None = None,
    edits: Location | None = None,
    discover: bool = False,
    overwrite: bool = False,
) -> RunSummary:
    """What `hdpsum build` does, on Spark if a session is active or `source` is a DataFrame."""
    request = _request(source, output, topics, edits, settings, discover=discover, overwrite=overwrite)
    return commands.build(request, choose_engine(frame=request.frame))


def refresh(
    source: Source,
    output: Location,
    *,
    topics: Location | None = None,
    settings: Mapping[str, Any] | None = None,
    edits: Location | None = None,
    discover: bool = False,
    remove: Location | None = None,
    drop_topics: Sequence[str] = (),
) -> RunSummary:
    """What `hdpsum refresh` does, on Spark if a session is active or `source` is a DataFrame."""
    remove_file = os.fspath(remove) if remove else None
    request = _request(
        source, output, topics, edits, settings, discover=discover, remove_file=remove_file, drop_topics=drop_topics
    )
    return commands.refresh(request, choose_engine(frame=request.frame))


def _request(
    source: Source, output: Location, topics: Location | None, edits: Location | None, settings: Any, **options: Any
) -> Request:
    if hasattr(source, "sparkSession"):
        options["frame"] = source
    else:
        paths = [source] if isinstance(source, str | os.PathLike) else source
        options["inputs"] = [os.fspath(path) for path in paths]
    options["edits_file"] = os.fspath(edits) if edits else None
    return Request(
        os.fspath(output), topics_file=os.fspath(topics) if topics else None, settings=settings or {}, **options
    )


def _read(articles: Articles, settings: Settings, name: str) -> pa.Table:
    """An empty article is skipped. Any other fault is raised, since there is no `rejects` table to hold it."""
    rows = rows_from_table(_as_table(articles), settings, name)
    for reject in rows.rejects.to_pylist():
        if reject["reason"] != NO_TEXT:
            raise HdpsumError(f"{name}, row {reject['row']}: {reject['reason']}")
    return rows.articles


def _as_table(articles: Articles) -> pa.Table:
    if isinstance(articles, pa.Table):
        return articles
    records: Iterable[Mapping[str, Any]] = articles.to_dict("records") if hasattr(articles, "to_dict") else articles
    records = list(records)
    # As text, since one column may mix ISO strings with dates, or numbers with names.
    names = dict.fromkeys(name for record in records for name in record)
    return pa.table({str(name): [spell(record.get(name)) for record in records] for name in names})


def _day(value: date | str | None) -> date | None:
    try:
        moment = datetime.fromisoformat(value) if isinstance(value, str) else value
    except ValueError:
        raise HdpsumError(f"{value!r} is not an ISO date such as 2024-03-31") from None
    return moment.date() if isinstance(moment, datetime) else moment
