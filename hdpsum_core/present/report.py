"""The static site: an index, and a page for each topic."""

import hashlib
import re
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from importlib.resources import files
from itertools import islice

import pyarrow.compute as pc
from pyarrow.fs import FileType

from hdpsum_core.errors import HdpsumError
from hdpsum_core.present import destination, search_index
from hdpsum_core.present.digest import make_digest
from hdpsum_core.present.pages import render
from hdpsum_core.present.story_page import TABLES, StoryPage
from hdpsum_core.present.topic_view import Row, topic_views
from hdpsum_core.store.reader import Output

INDEX = "index.html"
# Names the files that the last report wrote: the only ones that the next may replace or delete.
INVENTORY = ".hdpsum-report"
_SLUG_CHARACTERS = 60
_HASH_DIGITS = 10
FILES_AT_ONCE = 16  # on S3 a file is mostly waiting
ASSETS = ("report.css", "words.js", "index.js", "topic.js")


def write_report(output: Output, folder: str) -> str:
    """Write the site into a folder, in place of any earlier report. Returns the location of the index page."""
    names = {INDEX, *ASSETS, *search_index.file_names(len(output.topics)), *map(page_name, output.topics)}
    earlier = _earlier_files(folder, names)
    # Listed before they are written, so that a report that is cut short still owns all of its files.
    destination.write(f"{folder}/{INVENTORY}", (f"{name}\n" for name in sorted(names | earlier)))
    for name in ASSETS:
        asset = files(__package__) / "templates" / name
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
    search_files = search_index.file_names(len(output.topics))
    views = topic_views(output, output.topics, TABLES)
    cards = []

    def write(name: str, text: str) -> None:
        destination.write(f"{folder}/{name}", [text])

    with ThreadPoolExecutor(FILES_AT_ONCE) as pool:
        while pages := [StoryPage(view, changes.get(view.name, [])) for view in islice(views, FILES_AT_ONCE)]:
            own_cards = [_card(page, len(search_files)) for page in pages]
            list(pool.map(write, (card["page"] for card in own_cards), (page.html() for page in pages)))
            cards += own_cards
    cards.sort(key=lambda card: card["latest"].date if card["latest"] else date.min, reverse=True)
    for number, name in enumerate(search_files):
        destination.write(f"{folder}/{name}", search_index.script(number, (card["words"] for card in cards)))
    values = {"cards": cards, "search_files": len(search_files), "snapshot": output.snapshot, "page_name": page_name}
    write(INDEX, render(INDEX, digest=make_digest(output), periods=_periods(cards), **values))


def _card(page: StoryPage, search_files: int) -> Row:
    """What the index needs of a story."""
    view = page.view
    return view.facts | {
        "title": view.title,
        "page": page_name(view.name),
        "latest": view.updates[0] if view.updates else None,
        "months": sorted({f"{update.date:%Y-%m}" for update in view.updates}),
        "changes": len(page.changes),
        "words": search_index.count_words(page.texts(), search_files),
    }


def _periods(cards: list[Row]) -> list[str]:
    """Each year with news and then its months, the latest first."""
    months = sorted({month for card in cards for month in card["months"]}, reverse=True)
    return list(dict.fromkeys(period for month in months for period in (month[:4], month)))


def _last_changes(output: Output) -> dict[str, list[Row]]:
    """What the last run changed in each topic that it did not add, latest day first."""
    is_shown = (pc.field("snapshot") == output.snapshot) & (pc.field("kind") != "topic_added")
    rows = output.read("changes").filter(is_shown)
    changes = defaultdict(list)
    for change in rows.sort_by([("date", "descending"), ("kind", "ascending")]).to_pylist():
        changes[change["topic"]].append(change)
    return changes
