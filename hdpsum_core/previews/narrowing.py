"""The words that would narrow a query: those that tell the articles about it from those that only mention it."""

from typing import Any

import numpy as np
import pyarrow.compute as pc

from hdpsum_core.previews.verdicts import Verdicts
from hdpsum_core.routing.query import Query, phrases
from hdpsum_core.text.languages import SUPPORTED, UNKNOWN
from hdpsum_core.text.terms import commonest_spellings, stem
from hdpsum_core.text.words import fold

WORDS_OF_EACH_KIND = 6
FEWEST_HEADLINES = 2  # words that headlines use name a subject, which "said" and "Tuesday" do not
LEAST_HEADLINE_SHARE = 0.05  # of the articles that have the word
LEAST_GAIN = 0.05


def narrowing_words(verdicts: Verdicts, query: Query) -> list[dict[str, Any]]:
    """Words to require and words to exclude, best first, each with the shares of both kinds of match that it keeps."""
    is_about = verdicts.articles["about"].to_numpy()
    uses = verdicts.uses
    is_use_about = is_about[pc.index_in(uses["key"], verdicts.articles["key"].combine_chunks()).to_numpy()]

    # These have a value for each distinct term.
    terms, term_of_use, articles = np.unique(uses["term"].to_numpy(), return_inverse=True, return_counts=True)
    in_about = np.bincount(term_of_use, is_use_about)
    about_share = in_about / max(1, is_about.sum())
    passing_share = (articles - in_about) / max(1, (~is_about).sum())
    headlines = np.bincount(term_of_use, uses["in_title"].to_numpy())
    is_subject = headlines >= np.maximum(FEWEST_HEADLINES, LEAST_HEADLINE_SHARE * articles)
    is_candidate = is_subject & (articles < len(is_about))

    known = commonest_spellings(verdicts.words)
    spellings = dict(zip(known["term"].to_pylist(), known["word"].to_pylist(), strict=True))
    suggestions = []
    for operator, sign in ("AND", 1), ("NOT", -1):
        gains = sign * (about_share - passing_share)
        useful = np.flatnonzero(is_candidate & (gains >= LEAST_GAIN))
        ranked = useful[np.argsort(-gains[useful], kind="stable")]
        fresh = [at for at in ranked if _is_worth_adding(spellings[terms[at]], query)]
        for at in fresh[:WORDS_OF_EACH_KIND]:
            shares = np.array([about_share[at], passing_share[at]])
            keeps_about, keeps_passing = (shares if operator == "AND" else 1 - shares).round(3).tolist()
            suggestions.append(
                {
                    "operator": operator,
                    "word": spellings[terms[at]],
                    "keeps_about": keeps_about if is_about.any() else None,
                    "keeps_passing": None if is_about.all() else keeps_passing,
                }
            )
    return suggestions


def _is_worth_adding(spelling: str, query: Query) -> bool:
    """Not a number, nor a form of a word that the query has."""
    own_words = [word for phrase, _ in phrases(query.tree) for word in phrase.words]
    prefixes = tuple(fold(word.spelling) for word in own_words if word.is_prefix)
    if spelling[0].isdigit() or fold(spelling).startswith(prefixes):
        return False
    languages = (*SUPPORTED, UNKNOWN)
    return all(stem(spelling, each) != stem(word.spelling, each) for word in own_words for each in languages)
