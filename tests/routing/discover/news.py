"""Made-up news. The articles of a story share its words, and each has many of its own."""

import random

import hdpsum_core
from tests.articles.news import day, prose
from tests.outputs import published, write_jsonl

FERRY = "Marlowe", "ferry", "wreck", "salvage", "harbour", "divers"
VOLCANO = "Tambora", "volcano", "eruption", "lava", "villages", "ash"
STRIKE = "Dunmore", "miners", "strike", "wages", "pickets", "colliery"
MARKET = "Stocks", "index", "trading", "shares", "investors", "closing"


def report(words, number, offset):
    rng = random.Random(f"{words[0]} {number}")
    own = prose(f"{words[0]} {number}", 2)
    shared = " ".join(
        f"The {words[0]} {' '.join(words[1:3])} and the {' and '.join(rng.sample(words[3:], 3))}." for _ in range(2)
    )
    name = f"{words[0][:2].lower()}{number}"
    return {
        "id": name,
        "url": f"https://news.example/{name}",
        "date": day(offset),
        "title": f"{' '.join(words[:3])} in {own.split()[1]}",
        "text": f"{shared} {own} {prose(name, 4)}",
    }


def story(words, count, first_day=0, first_number=0):
    """Two articles a day."""
    return [report(words, first_number + number, first_day + number // 2) for number in range(count)]


def strays(count, days=10):
    return [
        {"id": f"x{n}", "date": day(n % days), "title": prose(f"t{n}", 1)[4:24], "text": prose(f"x{n}", 2)}
        for n in range(count)
    ]


def night(output, rows=(), **options):
    """A build with discovery, or a plain refresh if the output exists."""
    source = [write_jsonl(output.parent / f"{len(list(output.parent.iterdir()))}.jsonl", rows)] if rows else []
    if output.exists():
        summary = hdpsum_core.refresh(source, output, **options)
    else:
        summary = hdpsum_core.build(source, output, **{"discover": True, "settings": {"aspects": False}} | options)
    assert summary.topics_failed == {}
    return summary


def members(output):
    """By topic, the ids of its articles."""
    ids = {}
    for row in published(output, "articles"):
        ids.setdefault(row["topic"], set()).add(row["article_id"])
    return ids


def ids_of(*stories):
    return {row["id"] for rows in stories for row in rows}


def topics(output):
    return {row["topic"]: row for row in published(output, "topics")}
