"""The static site: an index, and a page for each topic."""

import hashlib
import re
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import cache
from importlib.resources import files
from itertools import groupby
from typing import Any

import jinja2
import pyarrow.compute as pc
from babel.dates import format_date
from markupsafe import Markup
from pyarrow import fs

from hdpsum_core.errors import HdpsumError
from hdpsum_core.present import destination, safe, wording
from hdpsum_core.present.chart import LANES, chart_data
from hdpsum_core.present.topic_view import Row, TopicView
from hdpsum_core.store.reader import Output

INDEX = "index.html"
# Names the files that the last report wrote: the only ones that the next may replace or delete.
INVENTORY = ".hdpsum-report"
OPEN_UPDATES = 3
TOPICS_AT_ONCE = 8  # on S3 a topic is mostly waiting
ASSETS = {
    "report.css": files(__package__) / "templates/report.css",
    "report.js": files(__package__) / "templates/report.js",
    "chart.js": files(__package__) / "templates/chart.js",
    "plotly.min.js": files("plotly") / "package_data/plotly.min.js",
}


def write_report(output: Output, folder: str) -> str:
    """Returns the location of the index page."""
    names = {INDEX, *ASSETS, *map(page_name, output.topics)}
    earlier = _earlier_files(folder, names)
    destination.write(f"{folder}/{INVENTORY}", (f"{name}\n" for name in sorted(names | earlier)))
    for name, asset in ASSETS.items():
        destination.write(f"{folder}/{name}", [asset.read_text(encoding="utf-8")])
    _write_pages(output, folder)
    for name in earlier - names:
        destination.delete(f"{folder}/{name}")
    destination.write(f"{folder}/{INVENTORY}", (f"{name}\n" for name in sorted(names)))
    return f"{folder}/{INDEX}"


def page_name(topic: str) -> str:
    """Safe on any file system, and the same in every report, so that bookmarks last."""
    slug = "-".join(re.findall("[a-z0-9]+", topic.lower()))[:60] or "topic"
    return f"{slug}-{hashlib.sha256(topic.encode()).hexdigest()[:10]}.html"


def _earlier_files(folder: str, names: set[str]) -> set[str]:
    if destination.kind_of(folder) == fs.FileType.File:
        raise HdpsumError(f"{folder} is a file: --to takes a folder")
    present = destination.names_in(folder)
    own = present & set(destination.read(f"{folder}/{INVENTORY}").split()) if INVENTORY in present else set()
    folded = {name.casefold() for name in names}  # many file systems take INDEX.HTML for index.html
    if foreign := sorted(name for name in present - own if name.casefold() in folded):
        raise HdpsumError(f"{folder} holds {foreign[0]}, which no hdpsum report wrote: choose another folder")
    return own


def _write_pages(output: Output, folder: str) -> None:
    changes = _last_changes(output)

    def write_topic(topic: str) -> Row:
        """Returns its card for the index."""
        story, own_changes = TopicView(output, topic), changes.get(topic, [])
        destination.write(f"{folder}/{page_name(topic)}", [_topic_page(story, own_changes)])
        latest = story.updates[0] if story.updates else None
        return story.facts | {"page": page_name(topic), "latest": latest, "changes": len(own_changes)}

    with ThreadPoolExecutor(TOPICS_AT_ONCE) as pool:
        cards = sorted(
            pool.map(write_topic, output.topics), key=lambda card: card["last_date"] or date.min, reverse=True
        )
    index = _templates().get_template(INDEX).render(cards=cards, snapshot=output.snapshot)
    destination.write(f"{folder}/{INDEX}", [index])


def _last_changes(output: Output) -> dict[str, list[Row]]:
    rows = output.read("changes").filter(
        (pc.field("snapshot") == output.snapshot) & (pc.field("kind") != "topic_added")
    )
    changes = defaultdict(list)
    for change in rows.sort_by([("date", "descending"), ("kind", "ascending")]).to_pylist():
        changes[change["topic"]].append(change)
    return changes


def _topic_page(story: TopicView, changes: list[Row]) -> str:
    lineages = [story.lineage(sentence["aspect_id"]) for day in story.timeline for sentence in day.sentences]
    months = groupby(story.updates[OPEN_UPDATES:], lambda update: update.date.replace(day=1))
    template = _templates().get_template("topic.html")
    return template.render(
        story=story,
        snapshot=story.output.snapshot,
        chart=chart_data(story),
        colours={node.id: f"colour-{index}" for index, node in enumerate(story.tree[:LANES])},
        entry_counts=Counter(aspect for lineage in lineages for aspect in lineage),
        changes=changes,
        added={change["text"] for change in changes if change["kind"] in ("entry_added", "entry_replaced")},
        open_updates=story.updates[:OPEN_UPDATES],
        months=[(month, list(updates)) for month, updates in months],
    )


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=_visible,
    )
    environment.globals["wording"] = wording
    environment.filters |= {"link": safe.link, "day": _spelled}
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


def _visible(value: Any) -> Any:
    return safe.plain(value) if value is None or (isinstance(value, str) and not isinstance(value, Markup)) else value


@cache
def _spelled(day: date | None, pattern: str = "d MMM y") -> str:
    return format_date(day, pattern, "en") if day else ""
