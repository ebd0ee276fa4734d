"""Bans and pins, which name a sentence by its opening words. Case, accents and punctuation do not matter."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import ascending, day_numbers
from hdpsum_core.edits.edit import Edit, of_kind
from hdpsum_core.settings import TimelineSettings
from hdpsum_core.store.tables import TIMELINES, conform
from hdpsum_core.text.flags.flag import Flag
from hdpsum_core.text.schema import Text
from hdpsum_core.text.words import fold, split_words, words_in

# A sentence that a ban or a pin names.
NAMED = pa.schema(
    [("edit", pa.int64()), *map(TIMELINES.field, ("text", "aspect_id", "article_id", "published", "title", "url"))]
)


def folded_words(text: str) -> tuple[str, ...]:
    """A text as edits compare it."""
    return tuple(map(fold, words_in(text)))


def with_bans(text: Text, edits: Sequence[Edit]) -> tuple[Text, pa.Table | None]:
    """Flag just the sentences that are banned now, and list the NAMED ones with the hash of their edit."""
    sentences = text.sentences
    flags = sentences["flags"].to_numpy() & ~Flag.BANNED.value
    if not edits and (flags == sentences["flags"].to_numpy()).all():
        return text, None
    named = [NAMED.empty_table()]
    for edit, rows in _find(sentences, of_kind(edits, "ban", "pin")):
        if edit.kind == "ban":
            flags[rows] |= Flag.BANNED.value
        found = sentences.select(["key", "text", "aspect_id"]).take(rows)
        sources = text.articles.take(pc.index_in(found["key"], text.articles["key"].combine_chunks()))
        found = sources.append_column("text", found["text"]).append_column("aspect_id", found["aspect_id"])
        named.append(conform(found, NAMED, edit=edit.hash))
    flagged = sentences.set_column(sentences.schema.get_field_index("flags"), "flags", pa.array(flags, pa.int32()))
    return text._replace(sentences=flagged), pa.concat_tables(named) if edits else None


def with_pins(timeline: pa.Table, named: pa.Table, edits: Sequence[Edit], limits: TimelineSettings) -> pa.Table:
    """Each pinned sentence opens its day's entry, and stands on no other. A day that only a pin brings ranks first."""
    pins = [(edit.day, row) for edit in of_kind(edits, "pin") if (row := _pinned_row(named, edit))]
    if not pins:
        return timeline
    pinned_texts = {row["text"] for _, row in pins}
    chosen = ascending(conform(timeline, TIMELINES), "date_rank", "position").to_pylist()
    support = {row["date"]: row["support"] for row in chosen}
    entries: dict = {day: [] for day, _ in pins if day not in support} | {day: [] for day in support}
    for day, row in pins:
        if row["text"] not in (each["text"] for each in entries[day]):
            entries[day].append(row | {"date": day, "support": support.get(day, 1)})
    pinned_days = {day for day, _ in pins}
    for row in chosen:
        if row["text"] not in pinned_texts and _has_room(entries[row["date"]], row, limits):
            entries[row["date"]].append(row)

    days = [day for day, rows in entries.items() if rows]
    others = [day for day in days if day not in pinned_days]
    if limits.max_dates:
        others = others[: max(0, limits.max_dates - len(pinned_days))]
    ranked = [day for day in days if day in pinned_days or day in others]
    rows = [
        row | {"date_rank": rank, "position": position}
        for rank, day in enumerate(ranked, 1)
        for position, row in enumerate(entries[day], 1)
    ]
    return ascending(pa.Table.from_pylist(rows, TIMELINES), "date", "position")


def _find(sentences: pa.Table, edits: Sequence[Edit]) -> Iterator[tuple[Edit, np.ndarray]]:
    """The rows of the sentences that each edit names."""
    if not edits:
        return
    words = split_words(sentences["text"])
    folded = pa.array(map(fold, words.vocabulary), pa.string()).dictionary_encode()
    tokens = folded.indices.to_numpy()[words.ids]
    number_of = {word: number for number, word in enumerate(folded.dictionary.to_pylist())}
    starts, lengths = words.offsets[:-1], np.diff(words.offsets)
    for edit in edits:
        opening = folded_words(edit.text)
        rows = np.flatnonzero(lengths >= len(opening))
        for place, word in enumerate(opening):
            rows = rows[tokens[starts[rows] + place] == number_of.get(word, -1)]
        if len(rows):
            yield edit, rows


def _pinned_row(named: pa.Table, pin: Edit) -> dict | None:
    """Of the sentences that open so, the one published nearest to the day, and after it rather than before."""
    rows = ascending(named.filter(pc.equal(named["edit"], pin.hash)), "article_id", "text")
    if not len(rows):
        return None
    lags = day_numbers(rows["published"]) - np.datetime64(pin.day, "D").astype(int)
    return rows.to_pylist()[np.argmin(np.abs(lags - 0.25))]


def _has_room(entry: list[dict], row: dict, limits: TimelineSettings) -> bool:
    words = sum(len(each["text"].split()) for each in (*entry, row))
    too_long = limits.words_per_date and entry and words > limits.words_per_date
    return not too_long and len(entry) < (limits.sentences_per_date or len(entry) + 1)
