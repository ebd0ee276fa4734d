"""The small, mergeable statistics of a segment from which days are ranked and words are weighed."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa

from hdpsum_core.summarize.concepts import day_numbers, tokens_of
from hdpsum_core.summarize.links import Columns, Standing, link_days, pack
from hdpsum_core.text.flags import Flag
from hdpsum_core.text.mentions import Kind
from hdpsum_core.text.schema import Text


def _naming(links: Columns, least_lag: float, most_lag: float = np.inf) -> np.ndarray:
    return links.named & (links.lag >= least_lag) & (links.lag <= most_lag)


# What a link is worth to each count. An article adds its best link's worth, so it counts once a day.
DAY_COUNTS: dict[str, Callable[[Columns], np.ndarray]] = {
    "published": lambda links: links.lag == 0,
    "published_on_topic": lambda links: (links.lag == 0) & links.opens_on_topic,
    "published_focus": lambda links: (links.lag == 0) * links.focus,
    "named": lambda links: links.named,
    "named_ahead": lambda links: _naming(links, -np.inf, -1),
    "named_same_day": lambda links: _naming(links, 0, 0),
    "named_next_day": lambda links: _naming(links, 1, 1),
    "named_within_week": lambda links: _naming(links, 2, 7),
    "named_later": lambda links: _naming(links, 8),
    "named_by_date": lambda links: links.named & (links.kind <= Kind.EXPLICIT),
    "named_with_keyword": lambda links: links.named & (links.keywords > 0),
    "named_in_opening": lambda links: links.named & (links.position < 3),
    "named_in_opening_with_keyword": lambda links: _naming(links, 0) & (links.position < 3) & (links.keywords > 0),
    "named_focus": lambda links: links.named * links.focus,
    "fit": lambda links: links.standing == Standing.FIT,
    "last_resort": lambda links: links.standing == Standing.LAST_RESORT,
    "reported": lambda links: (links.lag == 0) & (links.flags & Flag.UNFIT == 0),
}


def digest(text: Text, keywords: np.ndarray) -> dict[str, pa.Table]:
    """A segment's tables `days`, `terms` and `totals`. A topic's digest is their concatenation, table by table."""
    terms, totals = _term_counts(text, keywords)
    return {"days": _day_counts(Columns.of(link_days(text, keywords))), "terms": terms, "totals": totals}


def _day_counts(links: Columns) -> pa.Table:
    days, day_of_link = np.unique(links.day, return_inverse=True)
    _, firsts, pair_of_link = np.unique(pack(links.article, links.day), return_index=True, return_inverse=True)
    counts = {}
    for name, worth in DAY_COUNTS.items():
        best = np.zeros(len(firsts))
        np.maximum.at(best, pair_of_link, worth(links).astype(float))
        counts[name] = np.bincount(day_of_link[firsts], best, len(days)).astype(np.float32)
    return pa.table({"day": pa.array(days, pa.date32()), **counts})


def _term_counts(text: Text, keywords: np.ndarray) -> tuple[pa.Table, pa.Table]:
    """How many sentences hold each term: all of them, and those with a keyword."""
    tokens = tokens_of(text.sentences).content()
    terms, ids = np.unique(tokens.terms, return_inverse=True)
    firsts = np.unique(pack(tokens.rows, ids), return_index=True)[1]
    keyword_rows = np.unique(tokens.rows[np.isin(tokens.terms, keywords)])
    holding = np.bincount(ids[firsts], minlength=len(terms))
    with_keyword = np.bincount(ids[firsts], np.isin(tokens.rows[firsts], keyword_rows), len(terms))
    counts = {"term": terms, "sentences": holding.astype(np.int32), "keyword_sentences": with_keyword.astype(np.int32)}
    published = day_numbers(text.articles["published"])
    totals = {
        "sentences": [len(text.sentences)],
        "keyword_sentences": [len(keyword_rows)],
        "last_day": pa.array([published.max() if len(published) else None], pa.int32()),
    }
    # Words met once are half of the vocabulary, and as good as unseen.
    return pa.table(counts).filter(holding > 1), pa.table(totals)
