"""How much an epoch matters to its story, judged on that day with no hindsight (docs/quality.md, "Importance")."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import day_numbers, first_rows, is_weekend, logistic, pack, rows_where
from hdpsum_core.summarize.cues import Cue, cues_of
from hdpsum_core.summarize.update.mentions import mentions_of
from hdpsum_core.text.dates.mentions import MentionRole
from hdpsum_core.text.schema import Text

# What the articles of one epoch say of one day, as far as they are about the story. Rows of different segments add up.
COVERAGE = pa.schema(
    [
        ("epoch", pa.date32()),
        ("day", pa.date32()),
        ("articles", pa.int64()),  # published on the day
        ("words", pa.int64()),  # in those articles
        ("reports", pa.int64()),  # those that date an event of the story to the day
        ("deeds", pa.int64()),  # those in which that event is more than talk
        ("acts", pa.int64()),  # those that open on a decisive act of the story
        ("follow_ups", pa.int64()),  # those that open on an event of the week before
        ("previews", pa.int64()),  # articles that named the day before it came
    ]
)
COUNTS = COVERAGE.names[2:]
UNIT = 1000  # counts are whole thousandths, so that their sums do not depend on how a topic is cut
OPENING_SENTENCES = 3
FOLLOW_UP_DAYS = 7
# A logistic regression on the days that journalists kept in their timelines.
BIAS = -3.26
WEIGHTS = {
    "words": 0.41,
    "reports": 0.71,
    "deeds": 0.41,
    "acts": 0.44,
    "follow_ups": -0.69,
    "previews": 0.39,
    "days_covered": -0.4,
    "weekend": -0.37,
}


def coverage_of(text: Text, *, curated: bool) -> pa.Table:
    """A segment's COVERAGE. In a `curated` topic all articles count in full: its keywords come with hindsight."""
    sentences = text.sentences
    article_of_sentence = pc.index_in(sentences["key"], text.articles["key"]).to_numpy()
    published = day_numbers(text.articles["published"])
    count = len(published)
    weights = np.ones(count) if curated else text.articles["aboutness"].to_numpy()

    # These have a value for each sentence.
    positions = sentences["position"].to_numpy()
    on_story = positions == 0 if curated else sentences["conditions_met"].to_numpy()
    is_opening = positions < OPENING_SENTENCES
    cues = cues_of(text)

    # These have a value for each mention.
    rows, days, lags, roles = mentions_of(sentences)
    articles = article_of_sentence[rows]
    is_event = roles != MentionRole.NO_EVENT

    def dates_event(on_days: np.ndarray) -> np.ndarray:
        return np.bincount(rows, is_event & on_days, len(sentences)) > 0

    def best_of_article(by_sentence: np.ndarray) -> np.ndarray:
        best = np.zeros(count)
        np.maximum.at(best, article_of_sentence, by_sentence.astype(float))
        return best

    reports = on_story * dates_event(lags == 0)
    looks_back = dates_event((lags > 0) & (lags <= FOLLOW_UP_DAYS))
    of_articles = {
        "articles": weights,
        "words": weights * np.bincount(article_of_sentence, sentences["length"].to_numpy(), count),
        "reports": weights * best_of_article(reports),
        "deeds": best_of_article(reports * ((cues & Cue.MERE_TALK.value) == 0)),
        "acts": best_of_article(on_story * is_opening * ((cues & Cue.ACT.value) != 0)),
        "follow_ups": weights * best_of_article(is_opening & looks_back),
    }
    previews = first_rows(pack(articles, days))
    previews = previews[lags[previews] < 0]

    # A row for each article, and then one for each preview.
    counts = {name: np.append(values, np.zeros(len(previews))) for name, values in of_articles.items()}
    counts["previews"] = np.append(np.zeros(count), weights[articles[previews]])
    epochs = text.articles["epoch"].take(np.append(np.arange(count), articles[previews]))
    row_days = pa.array(np.append(published, days[previews]), pa.date32())
    by_row = pa.table(
        [epochs, row_days, *(np.ceil(UNIT * counts[name]).astype(np.int64) for name in COUNTS)], COVERAGE.names
    )
    if len(by_row) == 1:
        return by_row
    summed = by_row.group_by(["epoch", "day"], use_threads=False).aggregate([(name, "sum") for name in COUNTS])
    return summed.rename_columns(COVERAGE.names)


def importance_of(coverage: pa.Table, epochs: np.ndarray) -> np.ndarray:
    """For each of some epochs, given as day numbers, the importance of its best day. With no article, 0."""
    days, features = importance_features(coverage)
    by_day = logistic(BIAS + np.sum([weight * features[name] for name, weight in WEIGHTS.items()], axis=0))

    published = rows_where(coverage, coverage["articles"].to_numpy() > 0)
    of_rows = by_day[np.searchsorted(days, day_numbers(published["day"]))]
    distinct, places = np.unique(np.append(epochs, day_numbers(published["epoch"])), return_inverse=True)
    by_epoch = np.zeros(len(distinct))
    np.maximum.at(by_epoch, places[len(epochs) :], of_rows)
    return by_epoch[places[: len(epochs)]]


def importance_features(coverage: pa.Table) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """The ascending day numbers of a topic's COVERAGE, and what WEIGHTS weighs, each of shape (days,)."""
    days, day_of_row = np.unique(day_numbers(coverage["day"]), return_inverse=True)
    sums = {name: np.bincount(day_of_row, coverage[name].to_numpy(), len(days)) for name in COUNTS}
    covered = np.minimum(sums["articles"], UNIT)  # a day with less than one article's worth counts in part
    covered_before = np.cumsum(covered) - covered
    features = {name: np.log1p(sums[name] / UNIT) for name in COUNTS}
    return days, features | {"days_covered": np.log1p(covered_before / UNIT), "weekend": is_weekend(days)}
