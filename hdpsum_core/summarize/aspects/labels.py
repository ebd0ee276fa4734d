"""Names that a person understands: a few real phrases and a headline for each sub-story, distinct among siblings."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain
from statistics import fmean
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import ascending, best_of_each
from hdpsum_core.summarize.aspects.statistics import AspectStatistics
from hdpsum_core.summarize.aspects.tree import AspectTree

SEPARATOR = ", "
PHRASE_CANDIDATES = 30
HEADLINE_CANDIDATES = 4
TOP_WORDS = 10
# A label is long enough with this many phrases, or this many words.
LABEL_PHRASES = 3
LABEL_WORDS = 5
PREFIX_LETTERS = 5
SIZE_BONUS = {1: 1.0, 2: 1.7, 3: 2.0}  # a phrase is rarer than its words, but says more
TAKEN_PENALTY = 0.3  # a factor on what a sibling's label already says
FULLER_SCORE = 0.7  # of a word's, for "coast guard" to stand in for "coast"
STAYING_SCORE = 0.5  # of a new label's, for the published one to stay


class LabelPhrase(NamedTuple):
    """One to three words that could be part of a label."""

    spelling: str
    size: int  # in words
    score: float

    @property
    def prefixes(self) -> frozenset[str]:
        """How its words begin. Unlike their stems, "Russia" and "Russian" have the same prefix."""
        words = self.spelling.casefold().replace("-", " ").split()
        return frozenset(word[:PREFIX_LETTERS] for word in words)


class AspectName(NamedTuple):
    """The columns of `aspects` that tell a reader what a sub-story is."""

    label: str
    top_words: list[str]
    headline: str | None


def name_aspects(
    aspects: list[int], statistics: AspectStatistics, tree: AspectTree, published: Mapping[int, str]
) -> dict[int, AspectName]:
    """Names for `aspects`, of which the earlier choose first. Any other published label stays reserved."""
    phrases = _best_phrases(statistics.phrases, tree)
    headlines = _best_headlines(statistics.headlines, tree)
    taken_labels = {published[aspect].casefold() for aspect in published.keys() - set(aspects)}
    # What the children of each parent have taken so far.
    taken_words: dict[int, str] = defaultdict(str)
    taken_headlines: dict[int, set[str | None]] = defaultdict(set)
    names = {}
    for aspect in aspects:
        parent = tree.parent(aspect)
        options = _possible_labels(_ranked(phrases[aspect], taken_words[parent]), aspect)
        label = next(option for option in options if option.casefold() not in taken_labels)
        old = published.get(aspect)
        if old and old.casefold() not in taken_labels and _may_stay(old, label, phrases[aspect]):
            label = old
        unused = (headline for headline in headlines[aspect] if headline not in taken_headlines[parent])
        headline = next(chain(unused, headlines[aspect]), None)
        words = dict.fromkeys(phrase.spelling for phrase in phrases[aspect] if phrase.size == 1)
        names[aspect] = AspectName(label, list(words)[:TOP_WORDS], headline)

        taken_labels.add(label.casefold())
        taken_words[parent] += f" {label.replace(SEPARATOR, '  ')} "  # two spaces, so that no match spans two phrases
        taken_headlines[parent].add(headline)
    return names


def _may_stay(old: str, new: str, phrases: list[LabelPhrase]) -> bool:
    """Whether a published label is still made of the aspect's phrases, and not clearly worse than a new one."""
    scores = {phrase.spelling.casefold(): phrase.score for phrase in reversed(phrases)}

    def scores_of(label: str) -> list[float]:
        return [scores.get(part, 0) for part in label.casefold().split(SEPARATOR)]

    return all(scores_of(old)) and fmean(scores_of(old)) >= STAYING_SCORE * fmean(scores_of(new))


def _ranked(phrases: list[LabelPhrase], taken_words: str) -> Iterator[LabelPhrase]:
    """Best first, without those that repeat a word of a better one."""

    def penalized_score(phrase: LabelPhrase) -> float:
        is_taken = f" {phrase.spelling} " in taken_words
        return phrase.score * (TAKEN_PENALTY if is_taken else 1)

    ranked = sorted(phrases, key=penalized_score, reverse=True)
    used_prefixes: set[str] = set()
    for phrase in ranked:
        if used_prefixes.isdisjoint(phrase.prefixes):
            chosen = _fuller(phrase, ranked, used_prefixes)
            used_prefixes |= chosen.prefixes
            yield chosen


def _fuller(phrase: LabelPhrase, ranked: list[LabelPhrase], used_prefixes: set[str]) -> LabelPhrase:
    """The first nearly as good phrase that holds this one's words and other unused ones, or else this one."""
    for other in ranked:
        nearly_as_good = other.score >= FULLER_SCORE * phrase.score
        if nearly_as_good and other.prefixes > phrase.prefixes and used_prefixes.isdisjoint(other.prefixes):
            return other
    return phrase


def _possible_labels(ranked: Iterator[LabelPhrase], aspect: int) -> Iterator[str]:
    """The label of choice, then longer ones for when another aspect has it, and last one with the aspect's id."""
    chosen = []
    words = 0
    for phrase in ranked:
        chosen.append(phrase.spelling)
        words += phrase.size
        if len(chosen) >= LABEL_PHRASES or words >= LABEL_WORDS:
            yield SEPARATOR.join(chosen)
    if chosen:
        yield SEPARATOR.join(chosen)
    yield f"{chosen[0] if chosen else 'sub-story'} ({aspect})"


def _best_phrases(candidates: pa.Table, tree: AspectTree) -> dict[int, list[LabelPhrase]]:
    """Weights summed over segments, each phrase spelled as in the segment where it weighs most."""
    keys = ["aspect_id", "first", "middle", "last"]
    rows = candidates.set_column(0, "aspect_id", [tree.survivors(candidates["aspect_id"].to_numpy())])
    rows = rows.sort_by([("weight", "descending"), ("spelling", "ascending")])
    summed = rows.group_by(keys, use_threads=False).aggregate([("weight", "sum"), ("spelling", "first")])
    summed = ascending(summed, "spelling_first", *keys)
    aspects = summed["aspect_id"].to_numpy()
    best = best_of_each(aspects, summed["weight_sum"].to_numpy(), np.arange(len(summed)), PHRASE_CANDIDATES)

    phrases = defaultdict(list)
    for row in summed.take(best).to_pylist():
        size = 1 + bool(row["middle"]) + bool(row["last"])
        phrase = LabelPhrase(row["spelling_first"], size, row["weight_sum"] * SIZE_BONUS[size])
        phrases[row["aspect_id"]].append(phrase)
    return phrases


def _best_headlines(candidates: pa.Table, tree: AspectTree) -> dict[int, list[str]]:
    rows = ascending(candidates, "headline")
    aspects = tree.survivors(rows["aspect_id"].to_numpy())
    best = best_of_each(aspects, rows["weight"].to_numpy(), np.arange(len(rows)), HEADLINE_CANDIDATES)
    headlines = defaultdict(list)
    for aspect, headline in zip(aspects[best].tolist(), rows["headline"].take(best).to_pylist(), strict=True):
        headlines[aspect].append(headline)
    return headlines
