import numpy as np
import pytest

from hdpsum_core.summarize.timeline.day_features import DAY_FEATURES, Calendar
from hdpsum_core.summarize.timeline.rankers import load_weights, score_days
from tests.summarize.timeline_news import Topic, day, routine, unique_sentence

EARLY = [(1, "The dam burst on Monday. Water filled the town on Monday."), *routine(range(2, 6))]
LATE = [(offset, unique_sentence(offset, "The dam that burst on March 1")) for offset in (9, 9, 14)]


def count_on(calendar, name, when):
    return calendar.at(calendar[name], np.array([when], "datetime64[D]").astype(np.int32))[0]


def test_an_article_counts_once_for_a_day():
    calendar = Calendar(Topic(EARLY, LATE).statistics)
    counts = [count_on(calendar, name, day(0)) for name in ("named", "named_a_week_later", "days_recalling")]
    assert counts == [4, 3, 2]


@pytest.mark.parametrize("feature", DAY_FEATURES)
def test_concatenating_day_statistics_merges_them(feature):
    whole, split = (Calendar(topic.statistics) for topic in (Topic(EARLY + LATE), Topic(EARLY, LATE)))
    np.testing.assert_allclose(DAY_FEATURES[feature](whole), DAY_FEATURES[feature](split), rtol=1e-6)


def test_an_article_about_something_else_counts_only_where_it_names_the_story():
    other_news = " ".join(unique_sentence(seed, "Crews") for seed in range(60, 72))
    body = f"{other_news} The bank closed on March 2. The dam burst on March 4."
    calendar = Calendar(Topic([(20, body)], curated=False).statistics)
    assert calendar.days[calendar.activity > 0].astype("datetime64[D]").tolist() == [day(3)]


@pytest.mark.parametrize(
    ("greater", "lesser"),
    [
        ("The dam had its worst leak on {day}.", "The dam had its usual leak on {day}."),
        ("The dam needed 40 million bricks on {day}.", "The dam needed 40 yellow bricks on {day}."),
        ("The dam board met its builder on {day}.", "The dam board urged its builder on {day}."),
        ("The dam board fined its builder.", "The dam board met its builder."),
    ],
)
def test_a_day_ranks_by_the_kind_of_its_news(greater, lesser):
    for first, second in (1, 99), (99, 1):
        articles = [(first, greater.format(day="Tuesday")), (second, lesser.format(day="Tuesday"))]
        calendar = Calendar(Topic(sorted(articles)).statistics)
        scores = score_days(calendar, load_weights(None))
        greater_score, lesser_score = calendar.at(
            scores, np.array([day(first), day(second)], "datetime64[D]").astype(int)
        )
        assert greater_score > lesser_score + 0.01
