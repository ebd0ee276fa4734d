"""How well an update summary covers its references, and how much of it is old news (docs/quality.md)."""

from collections.abc import Iterable, Sequence

from hdpsum_core.evaluate.rouge import clip_words, ngrams, overlap, share, skip_bigrams
from hdpsum_core.evaluate.rouge_words import content_stems, stems

SUMMARY_WORDS = 100


def score_update(summary: str, references: Sequence[str], history: Iterable[str]) -> dict[str, float]:
    """ROUGE recall at 100 words, and staleness: the share of the summary's content bigrams that the history holds."""
    ours, *theirs = (stems(_clip(text)) for text in (summary, *references))
    bigrams = _content_bigrams(_clip(summary))
    stale = {bigram for article in history for bigram in bigrams & _content_bigrams(article)}
    return {
        **{f"ROUGE-{n}": overlap(ngrams(ours, n), *(ngrams(words, n) for words in theirs)).recall for n in (1, 2)},
        "ROUGE-SU4": overlap(skip_bigrams(ours), *map(skip_bigrams, theirs)).recall,
        "Staleness": share(len(stale), len(bigrams)),
    }


def _clip(text: str) -> str:
    return "".join(clip_words([text], SUMMARY_WORDS))


def _content_bigrams(text: str) -> set[tuple[str, ...]]:
    return set(ngrams([stem for line in text.splitlines() for stem in content_stems(line)], 2))
