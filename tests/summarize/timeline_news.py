"""Small model-written stories, and a way to select their timelines segment by segment."""

import random
from datetime import date, timedelta

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import concat_records, day_numbers
from hdpsum_core.routing.aboutness import with_aboutness
from hdpsum_core.settings import Settings
from hdpsum_core.summarize.timeline.day_statistics import day_statistics
from hdpsum_core.summarize.timeline.select import select_timeline
from hdpsum_core.text.analysis import analyze
from hdpsum_core.text.terms import keyword_terms

MONDAY = date(2021, 3, 1)
KEYWORDS = keyword_terms(["dam"], ["en"])


def day(offset):
    return MONDAY + timedelta(offset)


def unique_sentence(seed, opening="The dam"):
    """A fit sentence that shares nothing but its opening with any other."""
    draw = random.Random(seed)
    words = ("".join(draw.choice("bdgkmpvz") + draw.choice("aou") for _ in range(4)) + "k" for _ in range(7))
    return f"{opening} {' '.join(words)}."


def routine(offsets):
    """One unremarkable article a day."""
    return [(offset, f"{unique_sentence(offset)} {unique_sentence(offset + 10_000, 'Crews')}") for offset in offsets]


def segment(articles, first_key=0, curated=True):
    """The text of (day offset, body) pairs."""
    days, keys = [day(offset) for offset, _ in articles], range(first_key, first_key + len(articles))
    columns = {"key": keys, "article_id": [str(key) for key in keys], "published": days, "epoch": days}
    blank = [""] * len(articles)
    text = analyze(pa.table({**columns, "title": blank, "url": blank, "text": [body for _, body in articles]}), "en")
    text = with_aboutness(text, [["dam"]], curated=curated)
    aspects = pa.array(text.sentences["position"].to_numpy() + 1, pa.int32())
    return text._replace(sentences=text.sentences.append_column("aspect_id", aspects))


class Topic:
    """Remembers the days that selection asks to read."""

    def __init__(self, *groups, curated=True):
        starts = np.cumsum([0, *map(len, groups)])
        self.segments = [
            segment(articles, int(start), curated) for articles, start in zip(groups, starts, strict=False)
        ]
        self.segment_statistics = [day_statistics(text, KEYWORDS) for text in self.segments]
        self.statistics = concat_records(self.segment_statistics)
        self.days_read = set()

    def read_days(self, days):
        self.days_read |= set(days.astype("datetime64[D]").tolist())
        for text, part in zip(self.segments, self.segment_statistics, strict=True):
            if np.isin(day_numbers(part.days["day"]), days).any():
                yield text

    def timeline(self, settings=None, **options):
        chosen = Settings().changed({"timeline": settings or {}})
        return select_timeline(self.statistics, self.read_days, KEYWORDS, chosen, **options)


def entries(timeline):
    by_day = {}
    for row in timeline.to_pylist():
        by_day.setdefault(row["date"], []).append(row["text"])
    return by_day
