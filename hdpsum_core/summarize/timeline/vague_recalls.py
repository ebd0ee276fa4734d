"""A segment's vague recalls, and the words by which each will be traced to a day (recalled_days.py).

Long after an event, reports seldom give its day. They say "the bank, which failed in September". What they go on
recalling is what mattered, so it is worth finding out which day they mean.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import day_numbers, dense_ids, first_rows, pack, ranks_within
from hdpsum_core.summarize.model_columns import NOT_NEWS
from hdpsum_core.summarize.timeline.day_links import DayLinks, Eligibility
from hdpsum_core.summarize.tokens import Tokens, tokens_of
from hdpsum_core.text.dates.periods import Period, find_periods
from hdpsum_core.text.languages import SUPPORTED
from hdpsum_core.text.schema import Text

RECALLS_A_DAY = 50  # kept of one day's articles, so that the statistics grow with a story's days and not its size

# Sentences on the story that name a period, from `first` to `last`, and no day.
RECALLS = pa.schema(
    [("published", pa.date32()), ("first", pa.date32()), ("last", pa.date32()), ("terms", pa.list_(pa.int64()))]
)
# How much the sentences that tell of a day use each term.
DAY_WORDS = pa.schema(
    [("day", pa.date32()), ("year_guessed", pa.bool_()), ("term", pa.int64()), ("uses", pa.float32())]
)


def vague_recalls(text: Text, keywords: np.ndarray) -> pa.Table:
    """The segment's RECALLS, in order of publication. `keywords` holds the topic's keyword terms."""
    periods = _periods(text, keywords)
    rows = np.array(sorted(periods), int)
    sentences = text.sentences.select(["published", "terms"]).take(rows)
    words = _terms_but_keywords(sentences, keywords)
    starts = np.searchsorted(words.rows, np.arange(len(rows) + 1)).astype(np.int32)
    columns = {
        "published": sentences["published"],
        "first": [periods[row].first for row in rows],
        "last": [periods[row].last for row in rows],
        "terms": pa.ListArray.from_arrays(starts, words.terms),
    }
    return first_of_each_day(pa.table(columns, schema=RECALLS))


def first_of_each_day(recalls: pa.Table) -> pa.Table:
    """At most RECALLS_A_DAY rows for each day of publication. The rows are in that order."""
    return recalls.filter(ranks_within(day_numbers(recalls["published"])) < RECALLS_A_DAY)


def day_words(text: Text, links: DayLinks, keywords: np.ndarray) -> pa.Table:
    """The segment's DAY_WORDS."""
    worths = links.tellings * (links.eligibility == Eligibility.FIT)
    telling = np.flatnonzero(worths)
    words = _terms_but_keywords(text.sentences.select(["terms"]).take(links.sentence[telling]), keywords)
    link = telling[words.rows]  # of each word

    # One row for each term of each day, and another where the day's year is a guess.
    day_rows = dense_ids(pack(links.year_guessed[link], links.day[link]))
    keys = pack(day_rows, dense_ids(words.terms))
    _, firsts, row_of_word = np.unique(keys, return_index=True, return_inverse=True)
    columns = {
        "day": pa.array(links.day[link[firsts]], pa.date32()),
        "year_guessed": links.year_guessed[link[firsts]],
        "term": words.terms[firsts],
        "uses": np.bincount(row_of_word, worths[link]).astype(np.float32),
    }
    return pa.table(columns, schema=DAY_WORDS)


def _periods(text: Text, keywords: np.ndarray) -> dict[int, Period]:
    """The period that each vague recall names, by its row among the sentences."""
    sentences = text.sentences
    article = pc.index_in(sentences["key"], text.articles["key"]).to_numpy()
    has_keyword = tokens_of(sentences).rows_with(keywords, len(sentences))
    may_recall = has_keyword | text.articles["about"].to_numpy()[article]
    may_recall &= pc.list_value_length(sentences["mentions"]).to_numpy() == 0
    may_recall &= (sentences["flags"].to_numpy() & NOT_NEWS) == 0

    periods: dict[int, Period] = {}
    languages = text.articles["language"]
    for language in set(languages.unique().to_pylist()).intersection(SUPPORTED):
        rows = np.flatnonzero(may_recall & pc.equal(languages, language).to_numpy()[article])
        published = sentences["published"].to_numpy()[rows].tolist()
        found = find_periods(sentences["text"].take(rows).to_pylist(), published, language)
        periods |= {rows[place]: period for place, period in found.items()}
    return periods


def _terms_but_keywords(sentences: pa.Table, keywords: np.ndarray) -> Tokens:
    """Each sentence's content terms, once each. Keywords are left out, since they fit any of the story's days."""
    tokens = tokens_of(sentences).content()
    kept = first_rows(pack(tokens.rows, dense_ids(tokens.terms)))
    kept = kept[~np.isin(tokens.terms[kept], keywords)]
    return Tokens(tokens.rows[kept], tokens.terms[kept])
