"""The local engine as users meet it: in a process of its own, with no Java."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from functools import partial

import psutil
import pytest

from hdpsum_core.engines.local import LocalEngine
from hdpsum_core.errors import WorkerError
from hdpsum_core.run import commands
from hdpsum_core.run.request import Request
from hdpsum_core.store.folder import open_folder
from tests.outputs import EXAMPLES, all_published, sweeps_saved
from tests.servers import wait_for

SETTINGS = {"sampler.shard_tokens": 500, "sampler.sweeps": 200}
SCRIPT = f"""
import sys
import hdpsum_core
print("started")
summary = hdpsum_core.build({str(EXAMPLES / "archive.jsonl")!r}, sys.argv[1], settings={SETTINGS!r})
print(summary.engine, "pyspark" in sys.modules)
"""


@contextmanager
def building(folder, **streams):
    """A script with no `__main__` guard, as the leader of a process group, like a command in a terminal."""
    (folder / "script.py").write_text(SCRIPT)
    (folder / "temporary").mkdir(exist_ok=True)
    inherited = {name: value for name, value in os.environ.items() if name not in ("JAVA_HOME", "LOKY_MAX_CPU_COUNT")}
    environment = inherited | {"PATH": "", "TMPDIR": str(folder / "temporary")}
    command = [sys.executable, folder / "script.py", folder / "out"]
    driver = psutil.Popen(command, env=environment, stdout=subprocess.PIPE, start_new_session=True, **streams)
    try:
        yield driver
    finally:
        with suppress(ProcessLookupError):
            os.killpg(driver.pid, signal.SIGKILL)


def workers_in_mid_round(driver, folder, sweeps):
    wait_for(lambda: driver.poll() is not None or sweeps_saved(folder / "out") >= sweeps, "a round")
    assert driver.poll() is None
    return [child for child in driver.children() if "LokyProcess" in " ".join(child.cmdline())]


def have_ended(processes):
    def has_ended(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() == psutil.STATUS_ZOMBIE
        return True

    return all(map(has_ended, processes))


@pytest.mark.skipif(os.cpu_count() < 2, reason="one core needs no workers")
def test_rows_are_the_same_after_ctrl_c_a_killed_driver_and_a_killed_worker(tmp_path):
    request = Request(str(tmp_path / "undisturbed"), [str(EXAMPLES / "archive.jsonl")], settings=SETTINGS)
    commands.build(request, LocalEngine(cores=1))

    for stop in lambda driver: os.killpg(driver.pid, signal.SIGINT), psutil.Popen.kill:
        before = sweeps_saved(tmp_path / "out")
        with building(tmp_path) as driver:
            workers = workers_in_mid_round(driver, tmp_path, before + 12)
            assert len(workers) > 1
            stop(driver)
            assert driver.wait(120) != 0
            wait_for(partial(have_ended, workers), "the workers to end")
            assert not list((tmp_path / "temporary").iterdir())

    before = sweeps_saved(tmp_path / "out")
    with building(tmp_path) as driver:
        workers_in_mid_round(driver, tmp_path, before + 3)[0].kill()
        assert driver.communicate(timeout=300)[0].split() == [b"started", b"local", b"False"]
    assert all_published(tmp_path / "out") == all_published(tmp_path / "undisturbed")


def test_a_task_that_always_kills_its_worker_ends_the_run(tmp_path):
    engine = LocalEngine(cores=2)
    with engine.running(open_folder(tmp_path)), pytest.raises(WorkerError, match="died 4 times"):
        engine.map([partial(os._exit, 9), int])


def test_a_lone_task_starts_no_worker_and_several_run_on_workers(tmp_path):
    engine = LocalEngine(cores=2)
    with engine.running(open_folder(tmp_path)):
        assert engine.map([os.getpid]) == [os.getpid()]
        workers = set(engine.map([os.getpid] * 4))
    assert os.getpid() not in workers
    assert not any(map(psutil.pid_exists, workers))
