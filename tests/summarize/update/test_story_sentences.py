import pyarrow as pa
import pytest

from hdpsum_core.routing.aboutness import with_aboutness
from hdpsum_core.summarize.update.story_sentences import story_sentences
from hdpsum_core.text.terms import keyword_terms
from tests.summarize.timeline_news import segment, unique_sentence

OTHER_NEWS = [unique_sentence(seed, "Crews") for seed in range(3)]
NEWS = "Inspectors closed the dam on Monday after finding cracks."
BACKGROUND = "The dam has supplied the valley with power for decades."
MARLOW_DAM = [["marlow"], ["dam"]]


def quoted(sentences, aboutness, groups):
    text = with_aboutness(segment([(0, " ".join(sentences))]), groups, curated=True)
    articles = text.articles.drop_columns("aboutness").append_column("aboutness", pa.array([aboutness]))
    keywords = keyword_terms([word for group in groups for word in group], ["en"])
    return story_sentences(text._replace(articles=articles), keywords).sentences["text"].to_pylist()


@pytest.mark.parametrize(
    ("aboutness", "quotable"),
    [(0.9, [*OTHER_NEWS, NEWS, BACKGROUND]), (0.6, [NEWS, BACKGROUND]), (0.4, [NEWS])],
)
def test_the_less_an_article_is_about_the_story_the_less_of_it_is_quoted(aboutness, quotable):
    assert quoted([*OTHER_NEWS, NEWS, BACKGROUND], aboutness, [["dam"]]) == quotable


def test_a_lead_that_names_the_subject_is_quoted_though_it_lacks_the_rest_of_the_query():
    sentences = ["Marlow elected a new mayor on Monday.", "Voters in Marlow blamed the old one for the dam."]
    assert quoted(sentences, 0.4, MARLOW_DAM) == sentences


def test_a_sentence_is_not_quoted_without_the_one_that_it_points_back_to():
    sentences = ["Eastmoor Bank hired Dana Reyes on Monday.", "She once audited the Marlow dam."]
    assert quoted(sentences, 0.4, MARLOW_DAM) == []


@pytest.mark.parametrize(("lead", "is_quoted"), [("Eastmoor Bank", False), ("Marlow Bank", True)])
def test_a_sentence_that_points_back_needs_an_earlier_one_on_the_story(lead, is_quoted):
    sentences = [f"{lead} hired Dana Reyes on Monday.", "The 60-year-old once audited the Marlow dam."]
    assert quoted(sentences, 0.4, MARLOW_DAM) == (sentences if is_quoted else [])
