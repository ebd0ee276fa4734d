import random
import textwrap

import numpy as np
import pyarrow as pa
import pytest

from hdpsum_core.articles.reprints import WEEKDAY_NAMES, copies_of, find_reprints, fingerprints, similarity
from hdpsum_core.text.clean.article import clean_article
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


NOTICE = f"Crews shut the road to {{}} after the slide. {prose(8, 60)}."


@pytest.mark.parametrize(
    "template",
    [NOTICE, f"{{}} was cut off. {prose(8, 60)}.", f"Die Straße nach {{}} ist gesperrt. {prose(8, 60).title()}."],
    ids=["within", "first word", "german"],
)
def test_a_new_name_is_news(template):
    towns = ["Orlen", "Varna", "Heron Bay", "Otter Bay", "UBS", "Orlen and Tisk"]
    assert set(reprints([template.format(town) for town in towns])) == {-1}


@pytest.mark.parametrize(
    "outlet",
    [
        "By Ann Lee\n{}",
        "By Mary Ann de Vries and Jo Park, Staff Writers\nVARNA (AP) — {}",
        "Jo Park, Transport Correspondent\n{}",
        "Von Anna Weber\nBerlin (dpa) - {} (dpa/jp)",
        "Por Ana Ruiz\n{} Con información de EFE.",
        "{}\nPhoto: Jo Park/Valley Post",
        "{} Jo B. Park in Varna contributed to this report. © 2021 Valley Post. All rights reserved.",
        "{}\n— Valley Post",
        "{} (Reporting by Jo Park in Varna. Editing by Al Roy)",
    ],
)
def test_the_names_in_credits_are_no_news(outlet):
    notice = NOTICE.format("Orlen")
    assert reprints([f"By Tom Ash\n{notice}", outlet.format(notice)]) == [-1, 0]


def test_reprints_are_found_in_a_crowd_from_one_template():
    draw = random.Random(0)
    towns = [prose(seed, 1).title() for seed in range(100, 160)]
    tail = f"{prose(9, 25)} near Tisk at 7."
    crowd = [
        f"Rain shut {n} roads in {town}. {prose(8, 90)}. {tail}" for n in range(10, 60) for town in sorted(set(towns))
    ]
    copied = draw.sample(range(len(crowd)), 100)
    copies = [crowd[row] + " More soon." if row % 2 else crowd[row].removesuffix(tail) for row in copied]
    found = reprints(crowd + copies)
    assert set(found[: len(crowd)]) == {-1}
    assert np.mean(np.equal(found[len(crowd) :], copied)) > 0.95  # similarity is an estimate


def test_copies_of_an_article_are_found_on_either_side_of_it():
    edited = ORIGINAL.replace("died", "perished")
    rows = prints([ORIGINAL, edited, edited, edited, ORIGINAL.replace("11", "12"), ""])
    found = copies_of(rows, np.array([0, 90, 110, 120, 100, 100]), prints([ORIGINAL, ""]), np.array([100, 100]))
    assert found.tolist() == [True, True, True, False, False, False]


def test_fingerprints_see_no_line_breaks_or_invisible_marks():
    raw = f"By Ann Lee\nORLEN (Reuters) - {ORIGINAL}\n(Editing by Jo Park)"
    for other in (textwrap.fill(raw, 12), raw.replace("people", "peo\xadp\u200ble")):
        assert prints([other]) == prints([raw])


def test_cleaned_sentences_and_their_raw_article_are_copies_of_each_other():
    raw = f"<p>ORLEN (Reuters) - {ORIGINAL} CRACKS IGNORED Orbit (ORB.N) built it. RISKS The wall was old.</p>"
    cleaned = "\n\n".join(clean_article(raw, "", "en").sentences)
    assert reprints([raw, cleaned]) == reprints([cleaned, raw]) == [-1, 0]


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
