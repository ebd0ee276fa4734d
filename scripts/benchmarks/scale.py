"""Whole builds at archive scale, on two cores with default settings."""

from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa

import hdpsum_core
from scripts.benchmarks import reuters
from scripts.benchmarks.executors import executors
from scripts.benchmarks.measure import Measured, measure, warm

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
SMALL_TOPICS = 2000
FEW_ARTICLES = 600
HUGE_ARTICLES, OTHER_ARTICLES, ARTICLES_EACH = 24_000, 6000, 12


@cache
def _twenty_topics(data: Path, engine: str) -> Measured:
    return measure(
        engine, "build", reuters.files(data), reuters.scratch("twenty"), "--topics", reuters.topics_file(data)
    )


def twenty_topics(data: Path, engine: str) -> dict[str, float]:
    run = _twenty_topics(data, engine)
    return {"twenty_seconds": run.seconds, "twenty_gb": run.total_gb, "twenty_tokens": run.tokens}


def examples(data: Path, engine: str) -> dict[str, float]:
    """The 60 example articles and their next day, each in a fresh process: the cost of starting."""
    output = reuters.scratch("examples")
    build = measure(engine, "build", [EXAMPLES / "archive.jsonl"], output)
    refresh = measure(engine, "refresh", [EXAMPLES / "next-day.jsonl"], output)
    return {"examples_build_seconds": build.seconds, "examples_refresh_seconds": refresh.seconds}


def without_aspects(data: Path, engine: str) -> dict[str, float]:
    options = ["--topics", reuters.topics_file(data), "--set", "aspects=false"]
    return {
        "no_aspects_seconds": measure(engine, "build", reuters.files(data), reuters.scratch("plain"), *options).seconds
    }


def small_topics(data: Path, engine: str) -> dict[str, float]:
    """The articles of the 20 topics, each topic cut into runs of consecutive articles.

    They need no matching, so they are also compared with those 20 topics given by a column.
    """
    rows = reuters.in_topics(data).sort_by("topic")
    names = pa.array(np.arange(len(rows)) * SMALL_TOPICS // len(rows)).cast(pa.string())
    run = measure(engine, "build", [reuters.write_input("small.parquet", rows, names)], reuters.scratch("small"))
    labelled = reuters.write_input("labelled.parquet", rows, rows["topic"])
    twenty, same_input = _twenty_topics(data, engine), measure(engine, "build", [labelled], reuters.scratch("labelled"))
    return {
        "small_topics_seconds": run.seconds,
        "small_topics_cost_ratio": run.seconds_per_token / twenty.seconds_per_token,
        "small_topics_same_input_cost_ratio": run.seconds_per_token / same_input.seconds_per_token,
    }


def huge_among_small(data: Path, engine: str) -> dict[str, float]:
    rows = reuters.articles(data).slice(0, HUGE_ARTICLES + OTHER_ARTICLES)
    names = pa.array(["huge"] * HUGE_ARTICLES + [str(row // ARTICLES_EACH) for row in range(OTHER_ARTICLES)])
    run = measure(engine, "build", [reuters.write_input("mixed.parquet", rows, names)], reuters.scratch("mixed"))
    return {"huge_among_small_seconds": run.seconds, "huge_among_small_idle_share": run.idle_share}


def one_epoch(data: Path, engine: str) -> dict[str, float]:
    """A large topic whose articles all have one date."""
    rows = reuters.articles(data).slice(0, HUGE_ARTICLES)
    rows = rows.drop_columns("published").append_column("published", pa.repeat(rows["published"][-1], len(rows)))
    run = measure(engine, "build", [reuters.write_input("day.parquet", rows)], reuters.scratch("day"))
    return {"one_epoch_seconds": run.seconds, "one_epoch_worker_gb": run.worker_gb}


def ten_times(data: Path, engine: str) -> dict[str, float]:
    """One core and a fixed number of aspects, so that only the number of articles differs. The first build warms up."""
    fixed = {"timeline.method": "lda", "update.method": "2levlda"}
    rows, seconds = reuters.articles(data), []
    with warm(engine, 1):
        for count in FEW_ARTICLES // 2, FEW_ARTICLES, 10 * FEW_ARTICLES:
            sample = reuters.write_input(f"{count}.parquet", rows.take(np.arange(count) * len(rows) // count))
            seconds.append(hdpsum_core.build(sample, reuters.scratch(str(count)), settings=fixed).seconds)
    _, one, ten = seconds
    return {"one_time_seconds": one, "ten_times_seconds": ten, "ten_times_ratio": ten / one}


def one_topic(data: Path, engine: str) -> dict[str, float]:
    run = measure(engine, "build", reuters.files(data), reuters.scratch("whole"))
    figures = {"seconds": run.seconds, "worker_gb": run.worker_gb, "driver_gb": run.driver_gb}
    return {
        f"one_topic_{name}": value for name, value in (figures | {"tokens": run.tokens, "aspects": run.aspects}).items()
    }


PARTS = {
    part.__name__: part
    for part in (
        examples,
        twenty_topics,
        without_aspects,
        small_topics,
        huge_among_small,
        one_epoch,
        ten_times,
        executors,
        one_topic,
    )
}
