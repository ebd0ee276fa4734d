"""How close a timeline is to a reference (docs/quality.md)."""

import string
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date

from hdpsum_core.evaluate.rouge import Overlap, clip_words, ngrams, overlap, rouge_w, share
from hdpsum_core.evaluate.rouge_words import content_stems, stems

Timeline = Mapping[date, Sequence[str]]
SHORT_DAY_WORDS = 30


def score_timeline(reference: Timeline, prediction: Timeline) -> dict[str, Overlap]:
    """Alignment ROUGE, ROUGE of the concatenated days, and the match of the dates, as tilse computes them."""
    ours, theirs = _stems_by_day(prediction), _stems_by_day(reference)
    forward, backward = _align(prediction, reference), _align(reference, prediction)
    aligned = {
        f"AR-{n}": Overlap(_aligned_share(ours, theirs, forward, n), _aligned_share(theirs, ours, backward, n))
        for n in (1, 2)
    }
    whole = [[stem for day_stems in side.values() for stem in day_stems] for side in (ours, theirs)]
    concatenated = {f"ROUGE-{n}": overlap(*(ngrams(side, n) for side in whole)) for n in (1, 2)}
    return {**aligned, "Date F1": overlap(Counter(list(prediction)), Counter(list(reference))), **concatenated}


def score_short_days(reference: Timeline, prediction: Timeline) -> dict[str, Overlap]:
    """The tHDT paper's measures: ROUGE with stop words over the whole timeline, each predicted day cut to 30 words."""
    ours = [stems(sentence) for day in sorted(prediction) for sentence in clip_words(prediction[day], SHORT_DAY_WORDS)]
    theirs = [stems(sentence) for day in sorted(reference) for sentence in reference[day]]
    whole = [[stem for sentence in side for stem in sentence] for side in (ours, theirs)]
    scores = {f"ROUGE-{n}": overlap(*(ngrams(side, n) for side in whole)) for n in (1, 2)}
    return {**scores, "ROUGE-W": rouge_w(ours, theirs)}


def _stems_by_day(timeline: Timeline) -> dict[date, list[str]]:
    return {day: [stem for sentence in timeline[day] for stem in content_stems(sentence)] for day in sorted(timeline)}


def _closeness(day: date, other: date) -> float:
    return 1 / (1 + abs((day - other).days))


def _align(source: Timeline, target: Timeline) -> dict[date, date]:
    """For each source day, the target day that is nearest in date and wording; the earlier one of equals."""
    source_words, target_words = _tokens_by_day(source), _tokens_by_day(target)

    def cost(day: date, other: date) -> float:
        return (1 - _closeness(day, other)) * (1 - overlap(source_words[day], target_words[other]).f_score)

    return {day: min((cost(day, other), other) for other in target)[1] for day in source if target}


def _tokens_by_day(timeline: Timeline) -> dict[date, Counter[str]]:
    return {
        day: Counter(token for sentence in sentences for token in sentence.split() if token not in string.punctuation)
        for day, sentences in timeline.items()
    }


def _aligned_share(
    source: dict[date, list[str]], target: dict[date, list[str]], partners: dict[date, date], n: int
) -> float:
    """The share of the source's n-grams that their partner days hold, discounted by the distance in days."""
    matches = sum(
        _closeness(day, partner) * (ngrams(source[day], n) & ngrams(target[partner], n)).total()
        for day, partner in partners.items()
    )
    return share(matches, sum(ngrams(words, n).total() for words in source.values()))
