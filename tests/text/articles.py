"""Small archives for the text tests. All sample text is model-written."""

from datetime import date

import pyarrow as pa

from hdpsum_core.text.analysis import analyze
from hdpsum_core.text.flags.flag import Flag

WEDNESDAY = date(2021, 3, 10)


def archive(texts, titles=None, days=None):
    days = days or [WEDNESDAY] * len(texts)
    return pa.table(
        {
            "key": pa.array(range(len(texts)), pa.int64()),
            "article_id": pa.array([f"a{number}" for number in range(len(texts))], pa.string()),
            "published": pa.array(days, pa.date32()),
            "epoch": pa.array(days, pa.date32()),
            "title": pa.array(titles or [None] * len(texts), pa.string()),
            "url": pa.nulls(len(texts), pa.string()),
            "text": pa.array(texts, pa.string()),
        }
    )


def sentence_rows(text, language="en", title=None, published=WEDNESDAY):
    return analyze(archive([text], [title], [published]), language).sentences.to_pylist()


def sentences(text, language="en", title=None):
    return [row["text"] for row in sentence_rows(text, language, title)]


def fit_sentences(text, language="en", title=None):
    return [row["text"] for row in sentence_rows(text, language, title) if not row["flags"] & Flag.UNFIT]
