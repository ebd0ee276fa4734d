import io
import logging

from hdpsum_core.run import progress
from tests.servers import wait_for


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_terminal_gets_a_bar_with_the_stage_and_the_time_left(monkeypatch):
    terminal = Terminal()
    monkeypatch.setattr("sys.stderr", terminal)
    monkeypatch.setattr(progress, "BAR_DELAY_SECONDS", 0)
    with progress.stage("Reading articles", 200) as advance:
        advance(50)
        wait_for(lambda: "Reading articles:  25%" in terminal.getvalue(), "the bar")
    assert " left" in terminal.getvalue()
    assert "\n" not in terminal.getvalue()


def test_a_log_gets_a_few_plain_lines_however_many_tasks_there_are(monkeypatch, caplog):
    monkeypatch.setattr(progress, "LOG_SECONDS", 0)
    with caplog.at_level(logging.INFO, "hdpsum_core"), progress.stage("Reading articles", 1000) as advance:
        for _ in range(1000):
            advance(1)
    assert len(caplog.messages) == 9
    assert caplog.messages[0].startswith("Reading articles: 10%, about ")
