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
    return (sentence.get("novelty") or 0) >= NEW_FROM


def source(sentence: Row) -> str:
    """What to call a sentence's article."""
    address = safe.link(sentence["url"])
    return sentence["title"] or (address and urlsplit(address).hostname) or f"article {sentence['article_id']}"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def percent(share: float) -> str:
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def span(first: date | None, last: date | None) -> str:
    return str(first or "") if first == last else f"{first} to {last}"
