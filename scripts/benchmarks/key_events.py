"""How many of a story's key events its best days tell, in a build of raw news by queries (docs/quality.md)."""

import re
from datetime import date
from pathlib import Path
from statistics import fmean

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import yaml

from scripts.benchmarks import reuters
from scripts.benchmarks.measure import measure

STORIES = Path(__file__).with_suffix(".yaml")
BEST_DAYS = 20
SLACK_DAYS = 1  # news of an evening, or from another time zone, is dated a day apart


def timelines(data: Path, engine: str) -> dict[str, float]:
    """Build the stories, and give the shares of their events that have a best day, and that its opening tells."""
    stories = yaml.load(STORIES.read_text(), yaml.BaseLoader)
    topics = reuters.scratch("key-events.yaml")
    topics.write_text(yaml.safe_dump({name: story["query"] for name, story in stories.items()}))
    output = reuters.scratch("key-events")
    measure(engine, "build", [_without_chronologies(data)], output, "--topics", topics, "--set", "aspects=false")

    is_best_opening = (pc.field("date_rank") <= BEST_DAYS) & (pc.field("position") == 1)
    openings = pq.read_table(output / "timelines").filter(is_best_opening)
    found = []
    told = []
    for name, story in stories.items():
        own_openings = openings.filter(pc.field("topic") == name).to_pylist()
        for day, event in story["events"].items():
            when = date.fromisoformat(day)
            near = [row["text"] for row in own_openings if abs((row["date"] - when).days) <= SLACK_DAYS]
            found.append(bool(near))
            told.append(any(_tells(sentence, event) for sentence in near))
    return {"events": len(found), "found": fmean(found), "told": fmean(told)}


def _without_chronologies(data: Path) -> Path:
    """The archive as one file. Reuters' own timelines would give the answers away."""
    chronologies = pa.array((data / "wire/excluded.txt").read_text().split())
    articles = reuters.articles(data).filter(~pc.field("url").isin(chronologies))
    return reuters.write_input("no-chronologies.parquet", articles)


def _tells(sentence: str, event: str) -> bool:
    for part in event.split(" + "):
        beginnings = "|".join(map(re.escape, part.split("/")))
        if not re.search(rf"(?<!\w)(?:{beginnings})", sentence, re.IGNORECASE):
            return False
    return True


PARTS = {"timelines": timelines}
