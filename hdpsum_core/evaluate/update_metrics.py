"""How well an update summary covers its references, and how much of it is old news (docs/quality.md)."""

from collections.abc import Iterable, Sequence

from hdpsum_core.evaluate.rouge import clip_words, ngrams, overlap, share, skip_bigrams
from hdpsum_core.evaluate.rouge_words import content_stems, stems
from hdpsum_core.evaluate.update_benchmark import SUMMARY_WORDS


def score_update(summary: str, references: Sequence[str], history: Iterable[str]) -> dict[str, float]:
    """ROUGE recall at 100 words, and staleness: the share of the summary's content bigrams that the history holds."""
    summary = _clip(summary)
    summary_stems = stems(summary)
    reference_stems = [stems(_clip(reference)) for reference in references]
    scores = {}
    for n in 1, 2:
        reference_units = [ngrams(words, n) for words in reference_stems]
        scores[f"ROUGE-{n}"] = overlap(ngrams(summary_stems, n), *reference_units).recall
    scores["ROUGE-SU4"] = overlap(skip_bigrams(summary_stems), *map(skip_bigrams, reference_stems)).recall

    bigrams = _content_bigrams(summary)
    stale = set()
    for article in history:
        stale |= bigrams & _content_bigrams(article)
    scores["Staleness"] = share(len(stale), len(bigrams))
    return scores


def _clip(text: str) -> str:
    return "".join(clip_words([text], SUMMARY_WORDS))


def _content_bigrams(text: str) -> set[tuple[str, ...]]:
    words = []
    for line in text.splitlines():
        words += content_stems(line)
    return set(ngrams(words, 2))
