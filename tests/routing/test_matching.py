import itertools

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hdpsum_core.routing import matching
from hdpsum_core.routing.matching import TopicMatcher
from hdpsum_core.routing.topics_file import parse_topics, read_topics
from tests.archive.reading import read


def match(queries, texts, titles=None, language="en"):
    articles = pa.table(
        {"title": pa.array(titles or [None] * len(texts), pa.string()), "text": pa.array(texts, pa.string())}
    )
    return [tuple(row.values()) for row in TopicMatcher(parse_topics(queries), language).match(articles).to_pylist()]


@pytest.mark.parametrize(
    ("query", "found_in", "not_in"),
    [
        ("recall", "Toyota RECALLED cars.", "Toyota called."),
        ("zurich", "In Zürich.", "In Zug."),
        ("Peña", "PENA's plan.", "A penalty."),
        ("bp", "(BP) fell.", "Up 5 bpd."),
        ('"oil spills"', "An oil-spill\nplan.", "Spill oil."),
        ('"bank of america"', "<b>Bank</b> of&nbsp;America", "A bank in America."),
        ("bankr*", "Bankruptcy.", "A bank."),
        ('"deep* hor*"', "Deepwater Horizon.", "Deepwater rig Horizon."),
        ("AT&T", "AT&amp;T rose.", "At T minus one."),
        ("covid-19", "COVID 19 spread.", "Covid hit 19."),
        ("lehman", "<p>Lehman</p>", '<a href="/lehman">A bank</a>'),
        ('"not"', "It did not.", "It did."),
        ("地震", "东京发生地震了。", "土地和震动。"),
        ("Москва", "МОСКВА сегодня", "Минск"),
    ],
)
def test_what_a_term_matches(query, found_in, not_in):
    assert match({"t": query}, [not_in, found_in]) == [(1, "t")]


def test_titles_count_but_no_phrase_runs_out_of_a_title_or_an_article():
    queries = {"both": "oil AND spill", "phrase": '"oil spill"'}
    assert match(queries, ["spill of oil", "spill"], titles=["Oil", None]) == [(0, "both")]


def test_each_article_is_stemmed_in_its_own_language():
    texts = ["The talks on the new budget were postponed.", "Los manifestantes llegaron a la plaza de las elecciones."]
    assert match({"en": "postpone", "es": "elección"}, texts, language="auto") == [(0, "en"), (1, "es")]


def test_nothing_to_match():
    assert match({"t": "a"}, []) == match({"t": "a"}, [""]) == match({}, ["a"]) == []


WORDS = ["oil", "gas", "rig"]
TEXTS = [" ".join(words) for length in range(4) for words in itertools.product(WORDS, repeat=length)]
# Each query comes with the set of texts that it should match, worked out by plain substring search.
phrases = st.lists(st.sampled_from(WORDS), min_size=1, max_size=3).map(" ".join)
queries = st.recursive(
    phrases.map(lambda phrase: (f'"{phrase}"', {text for text in TEXTS if phrase in text})),
    lambda inner: (
        inner.map(lambda a: (f"NOT {a[0]}", set(TEXTS) - a[1]))
        | st.builds(lambda a, b: (f"({a[0]} AND {b[0]})", a[1] & b[1]), inner, inner)
        | st.builds(lambda a, b, c: (f"({a[0]} OR {b[0]} {c[0]})", a[1] | b[1] & c[1]), inner, inner, inner)
    ),
    max_leaves=6,
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(queries, min_size=1, max_size=4))
def test_matching_agrees_with_a_plain_search(cases):
    expected = [(row, str(n)) for row, text in enumerate(TEXTS) for n, (_, texts) in enumerate(cases) if text in texts]
    assert match({str(n): query for n, (query, _) in enumerate(cases)}, TEXTS) == expected


def test_batches_do_not_change_the_result(monkeypatch):
    topics = {"a": '"oil gas"', "b": "NOT rig"}
    whole = match(topics, TEXTS)
    monkeypatch.setattr(matching, "_BATCH_BYTES", 30)
    assert match(topics, TEXTS) == whole != []


def test_a_real_topic_is_found_wherever_its_word_stands(data):
    articles = read(data / "reuters/2006.parquet").articles[:1000]
    matches = TopicMatcher(read_topics(data / "reuters/topics.yaml"), "auto").match(pa.Table.from_pylist(articles))
    expected = [row for row, article in enumerate(articles) if "dreamliner" in str(article).lower()]
    assert [row["row"] for row in matches.to_pylist() if row["topic"] == "dreamliner"] == expected != []


def test_fields():
    articles = pa.table(
        {
            "title": ["Dam fails", "Rain", None],
            "text": ["The Times was told.", "The dam held.", "Dam news."],
            "source": ["Time", "The Harlow Times", None],
        }
    )
    queries = {"a": "title:dams", "b": "source:times", "c": 'dam -source:"harlow t*"', "d": "title:(dam w/1 held)"}
    found = TopicMatcher(parse_topics(queries), "en").match(articles).to_pylist()
    assert [(row["row"], row["topic"]) for row in found] == [(0, "a"), (0, "c"), (1, "b"), (2, "c")]


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(st.lists(st.sampled_from("pqrx"), max_size=8), min_size=1, max_size=5), st.integers(1, 4))
def test_nearness_agrees_with_counting_words(articles, distance):
    expected = []
    for row, words in enumerate(articles):
        places = itertools.product(enumerate(words), repeat=2)
        gaps = [after - before for (before, left), (after, right) in places if left == "p" and right in "qr"]
        expected += [(row, "near")] * any(abs(gap) <= distance for gap in gaps)
        expected += [(row, "ordered")] * any(0 < gap <= distance for gap in gaps)
    queries = {"near": f"p w/{distance} (q OR r)", "ordered": f"p pre/{distance} (q OR r)"}
    assert match(queries, [" ".join(words) for words in articles], ["p"] * len(articles)) == expected


def test_nearness_counts_from_the_ends_of_a_phrase():
    texts = ["The oil spill hit BP.", "BP's huge oil spill.", "The oil spill badly hit BP."]
    assert match({"a": '"oil spill" w/2 bp'}, texts) == [(0, "a"), (1, "a")]
