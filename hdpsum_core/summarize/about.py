"""The part of a text that is about its topic, as routing/aboutness.py has marked it."""

import numpy as np
import pyarrow.compute as pc

from hdpsum_core.summarize.greedy import is_fit
from hdpsum_core.text.analysis import keep_articles
from hdpsum_core.text.schema import Text

WHOLLY_ABOUT = 0.7  # the aboutness from which all of an article is taken to be on the story


def about_articles(text: Text) -> Text:
    """The text less the articles that only mention the topic."""
    is_about = text.articles["about"].to_numpy()
    return text if is_about.all() else keep_articles(text, is_about)


def story_sentences(text: Text) -> Text:
    """Of an article that is only partly about a query's story, keep the sentences that name the story most fully."""
    articles = pc.index_in(text.sentences["key"], text.articles["key"]).to_numpy()
    met = text.sentences["conditions_met"].to_numpy()
    most_met = np.zeros(len(text.articles), met.dtype)
    np.maximum.at(most_met, articles, met * is_fit(text.sentences))
    kept = (by_sentence(text, "aboutness") >= WHOLLY_ABOUT) | (met >= most_met[articles])
    return text._replace(sentences=text.sentences.filter(kept))


def by_sentence(text: Text, column: str) -> np.ndarray:
    """A column of the articles, repeated for each of their sentences."""
    return text.articles[column].take(pc.index_in(text.sentences["key"], text.articles["key"])).to_numpy()
