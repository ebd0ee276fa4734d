"""Analyzed articles whose sentences have known aspects."""

from datetime import date, timedelta

import pyarrow as pa

from hdpsum_core.arrays import concat_records
from hdpsum_core.routing.aboutness import with_aboutness
from hdpsum_core.summarize.aspects.describe import describe_under
from hdpsum_core.summarize.aspects.statistics import statistics_under
from hdpsum_core.summarize.aspects.tree import AspectTree
from hdpsum_core.text.analysis import analyze

FLAT = AspectTree({}, {})
RESCUE = "The coast guard sent helicopters to lift families from flooded roofs on Monday."
WATER = "Tests found bacteria in the tap water, and doctors warned of sewage."
LOANS = "Lawyers for Bank of America defended the risky mortgages before a judge."


def day(number):
    return date(2024, 3, 1) + timedelta(number)


def article(number, *sentences, title=None):
    """`sentences` are (aspect id, text) pairs."""
    return {"day": day(number), "title": title, "sentences": sentences}


def segment(articles):
    rows = [
        {"key": key, "article_id": str(key), "published": one["day"], "epoch": one["day"], "title": one["title"]}
        | {"url": "", "text": " ".join(text for _, text in one["sentences"])}
        for key, one in enumerate(articles)
    ]
    text = with_aboutness(analyze(pa.Table.from_pylist(rows), "en"), [], curated=True)
    places = zip(text.sentences["key"].to_pylist(), text.sentences["position"].to_pylist(), strict=True)
    aspects = pa.array([articles[key]["sentences"][position][0] for key, position in places], pa.int32())
    return text._replace(sentences=text.sentences.append_column("aspect_id", aspects))


def describe(*segments, tree=FLAT, previous=None, later_tree=None):
    """The two tables. `later_tree` is the tree on a night after the segments were read."""
    parts = [statistics_under(segment(articles), tree) for articles in segments]
    merged = concat_records(parts)
    return describe_under(merged, later_tree or tree, previous)


def by_id(aspects):
    return {row["aspect_id"]: row for row in aspects.to_pylist()}


def events(weights):
    rows = weights.to_pylist()
    return [(row["aspect_id"], (row["epoch"] - day(0)).days, row["event"]) for row in rows if row["event"]]
