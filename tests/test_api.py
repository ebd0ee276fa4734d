import random
from datetime import date

import pandas as pd
import pyarrow as pa
import pytest

import hdpsum_core
from hdpsum_core.errors import HdpsumError
from hdpsum_core.store.tables import TIMELINES, UPDATES
from tests.outputs import example_articles

FLOOD = example_articles(topic="kestrel-bay-flood")


def test_a_timeline_quotes_its_articles_and_names_their_sub_stories():
    timeline = hdpsum_core.timeline(FLOOD, max_dates=5, sentences_per_date=1)
    texts = {article["id"]: article["text"] for article in FLOOD}
    assert timeline.schema == TIMELINES
    assert sorted(timeline["date_rank"].to_pylist()) == [1, 2, 3, 4, 5]
    assert all(row["text"] in texts[row["article_id"]] and row["aspect_id"] for row in timeline.to_pylist())


def test_every_form_and_order_of_the_articles_gives_the_same_timeline():
    shuffled = [row | {"date": date.fromisoformat(row["date"][:10])} for row in random.Random(1).sample(FLOOD, 20)]
    mixed = [
        *shuffled[:10],
        *(row | {"date": str(row["date"])} for row in shuffled[10:]),
        {"date": "2024-03-05", "text": ""},
    ]
    frame = pd.DataFrame(shuffled).assign(date=lambda rows: pd.to_datetime(rows["date"]))
    expected = hdpsum_core.timeline(FLOOD)
    assert all(hdpsum_core.timeline(form).equals(expected) for form in (mixed, frame, pa.Table.from_pylist(shuffled)))


def test_start_and_end_bound_the_entries():
    days = hdpsum_core.timeline(FLOOD, start="2024-03-10", end=date(2024, 3, 20))["date"].to_pylist()
    assert date(2024, 3, 10) <= min(days) < max(days) <= date(2024, 3, 20)


@pytest.mark.parametrize("method", ["hybrid", "huhdp", "lead"])
def test_an_update_comes_from_the_update_articles_and_keeps_its_limit(method):
    update = hdpsum_core.update_summary(FLOOD[:15], FLOOD[15:], max_words=60, method=method)
    assert update.schema == UPDATES
    assert 0 < len(" ".join(update["text"].to_pylist()).split()) <= 60
    assert set(update["article_id"].to_pylist()) <= {article["id"] for article in FLOOD[15:]}
    assert all(0 <= novelty <= 1 for novelty in update["novelty"].to_pylist())


def test_an_update_that_only_reprints_the_history_is_empty():
    again = [article | {"id": "copy", "url": None, "date": "2024-04-10"} for article in FLOOD[-1:]]
    assert len(hdpsum_core.update_summary(FLOOD, again)) == 0


def test_no_articles_give_empty_tables_and_no_history_is_fine():
    assert hdpsum_core.timeline([]).equals(TIMELINES.empty_table())
    assert hdpsum_core.update_summary(FLOOD, []).equals(UPDATES.empty_table())
    assert len(hdpsum_core.update_summary([], FLOOD[:2]))


def test_a_bad_date_or_method_is_an_error():
    with pytest.raises(HdpsumError, match="row 2"):
        hdpsum_core.timeline([FLOOD[0], FLOOD[1] | {"date": "soon"}])
    with pytest.raises(HdpsumError, match=r"timeline\.method"):
        hdpsum_core.timeline(FLOOD, method="best")
