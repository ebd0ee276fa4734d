"""Words that the terminal, the report and the exports share."""

from datetime import date
from urllib.parse import urlsplit

from hdpsum_core.present import safe
from hdpsum_core.present.topic_view import Row, TopicView

CHANGE_KINDS = {
    "topic_added": "New topic",
    "topic_merged": "Merged into",
    "topic_dropped": "Topic dropped",
    "rolled_back": "Rolled back",
    "entry_added": "Added",
    "entry_replaced": "Replaced",
    "entry_dropped": "Dropped",
    "aspect_born": "Sub-story began",
    "aspect_split": "Sub-story split",
    "aspect_merged": "Sub-story merged",
    "aspect_ended": "Sub-story ended",
    "aspect_revived": "Sub-story revived",
}
# The mark of each `event` on the report's chart, and what it means.
EVENTS = {
    "birth": ("▲", "began"),
    "death": ("■", "ended"),
    "revival": ("●", "revived"),
    "split": ("◆", "split"),
    "merge": ("◆", "merged"),
}


def title_and_name(view: TopicView) -> str:
    """A topic's title, with the name that commands take if that differs."""
    return view.name if view.title == view.name else f"{view.title} ({view.name})"


def source(sentence: Row) -> str:
    """What to call a sentence's article: its title, or else its site, or else its id."""
    address = safe.link(sentence["url"])
    return sentence["title"] or (address and urlsplit(address).hostname) or f"article {sentence['article_id']}"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """As in "1 topic" and "1,200 topics"."""
    if number != 1:
        noun = plural or f"{noun}s"
    return f"{number:,} {noun}"


def top_of(shown: int, total: int, noun: str) -> str:
    """As in "30 days", or "top 5 of 30 days" if not all are shown."""
    return f"top {shown} of {counted(total, noun)}" if shown < total else counted(total, noun)


def percent(share: float) -> str:
    """A share in whole percent, where one that would round to nothing is "<1%"."""
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def span(first: date | None, last: date | None) -> str:
    """A range of days, or the one day."""
    return str(first or "") if first == last else f"{first} to {last}"
