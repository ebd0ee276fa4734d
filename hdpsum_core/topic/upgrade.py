"""What a topic of format 1 lacks: its mentions' roles, and its updates' sub-stories. Step 2 adds aboutness to any."""

from collections.abc import Iterable

import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.summarize.model_columns import with_columns
from hdpsum_core.text.dates.mentions import Mention, MentionRole, find_mentions
from hdpsum_core.text.schema import MENTION, Text


def with_mention_roles(text: Text) -> Text:
    """The same mentions, each with its role. The days stay as they were tagged, so the timeline's evidence does too."""
    if text.sentences.schema.field("mentions").type.value_type == MENTION:
        return text
    mentions = text.sentences["mentions"].combine_chunks()
    rows = pc.list_parent_indices(mentions)
    sentences = text.sentences.select(["key", "text", "published"]).take(rows)
    languages = text.articles["language"].take(pc.index_in(sentences["key"], text.articles["key"]))

    with_roles = []
    for old, sentence, language in zip(
        mentions.flatten().to_pylist(), sentences.to_pylist(), languages.to_pylist(), strict=True
    ):
        roles = {day: role for day, _, role in find_mentions(sentence["text"], sentence["published"], language)}
        with_roles.append(Mention(old["day"], old["kind"], roles.get(old["day"], MentionRole.ATTRIBUTE)))
    column = pa.ListArray.from_arrays(mentions.offsets, pa.array(with_roles, MENTION))
    return with_columns(text, {"mentions": column})


def upgraded_updates(updates: pa.Table, segments: Iterable[Text]) -> pa.Table:
    """The rows of the updates whose sentences are all still in the segments, with the `aspect_id` that each has."""
    aspects: dict[tuple, int | None] = {}
    for text in segments:
        quoted = text.sentences.filter(pc.is_in(text.sentences["text"], updates["text"].combine_chunks()))
        sentences = zip(quoted["epoch"].to_pylist(), quoted["text"].to_pylist(), strict=True)
        aspects |= dict(zip(sentences, quoted["aspect_id"].to_pylist(), strict=True))
    rows = list(zip(updates["epoch"].to_pylist(), updates["text"].to_pylist(), strict=True))
    broken = {epoch for epoch, text in rows if (epoch, text) not in aspects}
    field = updates.schema.field("aspect_id")
    column = pa.array(map(aspects.get, rows), field.type)
    updates = updates.set_column(updates.schema.get_field_index(field.name), field, column)
    return updates.filter(pa.array([epoch not in broken for epoch, _ in rows], pa.bool_()))
