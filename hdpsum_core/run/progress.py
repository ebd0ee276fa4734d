"""How far a run has got: a bar on a terminal, and a few plain lines in a log."""

import logging
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

Advance = Callable[[float], None]  # is told how much more of a stage's work is done
BAR_DELAY_SECONDS = 2.0  # a shorter stage shows nothing
BAR = "{desc}: {percentage:3.0f}%|{bar}| {remaining} left"
LOG_SECONDS = 20.0  # between two lines, at least
LOG_SHARE = 0.1  # and so much of the work

log = logging.getLogger(__name__)


@contextmanager
def stage(name: str, total: float) -> Iterator[Advance]:
    """Show the progress of one stage of a run, whose work adds up to `total`. Any thread may advance it."""
    shown = _bar if sys.stderr and sys.stderr.isatty() else _log_lines
    lock = threading.Lock()
    done = 0.0
    with shown(name) as show:

        def advance(work: float) -> None:
            nonlocal done
            with lock:
                done += work
                show(min(done / total, 1) if total else 1)

        yield advance


@contextmanager
def _bar(name: str) -> Iterator[Callable[[float], object]]:
    ended = threading.Event()
    share = 0.0

    def show(new_share: float) -> None:
        nonlocal share
        share = new_share

    def redraw() -> None:
        """Also between two tasks' ends, so that the bar appears before the first of them."""
        while not ended.wait(0.5):
            bar.update(share - bar.n)

    with tqdm(desc=name, total=1, bar_format=BAR, delay=BAR_DELAY_SECONDS, leave=False, miniters=0, smoothing=0) as bar:
        drawer = threading.Thread(target=redraw, daemon=True)
        drawer.start()
        try:
            yield show
        finally:
            ended.set()
            drawer.join()


@contextmanager
def _log_lines(name: str) -> Iterator[Callable[[float], object]]:
    began = logged_at = time.monotonic()
    logged_share = 0.0

    def show(share: float) -> None:
        nonlocal logged_at, logged_share
        now = time.monotonic()
        if now - logged_at >= LOG_SECONDS and logged_share + LOG_SHARE <= share < 1:
            logged_at, logged_share = now, share
            left = (now - began) * (1 - share) / share
            log.info("%s: %.0f%%, about %s left", name, 100 * share, tqdm.format_interval(left))

    yield show
