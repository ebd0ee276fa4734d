"""Words that the terminal, the report and the exports share."""

from datetime import date
from urllib.parse import urlsplit

from hdpsum_core.present import safe
from hdpsum_core.present.topic_view import Row

# A novelty of 0.95: the sentence's subject weighs 19 times as much in this epoch as in all before it.
NEW_FROM = 0.95

CHANGE_KINDS = {
    "topic_added": "New topic",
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


def is_new(sentence: Row) -> bool:
    """Whether an update's sentence is marked as new. A timeline's never is."""
    return (sentence.get("novelty") or 0) >= NEW_FROM


def source(sentence: Row) -> str:
    """What to call a sentence's article: its title, or else its site, or else its id."""
    address = safe.link(sentence["url"])
    return sentence["title"] or (address and urlsplit(address).hostname) or f"article {sentence['article_id']}"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """As in "1 topic" and "1,200 topics"."""
    if number != 1:
        noun = plural or f"{noun}s"
    return f"{number:,} {noun}"


def percent(share: float) -> str:
    """A share in whole percent, where one that would round to nothing is "<1%"."""
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def span(first: date | None, last: date | None) -> str:
    """A range of days, or the one day."""
    return str(first or "") if first == last else f"{first} to {last}"
