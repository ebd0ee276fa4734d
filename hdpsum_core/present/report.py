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
from pyarrow.fs import FileType

from hdpsum_core.errors import HdpsumError
from hdpsum_core.present import destination, safe, wording
from hdpsum_core.present.chart import LANES, chart_data
from hdpsum_core.present.topic_view import Row, TopicView
from hdpsum_core.store.reader import Output

INDEX = "index.html"
# Names the files that the last report wrote: the only ones that the next may replace or delete.
INVENTORY = ".hdpsum-report"
OPEN_UPDATES = 3
_SLUG_CHARACTERS = 60
_HASH_DIGITS = 10
TOPICS_AT_ONCE = 8  # on S3 a topic is mostly waiting
ASSETS = {
    "report.css": files(__package__) / "templates/report.css",
    "report.js": files(__package__) / "templates/report.js",
    "chart.js": files(__package__) / "templates/chart.js",
    "plotly.min.js": files("plotly") / "package_data/plotly.min.js",
}


def write_report(output: Output, folder: str) -> str:
    """Write the site into a folder, in place of any earlier report. Returns the location of the index page."""
    names = {INDEX, *ASSETS, *map(page_name, output.topics)}
    earlier = _earlier_files(folder, names)
    # Listed before they are written, so that a report that is cut short still owns all of its files.
    destination.write(f"{folder}/{INVENTORY}", (f"{name}\n" for name in sorted(names | earlier)))
    for name, asset in ASSETS.items():
        destination.write(f"{folder}/{name}", [asset.read_text(encoding="utf-8")])
    _write_pages(output, folder)
    for name in earlier - names:
        destination.delete(f"{folder}/{name}")
    destination.write(f"{folder}/{INVENTORY}", (f"{name}\n" for name in sorted(names)))
    return f"{folder}/{INDEX}"


def page_name(topic: str) -> str:
    """The file name of a topic's page: safe on any file system, and the same in every report, so bookmarks last."""
    slug = "-".join(re.findall("[a-z0-9]+", topic.lower()))[:_SLUG_CHARACTERS] or "topic"
    digest = hashlib.sha256(topic.encode()).hexdigest()[:_HASH_DIGITS]
    return f"{slug}-{digest}.html"


def _earlier_files(folder: str, names: set[str]) -> set[str]:
    """The files that the last report left in the folder. Raises HdpsumError if another has one of `names`."""
    if destination.file_type(folder) == FileType.File:
        raise HdpsumError(f"{folder} is a file: --to takes a folder")
    present = destination.names_in(folder)
    listed = destination.read(f"{folder}/{INVENTORY}").split() if INVENTORY in present else []
    own = present & set(listed)
    folded = {name.casefold() for name in names}  # many file systems take INDEX.HTML for index.html
    if foreign := sorted(name for name in present - own if name.casefold() in folded):
        raise HdpsumError(f"{folder} holds {foreign[0]}, which no hdpsum report wrote: choose another folder")
    return own


def _write_pages(output: Output, folder: str) -> None:
    changes = _last_changes(output)

    def write_topic(topic: str) -> Row:
        """Returns its card for the index."""
        view = TopicView(output, topic)
        own_changes = changes.get(topic, [])
        destination.write(f"{folder}/{page_name(topic)}", [_topic_page(view, own_changes)])
        latest = view.updates[0] if view.updates else None
        return view.facts | {"page": page_name(topic), "latest": latest, "changes": len(own_changes)}

    with ThreadPoolExecutor(TOPICS_AT_ONCE) as pool:
        cards = list(pool.map(write_topic, output.topics))
    cards.sort(key=lambda card: card["last_date"] or date.min, reverse=True)
    index = _templates().get_template(INDEX).render(cards=cards, snapshot=output.snapshot)
    destination.write(f"{folder}/{INDEX}", [index])


def _last_changes(output: Output) -> dict[str, list[Row]]:
    """What the last run changed in each topic that it did not add, latest day first."""
    is_shown = (pc.field("snapshot") == output.snapshot) & (pc.field("kind") != "topic_added")
    rows = output.read("changes").filter(is_shown)
    changes = defaultdict(list)
    for change in rows.sort_by([("date", "descending"), ("kind", "ascending")]).to_pylist():
        changes[change["topic"]].append(change)
    return changes


def _topic_page(view: TopicView, changes: list[Row]) -> str:
    entry_counts: Counter[int] = Counter()
    for day in view.timeline:
        for sentence in day.sentences:
            entry_counts.update(view.lineage(sentence["aspect_id"]))
    months = groupby(view.updates[OPEN_UPDATES:], lambda update: update.date.replace(day=1))
    template = _templates().get_template("topic.html")
    return template.render(
        view=view,
        snapshot=view.output.snapshot,
        chart=chart_data(view),
        colours={node.id: f"colour-{index}" for index, node in enumerate(view.tree[:LANES])},
        entry_counts=entry_counts,
        changes=changes,
        added={change["text"] for change in changes if change["kind"] in ("entry_added", "entry_replaced")},
        open_updates=view.updates[:OPEN_UPDATES],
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
    """Every value that a template prints passes here, so that no text keeps its control codes."""
    is_text = isinstance(value, str) and not isinstance(value, Markup)
    return safe.plain(value) if is_text or value is None else value


@cache
def _spelled(day: date | None, pattern: str = "d MMM y") -> str:
    return format_date(day, pattern, "en") if day else ""
