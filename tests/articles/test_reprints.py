import random
import textwrap

import numpy as np
import pyarrow as pa
import pytest

from hdpsum_core.articles.reprints import WEEKDAY_NAMES, find_reprints, fingerprints, similarity
from hdpsum_core.text.dates.forms import weekday_names
from hdpsum_core.text.languages import SUPPORTED
from hdpsum_core.text.words import fold


def prose(seed, words=300):
    draw = random.Random(seed)
    return " ".join("".join(draw.choices("abcdefgh", k=5)) for _ in range(words))


def prints(texts):
    return fingerprints(pa.table({"text": pa.array(texts, pa.string())}))


def reprints(texts, days=None):
    return find_reprints(prints(texts), np.array(days or [0] * len(texts))).tolist()


ORIGINAL = f"On Monday 11 people died. {prose(0)}."


@pytest.mark.parametrize(
    "copy",
    [
        ORIGINAL,
        f"<p>{textwrap.fill(ORIGINAL.upper())}</p>",
        f"LONDON, March 8 (Reuters) - {ORIGINAL} (Reporting by Ann Lee; Editing by Jo Park)",
        f"By Ann Lee\n{ORIGINAL} Copyright 2021 The Daily Post.",
        ORIGINAL.replace("people died", "people perished"),
        ORIGINAL[: len(ORIGINAL) * 3 // 4],
    ],
    ids=["exact", "markup", "dateline", "byline", "edited", "trimmed"],
)
def test_a_copy_is_a_reprint(copy):
    assert reprints([prose(1), ORIGINAL, copy]) == [-1, -1, 1]


@pytest.mark.parametrize(
    "other",
    [ORIGINAL.replace("11", "14"), ORIGINAL.replace("Monday", "Tuesday"), f"{prose(2, 30)}. {ORIGINAL}", prose(3)],
    ids=["new figure", "new day", "new facts", "unrelated"],
)
def test_news_is_no_reprint(other):
    assert reprints([ORIGINAL, other]) == [-1, -1]


def test_short_articles_that_differ_in_a_word_are_both_kept():
    texts = [f"The council of {town} voted to close the old bridge." for town in ("Orlen", "Varna", "Orlen")]
    assert reprints(texts) == [-1, -1, 0]


def test_a_daily_template_with_new_numbers_is_never_a_reprint():
    texts = [f"The index closed at {1000 + day} points. {prose(4, 60)}" for day in range(365)]
    assert set(reprints(texts, list(range(365)))) == {-1}


def test_only_an_exact_copy_is_a_reprint_months_later():
    assert reprints([ORIGINAL, ORIGINAL + " Thanks.", ORIGINAL], [0, 100, 200]) == [-1, -1, 0]


def test_every_copy_points_to_the_first():
    copies = [f"{ORIGINAL} {prose(seed, 2)}" for seed in range(50)]
    assert reprints([ORIGINAL, *copies]) == [-1] + [0] * 50


def test_articles_without_words_reprint_nothing():
    assert reprints(["", None, "..."]) == [-1, -1, -1]
    assert reprints([]) == []


def test_fingerprints_do_not_depend_on_the_batch():
    assert prints([prose(5), ORIGINAL]).slice(1) == prints([ORIGINAL])


def test_similarity_estimates_the_shared_part():
    half = f"{prose(0, 200)} {prose(6, 100)}"
    found = similarity(prints([prose(0)] * 3), prints([prose(0), half, prose(7)]))
    assert found == pytest.approx([1, 0.5, 0], abs=0.12)


def test_the_listed_weekdays_are_those_of_the_supported_languages():
    names = {fold(name.partition("-")[0]) for language in SUPPORTED for name in weekday_names(language)}
    assert set(map(fold, WEEKDAY_NAMES.split())) == names
