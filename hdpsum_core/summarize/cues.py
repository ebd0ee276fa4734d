"""What kind of statement a sentence is, by the words in cues.yaml."""

from enum import IntFlag, auto
from functools import cache
from importlib.resources import files

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.summarize.tokens import tokens_of
from hdpsum_core.text.languages import read_lists
from hdpsum_core.text.patterns import holding
from hdpsum_core.text.schema import Text
from hdpsum_core.text.terms import term

# The most words from one cue to the next, for the two to belong together.
PRICE_TO_MOVE = 7  # "Shares of Fannie Mae and Freddie Mac plunged"
SPEECH_TO_ACT = 8  # "said on Monday that the bank had agreed". A later verb is only commented on
SPEECH_TO_DAY = 3  # "told reporters on Monday"


class Cue(IntFlag):
    """What a sentence holds."""

    # A word of the list with this name in cues.yaml.
    HEARSAY = auto()
    SPEECH = auto()
    CONJECTURE = auto()
    MARKET = auto()
    DECISIVE = auto()
    SINCE = auto()
    PRICE = auto()
    MOVE = auto()
    CLAUSE = auto()
    DAY = auto()
    PERIOD = auto()
    PAST = auto()
    SUPERLATIVE = auto()
    AMOUNT = auto()
    STANCE = auto()
    # What its main clause says. That is taken to end at the first CLAUSE word, unless the sentence opens with it.
    ACT = auto()  # something decisive is done
    REACTION = auto()  # a price moves: "Stocks fell after Lehman filed for bankruptcy"
    DAY_IN_ASIDE = auto()  # only a later clause names a day: "Voters go back to the polls after a stalemate on May 6"
    LOOKS_BACK = auto()  # it is set in an earlier period: "Chrysler filed for bankruptcy last week"

    ON_MARKETS = MARKET | REACTION
    MERE_TALK = HEARSAY | SPEECH | CONJECTURE | MARKET  # a sentence with none of these tells of a deed


def with_cues(text: Text) -> Text:
    """The text with its cues as a column, so that `cues_of` need not find them again."""
    return text._replace(sentences=text.sentences.append_column("cues", pa.array(cues_of(text))))


def cues_of(text: Text) -> np.ndarray:
    """The bits of Cue for each sentence, from the lists of its article's language."""
    if "cues" in text.sentences.column_names:
        return text.sentences["cues"].to_numpy()
    languages = text.articles["language"].unique().to_pylist()
    if len(languages) == 1:
        return _cues_in(text.sentences, languages[0])
    cues = np.zeros(len(text.sentences), np.int32)
    for language in languages:
        keys = text.articles["key"].filter(pc.equal(text.articles["language"], language))
        in_language = pc.is_in(text.sentences["key"], keys).to_numpy()
        cues[in_language] = _cues_in(text.sentences, language)[in_language]
    return cues


def _cues_in(sentences: pa.Table, language: str) -> np.ndarray:
    """The sentences' cues, if all were in this language."""
    count = len(sentences)
    tokens = tokens_of(sentences)
    terms, bits_of_term = _cue_terms(language)
    found = pc.index_in(pa.array(tokens.terms), terms).fill_null(-1).to_numpy()

    # These have a value for each token that is on a list.
    places = np.flatnonzero(found >= 0)
    rows = tokens.rows[places]
    bits = bits_of_term[found[places]]
    lengths = np.bincount(tokens.rows, minlength=count)
    sentence_starts = (np.cumsum(lengths) - lengths)[rows]

    def is_a(cue: Cue) -> np.ndarray:
        return (bits & cue.value) != 0

    def follows(marked: np.ndarray, reach: float = np.inf) -> np.ndarray:
        latest = np.maximum.accumulate(np.where(marked, places, -1))
        return (latest >= sentence_starts) & (places - latest <= reach)

    in_main_clause = ~follows(is_a(Cue.CLAUSE) & (places > sentence_starts))
    is_in_comment = follows(is_a(Cue.SPEECH)) & ~follows(is_a(Cue.SPEECH), SPEECH_TO_ACT)
    bits[in_main_clause & is_a(Cue.DECISIVE) & ~is_in_comment] |= Cue.ACT.value
    moves_price = is_a(Cue.MOVE) & follows(is_a(Cue.PRICE), PRICE_TO_MOVE)
    bits[in_main_clause & moves_price & ~follows(is_a(Cue.DECISIVE))] |= Cue.REACTION.value
    ends_past_period = is_a(Cue.PERIOD) & follows(is_a(Cue.PAST), 1)  # "last week"
    ends_past_period |= is_a(Cue.PAST) & follows(is_a(Cue.PERIOD), 1)  # "years ago"
    bits[in_main_clause & ends_past_period] |= Cue.LOOKS_BACK.value
    cues = np.zeros(count, np.int32)
    np.bitwise_or.at(cues, rows, bits)

    # "The vote" and "will vote" have the stem of "voted", so an act must also be spelled as it is listed.
    acts = np.flatnonzero(cues & Cue.ACT.value)
    if len(acts):
        verbs = "|".join(_lists()[language]["decisive"].split())
        is_done = holding(sentences["text"].take(acts).to_pylist(), rf" (?:{verbs})[ ,.]")
        cues[acts[~is_done]] ^= Cue.ACT.value

    # A closing "officials said on Monday" dates the whole sentence.
    dates_sentence = is_a(Cue.DAY) & (in_main_clause | follows(is_a(Cue.SPEECH), SPEECH_TO_DAY))
    is_dated = np.bincount(rows[dates_sentence], minlength=count) > 0
    cues[((cues & Cue.DAY.value) != 0) & ~is_dated] |= Cue.DAY_IN_ASIDE.value
    return cues


@cache
def _cue_terms(language: str) -> tuple[pa.Array, np.ndarray]:
    """The terms on a language's lists, and the bits of Cue that each has."""
    bits: dict[int, int] = {}
    for name, words in _lists().get(language, {}).items():
        for word in words.split():
            listed = term(word, language)
            bits[listed] = bits.get(listed, 0) | Cue[name.upper()].value
    return pa.array(bits, pa.int64()), np.array(list(bits.values()), np.int32)


@cache
def _lists() -> dict[str, dict[str, str]]:
    return read_lists(files(__package__) / "cues.yaml")
