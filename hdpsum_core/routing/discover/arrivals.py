"""From the article store to vectors: which articles come and go in this run, and what each one is about."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hdpsum_core.arrays import day_numbers
from hdpsum_core.articles.chunks import Fate, has_fate
from hdpsum_core.articles.revision import Revision
from hdpsum_core.routing.discover.bags import Bags, bags_of
from hdpsum_core.routing.discover.kernels import weigh_bags
from hdpsum_core.routing.discover.state import periods_of
from hdpsum_core.routing.discover.vectors import ARTICLE_TERMS, TERMS, at_length_one, no_vectors, save_vectors
from hdpsum_core.store.blobs import BlobStore


class Rows(NamedTuple):
    """Some rows of the article store. Every field has shape (rows,)."""

    keys: np.ndarray = np.empty(0, np.int64)
    days: np.ndarray = np.empty(0, np.int32)
    articles: np.ndarray = np.empty(0, np.int64)  # the same for all versions of an article

    def take(self, rows: np.ndarray) -> "Rows":
        """Those at some places, or where a mask is true."""
        return Rows(*(field[rows] for field in self))


def joined(parts: Sequence[Rows]) -> Rows:
    """The rows of one part after another."""
    return Rows(*map(np.concatenate, zip(Rows(), *parts, strict=True)))


class Piece(NamedTuple):
    """The articles of one period that one chunk brings."""

    rows: Rows
    bags: Bags


class Traffic(NamedTuple):
    """What one chunk has for discovery."""

    pieces: dict[int, str]  # by period, the blob of a `Piece`
    departed: Rows  # corrected or retracted


class TermCounts(NamedTuple):
    """How common each term is among the articles seen so far."""

    articles: int = 0
    terms: np.ndarray = np.empty(0, np.int32)  # ascending
    in_bags: np.ndarray = np.empty(0, np.int32)  # for each of them, the articles that have it
    in_vectors: np.ndarray = np.empty(0, np.int32)  # and those in which it is among the strongest


class Arrivals(NamedTuple):
    """One period's new articles, in order of day and then key."""

    rows: Rows
    vectors: str  # their blob


def read_chunk(revision: Revision, number: int, language: str, is_first_look: bool) -> Traffic:
    """Make bags of a chunk's articles that have become current, or at the first look of all that are."""
    heads = revision.heads(number)
    rows = Rows(heads["key"].to_numpy(), day_numbers(heads["written"]), heads["article"].to_numpy())
    is_current = has_fate(heads, Fate.CURRENT)
    was_current = np.zeros(len(heads), bool)
    if number < revision.first_new:
        was_current = has_fate(revision.blobs.get_rows(revision.chunks[number].heads), Fate.CURRENT)
    arrives = is_current if is_first_look else is_current & ~was_current

    pieces = {}
    if arrives.any():
        arriving = rows.take(arrives)
        bags = bags_of(revision.texts(number).filter(arrives), language)
        periods = periods_of(arriving.days)
        for period in np.unique(periods).tolist():
            own = np.flatnonzero(periods == period)
            pieces[period] = revision.blobs.put(Piece(arriving.take(own), bags.take(own)))
    return Traffic(pieces, rows.take(was_current & ~is_current))


def weigh(blobs: BlobStore, counts: str | None, pieces: dict[int, list[str]]) -> tuple[str, dict[int, Arrivals]]:
    """Make vectors of each period's bags. Returns the blob of the new `TermCounts` too.

    A term's rarity is taken from the days up to the article's own, so a vector never changes.
    """
    saved = blobs.get(counts, TermCounts) if counts else TermCounts()
    articles = saved.articles
    in_bags, in_vectors = np.zeros((2, TERMS), np.int32)
    in_bags[saved.terms], in_vectors[saved.terms] = saved.in_bags, saved.in_vectors
    arrivals = {}
    for period in sorted(pieces):
        rows, bags = _in_order([blobs.get(piece, Piece) for piece in pieces[period]])
        vectors = no_vectors(len(rows.keys), ARTICLE_TERMS)
        weigh_bags(*bags, day_starts(rows.days), in_bags, articles, *vectors)
        np.add.at(in_vectors, vectors.terms[vectors.weights > 0], np.int32(1))
        articles += len(rows.keys)
        arrivals[period] = Arrivals(rows, save_vectors(blobs, at_length_one(vectors)))
    terms = np.flatnonzero(in_bags).astype(np.int32)
    return blobs.put(TermCounts(articles, terms, in_bags[terms], in_vectors[terms])), arrivals


def day_starts(days: np.ndarray) -> np.ndarray:
    """Where each day begins among some ascending day numbers, and then where the last one ends."""
    return np.append(np.unique(days, return_index=True)[1], len(days))


def _in_order(pieces: list[Piece]) -> Piece:
    rows = joined([piece.rows for piece in pieces])
    sizes = np.concatenate([np.diff(piece.bags.offsets) for piece in pieces])
    bags = Bags(
        offsets=np.append(0, np.cumsum(sizes)),
        terms=np.concatenate([piece.bags.terms for piece in pieces]),
        weights=np.concatenate([piece.bags.weights for piece in pieces]),
    )
    order = np.lexsort((rows.keys, rows.days))
    return Piece(rows.take(order), bags.take(order))
