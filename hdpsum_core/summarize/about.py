"""The part of a text that is about its topic, as routing/aboutness.py has marked it."""

import numpy as np
import pyarrow.compute as pc

from hdpsum_core.text.analysis import keep_articles
from hdpsum_core.text.schema import Text


def about_articles(text: Text) -> Text:
    """The text less the articles that only mention the topic."""
    is_about = text.articles["about"].to_numpy()
    return text if is_about.all() else keep_articles(text, is_about)


def by_sentence(text: Text, column: str) -> np.ndarray:
    """A column of the articles, repeated for each of their sentences."""
    return text.articles[column].take(pc.index_in(text.sentences["key"], text.articles["key"])).to_numpy()
