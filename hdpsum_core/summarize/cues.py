"""What kind of statement a sentence is, by the words in cues.yaml."""

from enum import IntFlag
from functools import cache
from importlib.resources import files

import numpy as np
import yaml

from hdpsum_core.summarize.about import by_sentence
from hdpsum_core.summarize.tokens import tokens_of
from hdpsum_core.text.schema import Text
from hdpsum_core.text.terms import term


class Cue(IntFlag):
    """The lists of cues.yaml."""

    HEARSAY = 1
    SPEECH = 2
    CONJECTURE = 4
    MARKET = 8
    DECISIVE = 16


def cues_of(text: Text) -> np.ndarray:
    """The bits of Cue for each sentence, from the lists of its article's language."""
    tokens = tokens_of(text.sentences)
    languages = by_sentence(text, "language")
    cues = np.zeros(len(text.sentences), np.int8)
    for language in set(text.articles["language"].to_pylist()):
        for cue, terms in _terms_of_cues(language).items():
            rows = tokens.rows[np.isin(tokens.terms, terms)]
            cues[rows[languages[rows] == language]] |= cue.value
    return cues


@cache
def _terms_of_cues(language: str) -> dict[Cue, list[int]]:
    lists = yaml.safe_load(files(__package__).joinpath("cues.yaml").read_bytes()).get(language, {})
    return {Cue[name.upper()]: [term(word, language) for word in words.split()] for name, words in lists.items()}
