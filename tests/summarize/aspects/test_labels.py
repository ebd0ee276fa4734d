import pytest

from tests.summarize.planted_aspects import LOANS, RESCUE, WATER, article, by_id, describe

SECOND_LOANS = "Shares in Bank of America fell on Monday as investors feared new losses."
SECOND_WATER = "Residents must boil their tap water until Friday because of the bacteria, doctors said."
ARTICLES = [
    article(0, (1, LOANS), (2, WATER), title="A busy day in town"),
    article(1, (1, SECOND_LOANS), title="Bank of America slides"),
    article(2, (2, SECOND_WATER), title="Bacteria in the tap water"),
    article(3, (3, RESCUE)),
]


def test_labels_are_phrases_as_written():
    aspects = by_id(describe(ARTICLES)[0])
    assert aspects[1]["label"].startswith("Bank of America, ")
    assert aspects[2]["label"] == "tap water, bacteria, doctors"
    assert "families" in aspects[3]["top_words"]
    assert "Monday" not in aspects[3]["top_words"]


def test_a_phrase_never_crosses_punctuation():
    listed = [article(n, (1, "The storm closed schools, bridges, ferries, mines."), (2, LOANS)) for n in range(3)]
    for phrase in by_id(describe(listed)[0])[1]["label"].split(", "):
        assert phrase in listed[0]["sentences"][0][1]


def test_the_headline_is_a_title_on_the_subject_or_else_a_sentence():
    headlines = describe(ARTICLES)[0]["headline"].to_pylist()
    assert headlines == ["Bank of America slides", "Bacteria in the tap water", RESCUE]


def test_siblings_with_the_same_words_still_differ():
    aspects, _ = describe([article(n, (n + 1, "The river flooded it.")) for n in range(4)])
    assert len(set(aspects["label"].to_pylist())) == 4


@pytest.mark.parametrize(
    ("published", "stays"), [("doctors, tap water", True), ("sewage", False), ("tap water, ice", False)]
)
def test_a_published_label_stays_until_it_is_clearly_worse_or_untrue(published, stays):
    before, _ = describe(ARTICLES)
    was = before.set_column(before.column_names.index("label"), "label", [["a", published, "b"]])
    assert by_id(describe(ARTICLES, previous=was)[0])[2]["label"] == (published if stays else by_id(before)[2]["label"])


def test_names_stay_whole():
    closings = ["rose after a rally", "fell at the close", "was flat before lunch"]
    market = [
        article(n, (1, f"In the U.S., the Dow Jones industrial {how}."), (2, WATER)) for n, how in enumerate(closings)
    ]
    assert by_id(describe(market)[0])[1]["label"].startswith("Dow Jones industrial, U.S., ")
