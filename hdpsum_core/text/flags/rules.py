"""Sets the sentences' flags: by their own words, over a whole batch, and by their neighbours, article by article."""

from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import matching
from hdpsum_core.text.flags.flag import Flag
from hdpsum_core.text.flags.quotes import dangling_quotations
from hdpsum_core.text.languages import SUPPORTED, lexicon
from hdpsum_core.text.sentences import STOPS, WITHOUT_FULL_STOPS

FEWEST_WORDS, MOST_WORDS = 3, 90
_LONGEST_CREDIT = 8  # words

# These run in Arrow's RE2, whose time is linear and whose \b and \w know ASCII alone.
_UPPER, _LOWER = "A-ZÀ-ÖØ-Þ", "a-zß-öø-ÿ"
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
        rf"|^(?:By|BY|Por|Par|Von|Di) {_NAME}(?:(?: | and | y | et | und | e ){_NAME}){{1,7}}"
        rf"(?:(?:, {_NAME}(?: {_NAME})*)* ?\.?$| ?[|/(]| [-–] )"
    ),
    Flag.CUT_OFF: r"(?:…|\.\.\.|\[(?:…|\.\.\.)\])$|\[\+?\d+ chars\]",
    Flag.RUN_ON: (
        rf" \| |[a-z]\* |-{{4}}|={{3}}|_{{4}}|\^{{3}}|\((?:Reuters|AP|AFP|CNN)\) ?[-–—]"
        rf"|(?:^|[{_LOWER}\d] )By {_NAME} {_NAME} [{_UPPER}]"
        rf"|^(?:[\w,]+ ){{0,6}}\d?\d:\d\d (?:[ap]m )?(?:GMT|BST|E[DS]T) [A-Z]"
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
    known = lexicon(language)
    opening, edge = rf"^(?:-LRB- )?[^{_LETTER}\d]{{0,6}}", rf"[^{_LETTER}\d]"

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
    """The flags of a batch in one language. Article i has the sentences from starts[i] to starts[i + 1]."""
    flags = np.zeros(len(sentences), np.int32)
    for flag, pattern in _patterns(language).items():
        flags[matching(sentences, pattern)] |= flag.value
    is_first = np.isin(np.arange(len(sentences)), starts)
    unfinished = ~matching(sentences, _ENDS_WELL) & (language not in WITHOUT_FULL_STOPS)
    flags[unfinished | (lengths < FEWEST_WORDS) | _in_odd_case(sentences, starts)] |= Flag.FRAGMENT.value
    flags[lengths > MOST_WORDS] |= Flag.RUN_ON.value
    # A caption is the sentence before a photographer's credit.
    credits = np.flatnonzero((flags & Flag.FURNITURE.value > 0) & (lengths <= _LONGEST_CREDIT) & ~is_first)
    flags[credits[matching(sentences.take(credits), rf"^\W*{_CREDIT}")] - 1] |= Flag.FURNITURE.value
    flags[_agency_captions(sentences, language)] |= Flag.FURNITURE.value
    texts = sentences.to_pylist()
    for start, end in zip(starts[:-1].tolist(), starts[1:].tolist(), strict=True):
        flags[[start + number for number in dangling_quotations(texts[start:end], language)]] |= (
            Flag.DANGLING_QUOTE.value
        )
    return flags


def _agency_captions(sentences: pa.Array, language: str) -> np.ndarray:
    """Such as "Crews work near the well July 27, 2010.", which come without a credit once a page is scraped."""
    known, dated = lexicon(language), np.flatnonzero(matching(sentences, _FINAL_DATE))
    if not len(dated):
        return dated
    candidates = sentences.take(dated)
    reports = rf"\b{known.pattern('before_news_date')}{_FINAL_DATE}|\b{known.pattern('reporting_verbs')}\b"
    return dated[matching(candidates, rf"\b{known.pattern('caption_verbs')}\b") & ~matching(candidates, reports)]


def _in_odd_case(sentences: pa.Array, starts: np.ndarray) -> np.ndarray:
    """Sentences that open in lower case or are all capitals, unless most of their article is."""
    odd = matching(sentences, rf"^[{_LOWER}]+[ ,.]") | pc.utf8_is_upper(sentences).to_numpy(zero_copy_only=False)
    sizes = np.diff(starts)
    owners = np.repeat(np.arange(len(sizes)), sizes)
    return odd & (2 * np.bincount(owners, odd, len(sizes)) < sizes)[owners]
