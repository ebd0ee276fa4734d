"""Reprints: articles that add nothing to an earlier one, found from small fingerprints.

A fingerprint is a MinHash of the story's three-word runs (one permutation, a byte a bin) and a Bloom filter of
its figures. Fingerprints are stored, so a change to how they are made is a change of format.
"""

import re
from functools import cache, lru_cache

import numpy as np
import pyarrow as pa
from xxhash import xxh3_64_intdigest

from hdpsum_core.text.clean.datelines import without_datelines
from hdpsum_core.text.clean.markup import plain_lines
from hdpsum_core.text.dates.forms import weekday_names
from hdpsum_core.text.languages import SUPPORTED
from hdpsum_core.text.words import CACHED_SPELLINGS, fold, split_words

BINS, FIGURE_BITS = 128, 256
FINGERPRINTS = pa.schema(
    [
        ("wording", pa.int64()),  # a hash of all the words, in order
        ("runs", pa.int32()),
        ("sketch", pa.binary(BINS)),
        ("figure_sum", pa.int64()),  # a hash of all the figures, in any order
        ("figures", pa.binary(FIGURE_BITS // 8)),
    ]
)
REPRINT_DAYS = 14
_LEAST_SIMILAR = 0.5
_MOST_NEW_RUNS, _MOST_NEW_SHARE = 18, 0.2
_NEIGHBOURS = 2
_BATCH = 2000
_SIGN_OFF = re.compile(r"\((?:Additional r|R)eporting by [^()]{0,400}\)$|\((?:Writing|Editing) by [^()]{0,400}\)$")
_YEAR = re.compile(r"(?:19|20)\d\d")
_ODD = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93], np.uint64)


def fingerprints(articles: pa.Table) -> pa.Table:
    """One row for each row of a table with a raw `text` column."""
    batches = (articles["text"].slice(start, _BATCH).to_pylist() for start in range(0, len(articles), _BATCH))
    return pa.concat_tables([FINGERPRINTS.empty_table(), *map(_fingerprints, batches)])


def _story(raw: str) -> str:
    """The text less what differs between one outlet's copy and another's."""
    text = " ".join(without_datelines([line for line in plain_lines(raw) if line])[0])
    sign_off = _SIGN_OFF.search(text, max(0, len(text) - 450))
    return text[: sign_off.start()] if sign_off else text


@cache
def _weekdays() -> frozenset[str]:
    return frozenset(name.partition("-")[0] for language in SUPPORTED for name in weekday_names(language))


@lru_cache(CACHED_SPELLINGS)
def _word_hash(word: str) -> int:
    """Odd for a figure or weekday, which is what tells one day's report from the next."""
    word = fold(word)
    is_figure = (word[:1].isdigit() and not _YEAR.fullmatch(word)) or word in _weekdays()
    return xxh3_64_intdigest(word.encode()) & ~1 | is_figure


def _mix(values: np.ndarray) -> np.ndarray:
    values = (values ^ values >> np.uint64(32)) * _ODD[2]
    return values ^ values >> np.uint64(29)


def _fingerprints(texts: list[str | None]) -> pa.Table:
    words = split_words(pa.array([_story(text or "") for text in texts], pa.large_string()))
    hashes = np.array([_word_hash(word) for word in words.vocabulary], np.uint64)[words.ids]
    sizes = np.diff(words.offsets)
    owners = np.repeat(np.arange(len(texts)), sizes)
    places = np.arange(len(hashes)) - words.offsets[owners]
    runs = _mix(hashes + np.roll(hashes, 1) * _ODD[0] * (places > 0) + np.roll(hashes, 2) * _ODD[1] * (places > 1))

    is_figure = hashes & np.uint64(1) > 0
    figures = np.zeros((len(texts), FIGURE_BITS), bool)
    for shift in (8, 24):
        figures[owners[is_figure], (hashes[is_figure] >> np.uint64(shift)) % np.uint64(FIGURE_BITS)] = True
    columns = [
        _sums(_mix(runs + places.astype(np.uint64)), words.offsets),
        sizes,
        _binary(_sketches(runs, owners, len(texts))),
        _sums(hashes * is_figure, words.offsets),
        _binary(np.packbits(figures, axis=1)),
    ]
    return pa.table(columns, schema=FINGERPRINTS)


def _sums(hashes: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    return np.diff(np.concatenate([np.zeros(1, np.uint64), np.cumsum(hashes)])[offsets]).view(np.int64)


def _sketches(runs: np.ndarray, owners: np.ndarray, articles: int) -> np.ndarray:
    """One byte of the least run in each bin, or 0 for an empty bin."""
    empty = np.iinfo(np.uint64).max
    least = np.full((articles, BINS), empty, np.uint64)
    np.minimum.at(least.ravel(), owners * BINS + (runs % np.uint64(BINS)).astype(np.int64), runs)
    return np.where(least == empty, 0, (least >> np.uint64(8)) % np.uint64(255) + np.uint64(1)).astype(np.uint8)


def _binary(matrix: np.ndarray) -> pa.Array:
    return pa.Array.from_buffers(pa.binary(matrix.shape[1]), len(matrix), [None, pa.py_buffer(matrix)])


def _matrix(column: pa.ChunkedArray) -> np.ndarray:
    array = column.combine_chunks()
    width = array.type.byte_width
    return np.frombuffer(array.buffers()[1] or b"", np.uint8, len(array) * width, array.offset * width).reshape(
        -1, width
    )


def similarity(first: pa.Table, second: pa.Table) -> np.ndarray:
    """Row by row, the estimated share of three-word runs that two articles have in common (Jaccard)."""
    ours, theirs = _matrix(first["sketch"]), _matrix(second["sketch"])
    used = (ours | theirs) > 0
    return ((ours == theirs) & used).sum(axis=1) / np.maximum(1, used.sum(axis=1))


def find_reprints(prints: pa.Table, published: np.ndarray) -> np.ndarray:
    """For each row, the earlier row that it reprints, or -1. That row is never itself a reprint."""
    days = np.asarray(published).astype(np.int64)
    runs = prints["runs"].to_numpy()
    _, firsts, kinds = np.unique(prints["wording"].to_numpy(), return_index=True, return_inverse=True)
    rows = np.arange(len(days))
    originals = np.where(runs > 0, firsts[kinds], rows)
    distinct = rows[(originals == rows) & (runs > 0)]
    for later, earlier in _candidates(_matrix(prints["sketch"]), days, distinct):
        reprints = _adds_nothing(prints.take(later), prints.take(earlier))
        np.minimum.at(originals, later[reprints], earlier[reprints])
    while (originals[originals] != originals).any():
        originals = originals[originals]
    return np.where(originals == rows, -1, originals)


def _adds_nothing(later: pa.Table, earlier: pa.Table) -> np.ndarray:
    """Row by row: less than a sentence of new wording, and the same figures, or some of them in a shortened copy."""
    alike, size, earlier_size = similarity(later, earlier), later["runs"].to_numpy(), earlier["runs"].to_numpy()
    new_runs = size - alike * (size + earlier_size) / (1 + alike)
    dropped = np.maximum(0, earlier_size - size)
    allowance = np.minimum(
        _MOST_NEW_RUNS + dropped / 20, _MOST_NEW_SHARE * size
    )  # a shortened copy's estimate is noisier
    no_new_figure = ~(_matrix(later["figures"]) & ~_matrix(earlier["figures"])).any(axis=1)
    same_figures = later["figure_sum"].to_numpy() == earlier["figure_sum"].to_numpy()
    is_shortened = dropped > _MOST_NEW_RUNS
    return (alike >= _LEAST_SIMILAR) & (new_runs <= allowance) & (same_figures | (is_shortened & no_new_figure))


def _candidates(sketches: np.ndarray, days: np.ndarray, rows: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
    """Batches of (later rows, earlier rows) that agree on four adjacent bins and are close in time."""
    pairs = [np.empty(0, np.int64)]
    rows = rows[np.argsort(days[rows], kind="stable")]
    for band in np.ascontiguousarray(sketches[rows]).view(np.uint32).T:
        order = np.argsort(band, kind="stable")
        values, ranked = band[order], rows[order]
        for step in range(1, _NEIGHBOURS + 1):
            first, second = ranked[:-step], ranked[step:]
            close = (
                (values[:-step] == values[step:]) & (values[step:] > 0) & (days[second] - days[first] <= REPRINT_DAYS)
            )
            pairs.append(np.maximum(first, second)[close] * len(days) + np.minimum(first, second)[close])
    distinct = np.unique(np.concatenate(pairs))
    return [np.divmod(distinct[start : start + 50_000], len(days)) for start in range(0, len(distinct), 50_000)]
