import pyarrow as pa
import pytest

from hdpsum_core.archive.read import rows_from_table
from hdpsum_core.routing.topics_file import parse_topics
from hdpsum_core.settings import Settings
from hdpsum_core.summarize.keywords import subject_of
from hdpsum_core.topic.in_memory import prepare_topic
from tests.outputs import example_articles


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
