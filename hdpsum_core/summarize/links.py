"""Links between sentences and the days that they may be about. Day statistics and pools are both made of them."""

from enum import IntEnum
from types import SimpleNamespace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.summarize.concepts import day_numbers, tokens_of
from hdpsum_core.text.flags import Flag
from hdpsum_core.text.schema import Text

LEAD_SENTENCES = 6
KEYWORD_LEAD_SENTENCES = 12
OPENING_SENTENCES = 2
UNNAMED = -1
NO_EVIDENCE = Flag.FURNITURE | Flag.BOILERPLATE
_DAY_OFFSET = 2**31


class Standing(IntEnum):
    """Whether a sentence may be a day's entry."""

    NEVER = 0
    LAST_RESORT = 1  # only in a timeline that would otherwise be empty
    FIT = 2


class Columns(SimpleNamespace):
    """A table's numeric columns, as numpy arrays."""

    @classmethod
    def of(cls, table: pa.Table) -> "Columns":
        numeric = (field.name for field in table.schema if pa.types.is_primitive(field.type))
        return cls(**{name: table[name].to_numpy() for name in numeric})


def pack(rows: np.ndarray, days: np.ndarray) -> np.ndarray:
    """One sortable integer for each pair of a row and a day."""
    return rows.astype(np.int64) << 32 | (days.astype(np.int64) + _DAY_OFFSET)


def link_days(text: Text, keywords: np.ndarray) -> pa.Table:
    """One row for each sentence and day: the days that it names and, in a lead, its own day and the one before."""
    sentences = text.sentences
    published, position = day_numbers(sentences["published"]), sentences["position"].to_numpy()
    flags = sentences["flags"].to_numpy()
    article = pc.index_in(sentences["key"], text.articles["key"]).to_numpy()
    hits = _keyword_hits(sentences["terms"], keywords)
    is_lead = position < np.where(hits > 0, KEYWORD_LEAD_SENTENCES, LEAD_SENTENCES)
    rows, days, kinds = _candidate_days(sentences, np.flatnonzero(is_lead))
    evident = flags[rows] & NO_EVIDENCE == 0
    rows, days, kinds = rows[evident], days[evident], kinds[evident]

    named, lag, owner = kinds != UNNAMED, published[rows] - days, article[rows]
    focus, opens_on_topic = _article_focus(text.articles, article, position, hits, keywords)
    article_days = pack(owner, days)
    links = {
        "sentence": rows,
        "article": owner,
        "day": days,
        "lag": lag,
        "named": named,
        "kind": kinds,
        "position": position[rows],
        "flags": flags[rows],
        "keywords": hits[rows],
        "focus": focus[owner],
        "opens_on_topic": opens_on_topic[owner],
        "days_named": np.bincount(rows, named)[rows],
        "past_days_named": np.bincount(rows, named & (lag >= 0))[rows],
        "article_names_day": np.isin(article_days, article_days[named]),
        "opening_names_day": np.isin(article_days, article_days[named & (position[rows] < OPENING_SENTENCES)]),
        "opening_is_dated": np.isin(owner, owner[named & (position[rows] < OPENING_SENTENCES)]),
    }
    return pa.table({**links, "standing": _standing(Columns(**links))})


def _keyword_hits(terms: pa.ChunkedArray, keywords: np.ndarray) -> np.ndarray:
    """How many different keywords each list of terms holds."""
    tokens = tokens_of(pa.table({"terms": terms}))
    found = np.isin(tokens.terms, keywords)
    distinct = np.unique(pack(tokens.rows[found], np.searchsorted(np.sort(keywords), tokens.terms[found])))
    return np.bincount(distinct >> 32, minlength=len(terms))


def _candidate_days(sentences: pa.Table, leads: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Distinct pairs of a sentence and a day, with how the sentence names the day."""
    mentions = sentences["mentions"].combine_chunks()
    flat, published = pc.list_flatten(mentions), day_numbers(sentences["published"])[leads]
    rows = np.concatenate([pc.list_parent_indices(mentions).to_numpy(), leads, leads])
    days = np.concatenate([day_numbers(flat.field("day")), published, published - 1])
    kinds = np.concatenate([flat.field("kind").to_numpy(), np.full(2 * len(leads), UNNAMED, np.int8)])
    firsts = np.unique(pack(rows, days), return_index=True)[1]
    return rows[firsts], days[firsts], kinds[firsts]


def _article_focus(
    articles: pa.Table, article: np.ndarray, position: np.ndarray, hits: np.ndarray, keywords: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each article's share of sentences with a keyword, and whether its title or opening has one."""
    count = len(articles)
    focus = np.bincount(article, hits > 0, count) / (np.bincount(article, minlength=count) + 1)
    in_opening = np.bincount(article, hits * (position < OPENING_SENTENCES), count)
    return focus, in_opening + _keyword_hits(articles["title_terms"], keywords) > 0


def _standing(links: Columns) -> np.ndarray:
    """A sentence that names days stands on those alone; any other, on a day that its article reports."""
    on_reported_day = (links.lag == 0) | links.article_names_day
    belongs = links.named | (on_reported_day & (links.days_named == 0))
    tolerable = (belongs | (links.lag == 0) & (links.past_days_named == 0)) & (
        links.flags & (Flag.UNFIT & ~Flag.FRAGMENT) == 0
    )
    fit = belongs & (links.flags & Flag.UNFIT == 0)
    return np.select([fit, tolerable], [Standing.FIT, Standing.LAST_RESORT], Standing.NEVER).astype(np.int8)
