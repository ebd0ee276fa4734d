"""The `hdpsum` command. Each subcommand imports what it needs when it runs, so that `--help` is quick."""

import gc
import json
import logging
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from hdpsum_core import __version__
from hdpsum_core.errors import HdpsumError
from hdpsum_core.evaluate.commands import COMMANDS as EVALUATION_COMMANDS
from hdpsum_core.garbage import collect_seldom
from hdpsum_core.present.commands import COMMANDS as READING_COMMANDS
from hdpsum_core.present.safe import plain
from hdpsum_core.previews.commands import preview

RUN_OPTIONS = [
    click.option("--output", required=True, metavar="OUT", help="A folder on disk, or s3://bucket/prefix."),
    click.option("--topics", "topics_file", metavar="FILE", help="Lines of `name: query`."),
    click.option("--discover", is_flag=True, help="Find the stories with no query, now and in every later run."),
    click.option("--edits", "edits_file", metavar="FILE", help="Titles, exclusions, bans, pins and renames, in YAML."),
    click.option("--config", metavar="FILE", help="Settings, in YAML."),
    click.option("--set", "assignments", multiple=True, metavar="KEY=VALUE", help="One setting; overrides --config."),
    click.option("--master", metavar="URL", help="Run on Spark, with this master, such as local[*]."),
    click.option("--summary", "summary_file", metavar="FILE", help="Also write the run's summary as JSON."),
]


@click.group(
    commands=[preview, *READING_COMMANDS, *EVALUATION_COMMANDS],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="hdpsum")
def hdpsum() -> None:
    """Timelines and update summaries for every story in a news archive."""


def run_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options that `build` and `refresh` share."""
    for option in reversed(RUN_OPTIONS):
        command = option(command)
    return command


@hdpsum.command()
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@run_options
@click.option("--overwrite", is_flag=True, help="Replace the output that OUT holds.")
def build(**options: Any) -> None:
    """Summarize an archive: files, folders or globs."""
    _run("build", **options)


@hdpsum.command()
@click.argument("inputs", nargs=-1, metavar="[INPUT...]")
@run_options
@click.option("--remove", "remove_file", metavar="FILE", help="Take out the articles listed, one id or url a line.")
@click.option("--drop-topic", "drop_topics", multiple=True, metavar="T", help="Retire a topic.")
def refresh(**options: Any) -> None:
    """Bring an output up to date with the articles that it has not seen."""
    _run("refresh", **options)


@hdpsum.command()
@click.argument("output", metavar="OUT")
def snapshots(output: str) -> None:
    """List the snapshots that are kept."""
    from hdpsum_core.store.commit import kept_snapshots
    from hdpsum_core.store.folder import open_folder

    for manifest in kept_snapshots(open_folder(output)):
        added = manifest.summary.get("articles", {}).get("added", 0)
        when = f"{manifest.committed_at:%Y-%m-%d %H:%M:%S} UTC"
        click.echo(
            f"{manifest.snapshot}  {when}  {manifest.command}: {manifest.topic_count:,} topics, {added:,} new articles"
        )


@hdpsum.command()
@click.argument("output", metavar="OUT")
@click.option("--to", "snapshot", type=int, metavar="N", help="A kept snapshot. By default, the one before the newest.")
def rollback(output: str, snapshot: int | None) -> None:
    """Put the tables and models back as they were in an earlier snapshot."""
    from hdpsum_core.engines.choice import choose_engine
    from hdpsum_core.run.commands import roll_back

    manifest = roll_back(output, snapshot, choose_engine())
    dropped = manifest.summary["articles_dropped"]
    click.echo(f"Snapshot {manifest.snapshot}: {manifest.command}. Dropped {dropped:,} articles that it did not have.")


def _run(
    command: str,
    config: str | None,
    assignments: Sequence[str],
    master: str | None,
    summary_file: str | None,
    **options: Any,
) -> None:
    from hdpsum_core.engines.choice import choose_engine, submitted_session

    write_summary = _summary_writer(summary_file)
    try:
        with _ending_on_sigterm(), submitted_session(master):
            from hdpsum_core.run import commands
            from hdpsum_core.run.request import Request
            from hdpsum_core.settings import read_changes

            request = Request(settings=read_changes(config, assignments), **options)
            run = commands.build if command == "build" else commands.refresh
            summary = run(request, choose_engine(master))
    except BaseException as problem:
        is_known = isinstance(problem, HdpsumError | _Terminated)
        error = str(problem) if is_known else repr(problem)
        write_summary({"command": command, "exit_status": getattr(problem, "exit_status", 1), "error": error})
        raise
    write_summary({**summary.model_dump(), "exit_status": summary.exit_status})
    click.echo("\n".join(map(plain, summary.lines())))
    sys.exit(summary.exit_status)


class _Terminated(SystemExit):
    """SIGTERM, as a scheduler sends it. Raised, it lets the run end its workers and write its summary."""

    exit_status = 128 + signal.SIGTERM

    def __str__(self) -> str:
        return "ended by SIGTERM"


@contextmanager
def _ending_on_sigterm() -> Iterator[None]:
    def terminate(*_: object) -> None:
        raise _Terminated(_Terminated.exit_status)

    if threading.current_thread() is not threading.main_thread():  # which alone may set a handler
        yield
        return
    previous = signal.signal(signal.SIGTERM, terminate)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)


def _summary_writer(file: str | None) -> Callable[[dict[str, Any]], None]:
    """The file is emptied at once: a wrong path stops the run before any work, and last night's summary is gone."""
    from hdpsum_core import files

    if file is None:
        return lambda summary: None
    location = files.canonical(file)

    def write(text: str) -> None:
        with files.reporting("write", file):
            if files.is_s3(location):
                files.write(location, [text.encode()], "application/json")
            else:
                with click.open_file(file, "w", "utf-8") as stream:
                    stream.write(text)

    write("")
    return lambda summary: write(json.dumps(summary) + "\n")


def run_as_program(arguments: Sequence[str] | None = None) -> None:
    """Run the command in a process that does nothing else."""
    collect_seldom()
    try:
        main(arguments)
    finally:
        gc.freeze()  # the process is about to end, and need not look through its libraries for garbage


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command. A user's mistake is printed as one line, and sets the exit status."""
    log = logging.getLogger("hdpsum_core")
    to_terminal = logging.StreamHandler()
    log.addHandler(to_terminal)
    log.setLevel(logging.INFO)
    try:
        hdpsum.main(arguments, prog_name="hdpsum")
    except HdpsumError as problem:
        click.echo(f"hdpsum: {plain(str(problem))}", err=True)
        sys.exit(problem.exit_status)
    finally:
        log.removeHandler(to_terminal)
