"""The words that say what a topic is about: derived from its articles, or picked from its query."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.summarize.tokens import tokens_of
from hdpsum_core.text.schema import Text
from hdpsum_core.text.terms import keyword_terms

OPENING_SENTENCES = 2
COUNTED_WORDS = 100
MAX_KEYWORDS = 3
SHARE_OF_BEST = 0.5


def keyword_counts(text: Text) -> pa.Table:
    """For a segment's leading words: how many articles open with each, and how often it occurs in all."""
    openings = text.sentences.filter(pc.field("position") < OPENING_SENTENCES)
    tokens = tokens_of(openings).content()
    held = pa.table({"term": tokens.terms, "key": openings["key"].take(tokens.rows)})
    counts = held.group_by("term", use_threads=False).aggregate([("key", "count_distinct")])
    counts = counts.rename_columns({"key_count_distinct": "openings"}).join(text.words, "term", use_threads=False)
    counts = counts.filter(pc.match_substring_regex(pc.field("word"), r"\pL"))
    order = [("openings", "descending"), ("count", "descending"), ("term", "ascending")]
    return counts.sort_by(order).slice(0, COUNTED_WORDS)


def derive_keywords(counts: pa.Table) -> list[str]:
    """The keywords of a topic, best first, from the concatenated counts of its segments."""
    if not len(counts):
        return []
    totals = counts.group_by("term", use_threads=False).aggregate(
        [("openings", "sum"), ("count", "sum"), ("word", "min")]
    )
    totals = totals.sort_by("word_min")
    # A story's subject opens its articles and then recurs in them; "Tuesday" only opens them.
    scores = np.sqrt(totals["openings_sum"].to_numpy() * totals["count_sum"].to_numpy())
    best = np.argsort(-scores, kind="stable")[:MAX_KEYWORDS]
    best = best[scores[best] >= SHARE_OF_BEST * scores.max()]
    return [word.lower() for word in totals["word_min"].take(best).to_pylist()]


def subject_of(groups: Sequence[Sequence[str]], languages: Sequence[str], words: pa.Table) -> list[str]:
    """The keywords that guide selection: the query's groups that hold names alone, or failing those, all.

    In `ireland AND bailout`, many bailouts are in the news, and only "Ireland" tells which sentences are on topic.
    """
    terms, counts = words["term"].to_numpy(), words["count"].to_numpy()
    votes = np.where(pc.match_substring_regex(words["word"], r"^\p{Lu}").to_numpy(), counts, -counts)

    def holds_names_alone(group: Sequence[str]) -> bool:
        """An alternative that the text never uses decides nothing."""
        used = ([term for term in keyword_terms([keyword], languages, words) if term in terms] for keyword in group)
        capitalized = [any(votes[terms == term].sum() > 0 for term in keyword) for keyword in used if keyword]
        return bool(capitalized) and all(capitalized)

    named = list(filter(holds_names_alone, groups))
    return list(dict.fromkeys(keyword for group in named or groups for keyword in group))
