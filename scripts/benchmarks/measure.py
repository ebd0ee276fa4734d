"""Runs the `hdpsum` command as a user would, and watches its time and memory through Linux's /proc."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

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


def measure(command: str, inputs: list[Path], output: Path, *options: object) -> Measured:
    summary = output.with_suffix(".json")
    arguments = [*inputs, "--output", output, "--summary", summary, "--master", "local[2]", *options]
    began, peaks, ticks = time.monotonic(), [0, 0, 0], []
    with subprocess.Popen([sys.executable, JOBS / f"{command}.py", *map(str, arguments)], stdout=sys.stderr) as process:
        while process.poll() is None:
            sizes = list(_resident_sizes(process.pid))
            workers, driver = (
                [size for is_worker, size in sizes if is_worker],
                [s for is_worker, s in sizes if not is_worker],
            )
            peaks = list(map(max, peaks, [sum(workers) + sum(driver), max(workers, default=0), sum(driver)]))
            ticks += [_processor_ticks()] if workers else []
            time.sleep(0.25)
    seconds = time.monotonic() - began
    if process.returncode:
        raise SystemExit(f"{command} ended with status {process.returncode}")
    topics = open_output(output).read("topics")
    tokens, aspects = (sum(topics[name].to_pylist()) for name in ("tokens", "aspects"))
    idle, everything = np.subtract(_processor_ticks(), ticks[0])
    total_gb, worker_gb, driver_gb = (peak / GIGABYTE for peak in peaks)
    report = json.loads(summary.read_text())
    return Measured(seconds, report, tokens, aspects, total_gb, worker_gb, driver_gb, float(idle / everything))


def _processor_ticks() -> tuple[int, int]:
    """Since the machine started: those spent idle or waiting for a disk, and all."""
    ticks = [int(field) for field in Path("/proc/stat").read_text().split()[1:9]]
    return ticks[3] + ticks[4], sum(ticks)


def _resident_sizes(pid: int) -> Iterator[tuple[bool, int]]:
    """For a process and all below it, whether it is one of Spark's Python workers, and its bytes in memory."""
    process = Path(f"/proc/{pid}")
    with suppress(OSError):  # it may end while it is looked at
        yield (
            b"pyspark.daemon" in (process / "cmdline").read_bytes(),
            int((process / "statm").read_text().split()[1]) * 4096,
        )
        for children in process.glob("task/*/children"):
            for child in children.read_text().split():
                yield from _resident_sizes(int(child))
