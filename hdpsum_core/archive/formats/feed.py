"""Records from RSS and Atom feeds."""

import html
import re
from collections.abc import Iterable, Iterator

from hdpsum_core.archive.formats.downloads import article_cells
from hdpsum_core.archive.formats.markup import Element, parse_xml, text_in
from hdpsum_core.archive.schema import InputRecord
from hdpsum_core.settings import Columns

_ROOT = re.compile(r"<(?![?!])(?:\w+:)?(\w+)")
_MEDIA = "search.yahoo.com/mrss"  # its `content` and `title` are a picture's


def is_feed(head: str) -> bool:
    """Whether a file that starts so is a feed."""
    root = head.lstrip().startswith("<") and _ROOT.search(head)
    return bool(root and root[1].lower() in ("rss", "feed", "rdf"))


def feed_records(pieces: Iterable[str], columns: Columns) -> Iterator[InputRecord]:
    """A record for each item or entry, whose source is the feed's title unless it names another."""
    root = parse_xml(pieces)
    channel = root.find("{*}channel")
    channel = root if channel is None else channel
    feed_title = _plain(_fields(channel).get("title"))
    parents = [root] if channel is root else [root, channel]  # RSS 1.0 has its items beside the channel
    items = [child for parent in parents for child in parent if _name(child) in ("item", "entry")]
    for number, item in enumerate(items, 1):
        fields = _fields(item)
        bodies = [_markup(fields.get(name)) for name in ("encoded", "content", "description", "summary")]
        dates = [text_in(fields.get(name)) for name in ("pubdate", "published", "issued", "date", "updated")]
        origin = fields.get("source")
        source = None if origin is None else _plain(_fields(origin).get("title", origin))
        cells = article_cells(
            columns,
            {name: _plain(field) for name, field in fields.items()},
            text=next(filter(None, bodies), None),
            date=next(filter(None, dates), None),
            title=_plain(fields.get("title")),
            id=text_in(fields.get("guid", fields.get("id"))),
            url=_link(item),
            source=source or feed_title,
        )
        yield InputRecord(number, cells)


def _name(element: Element) -> str:
    return "" if _MEDIA in element.tag else element.tag.rpartition("}")[2].lower()


def _fields(element: Element) -> dict[str, Element]:
    """The first child of each name."""
    return {_name(child): child for child in reversed(element)}


def _plain(field: Element | None) -> str:
    return html.unescape(text_in(field))


def _markup(field: Element | None) -> str:
    """A body with its markup, whether that is escaped or, as Atom allows, inline."""
    from lxml import etree

    if field is None:
        return ""
    inline = "".join(etree.tostring(child, encoding="unicode") for child in field)
    return ((field.text or "") + inline).strip()


def _link(item: Element) -> str | None:
    for child in item:
        if _name(child) == "link" and child.get("rel", "alternate") == "alternate":
            return child.get("href") or text_in(child)
    return None
