"""`hdpsum evaluate` and `hdpsum train`. They import what they need when they run, so that `--help` is quick."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hdpsum_core.evaluate.extra import require_extra

if TYPE_CHECKING:
    from hdpsum_core.settings import Settings

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
SCORING_OPTIONS = [
    click.argument("data", type=FOLDER),
    click.option(
        "--method",
        "methods",
        multiple=True,
        default=["hybrid", "lead"],
        metavar="M",
        help="A method to score; repeat it for more. By default, hybrid and lead.",
    ),
    click.option(
        "--predictions",
        type=click.File("w", "utf-8", lazy=False),
        metavar="FILE",
        help="Also write the summaries as JSON Lines. With one method, other scorers can read them.",
    ),
    click.option("--set", "assignments", multiple=True, metavar="KEY=VALUE", help="One setting."),
]


def scoring_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the argument and options that both kinds of scoring take."""
    for option in reversed(SCORING_OPTIONS):
        command = option(command)
    return command


@click.group()
def evaluate() -> None:
    """Score methods against reference summaries."""


@evaluate.command()
@scoring_options
@click.option(
    "--train",
    "training",
    multiple=True,
    type=FOLDER,
    metavar="DATA",
    help="More references to fit on. By default timeline17, entities and wire each add the others beside them.",
)
@click.option("--shipped", is_flag=True, help="Score the shipped weights instead of fitting.")
@click.option("--short-days", is_flag=True, help="The tHDT paper's protocol: 30 words a day, ROUGE-1, 2 and W.")
def timelines(data: Path, methods: Sequence[str], assignments: Sequence[str], **options: Any) -> None:
    """Score timelines. hybrid is fitted leave-one-topic-out, unless it is given weights."""
    require_extra()
    from hdpsum_core.evaluate.timelines import evaluate_timelines

    if options["training"] and options["shipped"]:
        raise click.UsageError("--shipped fits nothing, so it takes no --train")
    click.echo(evaluate_timelines(data, methods, _settings(assignments), **options))


@evaluate.command()
@scoring_options
@click.option("--shipped", is_flag=True, help="Score the shipped weights instead of fitting.")
def updates(data: Path, methods: Sequence[str], assignments: Sequence[str], **options: Any) -> None:
    """Score update summaries. hybrid is fitted leave-one-topic-out, unless it is given weights."""
    require_extra()
    from hdpsum_core.evaluate.updates import evaluate_updates

    click.echo(evaluate_updates(data, methods, _settings(assignments), **options))


@evaluate.command()
@click.argument("gold", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("output", required=False, metavar="[OUT]")
@click.option("--set", "assignments", multiple=True, metavar="KEY=VALUE", help="One setting.")
def stories(gold: Path, output: str | None, assignments: Sequence[str]) -> None:
    """Score discovered stories: those of OUT, or else those found among GOLD's own articles."""
    from hdpsum_core.evaluate.stories import evaluate_stories

    if output and assignments:
        raise click.UsageError("OUT is scored as it was built, so it takes no --set")
    click.echo(evaluate_stories(gold, output, _settings(assignments)))


@click.command()
@click.argument("data", nargs=-1, required=True, type=FOLDER)
@click.option("--to", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The JSON file to write.")
def train(data: Sequence[Path], to: Path) -> None:
    """Fit weights on reference timelines or updates, for the setting timeline.weights or update.weights."""
    from hdpsum_core.evaluate.timeline_training import train_timelines
    from hdpsum_core.evaluate.update_benchmark import is_update_benchmark
    from hdpsum_core.evaluate.update_training import train_updates

    kinds = {"update" if is_update_benchmark(folder) else "timeline" for folder in data}
    if len(kinds) > 1:
        raise click.UsageError("timelines and updates are fitted apart: give one kind of DATA")
    if not to.parent.is_dir():
        raise click.UsageError(f"there is no folder {to.parent}")
    kind = kinds.pop()
    if kind == "update":
        train_updates(data, to)
    else:
        train_timelines(data, to)
    click.echo(f"Wrote {to}. Use it with --set {kind}.weights={to}")


def _settings(assignments: Sequence[str]) -> "Settings":
    from hdpsum_core.settings import Settings, read_changes

    return Settings().changed(read_changes(None, assignments))


COMMANDS = [evaluate, train]
