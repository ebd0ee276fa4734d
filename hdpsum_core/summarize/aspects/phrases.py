"""The words, phrases and headlines that set each sub-story apart within one segment."""

from functools import cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from babel import Locale
from scipy import sparse

from hdpsum_core.arrays import best_of_each
from hdpsum_core.summarize.aspects.tree import ROOT, Coverage, flatten_terms, tally
from hdpsum_core.text.flags.flag import Flag
from hdpsum_core.text.languages import SUPPORTED
from hdpsum_core.text.schema import Text
from hdpsum_core.text.terms import term
from hdpsum_core.text.words import split_words, words_in

# A single word has only `first`, and a pair has no `middle`; the others are 0.
PHRASES = pa.schema(
    [(name, pa.int64()) for name in ("aspect_id", "first", "middle", "last")]
    + [("spelling", pa.string()), ("weight", pa.float64())]
)
HEADLINES = pa.schema([("aspect_id", pa.int64()), ("headline", pa.string()), ("weight", pa.float64())])

WORDS_KEPT = 12
PHRASES_KEPT = 6
HEADLINES_KEPT = 3
MOST_USES_AN_ARTICLE = 2
# The stop words that may stand inside a name, as in "Bank of America".
LINKS = ("of", "de", "del", "di", "du", "da", "do", "von", "der")
# Content words of news style that name nothing.
FILLERS = {"en": "according billion Corp Inc including last like Ltd million one percent Plc three told two week year"}
_MIXERS = np.array([0x1E3779B97F4A7C15, 0x3F58476D1CE4E5B9, 0x14D049BB133111EB])


class Grams(NamedTuple):
    """The runs of one to three words that could stand in a label."""

    terms: np.ndarray  # grams x (first, middle, last)
    uses: sparse.csr_array  # sentences x grams
    example_sentences: np.ndarray
    example_places: np.ndarray


def label_candidates(text: Text, coverage: Coverage) -> tuple[pa.Table, pa.Table]:
    """Each node's best phrases and headlines. A phrase's weights add up over segments."""
    if not len(coverage.sentences):
        return PHRASES.empty_table(), HEADLINES.empty_table()
    nodes, node_of = np.unique(coverage.nodes, return_inverse=True)
    grams = _find_grams(text, coverage.sentences)
    weights = _weigh(grams, coverage, node_of)
    return _phrases(text, coverage, grams, weights, nodes), _headlines(text, coverage, grams, weights, node_of)


def _find_grams(text: Text, sentences: pa.Table) -> Grams:
    terms, owners = flatten_terms(sentences["terms"])
    languages = sorted(set(text.articles["language"].unique().to_pylist()).intersection(SUPPORTED))
    telling = pc.is_in(pa.array(terms), _telling_terms(text.words, languages)).to_numpy(zero_copy_only=False)
    links = np.isin(terms, [term(link, language) for language in languages for link in LINKS])
    singles = np.flatnonzero(telling)
    pairs = np.flatnonzero(telling[:-1] & telling[1:] & (owners[:-1] == owners[1:]))
    triples = np.flatnonzero(telling[:-2] & (telling | links)[1:-1] & telling[2:] & (owners[:-2] == owners[2:]))

    starts = np.concatenate([singles, pairs, triples])
    runs = np.zeros((len(starts), 3), np.int64)
    runs[:, 0] = terms[starts]
    runs[len(singles) + len(pairs) :, 1] = terms[triples + 1]
    runs[len(singles) :, 2] = terms[np.concatenate([pairs + 1, triples + 2])]
    gram_of = pa.array(runs @ _MIXERS).dictionary_encode().indices.to_numpy()

    places = starts - np.searchsorted(owners, np.arange(len(sentences)))[owners[starts]]
    # The example is the last use inside a sentence, if there is one: at the start, capitals say nothing.
    examples = np.zeros(gram_of.max(initial=-1) + 1, np.int64)
    np.maximum.at(examples, gram_of, np.arange(len(starts)) + len(starts) * (places > 0))
    examples %= max(len(starts), 1)
    uses = tally(owners[starts], gram_of, (len(sentences), len(examples)))
    return Grams(runs[examples], uses, owners[starts[examples]], places[examples])


def _telling_terms(words: pa.Table, languages: list[str]) -> pa.Array:
    """Content words, less numbers, initials, fillers and the names of days and months."""
    terms = words["term"].to_numpy()
    lettered = pc.match_substring_regex(words["word"], r"^\pL.").to_numpy()
    dull = [found for language in languages for found in _dull_terms(language)]
    return pa.array(terms[(terms > 0) & lettered & ~np.isin(terms, dull)])


@cache
def _dull_terms(language: str) -> list[int]:
    locale = Locale.parse(language)
    names = [
        *locale.days["format"]["wide"].values(),
        *locale.months["format"]["wide"].values(),
        FILLERS.get(language, ""),
    ]
    return [term(word, language) for name in names for word in words_in(name)]


def _weigh(grams: Grams, coverage: Coverage, node_of: np.ndarray) -> sparse.csr_array:
    """Nodes x grams: a gram's uses under the node, times the log of how much likelier it is there than elsewhere."""
    by_passage = coverage.passages @ grams.uses
    by_passage.data = np.minimum(by_passage.data, MOST_USES_AN_ARTICLE)
    shape = node_of[-1] + 1, len(node_of)
    counts = (tally(node_of, np.arange(len(node_of)), shape) @ by_passage).tocoo()
    node, gram, uses = counts.row, counts.col, counts.data
    sizes = np.bincount(node, uses, minlength=1)
    everywhere = np.bincount(gram[node == ROOT], uses[node == ROOT])
    lift = uses / sizes[node] * (sizes[ROOT] - sizes[node] + 1) / (everywhere[gram] - uses + 1)
    # The floor leaves plain frequency to describe a node that has the whole segment to itself.
    weights = (uses - 0.5) * np.log(np.maximum(lift, 1.05))
    kept = (node != ROOT) & ((uses > 1) | (grams.terms[gram, 2] == 0))
    return sparse.csr_array((weights[kept], (node[kept], gram[kept])), counts.shape)


def _phrases(text: Text, coverage: Coverage, grams: Grams, weights: sparse.csr_array, nodes: np.ndarray) -> pa.Table:
    found = weights.tocoo()
    single = grams.terms[found.col, 2] == 0
    rows = np.concatenate(
        [
            kind[best_of_each(found.row[kind], found.data[kind], found.col[kind], count)]
            for kind, count in ((np.flatnonzero(single), WORDS_KEPT), (np.flatnonzero(~single), PHRASES_KEPT))
        ]
    )
    chosen, places = np.unique(found.col[rows], return_inverse=True)
    spellings = _spell(text.words, coverage.sentences, grams, chosen).take(places)
    columns = [nodes[found.row[rows]], *grams.terms[found.col[rows]].T, spellings, found.data[rows]]
    return pa.table(columns, schema=PHRASES).drop_null()


def _spell(words: pa.Table, sentences: pa.Table, grams: Grams, chosen: np.ndarray) -> pa.Array:
    """A phrase as its example writes it. A word in its commonest spelling, without a capital that the example lacks."""
    commonest = words["word"].take(pc.index_in(pa.array(grams.terms[chosen, 0]), words["term"].combine_chunks()))
    rows, example_of = np.unique(grams.example_sentences[chosen], return_inverse=True)
    examples = sentences["text"].take(rows)
    split, texts = split_words(examples), examples.to_pylist()
    starts = split.offsets[example_of] + grams.example_places[chosen]
    ends = starts + np.count_nonzero(grams.terms[chosen], axis=1)
    spellings: list[str | None] = []
    for word, example, start, end in zip(commonest.to_pylist(), example_of, starts, ends, strict=True):
        used = [split.vocabulary[index] for index in split.ids[start:end].tolist()]
        if len(used) > 1:
            spellings.append(_as_written(used, texts[example]))
        else:
            spellings.append(used[0] if word.istitle() and used == [word.lower()] else word)
    return pc.replace_substring_regex(pa.array(spellings, pa.string()), r"\.\p{Lu}$", r"\0.")  # "U.S."


def _as_written(words: list[str], sentence: str) -> str | None:
    """None if punctuation parts the words, or if they cut into a name or a person's title."""
    start = sentence.replace("-", " ").find(" ".join(words))
    end = start + len(" ".join(words))
    before, after = sentence[:start].removesuffix(" ").rpartition(" ")[2], sentence[end : end + 2]
    follows_name = before.istitle() and before.isalpha() and start > len(before) + 1
    capitals = [word.istitle() for word in words]
    cuts = (
        capitals[-1] and after.startswith(" ") and after.isupper(),  # "Chief Executive Tony"
        capitals[:2] == [True, False] and follows_name,  # "Jones industrial"
        capitals == [False, True, True] and words[0].islower(),  # "executive Tony Hayward"
    )
    return None if start < 0 or any(cuts) else sentence[start:end]


def _headlines(
    text: Text, coverage: Coverage, grams: Grams, weights: sparse.csr_array, node_of: np.ndarray
) -> pa.Table:
    """Titles of the articles that dwell on a node and name its words. An untitled article offers a sentence."""
    titles = text.articles.select(["title", "title_terms"]).rename_columns(["text", "terms"])
    offers = pa.concat_tables([titles, coverage.sentences.select(["text", "terms"])])
    titled = pc.list_value_length(titles["terms"]).fill_null(0).to_numpy()[coverage.articles] > 0
    openers = coverage.passages.indices[coverage.passages.indptr[:-1]]
    offered = np.where(titled, coverage.articles, len(titles) + openers)

    terms, passages = flatten_terms(offers["terms"].take(offered))
    singles = pa.array(np.where(grams.terms[:, 2] == 0, grams.terms[:, 0], 0))
    gram_of = pc.index_in(pa.array(terms), singles).fill_null(-1).to_numpy()
    named = tally(passages[gram_of >= 0], gram_of[gram_of >= 0], (len(offered), len(singles))).tocoo()
    matches = weights[node_of[named.row], named.col] if named.nnz else None
    overlap = np.bincount(named.row, matches, len(offered)) / np.sqrt(np.bincount(passages, None, len(offered)) + 10)
    leans = ~titled & (coverage.sentences["flags"].to_numpy()[openers] & (Flag.OPENS_DEPENDENT | Flag.OPENS_QUOTE) > 0)
    scores = (overlap + 0.01) * coverage.focus * np.where(leans, 0.2, 1)

    best = best_of_each(coverage.nodes, scores, offered, HEADLINES_KEPT)
    best = best[coverage.nodes[best] != ROOT]
    return pa.table([coverage.nodes[best], offers["text"].take(offered[best]), scores[best]], schema=HEADLINES)
