"""The bounded pools of sentences from which each day's entry is chosen."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.summarize.links import link_days
from hdpsum_core.text.schema import Text

POOL_SIZE = 400
# A full pool keeps the sentences nearest the top of their articles. One that names the day counts as this far down.
NAMING_DEPTH = 1.5
SENTENCE_COLUMNS = ("key", "text", "length", "terms")
MODEL_COLUMNS = {"aspect_id": pa.int32(), "novelty": pa.float32()}
SOURCE_COLUMNS = ("article_id", "published", "title", "url")


def gather_pools(texts: Iterable[Text], days: np.ndarray, doubted: np.ndarray, keywords: np.ndarray) -> pa.Table:
    """The links to these days, with their sentences and sources, sorted by day. Needs at least one segment."""
    kept: list[pa.Table] = []
    for text in texts:
        kept.append(_segment_pools(text, days, doubted, keywords))
        if sum(map(len, kept)) > 2 * POOL_SIZE * len(days):
            kept = [_trim(pa.concat_tables(kept))]
    return _trim(pa.concat_tables(kept))


def ranks_within(groups: np.ndarray) -> np.ndarray:
    """Each row's place, from 0, among the rows of its group. The groups are sorted."""
    return np.arange(len(groups)) - np.searchsorted(groups, groups)


def _segment_pools(text: Text, days: np.ndarray, doubted: np.ndarray, keywords: np.ndarray) -> pa.Table:
    links = link_days(text, keywords)
    day, guessed = links["day"].to_numpy(), links["year_guessed"].to_numpy()
    links = links.filter(np.isin(day, days) & ~(guessed & np.isin(day, doubted)))
    sentences, sources = text.sentences.take(links["sentence"]), text.articles.take(links["article"])
    columns = {name: links[name] for name in links.column_names if name not in ("sentence", "article")}
    columns |= {name: sentences[name] for name in SENTENCE_COLUMNS}
    columns |= {name: sources[name] for name in SOURCE_COLUMNS}
    for name, kind in MODEL_COLUMNS.items():
        columns[name] = sentences[name] if name in sentences.column_names else pa.nulls(len(links), kind)
    return pa.table(columns)


def _trim(pools: pa.Table) -> pa.Table:
    position, day = pools["position"].to_numpy(), pools["day"].to_numpy()
    depth = np.where(pools["named"].to_numpy(), np.minimum(position, NAMING_DEPTH), position)
    order = np.lexsort((position, pools["key"].to_numpy(), depth, day))
    return pc.take(pools, order[ranks_within(day[order]) < POOL_SIZE]).combine_chunks()
