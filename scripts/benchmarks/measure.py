"""Runs the `hdpsum` command as a user would, and watches its time and memory through Linux's /proc."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np

from hdpsum_core.engines.spark.session import spark_session
from hdpsum_core.store.reader import open_output

JOBS = Path(__file__).resolve().parents[2] / "jobs"
GIGABYTE = 1e9


class Measured(NamedTuple):
    seconds: float
    summary: dict[str, Any]
    tokens: int
    aspects: int
    total_gb: float  # the peak of all processes together
    worker_gb: float  # of the largest Python worker
    driver_gb: float  # of the driver's Python and the JVM, which in local mode is the executor's too
    idle_share: float  # of the machine's cores, from the first task to the end

    @property
    def working_seconds(self) -> float:
        return self.summary["seconds"] - self.summary["spark_start_seconds"]

    @property
    def seconds_per_token(self) -> float:
        return self.seconds / self.tokens


def measure(engine: str, command: str, inputs: list[Path], output: Path, *options: object) -> Measured:
    """One `build` or `refresh` in a fresh process, on the engine "local" or "spark"."""
    summary = output.with_suffix(".json")
    arguments = [*inputs, "--output", output, "--summary", summary, *options]
    arguments += ["--master", "local[2]"] if engine == "spark" else []
    began = time.monotonic()
    at_start = _processor_ticks()
    peaks = [0, 0, 0]
    ticks = []
    with subprocess.Popen([sys.executable, JOBS / f"{command}.py", *map(str, arguments)], stdout=sys.stderr) as process:
        while process.poll() is None:
            sizes = list(_resident_sizes(process.pid))
            workers = [size for is_worker, size in sizes if is_worker]
            driver = [size for is_worker, size in sizes if not is_worker]
            peaks = list(map(max, peaks, [sum(workers) + sum(driver), max(workers, default=0), sum(driver)]))
            ticks += [_processor_ticks()] if workers else []
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.25)
    seconds = time.monotonic() - began
    if process.returncode:
        raise SystemExit(f"{command} ended with status {process.returncode}")
    topics = open_output(output).read("topics")
    tokens, aspects = (sum(topics[name].to_pylist()) for name in ("tokens", "aspects"))
    idle, everything = np.subtract(_processor_ticks(), ticks[0] if ticks else at_start)
    total_gb, worker_gb, driver_gb = (peak / GIGABYTE for peak in peaks)
    report = json.loads(summary.read_text())
    return Measured(seconds, report, tokens, aspects, total_gb, worker_gb, driver_gb, float(idle / everything))


@contextmanager
def warm(engine: str, cores: int) -> Iterator[None]:
    """Within it, `hdpsum_core.build` and `refresh` use this engine, and Spark stays up between them."""
    if engine == "spark":
        with spark_session(f"local[{cores}]"):
            yield
    else:
        with patch.dict(os.environ, LOKY_MAX_CPU_COUNT=str(cores)):
            yield


def _processor_ticks() -> tuple[int, int]:
    """Since the machine started: those spent idle or waiting for a disk, and all."""
    ticks = [int(field) for field in Path("/proc/stat").read_text().split()[1:9]]
    return ticks[3] + ticks[4], sum(ticks)


def _resident_sizes(pid: int) -> Iterator[tuple[bool, int]]:
    """For a process and all below it, whether it is a Python worker, and its bytes in memory."""
    process = Path(f"/proc/{pid}")
    with suppress(OSError):  # it may end while it is looked at
        command = (process / "cmdline").read_bytes()
        pages = int((process / "statm").read_text().split()[1])
        yield b"pyspark.daemon" in command or b"LokyProcess" in command, pages * 4096
        for children in process.glob("task/*/children"):
            for child in children.read_text().split():
                yield from _resident_sizes(int(child))
