"""Leaves every article something to select: a fragment or its title stands in where no sentence is fit."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from hdpsum_core.text.clean.article import CleanArticle
from hdpsum_core.text.flags.flag import Flag
from hdpsum_core.text.flags.rules import FEWEST_WORDS, flag_sentences
from hdpsum_core.text.words import count_words


class Flagged(NamedTuple):
    texts: pa.Array
    lengths: np.ndarray
    flags: np.ndarray
    owners: np.ndarray  # the number of each sentence's story


def selectable_sentences(stories: list[CleanArticle], language: str) -> Flagged:
    """The stories' sentences with their flags, and after them each headline that is needed."""
    sentences = [sentence for story in stories for sentence in (*story.sentences, story.headline)]
    sizes = [len(story.sentences) + 1 for story in stories]
    starts, owners = np.cumsum([0, *sizes]), np.repeat(np.arange(len(stories)), sizes)
    texts = pa.array(sentences, pa.string())
    lengths = np.array([count_words(sentence) for sentence in sentences], np.int32)
    flags = flag_sentences(texts, lengths, starts, language)

    is_headline = np.zeros(len(sentences), bool)
    is_headline[starts[1:] - 1] = True
    stands_in = _stand_ins(flags & Flag.UNFIT.value, lengths, is_headline, owners)
    flags[stands_in] = flags[stands_in] & ~Flag.FRAGMENT.value | Flag.HEADLINE.value
    kept = ~is_headline | stands_in
    return Flagged(texts.filter(kept), lengths[kept], flags[kept], owners[kept])


def _stand_ins(faults: np.ndarray, lengths: np.ndarray, is_headline: np.ndarray, owners: np.ndarray) -> np.ndarray:
    passable = (faults & ~Flag.FRAGMENT.value == 0) & (lengths > 0)
    long_enough = passable & (lengths >= FEWEST_WORDS)
    fit = (faults == 0) & ~is_headline
    chosen = fit.copy()
    for resort in (long_enough & ~is_headline, long_enough, passable & ~is_headline, passable):
        chosen |= resort & (np.bincount(owners, chosen) == 0)[owners]
    return chosen & ~fit
