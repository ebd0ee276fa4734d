"""What the sentence ranker knows about each word of a day's candidates."""

from collections.abc import Callable

import numpy as np

from hdpsum_core.arrays import dense_ids, first_rows, pack
from hdpsum_core.summarize.timeline.candidates import Candidates
from hdpsum_core.summarize.timeline.day_links import DayLinks

WordFeature = Callable[[Candidates], np.ndarray]  # gives an array of shape (words,)
Weighting = Callable[[DayLinks], np.ndarray]  # how much each candidate counts, of shape (rows,)

NEXT_DAY_TITLE = 0.3  # what a title of the next day counts for, beside one of the day itself


def all_candidates(links: DayLinks) -> np.ndarray:
    """Count every candidate once."""
    return np.ones(len(links.day))


def mentions(links: DayLinks) -> np.ndarray:
    """Count the candidates that name their day."""
    return 1.0 * links.named


def later_mentions(links: DayLinks) -> np.ndarray:
    """Count the candidates that name their day from at least two days later."""
    return 1.0 * (links.named & (links.lag >= 2))


def focused_leads(links: DayLinks) -> np.ndarray:
    """Count the day's and the next day's sentences: more if they are early, in an article that is about the topic."""
    is_prompt = (links.lag == 0) | (links.lag == 1)
    return is_prompt * links.focus / (1 + links.position)


def full_reports(links: DayLinks) -> np.ndarray:
    """As `focused_leads`, but a brief counts for less: the day's main news is what gets written up in full."""
    return focused_leads(links) * links.fullness


def reports(links: DayLinks) -> np.ndarray:
    """Count the candidates that date an event to their day, as far as their article is about the topic."""
    return links.dates_event * links.aboutness


def about_story(links: DayLinks) -> np.ndarray:
    """Count every candidate, as far as its article is about the topic."""
    return links.aboutness


def _share_of_titles(candidates: Candidates) -> np.ndarray:
    """As `_share`, among the titles of the day's articles."""
    links = candidates.links
    promptness = np.select([links.lag == 0, links.lag == 1], [1, NEXT_DAY_TITLE])
    weights = (links.position == 0) * promptness * links.aboutness
    day_totals = np.bincount(candidates.day_of_row, weights)
    return np.sqrt(candidates.sum_by_title_word(weights) / (day_totals[candidates.day_of_word] + 1))


def _share(weighting: Weighting) -> WordFeature:
    """The root of the weighted share of its day's candidates that hold a word, shrunk where they are few."""

    def feature(candidates: Candidates) -> np.ndarray:
        weights = weighting(candidates.links)
        day_totals = np.bincount(candidates.day_of_row, weights)
        return np.sqrt(candidates.sum_by_word(weights) / (day_totals[candidates.day_of_word] + 1))

    return feature


def _rare_share(weighting: Weighting) -> WordFeature:
    share = _share(weighting)
    return lambda candidates: share(candidates) * candidates.idf


def _articles_with_word(candidates: Candidates) -> np.ndarray:
    word_of_pair = np.zeros(candidates.article_words.max(initial=-1) + 1, int)
    word_of_pair[candidates.article_words] = candidates.cell_words
    return np.log(np.bincount(word_of_pair))


def _articles_of_day(candidates: Candidates) -> np.ndarray:
    once_each = first_rows(pack(candidates.day_of_row, dense_ids(candidates.keys)))
    articles = np.bincount(candidates.day_of_row[once_each])
    return np.log(articles)[candidates.day_of_word]


def _date_word(candidates: Candidates) -> np.ndarray:
    """Near 1 for "Tuesday" and "April", in any language."""
    return candidates.dated_shares**2


# The names are those of weights files, in which a "pool" is one day's candidates.
WORD_FEATURES: dict[str, WordFeature] = {
    "share_of_pool": _share(all_candidates),
    "share_of_leads": _share(focused_leads),
    "share_of_titles": _share_of_titles,
    "share_of_reports": _share(reports),
    "share_of_keyword_sentences": _share(lambda links: 1.0 * links.on_topic),
    "rare_share_of_leads": _rare_share(focused_leads),
    "rare_share_of_full_reports": _rare_share(full_reports),
    "rare_share_of_mentions": _rare_share(mentions),
    "rare_share_of_later_mentions": _rare_share(later_mentions),
    "articles": _articles_with_word,
    "articles_in_pool": _articles_of_day,
    "rarity": lambda candidates: candidates.idf,
    "keyword": lambda candidates: candidates.is_keyword,
    "goes_with_keywords": lambda candidates: candidates.idf - candidates.keyword_idf,
    "date_word": _date_word,
}
