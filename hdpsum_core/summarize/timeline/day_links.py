"""Links between sentences and the days that they may be about. Day statistics and pools are both made of them."""

from enum import IntEnum
from types import SimpleNamespace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import day_numbers, pack
from hdpsum_core.summarize.tokens import tokens_of
from hdpsum_core.text.dates.mentions import Kind
from hdpsum_core.text.flags.flag import Flag
from hdpsum_core.text.schema import Text

LEAD_SENTENCES = 6
KEYWORD_LEAD_SENTENCES = 12
SUBJECT_WORDS = 4
UNNAMED = -1
NO_EVIDENCE = Flag.FURNITURE | Flag.BOILERPLATE


class Standing(IntEnum):
    """Whether a sentence may be a day's entry."""

    NEVER = 0
    LAST_RESORT = 1  # an announcement on the day it was made: only for a timeline that would otherwise be empty
    FIT = 2


class Columns(SimpleNamespace):
    """A table's numeric columns, as numpy arrays."""

    @classmethod
    def of(cls, table: pa.Table) -> "Columns":
        numeric = (field.name for field in table.schema if pa.types.is_primitive(field.type))
        return cls(**{name: table[name].to_numpy() for name in numeric})


def link_days(text: Text, keywords: np.ndarray) -> pa.Table:
    """One row for each sentence and day: the days that it names and, in a lead, its own day and the one before."""
    sentences = text.sentences
    published, position = day_numbers(sentences["published"]), sentences["position"].to_numpy()
    flags = sentences["flags"].to_numpy()
    article = pc.index_in(sentences["key"], text.articles["key"]).to_numpy()
    keyword_place = _first_keyword(sentences, keywords)
    on_topic = np.isfinite(keyword_place)
    focus = np.bincount(article, on_topic) / (np.bincount(article) + 1)
    is_lead = position < np.where(on_topic, KEYWORD_LEAD_SENTENCES, LEAD_SENTENCES)
    rows, days, kinds = _candidate_days(sentences, np.flatnonzero(is_lead))
    evident = flags[rows] & NO_EVIDENCE == 0
    rows, days, kinds = rows[evident], days[evident], kinds[evident]

    named, lag, owner = kinds != UNNAMED, published[rows] - days, article[rows]
    pairs = np.unique(pack(owner, days), return_inverse=True)[1]
    article_names_day = np.bincount(pairs, named) > 0
    yearless = (kinds == Kind.EXPLICIT) & ((lag < 0) | (lag > 1))
    links = {
        "sentence": rows,
        "article": owner,
        "day": days,
        "lag": lag,  # how many days later the article came out
        "named": named,
        "year_guessed": (np.bincount(pairs, ~yearless) == 0)[pairs],
        "position": position[rows],
        "flags": flags[rows],
        "on_topic": on_topic[rows],
        "topic_is_subject": keyword_place[rows] < SUBJECT_WORDS,
        "focus": focus[owner],  # the share of the article's sentences that hold a keyword
        "days_named": np.bincount(rows, named)[rows],
    }
    return pa.table({**links, "standing": _standing(Columns(**links), article_names_day[pairs])})


def _first_keyword(sentences: pa.Table, keywords: np.ndarray) -> np.ndarray:
    """How many content words come before each sentence's first keyword: infinitely many if it has none."""
    tokens = tokens_of(sentences).content()
    found = np.flatnonzero(np.isin(tokens.terms, keywords))
    places = np.full(len(sentences), np.inf)
    np.minimum.at(places, tokens.rows[found], found - np.searchsorted(tokens.rows, tokens.rows[found]))
    return places


def _candidate_days(sentences: pa.Table, leads: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Distinct pairs of a sentence and a day, with how the sentence names the day."""
    mentions = sentences["mentions"].combine_chunks()
    flat, published = pc.list_flatten(mentions), day_numbers(sentences["published"])[leads]
    rows = np.concatenate([pc.list_parent_indices(mentions).to_numpy(), leads, leads])
    days = np.concatenate([day_numbers(flat.field("day")), published, published - 1])
    kinds = np.concatenate([flat.field("kind").to_numpy(), np.full(2 * len(leads), UNNAMED, np.int8)])
    firsts = np.unique(pack(rows, days), return_index=True)[1]
    return rows[firsts], days[firsts], kinds[firsts]


def _standing(links: Columns, article_names_day: np.ndarray) -> np.ndarray:
    """A sentence that names days stands on those alone; any other, on a day that its article reports."""
    belongs = links.named | ((links.days_named == 0) & ((links.lag == 0) | article_names_day))
    names_past_day = np.bincount(links.sentence, links.named & (links.lag >= 0))[links.sentence] > 0
    announces = (links.lag == 0) & ~names_past_day
    standing = np.select([belongs, announces], [Standing.FIT, Standing.LAST_RESORT], Standing.NEVER)
    return np.where(links.flags & Flag.UNFIT, Standing.NEVER, standing).astype(np.int8)
