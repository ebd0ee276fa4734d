"""How much an epoch matters to its story, judged on that day with no hindsight (docs/quality.md, "Importance")."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.special import expit

from hdpsum_core.arrays import day_numbers, first_rows, is_weekend, pack
from hdpsum_core.summarize.cues import Cue, cues_of
from hdpsum_core.text.dates.mentions import MentionRole
from hdpsum_core.text.schema import Text

# What the articles of one epoch say of one day, each counted by its aboutness. Rows of different segments add up.
COVERAGE = pa.schema(
    [
        ("epoch", pa.date32()),
        ("day", pa.date32()),
        ("articles", pa.int64()),  # published on the day
        ("words", pa.int64()),  # in those articles
        ("reports", pa.int64()),  # those that date an event of the story to the day
        ("deeds", pa.int64()),  # those in which that event is more than talk
        ("decisions", pa.int64()),  # those in which it is a decisive act
        ("follow_ups", pa.int64()),  # those that date one to the day before
        ("previews", pa.int64()),  # articles that named the day before it came
    ]
)
COUNTS = COVERAGE.names[2:]
UNIT = 1000  # counts are whole thousandths, so that their sums do not depend on how a topic is cut
RECENT_DAYS = 14
# A logistic regression on the days that journalists kept in their timelines.
BIAS = -3.41
WEIGHTS = {
    "words": 0.4,
    "reports": 0.44,
    "deeds": 0.43,
    "decisions": 0.3,
    "follow_ups": -0.38,
    "previews": 0.32,
    "seen": -0.34,
    "recent": 0.34,
    "weekend": -0.45,
}


def coverage_of(text: Text, *, curated: bool) -> pa.Table:
    """A segment's COVERAGE. In a `curated` topic all articles count in full: its keywords come with hindsight."""
    sentences = text.sentences
    article_of_sentence = pc.index_in(sentences["key"], text.articles["key"]).to_numpy()
    published = day_numbers(text.articles["published"])
    count = len(published)
    weights = np.ones(count) if curated else text.articles["aboutness"].to_numpy()
    on_story = sentences["position"].to_numpy() == 0 if curated else sentences["conditions_met"].to_numpy()
    words = np.bincount(article_of_sentence, sentences["length"].to_numpy(), count)

    # These have a value for each mention.
    mention_lists = sentences["mentions"].combine_chunks()
    mentions = mention_lists.flatten()
    rows = pc.list_parent_indices(mention_lists).to_numpy()
    articles = article_of_sentence[rows]
    days = day_numbers(mentions.field("day"))
    lags = published[articles] - days
    cues = cues_of(text)[rows]
    events = (mentions.field("role").to_numpy() != MentionRole.NO_EVENT) * on_story[rows]

    def best_of_article(counts: np.ndarray) -> np.ndarray:
        best = np.zeros(count)
        np.maximum.at(best, articles, 1.0 * counts * events)
        return best

    of_articles = {
        "articles": weights,
        "words": weights * words,
        "reports": best_of_article(lags == 0),
        "deeds": best_of_article((lags == 0) & ((cues & Cue.MERE_TALK.value) == 0)),
        "decisions": best_of_article((lags == 0) & ((cues & Cue.DECISIVE.value) != 0)),
        "follow_ups": best_of_article(lags == 1),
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
    summed = by_row.group_by(["epoch", "day"], use_threads=False).aggregate([(name, "sum") for name in COUNTS])
    return summed.rename_columns(COVERAGE.names)


def importance_of(coverage: pa.Table, epochs: np.ndarray) -> np.ndarray:
    """For each of some epochs, given as day numbers, the importance of its best day. With no article, 0."""
    days, features = importance_features(coverage)
    by_day = expit(BIAS + sum(weight * features[name] for name, weight in WEIGHTS.items()))

    published = coverage.filter(pc.field("articles") > 0)
    of_rows = by_day[np.searchsorted(days, day_numbers(published["day"]))]
    distinct, places = np.unique(np.append(epochs, day_numbers(published["epoch"])), return_inverse=True)
    by_epoch = np.zeros(len(distinct))
    np.maximum.at(by_epoch, places[len(epochs) :], of_rows)
    return by_epoch[places[: len(epochs)]]


def importance_features(coverage: pa.Table) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """The ascending day numbers of a topic's COVERAGE, and what WEIGHTS weighs, each of shape (days,)."""
    days, day_of_row = np.unique(day_numbers(coverage["day"]), return_inverse=True)
    sums = {name: np.bincount(day_of_row, coverage[name].to_numpy(), len(days)) for name in COUNTS}
    seen = np.cumsum(sums["articles"]) - sums["articles"]
    recent = seen - seen[np.searchsorted(days, days - RECENT_DAYS)]
    features = {name: np.log1p(sums[name] / UNIT) for name in COUNTS}
    return days, features | {
        "seen": np.log1p(seen / UNIT),
        "recent": np.log1p(recent / UNIT / RECENT_DAYS),
        "weekend": is_weekend(days),
    }
