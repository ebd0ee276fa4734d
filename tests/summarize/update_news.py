"""A small model-written story, and articles made from it, for the tests of updates and selectors."""

from datetime import date, timedelta

import numpy as np
import pyarrow as pa

from hdpsum_core.text.analysis import analyze

FIRST_DAY = date(2024, 3, 4)
FLOOD = [
    "Heavy rain swelled the Marlow river and flooded the old harbour district overnight.",
    "Rescue boats carried about 400 residents from flooded homes to a school on the hill.",
    "Engineers opened the sluice gates of the Marlow dam to ease the pressure on its wall.",
    "Flood water covered the coast road and cut the railway line to the capital.",
]
ARREST = [
    "Police arrested the former dam inspector on charges of forging safety certificates.",
    "Prosecutors said the inspector took bribes from a cement supplier for six years.",
    "A judge refused bail after detectives found forged certificates in the inspector's garage.",
]
ARREST_RETOLD = [
    "The former dam inspector was arrested by police and charged with forging safety certificates.",
    "Lawyers for the cement supplier denied that the company ever paid bribes to anyone.",
]


def day(number):
    return FIRST_DAY + timedelta(number)


def day_numbers_of(*numbers):
    return np.array([day(number) for number in numbers], "datetime64[D]").astype(np.int32)


def text_of(*articles, language="en"):
    """Each article is its day, counted from the first, and its sentences."""
    days = [day(number) for number, _ in articles]
    columns = {
        "key": pa.array(range(len(articles)), pa.int64()),
        "article_id": [f"a{key}" for key in range(len(articles))],
        "published": days,
        "epoch": days,
        "title": [f"Report {key}" for key in range(len(articles))],
        "url": [f"https://news.example/{key}" for key in range(len(articles))],
        "text": ["\n\n".join(sentences) for _, sentences in articles],
    }
    return analyze(pa.table(columns), language)


def planted_articles(number, theme, count, rng):
    """Articles of random sentences, from a vocabulary that belongs to the theme alone."""
    words = [f"{theme}{first}{second}k" for first in "bdfg" for second in "aeiou"]
    return [(number, [" ".join(rng.choice(words, 9)).capitalize() + "." for _ in range(6)]) for _ in range(count)]
