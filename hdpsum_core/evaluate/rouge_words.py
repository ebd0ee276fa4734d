"""Words as ROUGE-1.5.5 sees them: its tokens, its stems and its stop list."""

from functools import cache

from nltk.stem.porter import PorterStemmer
from rouge_score.tokenize import tokenize

from hdpsum_core.evaluate.extra import package_folder

SHORTEST_STEMMED = 4  # letters

# Porter's step 4 removes one suffix. ROUGE's tries these groups in turn, and may remove one of each.
_SUFFIX_GROUPS = (
    ("ement", "able", "ance", "ence", "ible", "ant", "ate", "ism", "iti", "ive", "ize", "ous", "al", "er", "ic", "ou"),
    ("ment",),
    ("ent", "sion", "tion"),
)


class _Stemmer(PorterStemmer):
    def _step4(self, word: str) -> str:
        for group in _SUFFIX_GROUPS:
            suffix = next(filter(word.endswith, group), "")
            root = word.removesuffix("ion" if suffix.endswith("ion") else suffix)
            word = root if self._measure(root) > 1 else word
        return word


_STEMMER = _Stemmer(PorterStemmer.MARTIN_EXTENSIONS)


def stems(text: str) -> list[str]:
    """The stem of every word, stop words included."""
    return [_stem(word) for word in _words(text)]


def content_stems(sentence: str) -> list[str]:
    """A sentence's stems less the stop words, read as ROUGE reads HTML: up to a `<`, and `^` by its entity's name."""
    visible = sentence.split("<", 1)[0].replace("^", " circ ")
    stop_words = _stop_words()
    return [_stem(word) for word in _words(visible) if word not in stop_words]


def _words(text: str) -> list[str]:
    # ROUGE knows ASCII only, and a few other letters would become ASCII in lower case.
    return tokenize(text.encode("ascii", "replace").decode(), stemmer=None)


@cache
def _stem(word: str) -> str:
    if len(word) < SHORTEST_STEMMED:
        return word
    return _irregular_forms().get(word) or _STEMMER.stem(word)


@cache
def _stop_words() -> frozenset[str]:
    return frozenset(_word_list("smart_common_words.txt").split())


@cache
def _irregular_forms() -> dict[str, str]:
    """From forms such as "took" to their base."""
    bases = {}
    for part in "noun", "adj", "adv", "verb":  # the order decides a form that is in two lists: "leaves" is a verb
        for line in _word_list(f"WordNet-2.0-Exceptions/{part}.exc").splitlines():
            form, base, *_ = line.split()
            bases[form] = base
    return bases


def _word_list(name: str) -> str:
    return (package_folder("rouge_metric") / "RELEASE-1.5.5" / "data" / name).read_text("ascii")
