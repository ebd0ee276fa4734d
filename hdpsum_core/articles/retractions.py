"""Retractions: which rows of the store a removal file strikes, and the tombstones that keep them out for good."""

from collections.abc import Collection, Sequence
from typing import Annotated, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import day_numbers, first_of_each
from hdpsum_core.articles.chunks import HEADS, Delivered, Fate, has_fate
from hdpsum_core.articles.identity import SUFFIX_MARK, identity_hash, long_id, name_hash, without_credentials
from hdpsum_core.articles.reprints import copies_of, fingerprints, similarity
from hdpsum_core.articles.revision import PLACE, Revision, Verdict
from hdpsum_core.errors import HdpsumError
from hdpsum_core.store.blobs import BlobStore
from hdpsum_core.store.records import StoredAs
from hdpsum_core.store.tables import conform
from hdpsum_core.text.clean.markup import plain_lines, visible_text
from hdpsum_core.text.words import fold, split_words, words_in

NAMING_HASHES = ("identity", "id_hash", "url_hash")
REVISION_SIMILARITY = 0.25  # above which a text with a retracted article's identity is taken for a revision of it
IDS_SHOWN = 5


class Tombstones(NamedTuple):
    """What is remembered of retracted articles. None of it gives their text back."""

    hashes: Annotated[np.ndarray, StoredAs("marks")] = np.empty(0, np.int64)  # of ids, urls and identities
    prints: pa.Table | None = None  # the fingerprint of each of their texts, with its `written` and `identity`

    def plus(self, others: Sequence["Tombstones"]) -> "Tombstones":
        """All of them together."""
        hashes = np.unique(np.concatenate([each.hashes for each in (self, *others)]))
        tables = [each.prints for each in (self, *others) if each.prints]
        if not tables:
            return Tombstones(hashes)
        prints = pa.concat_tables(tables)
        distinct = prints["wording"].to_numpy() ^ prints["identity"].to_numpy()
        return Tombstones(hashes, prints.filter(first_of_each(distinct)))

    @property
    def size(self) -> int:
        """Tombstones only grow, so this tells whether any is new."""
        return len(self.hashes) + len(self.prints or ())


class Named(NamedTuple):
    """What a removal file comes to."""

    tombstones: Tombstones
    verdict: Verdict
    not_found: int


class StruckText(NamedTuple):
    """What the struck rows said, for as long as the run needs to find the edits that quote them."""

    words: list[str]  # folded, and in order
    names: set[str]  # their ids and urls


class Swept(NamedTuple):
    """What a pass over some chunks has found."""

    verdict: Verdict  # the rows that tombstones strike
    text: StruckText
    ids_held: set[str]  # of those asked about, the ones that the other rows have
    words_held: set[str]  # likewise


def load_tombstones(blobs: BlobStore, blob: str | None) -> Tombstones:
    """The tombstones that a manifest names."""
    return blobs.get(blob, Tombstones) if blob else Tombstones()


def screen(rows: Delivered, tombstones: Tombstones, as_given: pa.Table) -> tuple[Delivered, Tombstones]:
    """Keep retracted articles out of the store. A new text under a retracted name gets a tombstone of its own.

    `as_given` has the same rows in the archive's schema: format 1 took its hashes of urls with their credentials.
    """
    if not tombstones.size:
        return rows, Tombstones()
    given = zip(*(as_given[name].to_pylist() for name in ("article_id", "url", "published")), strict=True)
    old_hashes = np.array([(name_hash(url), identity_hash(id_, url or day)) for id_, url, day in given], np.int64)
    is_named = _is_named(rows.heads, tombstones.hashes) | np.isin(old_hashes.reshape(-1, 2), tombstones.hashes).any(1)
    is_struck = is_named | _is_copy(rows, tombstones)
    return rows.filter(~is_struck), _tombstones_of(rows.filter(is_named))


def find_named(revision: Revision, listed: pa.Table) -> Named:
    """Strike every version of the articles whose `article_id`, `url` or both a removal file lists."""
    ids = [article_id and without_credentials(article_id) for article_id in listed["article_id"].to_pylist()]
    urls = [url and without_credentials(url) for url in listed["url"].to_pylist()]
    short_ids = [article_id.rpartition(SUFFIX_MARK)[0] for article_id in ids if article_id]
    no_heads = conform(HEADS.empty_table(), pa.schema([*HEADS, *PLACE, ("is_changed", pa.bool_())]))
    asked = np.array([name_hash(name) for name in (*ids, *urls, *short_ids) if name], np.int64)
    heads = pa.concat_tables([no_heads, *(heads.filter(_is_named(heads, asked)) for heads in revision.all_heads())])
    hashes: list[int] = []
    articles: set[int] = set()
    not_found = 0
    for article_id, url in zip(ids, urls, strict=True):
        own_hashes, own_articles = _look_up(heads, article_id, url)
        hashes += own_hashes
        articles |= own_articles
        not_found += not own_articles

    struck, tombstones = [_as_retracted(no_heads)], []
    for chunk, heads in enumerate(revision.all_heads()):
        is_struck = np.isin(heads["article"].to_numpy(), list(articles))
        struck.append(_as_retracted(heads.filter(is_struck)))
        if is_struck.any():
            tombstones.append(_tombstones_of(Delivered(heads, revision.texts(chunk)).filter(is_struck)))
    barring = Tombstones(np.array(hashes, np.int64)).plus(tombstones)
    return Named(barring, revision.verdict(pa.concat_tables(struck)), not_found)


def sweep(
    revision: Revision, chunks: list[int], tombstones: str, ids: Collection[str], words: Collection[str]
) -> Swept:
    """Strike the reprints of retracted articles, and see which of some ids and folded words outlast them."""
    barring = load_tombstones(revision.blobs, tombstones)
    struck = []
    said = StruckText([], set())
    ids_held: set[str] = set()
    words_held: set[str] = set()
    for chunk in chunks:
        rows = Delivered(revision.heads(chunk), revision.texts(chunk))
        is_struck = has_fate(rows.heads, Fate.RETRACTED) | _is_named(rows.heads, barring.hashes)
        is_struck |= _is_copy(rows, barring)
        struck.append(_as_retracted(rows.heads.filter(is_struck)))
        for row in rows.texts.filter(is_struck).to_pylist():
            said.names.update(filter(None, [row["article_id"], row["url"]]))
            said.words.extend(map(fold, words_in(" ".join(plain_lines(f"{row['title'] or ''}\n\n{row['text']}")))))
        others = rows.texts.filter(~is_struck)
        ids_held.update(id_ for id_ in others["article_id"].to_pylist() if id_ in ids)
        if len(words_held) < len(words):
            raw = [*others["title"].drop_null().to_pylist(), *others["text"].to_pylist()]
            spellings = split_words(pa.array(map(visible_text, raw), pa.large_string())).vocabulary
            words_held.update(word for word in map(fold, spellings) if word in words)
    return Swept(revision.verdict(pa.concat_tables(struck)), said, ids_held, words_held)


def _look_up(heads: pa.Table, article_id: str | None, url: str | None) -> tuple[list[int], set[int]]:
    """For one listed row: the hashes that are to bar it outright, and the articles that it names."""

    def articles_with(column: str, value: int) -> set[int]:
        return set(heads["article"].filter(pc.equal(heads[column], value)).to_pylist())

    short_id = (article_id or "").rpartition(SUFFIX_MARK)[0]
    if by_long_id := {
        each for each in articles_with("id_hash", name_hash(short_id)) if long_id(short_id, each) == article_id
    }:
        return [], by_long_id
    if article_id and url:
        identity = identity_hash(article_id, url)
        return [identity], articles_with("identity", identity)
    if not article_id:
        return [name_hash(url)], articles_with("url_hash", name_hash(url))

    own = heads.filter(pc.equal(heads["id_hash"], name_hash(article_id)))
    articles = set(own["article"].to_pylist())
    is_made_up = not all(own["has_id"].to_pylist())
    if len(articles) > 1 and (article_id.isdecimal() or is_made_up):
        choices = ", ".join(long_id(article_id, each) for each in sorted(articles)[:IDS_SHOWN])
        raise HdpsumError(
            f"--remove: {len(articles)} different articles have the id {article_id}; list its url too, "
            f"or its long id (the `articles` table has all but the first of these): {choices}"
        )
    if article_id.isdecimal():
        # Files often number their rows from 1, so a number must not bar tomorrow's article of that number.
        return own["identity"].filter(own["has_page"]).to_pylist(), articles
    return [name_hash(article_id)], articles


def _is_named(heads: pa.Table, hashes: np.ndarray) -> np.ndarray:
    return np.logical_or.reduce([np.isin(heads[name].to_numpy(), hashes) for name in NAMING_HASHES])


def _is_copy(rows: Delivered, tombstones: Tombstones) -> np.ndarray:
    """For each row, whether it is a reprint of a retracted text, or a revision of one."""
    retracted = tombstones.prints
    if not retracted or not len(rows.heads):
        return np.zeros(len(rows.heads), bool)
    prints = fingerprints(rows.texts)
    is_copy = copies_of(prints, day_numbers(rows.heads["written"]), retracted, day_numbers(retracted["written"]))
    namesake = pc.index_in(rows.heads["identity"], retracted["identity"].combine_chunks())
    has_namesake = namesake.is_valid().to_numpy()
    if has_namesake.any():
        alike = similarity(prints.filter(has_namesake), retracted.take(namesake.drop_null()))
        is_copy[has_namesake] |= alike >= REVISION_SIMILARITY
    return is_copy


def _tombstones_of(rows: Delivered) -> Tombstones:
    prints = fingerprints(rows.texts)
    for name in "written", "identity":
        prints = prints.append_column(name, rows.heads[name])
    return Tombstones(prints=prints)


def _as_retracted(heads: pa.Table) -> pa.Table:
    return heads.select(["chunk", "row"]).append_column("fate", pa.array(np.full(len(heads), Fate.RETRACTED, np.int8)))
