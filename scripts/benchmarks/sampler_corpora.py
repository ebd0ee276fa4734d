"""Real news as the models' corpora, through the product's own text analysis."""

import gzip
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.json

from hdpsum_core.models.corpus import Corpus
from hdpsum_core.routing.aboutness import with_aboutness
from hdpsum_core.summarize.model_columns import corpus_of, encode, grow_vocabulary, unmodelled
from hdpsum_core.text.analysis import analyze


def timeline17(data: Path, topic: str | None = None) -> tuple[Corpus, np.ndarray]:
    """One of the set's topics, or all nine pooled, with the number of each document's topic."""
    with gzip.open(data / "timeline17" / "articles.jsonl.gz") as lines:
        articles = pyarrow.json.read_json(lines)
    names = articles["topic"].to_numpy()
    if topic:
        articles, names = articles.filter(names == topic), names[names == topic]
    days, nothing = articles["date"].cast(pa.date32()), pa.nulls(len(articles), pa.string())
    columns = {"key": np.arange(len(articles)), "article_id": articles["id"], "published": days, "epoch": days}
    text = analyze(pa.table({**columns, "title": nothing, "url": nothing, "text": articles["text"]}), "en")
    vocabulary = grow_vocabulary(np.empty(0, np.int64), text.words)
    corpus = corpus_of(encode(unmodelled(with_aboutness(text, [], curated=True)), vocabulary), len(vocabulary))
    return corpus, np.unique(names, return_inverse=True)[1][corpus.document_keys]
