"""Made-up articles whose texts have nothing in common, for tests of identity."""

import random
from datetime import date, timedelta

import pyarrow as pa
import pyarrow.parquet as pq

from hdpsum_core.store.blobs import PACK
from tests.outputs import add_articles, published

PLAIN = {"aspects": False}
FIRST_DAY = date(2024, 3, 1)


def prose(seed, sentences=6):
    rng = random.Random(seed)

    def word():
        return "".join(rng.choice("bdfgklmnprstvz") + rng.choice("aeiou") for _ in range(3))

    return " ".join(
        f"The {' '.join(word() for _ in range(5))} of the {' '.join(word() for _ in range(6))}."
        for _ in range(sentences)
    )


def day(offset):
    return str(FIRST_DAY + timedelta(offset))


def article(number, **cells):
    own = {"id": f"a{number}", "url": f"https://news.example/{number}", "date": day(number % 9), "text": prose(number)}
    return own | {"title": f"Report {number}", "topic": "news"} | cells


def corrected(row, seed="correction", **cells):
    """The same article with another last sentence."""
    return row | {"text": f"{row['text'].rpartition('The ')[0]}{prose(seed, 1)}"} | cells


def deliver(output, *nights):
    """The last night's summary."""
    return [add_articles(output, rows, PLAIN) for rows in nights][-1]


def listed(output, *columns):
    rows = published(output, "articles")
    return sorted(tuple(row[name] for name in columns) if len(columns) > 1 else row[columns[0]] for row in rows)


def quoted(output):
    return " ".join(row["text"] for table in ("timelines", "updates") for row in published(output, table))


def everything_in(folder):
    """Every file below a folder, decoded as far as it can be, in lower case."""
    return "\n".join(f"{path}\n{decoded(path.read_bytes())}" for path in folder.rglob("*") if path.is_file()).lower()


def decoded(content):
    if content.startswith(b"PAR1"):
        table = pq.read_table(pa.BufferReader(content))
        return (
            "\n".join(map(decoded, table["content"].to_pylist())) if table.schema == PACK else repr(table.to_pylist())
        )
    if content.startswith(b"ARROW1"):
        return repr(pa.ipc.open_file(content).read_all().to_pylist())
    return content.decode(errors="replace")
