"""Whether a sentence leans on the ones before it in its article."""

from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.text.flags.flag import Flag
from hdpsum_core.text.patterns import PatternSet

_THE = r"(?:The|On \S+(?: \S+)?, the)"
_COMPANY = r"(?:bank|company|firm|group|insurer|lender|utility|airline|\w*maker)"
POINTS_BACK = "|".join(
    [
        rf"^(?:{_THE}|El|L[aeo]s?|Il|Gli|Os?) [\p{{Ll}}\d]",  # "The official said", "The 27-year-old replied"
        rf"^{_THE} \p{{Lu}}\S* {_COMPANY} \p{{Ll}}",  # "On Monday, the Swiss bank admitted"
        r"^(?:\S+ ){1,4}(?:also|también|aussi|anche|auch|também) ",  # "BP also said"
    ]
)
# "Picard said": a lead gives the full name, and later sentences one word of it.
OPENS_ON_ONE_WORD = r"^\p{Lu}\p{Ll}+(?:['’]s|,)? \p{Ll}"
_BACK, _ONE_WORD = 1, 2  # their bits
LEANING_FLAGS = Flag.OPENS_DEPENDENT | Flag.OPENS_QUOTE  # an article quotes a speaker once it has introduced them


def leans_on_context(sentences: pa.Table, keywords: np.ndarray) -> np.ndarray:
    """Whether each sentence opens on something that only an earlier one introduces. `keywords` holds terms."""
    kinds = _openings().bits(sentences["text"].cast(pa.binary()).to_pylist())
    openings = pc.list_slice(sentences["terms"], 0, 1, return_fixed_size_list=True)
    first_terms = pc.list_flatten(openings).fill_null(0).to_numpy()
    is_stranger = (first_terms > 0) & ~np.isin(first_terms, keywords) & ((kinds & _ONE_WORD) != 0)
    is_flagged = (sentences["flags"].to_numpy() & LEANING_FLAGS) != 0
    is_inside = sentences["position"].to_numpy() > 0
    return is_inside & (is_flagged | is_stranger | ((kinds & _BACK) != 0))


@cache
def _openings() -> PatternSet:
    return PatternSet({_BACK: POINTS_BACK, _ONE_WORD: OPENS_ON_ONE_WORD})
