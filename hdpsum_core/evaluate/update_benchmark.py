"""Update summarization benchmarks, in hdpsum's layout or TAC's (docs/quality.md)."""

import html
import re
from codecs import BOM_UTF8
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple, TypeVar

import pyarrow as pa
from pydantic import BaseModel, Field, ValidationError

from hdpsum_core.archive.schema import ARTICLES
from hdpsum_core.errors import HdpsumError

_TAC_UPDATE_SETS = "*_test_docs_files/*/*-B"


class Article(BaseModel, frozen=True, coerce_numbers_to_str=True):
    id: str
    date: date
    text: str
    title: str | None = None


class UpdateTask(NamedTuple):
    name: str
    topic: str
    history: list[Article]
    update: list[Article]
    references: list[str]

    @property
    def epoch(self) -> date:
        return min(article.date for article in self.update)

    def rows(self) -> pa.Table:
        """An archive's rows: the history in one epoch, whatever its dates, and the update in the next."""
        articles = [*self.history, *self.update]
        rows = [
            {"article_id": one.id, "published": one.date, "title": one.title, "text": one.text, "file": "", "row": row}
            for row, one in enumerate(articles, 1)
        ]
        epochs = [self.epoch - timedelta(1)] * len(self.history) + [self.epoch] * len(self.update)
        return pa.Table.from_pylist(rows, ARTICLES).append_column("epoch", pa.array(epochs))


class _TaskRow(BaseModel, coerce_numbers_to_str=True):
    name: str
    topic: str
    history_ids: list[str]
    update_ids: list[str] = Field(min_length=1)
    references: list[str] = Field(min_length=1)


def is_update_benchmark(folder: Path) -> bool:
    return (folder / "tasks.jsonl").is_file() or any(folder.glob(_TAC_UPDATE_SETS))


def read_update_tasks(folder: Path) -> list[UpdateTask]:
    if (folder / "tasks.jsonl").is_file():
        tasks = _read_listed_tasks(folder)
    else:
        tasks = [_read_tac_task(folder, update_set) for update_set in sorted(folder.glob(_TAC_UPDATE_SETS))]
    if not tasks:
        raise HdpsumError(f"no update tasks in {folder}: expected tasks.jsonl, or TAC's *_test_docs_files folder")
    return tasks


def _read_listed_tasks(folder: Path) -> list[UpdateTask]:
    articles = {article.id: article for article in read_rows(folder / "articles.jsonl.gz", Article)}
    tasks = []
    for row in read_rows(folder / "tasks.jsonl", _TaskRow):
        if missing := [name for name in (*row.history_ids, *row.update_ids) if name not in articles]:
            raise HdpsumError(f"task {row.name} names article {missing[0]!r}, which is not in articles.jsonl.gz")
        history, update = ([articles[name] for name in names] for names in (row.history_ids, row.update_ids))
        tasks.append(UpdateTask(row.name, row.topic, history, update, row.references))
    return tasks


Row = TypeVar("Row", bound=BaseModel)


def read_rows(path: Path, model: type[Row]) -> list[Row]:
    try:
        with pa.input_stream(path) as stream:
            return [
                model.model_validate_json(line)
                for line in stream.read().removeprefix(BOM_UTF8).splitlines()
                if line.strip()
            ]
    except OSError as problem:
        raise HdpsumError(f"cannot read {path}: {problem}") from None
    except ValidationError as invalid:
        first = invalid.errors()[0]
        raise HdpsumError(": ".join(map(str, [f"a row of {path}", *first["loc"], first["msg"]]))) from None


def _read_tac_task(folder: Path, update_set: Path) -> UpdateTask:
    topic = update_set.name[:5]
    models = sorted(folder.glob(f"*_eval/ROUGE/models/{topic}-B.M.100.*"))
    if not models:
        raise HdpsumError(f"no references for {topic}-B in {folder}/*_eval/ROUGE/models")
    history, update = (
        [_read_tac_article(path) for path in sorted(update_set.parent.glob(f"*-{part}/[!.]*"))] for part in "AB"
    )
    if not update:
        raise HdpsumError(f"no articles in {update_set}")
    return UpdateTask(f"{topic}-B", topic, history, update, [path.read_text("latin-1") for path in models])


def _read_tac_article(path: Path) -> Article:
    try:
        published = date.fromisoformat(re.sub(r"\D", "", path.name)[:8])
    except ValueError:
        raise HdpsumError(f"{path} has no date in its name") from None
    sgml = path.read_text("latin-1")
    return Article(id=path.name, date=published, text=_element(sgml, "TEXT"), title=_element(sgml, "HEADLINE") or None)


def _element(sgml: str, tag: str) -> str:
    """An element's text, with a blank line between paragraphs."""
    inside = sgml.partition(f"<{tag}>")[2].partition(f"</{tag}>")[0]
    paragraphs = (" ".join(html.unescape(paragraph).split()) for paragraph in re.split("</?P>", inside))
    return "\n\n".join(filter(None, paragraphs))
