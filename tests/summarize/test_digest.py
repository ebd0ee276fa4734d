import numpy as np
import pyarrow as pa
import pytest

from hdpsum_core.summarize.keywords import derive_keywords, keyword_counts
from hdpsum_core.summarize.timeline.day_features import DAY_FEATURES, Calendar
from tests.summarize.timeline_news import Topic, day, filler, routine, segment

EARLY = [(1, "The dam burst on Monday. Water filled the town on Monday."), *routine(range(2, 6))]
LATE = [(offset, filler(offset, "The dam that burst on March 1")) for offset in (9, 9, 14)]


def count_on(calendar, name, when):
    return calendar.at(calendar[name], np.array([when], "datetime64[D]").astype(np.int32))[0]


def test_an_article_counts_once_for_a_day():
    calendar = Calendar(Topic(EARLY, LATE).digest.days)
    counts = [count_on(calendar, name, day(0)) for name in ("named", "named_a_week_later", "days_recalling")]
    assert counts == [4, 3, 2]


@pytest.mark.parametrize("feature", DAY_FEATURES)
def test_concatenating_digests_merges_them(feature):
    whole, split = (Calendar(topic.digest.days) for topic in (Topic(EARLY + LATE), Topic(EARLY, LATE)))
    np.testing.assert_allclose(DAY_FEATURES[feature](whole), DAY_FEATURES[feature](split), rtol=1e-6)


def test_keywords_are_the_words_that_articles_open_with():
    counts = pa.concat_tables(keyword_counts(segment(articles)) for articles in (EARLY, LATE))
    assert derive_keywords(counts)[0] == "dam"
    assert "monday" not in derive_keywords(counts)


def test_text_without_words_has_no_keywords():
    assert derive_keywords(keyword_counts(segment([(0, "12 34 56.")]))) == []
