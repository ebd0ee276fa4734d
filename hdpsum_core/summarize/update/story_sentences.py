"""The sentences of a query's topic that an update may quote."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.summarize.about import about_articles, by_sentence
from hdpsum_core.summarize.context import leans_on_context
from hdpsum_core.summarize.greedy import is_fit
from hdpsum_core.summarize.update.mentions import mentions_of
from hdpsum_core.text.flags.flag import Flag
from hdpsum_core.text.schema import Text

WHOLLY_ABOUT = 0.7  # the aboutness from which all of an article is taken to be on the story
LIKELY_ABOUT = 0.5  # below it, what an article says of the story is mostly background
OPENING_SENTENCES = 3
NEARBY_DAYS = 7


def story_sentences(text: Text, keywords: np.ndarray) -> Text:
    """The articles about the story. The less surely one is, the more its sentences must show that they are news.

    `keywords` holds terms.
    """
    text = about_articles(text)
    sentences = text.sentences
    aboutness = by_sentence(text, "aboutness")

    articles = pc.index_in(sentences["key"], text.articles["key"]).to_numpy()
    met = sentences["conditions_met"].to_numpy()
    most_met = np.zeros(len(text.articles), met.dtype)
    np.maximum.at(most_met, articles, met * is_fit(sentences))
    names_story = met >= most_met[articles]
    positions = sentences["position"].to_numpy()
    is_news = (positions < OPENING_SENTENCES) | _names_nearby_day(sentences)
    is_on_story = names_story & (is_news | (aboutness >= LIKELY_ABOUT))

    # The lead has an article's news, while the sentences that have all of the query's words are often its background.
    names_subject = sentences["names_subject"].to_numpy() | by_sentence(text, "subject_in_title")
    is_on_story |= (positions == 0) & names_subject
    follows_its_context = (positions == 0) | np.roll(is_on_story, 1)
    is_dependent = (sentences["flags"].to_numpy() & Flag.OPENS_DEPENDENT) != 0
    is_on_story &= follows_its_context | ~is_dependent

    # "The agency said" is no use if all that stands before it is cut.
    stands_alone = is_on_story & ~leans_on_context(sentences, keywords)
    first_to_stand_alone = np.full(len(text.articles), np.inf)
    np.minimum.at(first_to_stand_alone, articles[stands_alone], positions[stands_alone])
    is_on_story &= positions >= first_to_stand_alone[articles]
    return text._replace(sentences=sentences.filter((aboutness >= WHOLLY_ABOUT) | is_on_story))


def _names_nearby_day(sentences: pa.Table) -> np.ndarray:
    mentions = mentions_of(sentences)
    return np.bincount(mentions.rows, np.abs(mentions.lags) <= NEARBY_DAYS, len(sentences)) > 0
