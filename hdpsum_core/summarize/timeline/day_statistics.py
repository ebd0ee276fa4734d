"""The small, mergeable statistics of a segment from which days are ranked and words are weighed."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import first_of_each, first_rows, pack
from hdpsum_core.summarize.cues import Cue
from hdpsum_core.summarize.timeline.day_links import TOP_SENTENCES, DayLinks, Eligibility, link_days
from hdpsum_core.summarize.timeline.vague_recalls import DAY_WORDS, RECALLS, day_words, vague_recalls
from hdpsum_core.summarize.tokens import tokens_of
from hdpsum_core.text.flags.flag import Flag
from hdpsum_core.text.schema import Text

FOCUSED = 0.1  # the focus above which an article is about the topic
OPENING_SENTENCES = 2
WEEK = 7
HALF_YEAR = 183
NEEDS_CONTEXT = Flag.OPENS_DEPENDENT | Flag.QUESTION


def _named_in_lead_on_subject(links: DayLinks) -> np.ndarray:
    return links.named & (links.position < OPENING_SENTENCES) & links.topic_is_subject


def _days_recalling(links: DayLinks) -> np.ndarray:
    """One link for each later day on which an article about the topic names the day."""
    recalls = np.flatnonzero(links.named & (links.lag > 1) & (links.focus > FOCUSED))
    counted = np.zeros(len(links.day), bool)
    counted[recalls] = first_of_each(pack(links.lag[recalls], links.day[recalls]))
    return counted


def _follow_ups(links: DayLinks) -> np.ndarray:
    """The day's articles that open on an event of the week before."""
    looks_back = links.dates_event & (links.lag > 0) & (links.lag <= WEEK) & (links.position < TOP_SENTENCES)
    is_follow_up = np.bincount(links.article, looks_back) > 0
    return ((links.lag == 0) & is_follow_up[links.article]) * links.aboutness


def _fit_report(links: DayLinks) -> np.ndarray:
    """Fit sentences that stand alone, and are about the day."""
    stands_alone = (links.flags & NEEDS_CONTEXT) == 0
    return (links.eligibility == Eligibility.FIT) & stands_alone & ~links.in_aside


def _plain_report(links: DayLinks) -> np.ndarray:
    """Those of them that name the story and tell the day's event, unlike background or the markets' reaction."""
    tells_event = links.tells_day & ~links.has_cue(Cue.REACTION)
    return _fit_report(links) & links.on_topic & tells_event


# What each link is worth to each count. An article adds its best link's worth, so it counts once a day.
EVIDENCE_COUNTS: dict[str, Callable[[DayLinks], np.ndarray]] = {
    "published": lambda links: links.lag == 0,
    "published_focus": lambda links: (links.lag == 0) * links.focus,
    "named": lambda links: links.named,
    "named_with_keyword": lambda links: links.named & links.on_topic,
    "named_in_lead_on_subject": _named_in_lead_on_subject,
    "named_a_week_later": lambda links: links.named & (links.lag > WEEK),
    "named_focus": lambda links: links.named * links.focus,
    "days_recalling": _days_recalling,
    # Those that date an event to the day, unlike "as of Monday" or a forecast.
    "events": lambda links: links.dates_event,
    "events_about": lambda links: links.dates_event * links.aboutness,
    "deeds": lambda links: (links.dates_event & ~links.has_cue(Cue.MERE_TALK)) * links.keyword_share,
    "decisive_about": lambda links: (links.dates_event & links.has_cue(Cue.DECISIVE)) * links.aboutness,
    "acts": lambda links: links.tellings * links.has_cue(Cue.ACT) * links.keyword_share,
    "superlatives": lambda links: links.tellings * links.has_cue(Cue.SUPERLATIVE),
    "full_reports": lambda links: links.leads * links.fullness,
    "briefs": lambda links: links.leads * (1 - links.fullness),
    "amounts": lambda links: links.leads * links.has_cue(Cue.AMOUNT),
    "stances": lambda links: links.leads * links.has_cue_without_act(Cue.STANCE),
    "hearsay": lambda links: links.dates_event & links.on_topic & links.has_cue(Cue.HEARSAY),
    "published_follow_ups": _follow_ups,
    "named_nearer_next_year": lambda links: links.year_guessed & (links.lag > HALF_YEAR),
}
# Whether the day can have an entry at all, and a good one.
ENTRY_COUNTS: dict[str, Callable[[DayLinks], np.ndarray]] = {
    "fit": lambda links: links.eligibility == Eligibility.FIT,
    "fit_report": _fit_report,
    "plain_report": _plain_report,
    "last_resort": lambda links: links.eligibility == Eligibility.LAST_RESORT,
    "fit_published": lambda links: (links.lag == 0) & links.about & ((links.flags & Flag.UNFIT) == 0),
}
DAY_COUNTS = EVIDENCE_COUNTS | ENTRY_COUNTS


class DayStatistics(NamedTuple):
    """A segment's counts. A topic's are its segments', concatenated table by table."""

    days: pa.Table  # DAY_COUNTS for each day
    terms: pa.Table  # how many sentences of each kind hold each term
    totals: pa.Table  # how many sentences of each kind there are, and the last day of publication
    # Format 1 lacks these two.
    recalls: pa.Table = RECALLS.empty_table()
    day_words: pa.Table = DAY_WORDS.empty_table()

    def frequencies(self, terms: np.ndarray, kind: str) -> np.ndarray:
        """How many sentences of one kind hold each of some distinct terms."""
        other = len(terms)  # one more bin takes all other terms, and is dropped
        bins = pc.index_in(self.terms["term"], pa.array(terms)).fill_null(other).to_numpy()
        return np.bincount(bins, self.terms[kind].to_numpy(), other + 1)[:other]

    def idf(self, terms: np.ndarray, kind: str) -> np.ndarray:
        """Their inverse frequency among the sentences of that kind."""
        return np.log((self.totals[kind].to_numpy().sum() + 2) / (self.frequencies(terms, kind) + 1))


def day_statistics(text: Text, keywords: np.ndarray) -> DayStatistics:
    """Reduce a segment to the counts from which days are ranked. `keywords` holds the topic's keyword terms."""
    links = link_days(text, keywords)
    terms, totals = _term_counts(text, keywords)
    return DayStatistics(
        _day_counts(links), terms, totals, vague_recalls(text, keywords), day_words(text, links, keywords)
    )


def _day_counts(links: DayLinks) -> pa.Table:
    """A row for each day, and another for the articles that name it without its year."""
    row_keys = pack(links.year_guessed, links.day)
    _, link_of_row, row_of_link = np.unique(row_keys, return_index=True, return_inverse=True)
    # A pair is an article and a day. All of its links fall in one row.
    pair_keys = pack(links.article, links.day)
    _, link_of_pair, pair_of_link = np.unique(pair_keys, return_index=True, return_inverse=True)
    row_of_pair = row_of_link[link_of_pair]

    columns = {
        "day": pa.array(links.day[link_of_row], pa.date32()),
        "year_guessed": links.year_guessed[link_of_row],
    }
    # The days of an article about something else are that story's, unless the sentence names this one.
    is_evidence = links.about | links.on_topic
    counted = {name: worth(links) * is_evidence for name, worth in EVIDENCE_COUNTS.items()}
    counted |= {name: worth(links) for name, worth in ENTRY_COUNTS.items()}
    for name, worths in counted.items():
        best_of_pair = np.zeros(len(link_of_pair))
        np.maximum.at(best_of_pair, pair_of_link, worths.astype(float))
        columns[name] = np.bincount(row_of_pair, best_of_pair, len(link_of_row)).astype(np.float32)
    return pa.table(columns)


def _term_counts(text: Text, keywords: np.ndarray) -> tuple[pa.Table, pa.Table]:
    """How many sentences of each kind hold each term, and how many there are."""
    tokens = tokens_of(text.sentences).content()
    size = len(text.sentences)
    kinds = {
        "sentences": np.ones(size, bool),
        "keyword_sentences": tokens.rows_with(keywords, size),
        "dated_sentences": pc.list_value_length(text.sentences["mentions"]).to_numpy() > 0,
    }

    terms, term_ids = np.unique(tokens.terms, return_inverse=True)
    once_a_sentence = first_rows(pack(tokens.rows, term_ids))
    rows = tokens.rows[once_a_sentence]
    term_ids = term_ids[once_a_sentence]
    counts = {}
    totals = {}
    for name, is_of_kind in kinds.items():
        counts[name] = np.bincount(term_ids, is_of_kind[rows], len(terms)).astype(np.int32)
        totals[name] = [is_of_kind.sum()]

    # Words met once are half of the vocabulary, and as good as unseen.
    common = pa.table({"term": terms, **counts}).filter(counts["sentences"] > 1)
    last_day = pa.array([pc.max(text.articles["published"])], pa.date32()).cast(pa.int32())
    return common, pa.table({**totals, "last_day": last_day})
