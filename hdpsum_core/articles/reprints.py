"""Reprints: articles that add nothing to an earlier one, found from small fingerprints.

A fingerprint is a MinHash of the article's three-word runs (one permutation, a byte a bin) and a Bloom filter of
its figures. Fingerprints are stored, so a change to how they are made is a change of format.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import pyarrow as pa
from xxhash import xxh3_64_intdigest

from hdpsum_core.text.clean.datelines import without_datelines
from hdpsum_core.text.clean.markup import plain_lines
from hdpsum_core.text.words import CACHED_SPELLINGS, fold, split_words

BINS = 128
FIGURE_BITS = 256
FINGERPRINTS = pa.schema(
    [
        ("wording", pa.int64()),  # a hash of all the words, in order
        ("runs", pa.int32()),  # how many three-word runs there are: one ends at each word
        ("sketch", pa.binary(BINS)),  # their MinHash
        ("figure_sum", pa.int64()),  # a hash of all the figures, in any order
        ("figures", pa.binary(FIGURE_BITS // 8)),  # their Bloom filter
    ]
)
REPRINT_DAYS = 14
# Those of every supported language. They are part of the format, so they do not follow babel's releases.
WEEKDAY_NAMES = """
    monday tuesday wednesday thursday friday saturday sunday
    lunes martes miércoles jueves viernes sábado domingo
    lundi mardi mercredi jeudi vendredi samedi dimanche
    lunedì martedì mercoledì giovedì venerdì sabato domenica
    montag dienstag mittwoch donnerstag freitag samstag sonntag
    segunda terça quarta quinta sexta sábado domingo
"""
_WEEKDAYS = frozenset(map(fold, WEEKDAY_NAMES.split()))

_LEAST_SIMILAR = 0.5
_MOST_NEW_RUNS = 18  # less than a sentence
_MOST_NEW_SHARE = 0.2
_DROPPED_RUNS_PER_NEW = 20  # a shortened copy's estimate is noisier, so it is allowed more new runs
_NEIGHBOURS = 2  # how many of the articles before it in its bucket an article is compared with
_BATCH_ARTICLES = 2000
_BATCH_PAIRS = 50_000

_SIGN_OFF = re.compile(r"\((?:Additional r|R)eporting by [^()]{0,400}\)$|\((?:Writing|Editing) by [^()]{0,400}\)$")
_SIGN_OFF_REACH = 450  # characters from the end
_YEAR = re.compile(r"(?:19|20)\d\d")
_MULTIPLIERS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93], np.uint64)  # any large odd ones
_BLOOM_SHIFTS = (8, 24)  # two parts of a figure's hash each set one bit


def fingerprints(articles: pa.Table) -> pa.Table:
    """A row of FINGERPRINTS for each row of a table with a raw `text` column."""
    batches = [FINGERPRINTS.empty_table()]
    for start in range(0, len(articles), _BATCH_ARTICLES):
        texts = articles["text"].slice(start, _BATCH_ARTICLES).to_pylist()
        batches.append(_fingerprints(texts))
    return pa.concat_tables(batches)


def similarity(first: pa.Table, second: pa.Table) -> np.ndarray:
    """float64[rows]: for two tables of fingerprints, each pair's estimated share of runs in common (Jaccard)."""
    ours = _matrix(first["sketch"])
    theirs = _matrix(second["sketch"])
    used = (ours | theirs) > 0
    agreeing = (ours == theirs) & used
    return agreeing.sum(axis=1) / np.maximum(1, used.sum(axis=1))


def find_reprints(prints: pa.Table, published: np.ndarray) -> np.ndarray:
    """int64[rows]: the earlier row that each row reprints, or -1. That row is never itself a reprint.

    `prints` are fingerprints, earliest first, and `published` is each row's day, as a date or a day number.
    """
    days = np.asarray(published).astype(np.int64)
    rows = np.arange(len(days))
    has_words = prints["runs"].to_numpy() > 0

    # Exact reprints, however far apart.
    _, first_rows, wording_ids = np.unique(prints["wording"].to_numpy(), return_index=True, return_inverse=True)
    originals = np.where(has_words, first_rows[wording_ids], rows)

    # Near reprints, among the rest.
    distinct = rows[(originals == rows) & has_words]
    for later, earlier in _similar_pairs(_matrix(prints["sketch"]), days, distinct):
        is_reprint = _adds_nothing(prints.take(later), prints.take(earlier))
        np.minimum.at(originals, later[is_reprint], earlier[is_reprint])

    # A reprint of a reprint points to the first of the chain.
    while (originals[originals] != originals).any():
        originals = originals[originals]
    return np.where(originals == rows, -1, originals)


def _fingerprints(texts: list[str | None]) -> pa.Table:
    bodies = pa.array([_body(text or "") for text in texts], pa.large_string())
    words = split_words(bodies)
    sizes = np.diff(words.offsets)

    # These have one value a word.
    hashes = np.array([_word_hash(word) for word in words.vocabulary], np.uint64)[words.ids]
    owners = np.repeat(np.arange(len(texts)), sizes)
    positions = np.arange(len(hashes)) - words.offsets[owners]
    runs = _run_hashes(hashes, positions)
    is_figure = (hashes & np.uint64(1)) > 0

    columns = {
        "wording": _sums(_mix(runs + positions.astype(np.uint64)), words.offsets),
        "runs": sizes,
        "sketch": _binary(_sketches(runs, owners, len(texts))),
        "figure_sum": _sums(hashes * is_figure, words.offsets),
        "figures": _binary(_bloom_filters(hashes[is_figure], owners[is_figure], len(texts))),
    }
    return pa.table(columns, schema=FINGERPRINTS)


def _body(raw: str) -> str:
    """The text less what differs between one outlet's copy and another's."""
    lines = [line for line in plain_lines(raw) if line]
    paragraphs, _ = without_datelines(lines)
    text = " ".join(paragraphs)
    sign_off = _SIGN_OFF.search(text, max(0, len(text) - _SIGN_OFF_REACH))
    return text[: sign_off.start()] if sign_off else text


@lru_cache(CACHED_SPELLINGS)
def _word_hash(word: str) -> int:
    """Odd for a figure or weekday, which is what tells one day's report from the next."""
    word = fold(word)
    is_figure = (word[:1].isdigit() and not _YEAR.fullmatch(word)) or word in _WEEKDAYS
    even_hash = xxh3_64_intdigest(word.encode()) & ~1
    return even_hash | is_figure


def _run_hashes(hashes: np.ndarray, positions: np.ndarray) -> np.ndarray:
    """uint64[words]: a hash of each word with the two before it. `positions` count from its article's first word."""
    one_back = np.roll(hashes, 1) * _MULTIPLIERS[0] * (positions > 0)
    two_back = np.roll(hashes, 2) * _MULTIPLIERS[1] * (positions > 1)
    return _mix(hashes + one_back + two_back)


def _mix(values: np.ndarray) -> np.ndarray:
    """Scramble 64-bit values, so that every bit of a result depends on all of its input."""
    values = values ^ (values >> np.uint64(32))
    values *= _MULTIPLIERS[2]
    return values ^ (values >> np.uint64(29))


def _sums(hashes: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """int64[articles]: the wrapping sum of each article's hashes, which start at its offset."""
    running = np.concatenate([np.zeros(1, np.uint64), np.cumsum(hashes)])
    return np.diff(running[offsets]).view(np.int64)


def _sketches(runs: np.ndarray, owners: np.ndarray, articles: int) -> np.ndarray:
    """uint8[articles, BINS]: one byte of the least run in each bin, or 0 for an empty bin."""
    empty = np.iinfo(np.uint64).max
    least = np.full((articles, BINS), empty, np.uint64)
    bins = (runs % np.uint64(BINS)).astype(np.int64)
    np.minimum.at(least.ravel(), owners * BINS + bins, runs)
    # The lowest bits chose the bin, so they tell nothing more.
    nonzero_bytes = (least >> np.uint64(8)) % np.uint64(255) + np.uint64(1)
    return np.where(least == empty, 0, nonzero_bytes).astype(np.uint8)


def _bloom_filters(figures: np.ndarray, owners: np.ndarray, articles: int) -> np.ndarray:
    """uint8[articles, FIGURE_BITS / 8], from each figure's hash and the number of its article."""
    bits = np.zeros((articles, FIGURE_BITS), bool)
    for shift in _BLOOM_SHIFTS:
        bits[owners, (figures >> np.uint64(shift)) % np.uint64(FIGURE_BITS)] = True
    return np.packbits(bits, axis=1)


def _binary(matrix: np.ndarray) -> pa.Array:
    """uint8[rows, width] as a column of fixed-width bytes."""
    return pa.Array.from_buffers(pa.binary(matrix.shape[1]), len(matrix), [None, pa.py_buffer(matrix)])


def _matrix(column: pa.ChunkedArray) -> np.ndarray:
    """A column of fixed-width bytes as uint8[rows, width]."""
    array = column.combine_chunks()
    width = array.type.byte_width
    flat = np.frombuffer(array.buffers()[1] or b"", np.uint8, count=len(array) * width, offset=array.offset * width)
    return flat.reshape(-1, width)


def _adds_nothing(later: pa.Table, earlier: pa.Table) -> np.ndarray:
    """Row by row: less than a sentence of new wording, and the same figures, or some of them in a shortened copy."""
    alike = similarity(later, earlier)
    size = later["runs"].to_numpy()
    earlier_size = earlier["runs"].to_numpy()
    shared_runs = alike * (size + earlier_size) / (1 + alike)
    dropped_runs = np.maximum(0, earlier_size - size)
    allowance = np.minimum(_MOST_NEW_RUNS + dropped_runs / _DROPPED_RUNS_PER_NEW, _MOST_NEW_SHARE * size)
    same_wording = (alike >= _LEAST_SIMILAR) & (size - shared_runs <= allowance)

    same_figures = later["figure_sum"].to_numpy() == earlier["figure_sum"].to_numpy()
    new_figure_bits = _matrix(later["figures"]) & ~_matrix(earlier["figures"])
    only_drops_figures = (dropped_runs > _MOST_NEW_RUNS) & ~new_figure_bits.any(axis=1)
    return same_wording & (same_figures | only_drops_figures)


def _similar_pairs(sketches: np.ndarray, days: np.ndarray, rows: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Batches of (later rows, earlier rows) among `rows` that are close in time and agree on a band of four bins.

    This is locality-sensitive hashing. `sketches` and `days` cover all rows.
    """
    rows = rows[np.argsort(days[rows], kind="stable")]
    bands = np.ascontiguousarray(sketches[rows]).view(np.uint32).T  # uint32[BINS / 4, rows]
    packed_pairs = [np.empty(0, np.int64)]
    for band in bands:
        # Each bucket's rows become neighbours, still in order of day.
        order = np.argsort(band, kind="stable")
        buckets = band[order]
        ranked = rows[order]
        for step in range(1, _NEIGHBOURS + 1):
            first = ranked[:-step]
            second = ranked[step:]
            same_bucket = (buckets[:-step] == buckets[step:]) & (buckets[step:] > 0)
            is_pair = same_bucket & (days[second] - days[first] <= REPRINT_DAYS)
            later = np.maximum(first, second)[is_pair]
            earlier = np.minimum(first, second)[is_pair]
            packed_pairs.append(later * len(days) + earlier)
    distinct = np.unique(np.concatenate(packed_pairs))
    for start in range(0, len(distinct), _BATCH_PAIRS):
        yield np.divmod(distinct[start : start + _BATCH_PAIRS], len(days))
