"""Boilerplate: a sentence that many articles repeat and that is not about them.

A wire's background sentence repeats too, but it shares its words with the articles that carry it.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from xxhash import xxh3_64_intdigest

from hdpsum_core.text.flags.flag import Flag
from hdpsum_core.text.languages import lexicon
from hdpsum_core.text.patterns import holding
from hdpsum_core.text.schema import Text

FEWEST_ARTICLES = 4
# The share of a repeated sentence's content words that the rest of its articles must hold, on average.
_LEAST_SHARED = 0.12
_LEAST_SHARED_IN_BLOCK = 0.25
_LEAST_SHARED_BY_PUBLISHER = 0.35
_LONG_ARTICLE = 6  # sentences of its own
_NO_DAY = np.iinfo(np.int32).min
_QUOTATION = """["“”«»]|``|''"""


def mark_boilerplate(text: Text, known: np.ndarray) -> tuple[Text, np.ndarray]:
    """Flag the sentences known to be boilerplate, or that this text shows to be, and drop their mentions.

    `known` is int64[n], the hashes that earlier calls returned. Returns the text, and the sorted hashes of both sorts.
    """
    if not len(known) and len(text.articles) < FEWEST_ARTICLES:
        return text, np.empty(0, np.int64)
    sentences = text.sentences
    spelled = sentences["text"].to_pylist()
    hashes = np.array([xxh3_64_intdigest(sentence.encode()) for sentence in spelled], np.uint64).view(np.int64)
    known = np.union1d(np.asarray(known, np.int64), _find_boilerplate(text, hashes))

    is_boilerplate = np.isin(hashes, known)
    flags = pa.array(sentences["flags"].to_numpy() | np.where(is_boilerplate, Flag.BOILERPLATE.value, 0), pa.int32())
    sentences = sentences.set_column(sentences.schema.get_field_index("flags"), "flags", flags)
    if is_boilerplate.any():  # its days are not the article's
        mentions = sentences["mentions"].combine_chunks()
        mentions = pc.if_else(is_boilerplate, pa.scalar([], mentions.type), mentions)
        sentences = sentences.set_column(sentences.schema.get_field_index("mentions"), "mentions", mentions)
    return text._replace(sentences=sentences), known


def _find_boilerplate(text: Text, hashes: np.ndarray) -> np.ndarray:
    """The hashes of the text's boilerplate, given each sentence's hash.

    A wording is one distinct sentence. A repeated sentence is one whose wording many articles have, and the others
    are their article's own.
    """
    sentences = text.sentences
    wordings, first_rows, wording_ids = np.unique(hashes, return_index=True, return_inverse=True)
    owners = np.cumsum(sentences["position"].to_numpy() == 0)  # int64[sentences]: the number of each one's article
    article_counts = _article_counts(wording_ids, owners, len(wordings))
    repeated = article_counts[wording_ids] >= FEWEST_ARTICLES  # bool[sentences]
    if not repeated.any():
        return np.empty(0, np.int64)

    # An article of nothing but repeats is no evidence.
    is_evidence = repeated & np.isin(owners, owners[~repeated])  # bool[sentences]
    suspects = np.flatnonzero(np.bincount(wording_ids, is_evidence) >= FEWEST_ARTICLES)  # wording ids
    examples = sentences.take(first_rows[suspects])

    def total(values: np.ndarray) -> np.ndarray:
        """For each suspect, the sum over its evidence of one value a sentence."""
        return np.bincount(wording_ids, values * is_evidence)[suspects]

    def mostly(holds: np.ndarray) -> np.ndarray:
        """For each suspect, whether something holds of it in most of its articles."""
        return 2 * total(holds) > article_counts[suspects]

    shared_words, content_words = _shared_words(sentences, owners, repeated)
    share = total(shared_words) / np.maximum(1, total(content_words))

    # There are three sorts. The first speaks for the publisher.
    is_promotion = (share < _LEAST_SHARED_BY_PUBLISHER) & _in_publishers_voice(examples, text)

    # The second stands in a block of repeated sentences with one that does.
    blocks = owners + np.cumsum(~repeated)  # equal along a run of repeated sentences
    promotion_blocks = blocks[np.isin(wording_ids, suspects[is_promotion])]
    is_beside_promotion = (share < _LEAST_SHARED_IN_BLOCK) & mostly(np.isin(blocks, promotion_blocks))

    # The third opens or closes articles that it has nothing to do with.
    is_off_topic = (share < _LEAST_SHARED) & mostly(_at_an_edge(owners, repeated))

    # A sentence that names a day gone by is news, unless it is a promotion.
    days = _first_days(sentences)
    published = sentences["published"].cast(pa.int32()).to_numpy()
    is_undated = ~mostly((days != _NO_DAY) & (days <= published))

    # But a site's teaser for tonight's story stands on pages of many days, and seems to name another day on each.
    names_other_day = days != days[first_rows][wording_ids]  # bool[sentences]: than its first copy
    is_teaser = (share < _LEAST_SHARED_IN_BLOCK) & mostly(names_other_day)
    is_boilerplate = is_promotion | is_teaser | (is_undated & (is_beside_promotion | is_off_topic))
    return wordings[suspects[is_boilerplate]]


def _first_days(sentences: pa.Table) -> np.ndarray:
    """int32[sentences]: the first day that each mentions, counted from 1970, or _NO_DAY."""
    mentions = sentences["mentions"].combine_chunks()
    sizes = pc.list_value_length(mentions).to_numpy()
    days = np.full(len(sizes), _NO_DAY, np.int32)
    all_days = mentions.flatten().field("day").cast(pa.int32()).to_numpy()
    days[sizes > 0] = all_days[(np.cumsum(sizes) - sizes)[sizes > 0]]
    return days


def _article_counts(wording_ids: np.ndarray, owners: np.ndarray, wordings: int) -> np.ndarray:
    """int64[wordings]: how many articles have each wording, given each sentence's wording and article."""
    distinct_pairs = np.unique(owners * wordings + wording_ids)
    return np.bincount(distinct_pairs % max(1, wordings), minlength=wordings)


def _shared_words(sentences: pa.Table, owners: np.ndarray, repeated: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each sentence, how many of its content words its article's own sentences hold, and how many it has.

    Both are 0 for a sentence that is not repeated.
    """
    terms = pc.list_flatten(sentences["terms"]).to_numpy()
    sizes = pc.list_value_length(sentences["terms"]).to_numpy()
    rows = np.repeat(np.arange(len(owners)), sizes)  # each token's sentence
    article_has_repeats = np.isin(owners, owners[repeated])
    wanted = (terms > 0) & article_has_repeats[rows]
    terms = terms[wanted]
    rows = rows[wanted]

    term_in_article = terms ^ owners[rows]  # terms are hashes, so this is a hash of the pair
    in_repeat = repeated[rows]
    is_shared = np.isin(term_in_article[in_repeat], term_in_article[~in_repeat])
    shared_words = np.bincount(rows[in_repeat], is_shared, minlength=len(owners))
    content_words = np.bincount(rows[in_repeat], minlength=len(owners))
    return shared_words, content_words


def _at_an_edge(owners: np.ndarray, repeated: np.ndarray) -> np.ndarray:
    """bool[sentences]: those with none of the article's own sentences on one side, or in a long article at most one."""
    own_so_far = np.concatenate([[0], np.cumsum(~repeated)])
    article_starts = np.searchsorted(owners, owners)
    article_stops = np.searchsorted(owners, owners, "right")
    before = own_so_far[:-1] - own_so_far[article_starts]
    after = own_so_far[article_stops] - own_so_far[1:]
    allowed = np.where(before + after >= _LONG_ARTICLE, 1, 0)
    return np.minimum(before, after) <= allowed


def _in_publishers_voice(examples: pa.Table, text: Text) -> np.ndarray:
    """bool[examples]: those that have a word such as "our" or "subscribe", and quote nobody."""
    languages = sorted(set(text.articles["language"].to_pylist()))
    words = "|".join(lexicon(language).pattern("publisher") for language in languages)
    spelled = examples["text"].to_pylist()
    return holding(spelled, rf"(?i)\b(?:{words})\b") & ~holding(spelled, _QUOTATION)
