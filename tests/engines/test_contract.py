"""What every engine must do."""

import random
import signal
import threading
import time
from concurrent.futures import CancelledError
from functools import partial

import pyarrow as pa
import pytest

from hdpsum_core.engines.base import Group
from hdpsum_core.engines.local import LocalEngine
from hdpsum_core.errors import HdpsumError
from hdpsum_core.files import canonical
from hdpsum_core.run import commands
from hdpsum_core.run.request import Request
from tests.outputs import EXAMPLES, all_published
from tests.servers import wait_for

ROWS = pa.schema([("topic", pa.string()), ("sort_key", pa.int64()), ("text", pa.string())])
SHARDED = {"sampler.shard_tokens": 500, "sampler.sweeps": 14}


def test_map_keeps_the_order_of_many_tasks_tells_of_each_and_passes_on_a_refusal(engine):
    done = []
    assert engine.map([partial(abs, -number) for number in range(75)], done.append) == list(range(75))
    assert sorted(done) == list(range(75))
    assert engine.map([]) == []
    assert engine.cores() == 2
    with pytest.raises(HdpsumError, match=r"^ftp:// is not supported"):
        engine.map([partial(abs, 1), partial(canonical, "ftp://archive")])


def test_progress_is_told_while_other_tasks_still_run(engine, tmp_path, monkeypatch):
    monkeypatch.setattr("hdpsum_core.engines.spark.receipts.QUIET_SECONDS", 0)
    told = tmp_path / "told"

    def wait_until_told():
        deadline = time.monotonic() + 120
        while not told.exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        return told.exists()

    assert engine.map([int, wait_until_told], lambda _: told.touch()) == [0, True]
    assert not list(tmp_path.glob("out/_store/tmp/*"))


def test_each_group_gets_exactly_its_rows(engine):
    rng, schema = random.Random(0), ROWS
    rows = [{"topic": rng.choice("abc'"), "sort_key": rng.randint(-50, 50), "text": str(n)} for n in range(900)]

    def read(chunks):
        count = 0
        for chunk in chunks:
            count += len(chunk)
            yield pa.Table.from_pylist(chunk, schema)
        yield count

    loaded = engine.load([[rows[:100], [], rows[100:500]], [], [rows[500:]]], read, ROWS)
    assert sorted(loaded.reports) == [0, 400, 500]
    ranges = [("a", -(2**62), 0), ("a", 0, 10), ("b'", 5, 2**62), ("b", -50, 5), ("c", 60, 70), ("", 0, 9)]
    groups = [
        Group(tuple(topics), start, end, lambda table: sorted(table["text"].to_pylist()))
        for topics, start, end in ranges
    ]
    expected = [
        sorted(row["text"] for row in rows if row["topic"] in topics and start <= row["sort_key"] < end)
        for topics, start, end in ranges
    ]
    assert engine.group(loaded, [groups[:3], groups[3:4], groups[4:]]) == [expected[:3], expected[3:4], expected[4:]]


def test_one_chain_advances_while_another_waits_and_an_interrupt_ends_both(engine):
    first_step_done, ended_by = threading.Event(), []

    def stepping():
        try:
            wait_for(lambda: engine.map([int]) and first_step_done.set(), "the interrupt")
        except (CancelledError, RuntimeError) as ending:
            ended_by.append(ending)

    def interrupting():
        assert first_step_done.wait(120)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        engine.side_by_side([interrupting, stepping])
    assert ended_by


def two_nights(output, settings, first_engine, second_engine):
    commands.build(Request(str(output), [str(EXAMPLES / "archive.jsonl")], settings=settings), first_engine)
    built = all_published(output)
    commands.refresh(Request(str(output), [str(EXAMPLES / "next-day.jsonl")]), second_engine)
    return built, all_published(output)


@pytest.mark.parametrize("settings", [{}, SHARDED], ids=["whole", "sharded"])
def test_an_output_begun_on_one_engine_is_refreshed_on_the_other_with_the_same_rows(spark, tmp_path, settings):
    from hdpsum_core.engines.spark.engine import SparkEngine

    expected = two_nights(tmp_path / "in-process", settings, LocalEngine(cores=1), LocalEngine(cores=1))
    assert any(row["shards"] > 1 for row in expected[0]["topics"]) == bool(settings)
    assert expected[0] != expected[1]
    assert two_nights(tmp_path / "local-first", settings, LocalEngine(cores=2), SparkEngine()) == expected
    assert two_nights(tmp_path / "spark-first", settings, SparkEngine(), LocalEngine(cores=2)) == expected
