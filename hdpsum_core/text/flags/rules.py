"""Sets the sentences' flags: by their own words, over a whole batch, and by their neighbours, article by article."""

from functools import cache
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import matching
from hdpsum_core.text.flags.flag import Flag
from hdpsum_core.text.flags.quotes import dangling_quotations
from hdpsum_core.text.languages import SUPPORTED, lexicon
from hdpsum_core.text.sentences import STOPS, WITHOUT_FULL_STOPS

FEWEST_WORDS = 3
MOST_WORDS = 90
_MOST_CHARACTERS_A_WORD = 40  # on average
_LONGEST_CREDIT = 8  # words

# These run in Arrow's RE2, whose time is linear and whose \b and \w know ASCII alone.
_UPPER = "A-ZÀ-ÖØ-Þ"
_LOWER = "a-zß-öø-ÿ"
_LETTER = _UPPER + _LOWER
_NAME = f"[{_UPPER}][{_LETTER}.'’-]*"
_ENDS_WELL = rf"""[{STOPS}][ "'`”’»«“」』)\]]*(?:-RRB- ?)?$"""
_CREDIT = (
    r"\b(?:(?:REUTERS|AFP|EFE|EPA|ANSA|DPA) ?/ ?[A-Z][a-zA-Z]|(?:AP|AFP|EPA) (?:Photo|PHOTO)"
    r"|[a-z]+\.[A-Z][a-z]+ [A-Z][a-z]+ ?/ ?[A-Z]|\w+ \w+ ?/ ?(?:Getty|AFP|AP|EPA|Reuters|REUTERS|PA|Bloomberg)\b"
    r"|(?:Photo(?:graph)?|PHOTO|Foto|FOTO|Image)s?(?: credit)? ?:|(?:^|\. )Credit ?:)"
)
_FINAL_DATE = r" [A-Z][a-z]{2,8}\.? \d\d? ?, \d{4} ?\.$"
_SHAPES = {
    Flag.FRAGMENT: r"^[,;:.)\]%&]|^(?:-RRB-|'s |[-–—]{1,2} )|^[^(]*\)|\([^)]*$|(?:[\d.,%$+-]*\d[\d.,%]* ){5}",
    Flag.FURNITURE: (
        rf"{_CREDIT}|^©|© ?(?:\d{{4}}|[A-Z])|^(?:\([^()]*\)|\[[^\]]*\]|-LRB- [^-]* -RRB-) ?\.?$|\(CC[ -]BY"
        r"|https?://|\.(?:com|org|net|ly)/\w|\w@\w+\.\w|\((?:[LRC]|2nd [LR]|L-R|left|right|centre|center)\)"
        r"|^(?:[A-Z][A-Z ,.]{3,} - )?(?:\d{4}/\d\d/\d\d|[A-Z]{3,9} \d\d?(?:, \d{4})?): "  # a picture agency's caption
        rf"|^(?:By|BY|Por|Par|Von|Di) {_NAME}(?:(?: | and | y | et | und | e ){_NAME}){{1,7}}"
        rf"(?:(?:, {_NAME}(?: {_NAME})*)* ?\.?$| ?[|/(]| [-–] )"
    ),
    Flag.CUT_OFF: r"(?:…|\.\.\.|\[(?:…|\.\.\.)\])$|\[\+?\d+ chars\]",
    Flag.RUN_ON: (
        rf"[!-~]{{80}}| \| |[a-z]\* |-{{4}}|={{3}}|_{{4}}|\^{{3}}|\((?:Reuters|AP|AFP|CNN)\) ?[-–—]"
        rf"|(?:^|[{_LOWER}\d] )By {_NAME} {_NAME} [{_UPPER}]"
        rf"|^(?:[\w,]+ ){{0,6}}\d?\d:\d\d (?:[ap]m )?(?:GMT|BST|E[DS]T) [A-Z]"
        r"|^(?:(?:What|Why|How)[\w'’ ]{2,25}|(?:[A-Z][\w'’]* ){1,5}[A-Z]\w*): [A-Z]"
        r"|^(?:[A-Z]\S* ){4,}(?:To|Of|In|For|With|As|On|After|Amid|Over) (?:[A-Z]\S* ){3}.* [a-z]{3,} [a-z]"
        r"|^[A-Z][A-Z ,.&'/-]{4,}: |[A-Z]{4,},? [A-Z]{3,},? [A-Z]{4,}.*[a-z]{3}"
        r"|^(?:\d{4}:? )?(?:[A-Z][a-z]{2,8}\.? \d\d?|\d\d? [A-Z][a-z]{2,8}|\d{4})(?:,? \d{4})?(?: --?| [–—]|:) "
        r"|^[-–—* ]*(?:(?i:[a-z]+day),? )?(?i:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[A-Za-z]{0,6}\.? "
        r"(?:\d\d?(?:[/-]\d\d?)?(?:,? \d{4})?[ ,:–—-]+|\d{4}:? ?[–—-]+ )[A-Z]"
    ),
    Flag.OPENS_QUOTE: r"""^["“„«»‘'`「]""",
    Flag.QUESTION: r"""[?？؟][ "'”’»)]*$""",
}


@cache
def _patterns(language: str) -> dict[Flag, str]:
    """The pattern that sets each flag: the shapes that every language shares, and this one's own words."""
    known = lexicon(language)
    opening = rf"^(?:-LRB- )?[^{_LETTER}\d]{{0,6}}"
    edge = rf"[^{_LETTER}\d]"

    def opens(name: str) -> str:
        return rf"{opening}(?i:{known.pattern(name)})(?:{edge}|$)"

    def holds(name: str) -> str:
        return rf"(?:^|{edge})(?i:{known.pattern(name)})(?:{edge}|$)"

    if language not in SUPPORTED:
        return _SHAPES
    return _SHAPES | {
        Flag.FURNITURE: "|".join([_SHAPES[Flag.FURNITURE], opens("furniture_opening"), holds("furniture")]),
        Flag.RUN_ON: rf"{_SHAPES[Flag.RUN_ON]}| [{_LOWER}]{{3,}} {known.pattern('sentence_starts')} [{_LOWER}]",
        Flag.OPENS_DEPENDENT: opens("dependent"),
        Flag.FORECAST: holds("forecast"),
        Flag.FIRST_PERSON: holds("first_person"),
    }


def flag_sentences(sentences: pa.Array, lengths: np.ndarray, starts: np.ndarray, language: str) -> np.ndarray:
    """int32[sentences]: the flags of a batch in one language.

    `lengths` is int32[sentences], in words. `starts` is int64[articles + 1]: where each article's sentences start.
    """
    flags = np.zeros(len(sentences), np.int32)
    for flag, pattern in _patterns(language).items():
        flags[matching(sentences, pattern)] |= flag.value

    unfinished = ~matching(sentences, _ENDS_WELL) & (language not in WITHOUT_FULL_STOPS)
    is_fragment = unfinished | (lengths < FEWEST_WORDS) | _in_odd_case(sentences, starts)
    flags[is_fragment] |= Flag.FRAGMENT.value
    has_giant_words = pc.utf8_length(sentences).to_numpy() > _MOST_CHARACTERS_A_WORD * lengths
    flags[(lengths > MOST_WORDS) | has_giant_words] |= Flag.RUN_ON.value
    flags[_credited_captions(sentences, lengths, starts, flags)] |= Flag.FURNITURE.value
    flags[_agency_captions(sentences, language)] |= Flag.FURNITURE.value
    flags[_dangling_quotations(sentences, starts, language)] |= Flag.DANGLING_QUOTE.value
    return flags


def _credited_captions(sentences: pa.Array, lengths: np.ndarray, starts: np.ndarray, flags: np.ndarray) -> np.ndarray:
    """The rows of the sentences that stand before a photographer's credit."""
    is_furniture = (flags & Flag.FURNITURE.value) > 0
    is_first = np.isin(np.arange(len(sentences)), starts)
    short_furniture = np.flatnonzero(is_furniture & (lengths <= _LONGEST_CREDIT) & ~is_first)
    is_credit = matching(sentences.take(short_furniture), rf"^\W*{_CREDIT}")
    return short_furniture[is_credit] - 1


def _dangling_quotations(sentences: pa.Array, starts: np.ndarray, language: str) -> list[int]:
    """The rows of the sentences whose quotation cannot stand alone."""
    texts = sentences.to_pylist()
    rows: list[int] = []
    for start, stop in pairwise(starts.tolist()):
        rows += [start + number for number in dangling_quotations(texts[start:stop], language)]
    return rows


def _agency_captions(sentences: pa.Array, language: str) -> np.ndarray:
    """The rows of captions such as "Crews work near the well July 27, 2010.", whose credit a scraper has lost."""
    dated = np.flatnonzero(matching(sentences, _FINAL_DATE))
    if not len(dated):
        return dated
    known = lexicon(language)
    texts = sentences.take(dated)
    reporting = rf"\b{known.pattern('before_news_date')}{_FINAL_DATE}|\b{known.pattern('reporting_verbs')}\b"
    describes_picture = matching(texts, rf"\b{known.pattern('caption_verbs')}\b")
    return dated[describes_picture & ~matching(texts, reporting)]


def _in_odd_case(sentences: pa.Array, starts: np.ndarray) -> np.ndarray:
    """bool[sentences]: those that open in lower case or are all capitals, unless half of their article is."""
    opens_in_lower_case = matching(sentences, rf"^[{_LOWER}]+[ ,.]")
    in_capitals = pc.utf8_is_upper(sentences).to_numpy(zero_copy_only=False)
    odd = opens_in_lower_case | in_capitals
    sizes = np.diff(starts)
    owners = np.repeat(np.arange(len(sizes)), sizes)
    is_rare_in_article = 2 * np.bincount(owners, odd, len(sizes)) < sizes
    return odd & is_rare_in_article[owners]
