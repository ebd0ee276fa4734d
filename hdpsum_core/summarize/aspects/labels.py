"""Names that a person understands: a few real phrases and a headline for each sub-story, distinct among siblings."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain
from statistics import fmean
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import best_of_each
from hdpsum_core.summarize.aspects.statistics import AspectStatistics
from hdpsum_core.summarize.aspects.tree import AspectTree

SEPARATOR = ", "
CANDIDATES = 30
TOP_WORDS = 10
LABEL_PHRASES = 3
LABEL_WORDS = 5
OPENING_LETTERS = 5
HEADLINE_CANDIDATES = 4
SIZE_BONUS = {1: 1.0, 2: 1.7, 3: 2.0}  # a phrase is rarer than its words, but says more
TAKEN_PENALTY = 0.3  # for what a sibling's label already says
FULLER_MERIT = 0.7  # of a word's, for "coast guard" to stand in for "coast"
STAYING_MERIT = 0.5  # of a new label's, for the published one to stay


class Phrase(NamedTuple):
    spelling: str
    size: int
    merit: float

    @property
    def openings(self) -> frozenset[str]:
        """How its words begin: closer than stems, which tell "Russia" from "Russian"."""
        return frozenset(word[:OPENING_LETTERS] for word in self.spelling.casefold().replace("-", " ").split())


class Name(NamedTuple):
    label: str
    top_words: list[str]
    headline: str | None


def name_aspects(
    aspects: list[int], activity: AspectStatistics, tree: AspectTree, published: Mapping[int, str]
) -> dict[int, Name]:
    """Names for `aspects`, of which the earlier choose first. Any other published label stays reserved."""
    phrases, headlines = _best_phrases(activity.phrases, tree), _best_headlines(activity.headlines, tree)
    labels = {published[aspect].casefold() for aspect in published.keys() - set(aspects)}
    taken_words: dict[int, str] = defaultdict(str)
    taken_headlines: set[tuple[int, str | None]] = set()
    names = {}
    for aspect in aspects:
        parent = tree.parent(aspect)
        fresh = _labels(_ranked(phrases[aspect], taken_words[parent]), aspect)
        label = next(label for label in fresh if label.casefold() not in labels)
        old = published.get(aspect)
        if old and old.casefold() not in labels and _holds(old, label, phrases[aspect]):
            label = old
        unused = (headline for headline in headlines[aspect] if (parent, headline) not in taken_headlines)
        headline = next(chain(unused, headlines[aspect]), None)
        top_words = dict.fromkeys(phrase.spelling for phrase in phrases[aspect] if phrase.size == 1)
        names[aspect] = Name(label, list(top_words)[:TOP_WORDS], headline)
        labels.add(label.casefold())
        taken_words[parent] += f" {label.replace(SEPARATOR, '  ')} "
        taken_headlines.add((parent, headline))
    return names


def _holds(old: str, new: str, phrases: list[Phrase]) -> bool:
    """Whether a published label is still made of the aspect's phrases, and not clearly worse than a new one."""
    merits = {phrase.spelling.casefold(): phrase.merit for phrase in reversed(phrases)}
    was, now = ([merits.get(part, 0) for part in label.casefold().split(SEPARATOR)] for label in (old, new))
    return all(was) and fmean(was) >= STAYING_MERIT * fmean(now)


def _ranked(phrases: list[Phrase], taken_words: str) -> Iterator[Phrase]:
    """Best first, without those that repeat a word of a better one."""

    def merit(phrase: Phrase) -> float:
        return phrase.merit * (TAKEN_PENALTY if f" {phrase.spelling} " in taken_words else 1)

    ranked = sorted(phrases, key=merit, reverse=True)
    said: set[str] = set()
    for phrase in ranked:
        if said.isdisjoint(phrase.openings):
            rivals = (other for other in ranked if other.merit >= FULLER_MERIT * phrase.merit)
            fuller = (other for other in rivals if other.openings > phrase.openings and said.isdisjoint(other.openings))
            chosen = next(fuller, phrase)
            said |= chosen.openings
            yield chosen


def _labels(ranked: Iterator[Phrase], aspect: int) -> Iterator[str]:
    """The label of choice, then longer ones for when another aspect has it."""
    chosen, words = [], 0
    for phrase in ranked:
        chosen.append(phrase.spelling)
        words += phrase.size
        if len(chosen) >= LABEL_PHRASES or words >= LABEL_WORDS:
            yield SEPARATOR.join(chosen)
    if chosen:
        yield SEPARATOR.join(chosen)
    yield f"{chosen[0] if chosen else 'sub-story'} ({aspect})"


def _best_phrases(candidates: pa.Table, tree: AspectTree) -> dict[int, list[Phrase]]:
    """Weights summed over segments, each phrase spelled as in the segment where it weighs most."""
    keys = ["aspect_id", "first", "middle", "last"]
    rows = candidates.set_column(0, "aspect_id", [tree.survivors(candidates["aspect_id"].to_numpy())])
    rows = rows.sort_by([("weight", "descending"), ("spelling", "ascending")])
    summed = rows.group_by(keys, use_threads=False).aggregate([("weight", "sum"), ("spelling", "first")])
    summed = summed.sort_by([(key, "ascending") for key in ["spelling_first", *keys]])
    best = best_of_each(
        summed["aspect_id"].to_numpy(), summed["weight_sum"].to_numpy(), np.arange(len(summed)), CANDIDATES
    )
    phrases = defaultdict(list)
    columns = (summed[name].take(best).to_pylist() for name in [*keys, "spelling_first", "weight_sum"])
    for aspect, _, middle, last, spelling, weight in zip(*columns, strict=True):
        size = 1 + bool(middle) + bool(last)
        phrases[aspect].append(Phrase(spelling, size, weight * SIZE_BONUS[size]))
    return phrases


def _best_headlines(candidates: pa.Table, tree: AspectTree) -> dict[int, list[str]]:
    rows = candidates.sort_by("headline")
    aspects = tree.survivors(rows["aspect_id"].to_numpy())
    best = best_of_each(aspects, rows["weight"].to_numpy(), np.arange(len(rows)), HEADLINE_CANDIDATES)
    headlines = defaultdict(list)
    for aspect, headline in zip(aspects[best].tolist(), rows["headline"].take(best).to_pylist(), strict=True):
        headlines[aspect].append(headline)
    return headlines
