"""Update summarization benchmarks, in hdpsum's layout or TAC's (docs/quality.md)."""

import html
import re
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
from pydantic import BaseModel, Field

from hdpsum_core.archive.schema import ARTICLES
from hdpsum_core.errors import HdpsumError
from hdpsum_core.evaluate.json_lines import read_rows

SUMMARY_WORDS = 100
_TAC_UPDATE_SETS = "*_test_docs_files/*/*-B"


class UpdateArticle(BaseModel, frozen=True, coerce_numbers_to_str=True):
    """An article of an update benchmark."""

    id: str
    date: date
    text: str
    title: str | None = None


class UpdateTask(NamedTuple):
    """Articles that the reader knows, later ones to summarize, and people's summaries of what those add."""

    name: str
    topic: str
    history: list[UpdateArticle]
    update: list[UpdateArticle]
    references: list[str]

    @property
    def epoch(self) -> date:
        """The update's first day."""
        return min(article.date for article in self.update)

    def rows(self) -> pa.Table:
        """An archive's rows: the history in one epoch, whatever its dates, and the update in the next."""
        rows = [
            {
                "article_id": article.id,
                "has_id": True,
                "published": article.date,
                "written": article.date,
                "title": article.title,
                "text": article.text,
                "file": "",
                "row": row,
            }
            for row, article in enumerate([*self.history, *self.update], 1)
        ]
        history_epoch = self.epoch - timedelta(days=1)
        epochs = [history_epoch] * len(self.history) + [self.epoch] * len(self.update)
        return pa.Table.from_pylist(rows, ARTICLES).append_column("epoch", pa.array(epochs))


class _TaskRow(BaseModel, coerce_numbers_to_str=True):
    name: str
    topic: str
    history_ids: list[str]
    update_ids: list[str] = Field(min_length=1)
    references: list[str] = Field(min_length=1)


def is_update_benchmark(folder: Path) -> bool:
    """Whether a folder holds update tasks, in either layout."""
    return (folder / "tasks.jsonl").is_file() or any(folder.glob(_TAC_UPDATE_SETS))


def read_update_tasks(folder: Path) -> list[UpdateTask]:
    """Every task in a folder of either layout."""
    if (folder / "tasks.jsonl").is_file():
        tasks = _read_listed_tasks(folder)
    else:
        tasks = [_read_tac_task(folder, update_set) for update_set in sorted(folder.glob(_TAC_UPDATE_SETS))]
    if not tasks:
        raise HdpsumError(f"no update tasks in {folder}: expected tasks.jsonl, or TAC's *_test_docs_files folder")
    return tasks


def _read_listed_tasks(folder: Path) -> list[UpdateTask]:
    articles = {article.id: article for article in read_rows(folder / "articles.jsonl.gz", UpdateArticle)}
    tasks = []
    for row in read_rows(folder / "tasks.jsonl", _TaskRow):
        for name in (*row.history_ids, *row.update_ids):
            if name not in articles:
                raise HdpsumError(f"task {row.name} names article {name!r}, which is not in articles.jsonl.gz")
        history = [articles[name] for name in row.history_ids]
        update = [articles[name] for name in row.update_ids]
        tasks.append(UpdateTask(row.name, row.topic, history, update, row.references))
    return tasks


def _read_tac_task(folder: Path, update_set: Path) -> UpdateTask:
    """TAC's set A is the history, and its set B the update."""
    topic = update_set.name[: len("D0801")]
    reference_files = sorted(folder.glob(f"*_eval/ROUGE/models/{topic}-B.M.100.*"))
    if not reference_files:
        raise HdpsumError(f"no references for {topic}-B in {folder}/*_eval/ROUGE/models")
    history = _read_tac_set(update_set.parent, "A")
    update = _read_tac_set(update_set.parent, "B")
    if not update:
        raise HdpsumError(f"no articles in {update_set}")
    references = [path.read_text("latin-1") for path in reference_files]
    return UpdateTask(f"{topic}-B", topic, history, update, references)


def _read_tac_set(topic_folder: Path, letter: str) -> list[UpdateArticle]:
    return [_read_tac_article(path) for path in sorted(topic_folder.glob(f"*-{letter}/[!.]*"))]


def _read_tac_article(path: Path) -> UpdateArticle:
    digits = re.sub(r"\D", "", path.name)
    try:
        published = date.fromisoformat(digits[: len("YYYYMMDD")])
    except ValueError:
        raise HdpsumError(f"{path} has no date in its name") from None
    sgml = path.read_text("latin-1")
    title = _element(sgml, "HEADLINE") or None
    return UpdateArticle(id=path.name, date=published, text=_element(sgml, "TEXT"), title=title)


def _element(sgml: str, tag: str) -> str:
    """An element's text, with a blank line between paragraphs."""
    inside = sgml.partition(f"<{tag}>")[2].partition(f"</{tag}>")[0]
    paragraphs = (" ".join(html.unescape(paragraph).split()) for paragraph in re.split("</?P>", inside))
    return "\n\n".join(filter(None, paragraphs))
