"""Links between sentences and the days that they may be about. Day statistics and candidates are made of them."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import day_numbers, dense_ids, first_rows, pack
from hdpsum_core.summarize.cues import Cue, cues_of
from hdpsum_core.summarize.model_columns import NOT_NEWS
from hdpsum_core.summarize.tokens import tokens_of
from hdpsum_core.text.dates.mentions import MentionKind, MentionRole
from hdpsum_core.text.flags.flag import Flag
from hdpsum_core.text.schema import Text

TOP_SENTENCES = 3  # an article says in these when its news happened
LEAD_SENTENCES = 6
KEYWORD_LEAD_SENTENCES = 12  # a sentence that names the story counts as lead this far down
SUBJECT_WORDS = 4  # a keyword among a sentence's first few content words is likely its subject
KEYWORDS_COUNTED = 3
FULL_REPORT = 25  # sentences, as a usual news article has
UNNAMED = -1  # in place of a mention's kind or role, for a day that the sentence does not name


class Eligibility(IntEnum):
    """Whether a sentence may be in a day's entry."""

    NEVER = 0
    LAST_RESORT = 1  # an announcement or an aside: only for a timeline that would otherwise be empty
    FIT = 2


class DayLinks(NamedTuple):
    """Pairs of a sentence and a day. Every field has shape (links,)."""

    sentence: np.ndarray  # the row in its segment's sentences
    article: np.ndarray  # the row in its segment's articles
    day: np.ndarray  # a day number
    lag: np.ndarray  # how many days later the article came out
    named: np.ndarray  # whether the sentence names the day
    role: np.ndarray  # the MentionRole with which it does, or UNNAMED
    year_guessed: np.ndarray  # whether the article's only links to the day are dates whose year may be a guess
    position: np.ndarray  # the sentence's place in its article, from 0
    flags: np.ndarray  # the sentence's flags
    on_topic: np.ndarray  # whether the sentence names the story, by any keyword
    names_subject: np.ndarray  # whether it has the query's first name: "Norvane" of `norvane AND bailout`
    keyword_share: np.ndarray  # how many of the keywords it holds, as a share of at most KEYWORDS_COUNTED
    topic_is_subject: np.ndarray  # whether it opens with a keyword
    focus: np.ndarray  # the share of the article's sentences that name the story
    fullness: np.ndarray  # the article's length, as a share of a FULL_REPORT: a brief is a first alert, or a remark
    aboutness: np.ndarray  # the article's chance of being about the keywords
    about: np.ndarray  # whether it counts as about the topic
    cues: np.ndarray  # the sentence's bits of Cue
    days_named: np.ndarray  # how many days the sentence names
    named_second: np.ndarray  # whether the sentence dates an event to another day before it names this one
    eligibility: np.ndarray  # an Eligibility

    @property
    def dates_event(self) -> np.ndarray:
        """Whether the sentence names the day as that of an event, unlike "as of Monday" or a forecast."""
        return self.named & (self.role != MentionRole.NO_EVENT)

    @property
    def tells_day(self) -> np.ndarray:
        """Whether the sentence gives the news of the day. A lead need not name the day to do so."""
        return self.dates_event | (self.position == 0)

    @property
    def leads(self) -> np.ndarray:
        """The leads that stand on the day, as far as their article is about the topic."""
        return ((self.position == 0) & (self.eligibility == Eligibility.FIT)) * self.aboutness

    @property
    def tellings(self) -> np.ndarray:
        """How surely the sentence tells what happened in the story on the day."""
        on_story = np.maximum(self.on_topic, (self.position < TOP_SENTENCES) * self.aboutness)
        return np.maximum(self.leads, self.dates_event * on_story)

    @property
    def in_aside(self) -> np.ndarray:
        """Whether the sentence is mainly about another time: "Voters go back to the polls after a tie on May 6"."""
        names_it_aside = self.named_second | self.has_cue(Cue.DAY_IN_ASIDE)
        is_background = (self.position > 0) & self.has_cue(Cue.LOOKS_BACK)
        return np.where(self.named, names_it_aside, is_background)

    def has_cue(self, cues: Cue) -> np.ndarray:
        """Whether the sentence has any of these cues."""
        return (self.cues & cues.value) != 0

    def has_cue_without_act(self, cues: Cue) -> np.ndarray:
        """Whether it has any of them while nothing decisive is done, as when someone only urges or warns."""
        return self.has_cue(cues) & ~self.has_cue(Cue.ACT)

    @classmethod
    def from_table(cls, table: pa.Table) -> "DayLinks":
        """The links in a table that has a column for each field."""
        return cls(*(table[name].to_numpy() for name in cls._fields))


def link_days(text: Text, keywords: np.ndarray) -> DayLinks:
    """Link each sentence to the days that it names and, in a lead, to its own day and the one before.

    `keywords` holds the topic's keyword terms.
    """
    # These have a value for each sentence.
    sentences = text.sentences
    published = day_numbers(sentences["published"])
    position = sentences["position"].to_numpy()
    flags = sentences["flags"].to_numpy()
    article = pc.index_in(sentences["key"], text.articles["key"]).to_numpy()
    is_about = text.articles["about"].to_numpy()[article]
    keyword_place, keyword_share = _keyword_uses(sentences, keywords)
    # One word of "debt ceiling" stands for the whole only in an article about it.
    may_be_loose = is_about | (sentences["conditions_met"].to_numpy() > 0)
    names_subject = sentences["names_subject"].to_numpy()
    on_topic = names_subject | (np.isfinite(keyword_place) & may_be_loose)
    is_lead = position < np.where(on_topic, KEYWORD_LEAD_SENTENCES, LEAD_SENTENCES)

    article_sizes = np.bincount(article)
    article_focus = np.bincount(article, on_topic) / (article_sizes + 1)

    # These have a value for each link.
    rows, days, kinds, roles = _linked_days(sentences, np.flatnonzero(is_lead))
    named = kinds != UNNAMED
    lag = published[rows] - days
    article_day = dense_ids(pack(article[rows], days))
    dates_event = named & (roles != MentionRole.NO_EVENT)
    about = is_about[rows]
    article_names_day = (np.bincount(article_day, dates_event) > 0)[article_day]
    may_be_guess = (kinds == MentionKind.EXPLICIT) & ((lag < 0) | (lag > 1))
    sure_links = np.bincount(article_day, ~may_be_guess)[article_day]
    days_named = np.bincount(rows, named)[rows]

    cues = cues_of(text)[rows]
    dates_main_verb = (roles == MentionRole.ON) & ((cues & Cue.DAY_IN_ASIDE.value) == 0)
    news_lag = _news_lags(article[rows], lag, dates_main_verb & (position[rows] < TOP_SENTENCES))

    # A sentence that names days belongs to those alone; any other, to a day that its article reports.
    is_reported = np.where(np.isnan(news_lag), (lag == 0) | article_names_day, lag == news_lag)
    belongs = dates_event | ((days_named == 0) & is_reported)
    # An article about something else may still recall one of the story's days.
    is_relevant = about | (dates_event & on_topic[rows])
    tells_no_event = np.bincount(rows, dates_event)[rows] == 0
    may_stand_in = belongs | ((lag == 0) & tells_no_event)
    eligibility = np.select(
        [belongs & is_relevant, may_stand_in], [Eligibility.FIT, Eligibility.LAST_RESORT], Eligibility.NEVER
    )
    eligibility = np.where(flags[rows] & Flag.UNFIT, Eligibility.NEVER, eligibility)

    return DayLinks(
        sentence=rows,
        article=article[rows],
        day=days,
        lag=lag,
        named=named,
        role=roles,
        year_guessed=sure_links == 0,
        position=position[rows],
        flags=flags[rows],
        on_topic=on_topic[rows],
        names_subject=names_subject[rows],
        keyword_share=keyword_share[rows],
        topic_is_subject=(on_topic & (keyword_place < SUBJECT_WORDS))[rows],
        focus=article_focus[article[rows]],
        fullness=np.minimum(article_sizes / FULL_REPORT, 1)[article[rows]],
        aboutness=text.articles["aboutness"].to_numpy()[article[rows]],
        about=about,
        cues=cues,
        days_named=days_named,
        named_second=named & _follows_one(dates_event, rows),
        eligibility=eligibility.astype(np.int8),
    )


def _news_lags(articles: np.ndarray, lags: np.ndarray, dates_news: np.ndarray) -> np.ndarray:
    """For each link: 0 if its article first dates its news to its own day, 1 if to the day before, and else NaN.

    All arrays have shape (links,), and `dates_news` marks the mentions that count.
    """
    recent = np.flatnonzero(dates_news & (lags <= 1))
    first = recent[first_rows(articles[recent])]
    by_article = np.full(articles.max(initial=-1) + 1, np.nan)
    by_article[articles[first]] = lags[first].clip(0)  # a report from a later time zone is a day ahead
    return by_article[articles]


def _follows_one(marked: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Whether an earlier link of the same sentence is marked. Both arrays have shape (links,)."""
    first_marked = np.full(rows.max(initial=-1) + 1, len(rows))
    np.minimum.at(first_marked, rows[marked], np.flatnonzero(marked))
    return np.arange(len(rows)) > first_marked[rows]


def _keyword_uses(sentences: pa.Table, keywords: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each sentence: the content words before its first keyword (infinite with none), and its `keyword_share`."""
    tokens = tokens_of(sentences).content()
    found = np.flatnonzero(np.isin(tokens.terms, keywords))
    rows = tokens.rows[found]
    sentence_starts = np.searchsorted(tokens.rows, rows)
    places = np.full(len(sentences), np.inf)
    np.minimum.at(places, rows, found - sentence_starts)

    once_each = first_rows(pack(rows, dense_ids(tokens.terms[found])))
    held = np.bincount(rows[once_each], minlength=len(sentences))
    counted = min(max(len(keywords), 1), KEYWORDS_COUNTED)
    return places, np.minimum(held, KEYWORDS_COUNTED) / counted


def _linked_days(sentences: pa.Table, leads: np.ndarray) -> tuple[np.ndarray, ...]:
    """Each link's sentence row, day, and kind and role of mention. `leads` holds the rows of the lead sentences."""
    mention_lists = sentences["mentions"].combine_chunks()
    mentions = pc.list_flatten(mention_lists)
    published = day_numbers(sentences["published"])[leads]
    unnamed = np.full(len(leads), UNNAMED, np.int8)
    rows = np.concatenate([pc.list_parent_indices(mention_lists).to_numpy(), leads, leads])
    days = np.concatenate([day_numbers(mentions.field("day")), published, published - 1])
    kinds = np.concatenate([mentions.field("kind").to_numpy(), unnamed, unnamed])
    roles = np.concatenate([mentions.field("role").to_numpy(), unnamed, unnamed])

    # Mentions come first, so a lead that names its own day counts as naming it. They stay in the order of the text.
    kept = np.sort(first_rows(pack(rows, days)))
    is_news = (sentences["flags"].to_numpy() & NOT_NEWS) == 0
    kept = kept[is_news[rows[kept]]]
    return rows[kept], days[kept], kinds[kept], roles[kept]
