"""The whole reading path, as a run takes it."""

import csv
import io
import json
from collections import Counter
from typing import NamedTuple

from hdpsum_core.archive.listing import list_files
from hdpsum_core.archive.read import read_split
from hdpsum_core.archive.schema import ROWS_READ
from hdpsum_core.archive.survey import ReadPlan, plan_reading, survey_files
from hdpsum_core.errors import HdpsumError
from hdpsum_core.settings import Settings

NEWS = [
    {
        "date": "2020-01-03",
        "title": "Café closes",
        "text": 'It’s over – "we owe €5,000," she said.\n\nZürich; shrugged.',
    },
    {"date": "2020-01-14", "title": "Dam holds", "text": "Engineers said that the dam would hold."},
    {"date": "2020-02-05", "title": "Größe zählt", "text": "„Viel Spaß“, hieß es in São Paulo."},
]


class Result(NamedTuple):
    articles: list[dict]
    rejects: list[dict]
    counts: Counter
    plan: ReadPlan

    def column(self, name):
        return [article[name] for article in self.articles]

    @property
    def days(self):
        return [str(day) for day in self.column("published")]

    @property
    def news(self):
        """The articles in the shape of NEWS."""
        return [{"date": str(row["published"]), "title": row["title"], "text": row["text"]} for row in self.articles]

    @property
    def causes(self):
        return [(reject["row"], reject["reason"].partition(":")[0]) for reject in self.rejects]


def read(*inputs, saved=None, **changes):
    settings = Settings().changed(changes)
    plan = plan_reading(survey_files(list_files([str(path) for path in inputs]), settings), settings, saved or {})
    if plan.failed and not plan.splits:
        raise HdpsumError(next(iter(plan.failed.values())))
    articles, rejects, counts = [], [], Counter()
    for split in plan.splits:
        for rows in read_split(split, settings):
            articles += rows.articles.to_pylist()
            rejects += rows.rejects.to_pylist()
            counts += rows.counts
    assert 2 * counts[ROWS_READ] == len(articles) + len(rejects) + counts.total()
    return Result(articles, rejects, counts, plan)


def as_csv(rows, **dialect):
    saved = io.StringIO()
    writer = csv.DictWriter(saved, list(rows[0]), **({"lineterminator": "\n"} | dialect))
    writer.writeheader()
    writer.writerows(rows)
    return saved.getvalue()


def as_lines(rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
