import pyarrow as pa
import pytest

from hdpsum_core.archive.read import rows_from_table
from hdpsum_core.routing.topics_file import parse_topics
from hdpsum_core.settings import Settings
from hdpsum_core.summarize.keywords import derive_keywords, keyword_counts, subject_of
from hdpsum_core.topic.in_memory import prepare_topic
from tests.outputs import example_articles
from tests.summarize.timeline_news import routine, segment, unique_sentence

EARLY = [(1, "The dam burst on Monday. Water filled the town on Monday."), *routine(range(2, 6))]
LATE = [(offset, unique_sentence(offset, "The dam that burst on March 1")) for offset in (9, 9, 14)]


def test_keywords_are_the_words_that_articles_open_with():
    counts = pa.concat_tables(keyword_counts(segment(articles)) for articles in (EARLY, LATE))
    assert derive_keywords(counts)[0] == "dam"
    assert "monday" not in derive_keywords(counts)


def test_text_without_words_has_no_keywords():
    assert derive_keywords(keyword_counts(segment([(0, "12 34 56.")]))) == []


@pytest.fixture(scope="module")
def words():
    rows = rows_from_table(pa.Table.from_pylist(example_articles()), Settings(), "examples")
    [text] = prepare_topic(rows.articles, Settings(aspects=False))
    return text.words


@pytest.mark.parametrize(
    ("query", "subject"),
    [
        ("flood AND kestrel", ["kestrel"]),
        ('("kestrel bay" OR atlantis) AND (storm OR varga) AND NOT moon', ["kestrel bay", "atlantis"]),
        ("norv* AND varga AND fraud", ["norv*", "varga"]),
        ("storm AND wall", ["storm", "wall"]),
        ("kestrel OR flood", ["kestrel", "flood"]),
        ('"the who" AND storm', ["the who", "storm"]),
    ],
)
def test_a_querys_names_are_its_subject(words, query, subject):
    assert subject_of(parse_topics({"topic": query})["topic"].keyword_groups, ["en"], words) == subject
