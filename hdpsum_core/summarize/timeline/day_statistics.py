"""The small, mergeable statistics of a segment from which days are ranked and words are weighed."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import pack
from hdpsum_core.summarize.timeline.day_links import Columns, Standing, link_days
from hdpsum_core.summarize.tokens import tokens_of
from hdpsum_core.text.flags.flag import Flag
from hdpsum_core.text.schema import Text

FOCUSED = 0.1
HALF_YEAR = 183
LEANS = Flag.OPENS_DEPENDENT | Flag.QUESTION


def _once_a_day(links: Columns, selected: np.ndarray) -> np.ndarray:
    """The first of the selected links from each publication day to each day."""
    rows = np.flatnonzero(selected)
    firsts = np.zeros(len(selected), bool)
    firsts[rows[np.unique(pack(links.lag[rows], links.day[rows]), return_index=True)[1]]] = True
    return firsts


# What a link is worth to each count. An article adds its best link's worth, so it counts once a day.
DAY_COUNTS: dict[str, Callable[[Columns], np.ndarray]] = {
    "published": lambda links: links.lag == 0,
    "published_focus": lambda links: (links.lag == 0) * links.focus,
    "named": lambda links: links.named,
    "named_with_keyword": lambda links: links.named & links.on_topic,
    "named_in_lead_on_subject": lambda links: links.named & (links.position < 2) & links.topic_is_subject,
    "named_a_week_later": lambda links: links.named & (links.lag > 7),
    "named_focus": lambda links: links.named * links.focus,
    "days_recalling": lambda links: _once_a_day(links, links.named & (links.lag > 1) & (links.focus > FOCUSED)),
    "named_nearer_next_year": lambda links: links.year_guessed & (links.lag > HALF_YEAR),
    # Whether the day can have an entry at all, and a good one.
    "fit": lambda links: links.standing == Standing.FIT,
    "fit_report": lambda links: (links.standing == Standing.FIT) & (links.lag >= 0) & (links.flags & LEANS == 0),
    "last_resort": lambda links: links.standing == Standing.LAST_RESORT,
    "fit_published": lambda links: (links.lag == 0) & (links.flags & Flag.UNFIT == 0),
}


class DayStatistics(NamedTuple):
    """A segment's counts. A topic's are its segments', concatenated table by table."""

    days: pa.Table  # DAY_COUNTS for each day
    terms: pa.Table  # how many sentences of each kind hold each term
    totals: pa.Table  # how many sentences of each kind there are, and the last day of publication


def day_statistics(text: Text, keywords: np.ndarray) -> DayStatistics:
    """Reduce a segment to the counts from which days are ranked. `keywords` holds the topic's keyword terms."""
    terms, totals = _term_counts(text, keywords)
    return DayStatistics(_day_counts(Columns.of(link_days(text, keywords))), terms, totals)


def _day_counts(links: Columns) -> pa.Table:
    """A row for each day, and another for the articles that name it without its year."""
    _, firsts, row_of_link = np.unique(pack(links.year_guessed, links.day), return_index=True, return_inverse=True)
    _, pairs, pair_of_link = np.unique(pack(links.article, links.day), return_index=True, return_inverse=True)
    columns = {"day": pa.array(links.day[firsts], pa.date32()), "year_guessed": links.year_guessed[firsts]}
    for name, worth in DAY_COUNTS.items():
        best = np.zeros(len(pairs))
        np.maximum.at(best, pair_of_link, worth(links).astype(float))
        columns[name] = np.bincount(row_of_link[pairs], best, len(firsts)).astype(np.float32)
    return pa.table(columns)


def _term_counts(text: Text, keywords: np.ndarray) -> tuple[pa.Table, pa.Table]:
    """How many sentences of each kind hold each term, and how many there are."""
    tokens = tokens_of(text.sentences).content()
    terms, ids = np.unique(tokens.terms, return_inverse=True)
    firsts = np.unique(pack(tokens.rows, ids), return_index=True)[1]
    size = len(text.sentences)
    kinds = {
        "sentences": np.ones(size, bool),
        "keyword_sentences": np.bincount(tokens.rows, np.isin(tokens.terms, keywords), size) > 0,
        "dated_sentences": pc.list_value_length(text.sentences["mentions"]).to_numpy() > 0,
    }
    counts = {
        name: np.bincount(ids[firsts], kind[tokens.rows[firsts]], len(terms)).astype(np.int32)
        for name, kind in kinds.items()
    }
    totals = {name: [kind.sum()] for name, kind in kinds.items()}
    last_day = pa.array([pc.max(text.articles["published"])], pa.date32()).cast(pa.int32())
    # Words met once are half of the vocabulary, and as good as unseen.
    common = pa.table({"term": terms, **counts}).filter(counts["sentences"] > 1)
    return common, pa.table({**totals, "last_day": last_day})
