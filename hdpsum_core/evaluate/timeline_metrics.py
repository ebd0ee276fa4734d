"""How close a timeline is to a reference (docs/quality.md)."""

import string
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from itertools import chain

from hdpsum_core.evaluate.rouge import Overlap, clip_words, ngrams, overlap, rouge_w, share
from hdpsum_core.evaluate.rouge_words import content_stems, stems

Timeline = Mapping[date, Sequence[str]]
SHORT_DAY_WORDS = 30


def score_timeline(reference: Timeline, prediction: Timeline) -> dict[str, Overlap]:
    """Alignment ROUGE, ROUGE of the concatenated days, and the match of the dates, as tilse computes them."""
    predicted = _stems_by_day(prediction)
    expected = _stems_by_day(reference)
    forward = _align(prediction, reference)
    backward = _align(reference, prediction)
    scores = {}
    for n in 1, 2:
        precision = _aligned_share(predicted, expected, forward, n)
        recall = _aligned_share(expected, predicted, backward, n)
        scores[f"AR-{n}"] = Overlap(precision, recall)
    scores["Date F1"] = overlap(Counter(prediction.keys()), Counter(reference.keys()))
    return scores | _concatenated_rouge(predicted.values(), expected.values())


def score_short_days(reference: Timeline, prediction: Timeline) -> dict[str, Overlap]:
    """The tHDT paper's measures: ROUGE with stop words over the whole timeline, each predicted day cut to 30 words."""
    predicted: list[list[str]] = []
    for day in sorted(prediction):
        predicted += map(stems, clip_words(prediction[day], SHORT_DAY_WORDS))
    expected: list[list[str]] = []
    for day in sorted(reference):
        expected += map(stems, reference[day])
    return _concatenated_rouge(predicted, expected) | {"ROUGE-W": rouge_w(predicted, expected)}


def _concatenated_rouge(predicted: Iterable[list[str]], expected: Iterable[list[str]]) -> dict[str, Overlap]:
    """ROUGE-1 and ROUGE-2, with each side's lists of stems joined into one."""
    summary = list(chain.from_iterable(predicted))
    reference = list(chain.from_iterable(expected))
    return {f"ROUGE-{n}": overlap(ngrams(summary, n), ngrams(reference, n)) for n in (1, 2)}


def _stems_by_day(timeline: Timeline) -> dict[date, list[str]]:
    by_day = {}
    for day in sorted(timeline):
        sentences = map(content_stems, timeline[day])
        by_day[day] = list(chain.from_iterable(sentences))
    return by_day


def _closeness(day: date, other: date) -> float:
    return 1 / (1 + abs((day - other).days))


def _align(source: Timeline, target: Timeline) -> dict[date, date]:
    """For each source day, the target day that is nearest in date and wording; the earlier one of equals."""
    if not target:
        return {}
    source_words = {day: _count_words(sentences) for day, sentences in source.items()}
    target_words = {day: _count_words(sentences) for day, sentences in target.items()}

    def cost(day: date, other: date) -> float:
        similarity = overlap(source_words[day], target_words[other]).f_score
        return (1 - _closeness(day, other)) * (1 - similarity)

    partners = {}
    for day in source:
        _, partners[day] = min((cost(day, other), other) for other in target)
    return partners


def _count_words(sentences: Sequence[str]) -> Counter[str]:
    words = " ".join(sentences).split()
    return Counter(word for word in words if word not in string.punctuation)


def _aligned_share(
    source: dict[date, list[str]], target: dict[date, list[str]], partners: dict[date, date], n: int
) -> float:
    """The share of the source's n-grams that their partner days hold, discounted by the distance in days."""
    credits = []
    for day, partner in partners.items():
        shared = ngrams(source[day], n) & ngrams(target[partner], n)
        credits.append(_closeness(day, partner) * shared.total())
    total = sum(ngrams(words, n).total() for words in source.values())
    return share(sum(credits), total)
