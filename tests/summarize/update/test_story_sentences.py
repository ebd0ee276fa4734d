import pyarrow as pa
import pytest

from hdpsum_core.summarize.update.story_sentences import story_sentences
from tests.summarize.timeline_news import segment, unique_sentence

OTHER_NEWS = [unique_sentence(seed, "Crews") for seed in range(3)]
NEWS = "Inspectors closed the dam on Monday after finding cracks."
BACKGROUND = "The dam has supplied the valley with power for decades."


@pytest.mark.parametrize(
    ("aboutness", "quotable"),
    [(0.9, [*OTHER_NEWS, NEWS, BACKGROUND]), (0.6, [NEWS, BACKGROUND]), (0.4, [NEWS])],
)
def test_the_less_an_article_is_about_the_story_the_less_of_it_is_quoted(aboutness, quotable):
    text = segment([(0, " ".join([*OTHER_NEWS, NEWS, BACKGROUND]))])
    articles = text.articles.drop_columns("aboutness").append_column("aboutness", pa.array([aboutness]))
    assert story_sentences(text._replace(articles=articles)).sentences["text"].to_pylist() == quotable
