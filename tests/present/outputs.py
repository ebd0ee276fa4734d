"""Small stores with chosen rows, committed as a run would commit them."""

from datetime import date, timedelta

from click.testing import CliRunner

from hdpsum_core.present import commands
from tests.outputs import commit_tables

MARKUP = "</script><img src=x onerror=window.hacked=1><script>window.hacked=1</script> \"'><b>&amp; %{x} {{7*7}}"
ESCAPES = "\x1b[2J\x1b]0;title\x07 \x9b31m \u202egnp"
FORMULA = "=cmd|' /C calc'!A0"
MARKDOWN = "[click](javascript:alert(1)) ![x](http://example.org/x.png) | *a*\n# b"
HOSTILE_NAMES = ["../../escape", MARKUP, ESCAPES, FORMULA, MARKDOWN, "index", "INDEX", "日本語", "x" * 400]
BAD_URLS = ["javascript:window.hacked=1", " JaVa\nScript:alert(1)//https://a", "data:text/html,x", "file:///x", "//a.b"]


def day(number):
    return date(2024, 3, 1) + timedelta(number)


def sentence(text, number, **columns):
    source = {"article_id": f"a{number}", "title": f"Title {number}", "url": f"https://example.org/{number}"}
    return {"text": text, "position": 1, "published": day(number), **source, **columns}


def aspect(aspect_id, label, share, parent_id=None, **columns):
    life = {"first_date": day(0), "last_date": day(29), "status": "active", "headline": f"All about {label}"}
    return {"aspect_id": aspect_id, "parent_id": parent_id, "label": label, "share": share, **life, **columns}


def importance(number):
    return 0.5 + number / 1000 if number % 2 else 0.01


def flood(days=30):
    """Later days rank higher, and the updates of odd days are major.

    Entries take turns among two parts of "rescue", one merged into them, and "inquiry". No sentence is of "rumours".
    """
    shares = {1: 0.7, 2: 0.3, 11: 0.4, 12: 0.3}
    return {
        "topics": [{"articles": 40, "first_date": day(0), "last_date": day(days - 1), "keywords": ["surge"]}],
        "timelines": [
            sentence(f"Entry {n} from the café.", n, date=day(n), date_rank=days - n, aspect_id=(11, 12, 13, 2)[n % 4])
            for n in range(days)
        ],
        "updates": [
            sentence(f"{text} {n}.", n, epoch=day(n), position=position, novelty=0.99, importance=importance(n))
            for n in range(days)
            for position, text in ((1, "Fresh news"), (2, "Old news"))
        ],
        "aspects": [
            aspect(1, "rescue", 0.7),
            aspect(2, "inquiry", 0.3, status="ended"),
            aspect(3, "rumours", 0.01),
            aspect(11, "boats", 0.4, 1),
            aspect(12, "shelters", 0.3, 1),
            aspect(13, "rafts", 0.0, 1, status="merged", merged_into=11),
        ],
        "aspect_weights": [
            {
                "aspect_id": key,
                "epoch": day(n),
                "share": share,
                "words": 1 + n * key % 7,
                "event": None if n else "birth",
            }
            for key, share in shares.items()
            for n in range(days)
        ],
    }


def without_models():
    tables = flood(3)
    return {
        "topics": tables["topics"],
        "timelines": [row | {"aspect_id": None, "title": None, "url": None} for row in tables["timelines"]],
        "updates": [row | {"novelty": None} for row in tables["updates"]],
    }


def news(weight, *texts, number=0, title=None, **columns):
    """A topic with one update and no timeline. Each text is of an article of its own."""
    own = {"epoch": day(number), "importance": weight}
    updates = [
        sentence(text, number, **own | {"position": position, "article_id": text} | columns)
        for position, text in enumerate(texts, 1)
    ]
    facts = {"articles": len(texts), "first_date": day(number), "last_date": day(number), "title": title}
    return {"topics": [facts], "updates": updates}


def as_stored_by_0_1(tables):
    """Without the columns that later versions added."""
    return tables | {"updates": [row | {"importance": None, "aspect_id": None} for row in tables["updates"]]}


def without_sentences():
    return {"topics": [{"articles": 1, "first_date": day(0), "last_date": day(0)}]}


def hostile(text):
    """Every string that an archive can supply is `text`, and every url a trap."""
    urls = [*BAD_URLS, 'https://example.org/"><script>window.hacked=1</script>) \x1b[0m']
    tables = flood(len(urls))
    for name in "timelines", "updates":
        strings = dict.fromkeys(["text", "title", "article_id"], text)
        tables[name] = [row | strings | {"url": urls[n % len(urls)]} for n, row in enumerate(tables[name])]
    tables["updates"][1]["text"] += " And more."  # the report does not repeat an entry's sentence in the update
    tables["aspects"] = [row | {"label": text, "headline": text, "top_words": [text]} for row in tables["aspects"]]
    tables["topics"][0]["keywords"] = [text]
    tables["topics"][0]["title"] = text
    return tables


def store(location, topics, changes=()):
    """Commit the next snapshot, holding exactly `topics`: {name: {table: rows}}."""
    commit_tables(location, topics, changes)
    return location


def run(command, *arguments, color=False):
    """The result of a command that succeeds."""
    arguments = [str(argument) for argument in arguments]
    return CliRunner().invoke(
        getattr(commands, command), arguments, color=color, standalone_mode=False, catch_exceptions=False
    )
