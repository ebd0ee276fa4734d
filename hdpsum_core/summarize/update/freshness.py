"""Whether a sentence is news, by the pairs of content words that earlier epochs hold.

Stop words are left out, so that changing them does not make old news new.
"""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import day_numbers
from hdpsum_core.summarize.tokens import Tokens
from hdpsum_core.summarize.update.concepts import ages_of, word_pairs
from hdpsum_core.summarize.update.mentions import mentions_of
from hdpsum_core.text.dates.mentions import MentionRole

# Limits on staleness. A sentence between the two may only open an update, and one above both is old news.
MOSTLY_OLD = 0.6
OLD_NEWS = 0.9
REWORDED_PAIRS = 4  # a mostly old sentence with so few new pairs is an old one with a word or two changed
RECENT_DAYS = 7


class Freshness(NamedTuple):
    """Each has shape (sentences,)."""

    staleness: np.ndarray  # the share of its pairs that an earlier epoch holds
    is_reworded: np.ndarray
    is_old_news: np.ndarray


def freshness_of(sentences: pa.Table, content: Tokens, first_seen: pa.Table) -> Freshness:
    """`content` holds the sentences' content words, and `first_seen` is their whole topic's."""
    starts, pairs = word_pairs(content)
    rows = content.rows[starts]
    ages = ages_of(first_seen, pairs, day_numbers(sentences["epoch"])[rows])

    def count(is_counted: np.ndarray) -> np.ndarray:
        return np.bincount(rows[is_counted], minlength=len(sentences))

    new_pairs = count(ages == 0)
    old_pairs = count(ages > 0)
    recent_pairs = count((ages > 0) & (ages <= RECENT_DAYS))
    staleness = old_pairs / (new_pairs + old_pairs).clip(1)

    # A long story tells its news in familiar words: "The trader was granted bail", months after he was refused it.
    # A lead that is only sent again is known by its pairs, which came into the story in the last few days.
    is_lead = sentences["position"].to_numpy() == 0
    is_sent_again = (recent_pairs > new_pairs) & ~_dates_event_to_own_day(sentences)
    is_news = is_lead & (new_pairs > 0) & ~is_sent_again

    is_reworded = (staleness > MOSTLY_OLD) & (new_pairs <= REWORDED_PAIRS) & ~is_news
    is_old_news = (staleness >= OLD_NEWS) & ~is_news
    return Freshness(staleness, is_reworded, is_old_news)


def _dates_event_to_own_day(sentences: pa.Table) -> np.ndarray:
    mentions = mentions_of(sentences)
    is_event_of_the_day = (mentions.lags == 0) & (mentions.roles == MentionRole.ON)
    return np.bincount(mentions.rows, is_event_of_the_day, len(sentences)) > 0
