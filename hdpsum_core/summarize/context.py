"""Whether a sentence leans on the ones before it in its article."""

from enum import IntFlag, auto
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.text.flags.flag import Flag
from hdpsum_core.text.patterns import PatternSet

LEANING_FLAGS = Flag.OPENS_DEPENDENT | Flag.OPENS_QUOTE  # an article quotes a speaker once it has introduced them


class Start(IntFlag):
    """How a sentence starts."""

    THE_NOUN = auto()  # "The official said", "The 27-year-old replied"
    SAYS_WHICH = auto()  # "The trial of Oscar Pistorius" and "El presidente Hosni Mubarak" need nothing before them
    THE_COMPANY = auto()  # "In a filing, the Swiss bank admitted"
    GOES_ON = auto()  # "BP also said", "Under the deal"
    ONE_WORD = auto()  # "Picard said": a lead gives the full name, and later sentences one word of it
    PLURAL = auto()  # "Regulators said" has its capital only because it comes first


_THE = r"(?:The|(?:(?:Earlier|Later?) on|On) \S+(?: \S+)?, the)"
_ROMANCE_THE = r"(?:El|L[aeo]s?|Il|Gli|Os?)"
_THE_AFTER_PHRASE = r"(?:The|(?:Earlier|Later?|Last|On|In|At|After|By|According) [^,]*, the)"
_COMPANY = r"(?:bank|company|firm|group|insurer|lender|utility|airline|\w*maker)"
_LOWER_CASE_BUT_OF = r"(?:[a-np-z]|o[^f])"  # "the firm of Holm & Co" gives its name
_VERB = r"(?:\p{Ll}+(?:ed|ó|ò|ou|te)|said|says|told|ha[sdt]?|was|is|will|would|did|took|made|gave|met|won|a|dijo|disse)"
_PATTERNS = {
    Start.THE_NOUN: rf"^{_THE} [\p{{Ll}}\d]|^{_ROMANCE_THE} \p{{Ll}}",
    Start.SAYS_WHICH: (
        r"^The (?:\p{Ll}\S* ){1,3}(?:of|against) (?:the )?\p{Lu}"
        rf"|^{_ROMANCE_THE} (?:\p{{Ll}}\S* ){{1,4}}[\p{{Lu}}\d]"
    ),
    Start.THE_COMPANY: rf"^{_THE_AFTER_PHRASE} (?:\S+ ){{0,2}}{_COMPANY} {_LOWER_CASE_BUT_OF}",
    Start.GOES_ON: (
        r"^(?:\S+ ){1,6}(?:also|también|aussi|anche|auch|também) "
        r"|^(?:Under|When) (?:the|that|this) \p{Ll}"
        r"|^(?:Separately|In all),|, (?:meanwhile|however),"
    ),
    Start.ONE_WORD: rf"^\p{{Lu}}\p{{Ll}}+(?:['’]s \p{{Ll}}|, wh| (?:on|{_VERB}) )",
    Start.PLURAL: r"^\S+(?:[eo]rs|als|sts|ces|ties) ",
}


def leans_on_context(sentences: pa.Table, keywords: np.ndarray) -> np.ndarray:
    """Whether each sentence opens on something that only an earlier one introduces. `keywords` holds terms."""
    starts = _pattern_set().bits(sentences["text"].cast(pa.binary()).to_pylist())

    def opens(kinds: Start) -> np.ndarray:
        return (starts & kinds.value) != 0

    first_words = pc.list_slice(sentences["terms"], 0, 1, return_fixed_size_list=True)
    first_terms = pc.list_flatten(first_words).fill_null(0).to_numpy()
    opens_on_name = opens(Start.ONE_WORD) & ~opens(Start.PLURAL) & (first_terms > 0)
    is_stranger = opens_on_name & ~np.isin(first_terms, keywords)
    points_back = opens(Start.THE_NOUN) & ~opens(Start.SAYS_WHICH)
    points_back |= opens(Start.THE_COMPANY | Start.GOES_ON)
    is_flagged = (sentences["flags"].to_numpy() & LEANING_FLAGS) != 0
    is_inside = sentences["position"].to_numpy() > 0
    return is_inside & (is_flagged | is_stranger | points_back)


@cache
def _pattern_set() -> PatternSet:
    return PatternSet({start.value: pattern for start, pattern in _PATTERNS.items()})
