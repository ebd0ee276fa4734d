"""The commands that read an output. Each imports what it needs when it runs, so that `--help` stays quick."""

from collections.abc import Iterable
from datetime import datetime

import click

OUTPUT = click.argument("location", metavar="OUT")
COUNT = click.IntRange(min=1, max=2**31 - 1)
FROM = click.option("--from", "start", metavar="DATE", help="The first day, such as 2024-03-05; or a month or a year.")
UNTIL = click.option("--until", "end", metavar="DATE", help="The last day, month or year, which is included.")


@click.command()
@OUTPUT
@FROM
@UNTIL
@click.option("--topic", "topics", multiple=True, metavar="T", help="Only this topic. May be given several times.")
@click.option("--top", type=COUNT, metavar="N", help="Tell N stories in full, and only name the others.")
@click.option(
    "--format",
    "file_format",
    type=click.Choice(["text", "markdown", "html", "json"]),
    default="text",
    show_default=True,
)
def digest(
    location: str, start: str | None, end: str | None, topics: tuple[str, ...], top: int | None, file_format: str
) -> None:
    """What mattered on a day or in a range, across all topics.

    Without --from and --until, the day is the latest with news.
    """
    from hdpsum_core.present import digest_formats
    from hdpsum_core.present.digest import make_digest
    from hdpsum_core.present.ranges import read_range
    from hdpsum_core.store.reader import open_output

    news = make_digest(open_output(location), read_range(start, end), topics, top)
    if file_format == "text":
        _print(digest_formats.as_text(news))
    elif file_format == "markdown":
        _stream(digest_formats.as_markdown(news))
    elif file_format == "html":
        _stream(digest_formats.as_html(news))
    else:
        _stream(digest_formats.as_json(news, top))


@click.command()
@OUTPUT
@click.option("--topic", metavar="T", help="This topic's timeline, latest update and main sub-stories.")
@click.option("--aspect", type=int, metavar="ID", help="A timeline chosen for this sub-story.")
@click.option("--tree", is_flag=True, help="The whole tree of sub-stories.")
@click.option("--updates", is_flag=True, help="The latest updates.")
@click.option("--changes", is_flag=True, help="What the last run changed.")
@click.option("--since", type=click.DateTime(["%Y-%m-%d"]), metavar="DATE", help="Changes and news from this day on.")
@FROM
@UNTIL
@click.option("--top", type=COUNT, metavar="N", help="Only the first N days, updates, sub-stories or topics.")
def show(
    location: str,
    topic: str | None,
    aspect: int | None,
    tree: bool,
    updates: bool,
    changes: bool,
    since: datetime | None,
    start: str | None,
    end: str | None,
    top: int | None,
) -> None:
    """List the topics, or read one."""
    from hdpsum_core.present import show as screens
    from hdpsum_core.present.ranges import read_range
    from hdpsum_core.present.selection import current_topic
    from hdpsum_core.present.topic_view import TopicView
    from hdpsum_core.store.reader import open_output

    changes = changes or (since is not None and not updates)
    if sum([aspect is not None, tree, updates, changes]) > 1:
        raise click.UsageError("give only one of --aspect, --tree, --updates and --changes or --since")
    days = read_range(start, end)
    if since and days.is_bounded:
        raise click.UsageError("give either --since, or --from and --until")
    output = open_output(location)
    day = since.date() if since else None
    if changes:
        return _print(screens.what_changed(output, topic, day, top, days))
    names = output.topics if topic is None else [current_topic(output, topic)]
    if updates and days.is_bounded:
        return _print(screens.updates_in_range(output, names, top, days))
    if updates:
        return _print(screens.latest_updates(output, names, top, day))
    if len(names) != 1 and (tree or aspect is not None):
        raise click.UsageError("--aspect and --tree need --topic")
    if aspect is not None:
        return _print(screens.sub_story_timeline(TopicView(output, names[0], days), aspect, top))
    if tree:
        return _print(screens.sub_stories(TopicView(output, names[0], days), top))
    if days.is_bounded:
        return _print(screens.news_in_range(output, names, top, days))
    if len(names) != 1:
        return _print(screens.overview(output, top))
    return _print(screens.whole_topic(TopicView(output, names[0]), top))


@click.command(context_settings={"ignore_unknown_options": True})  # SQL may open with a -- comment
@OUTPUT
@click.argument("sql")
@click.option(
    "--format", "file_format", type=click.Choice(["table", "csv", "json"]), default="table", show_default=True
)
def query(location: str, sql: str, file_format: str) -> None:
    """Run SQL over the tables, in DuckDB's dialect.

    The tables are timelines, updates, aspects, aspect_weights, topics, articles, changes and rejects.
    """
    from hdpsum_core.present import formats, terminal
    from hdpsum_core.present.query import run_query
    from hdpsum_core.store.reader import open_output

    rows = run_query(open_output(location), sql)
    if file_format == "table":
        _print([terminal.result(rows)])
    else:
        _stream(formats.as_csv(rows) if file_format == "csv" else formats.as_json(rows))


@click.command()
@OUTPUT
@click.option("--to", required=True, metavar="FOLDER", help="Where to write the site, on disk or S3.")
@click.option("--open", "launch", is_flag=True, help="Open it in the browser.")
def report(location: str, to: str, launch: bool) -> None:
    """Write a static site that needs no server or network."""
    from hdpsum_core.files import is_s3
    from hdpsum_core.present import safe
    from hdpsum_core.present.destination import destination
    from hdpsum_core.present.report import write_report
    from hdpsum_core.store.reader import open_output

    output = open_output(location)
    folder = destination(to, output)
    if launch and is_s3(folder):
        raise click.UsageError("--open needs a folder on disk")
    index = write_report(output, folder)
    click.echo(f"Wrote {safe.plain(index)}")
    if launch:
        click.launch(index)


@click.command()
@OUTPUT
@click.option("--format", "file_format", type=click.Choice(["csv", "json", "markdown", "timelinejs"]), required=True)
@click.option("--to", required=True, metavar="PATH", help="The file to write, on disk or S3; - for standard output.")
@click.option("--table", default="timelines", show_default=True, metavar="NAME", help="The table to export.")
@click.option("--topic", metavar="T", help="Only this topic.")
@FROM
@UNTIL
@click.option("--top", type=COUNT, metavar="N", help="Only each topic's N most important days.")
@click.option("--overwrite", is_flag=True, help="Replace the file even if it is no earlier export.")
def export(
    location: str,
    file_format: str,
    to: str,
    table: str,
    topic: str | None,
    start: str | None,
    end: str | None,
    top: int | None,
    overwrite: bool,
) -> None:
    """Write the timelines, or another table, as one file."""
    from hdpsum_core.present import safe, wording
    from hdpsum_core.present.destination import destination
    from hdpsum_core.present.export import render, save
    from hdpsum_core.present.ranges import read_range
    from hdpsum_core.present.selection import select_rows
    from hdpsum_core.store.reader import open_output

    output = open_output(location)
    rows = select_rows(output, table, topic, top, read_range(start, end))
    if to == "-":
        return _stream(render(output, rows, file_format))
    file = destination(to, output)
    save(render(output, rows, file_format), file, overwrite=overwrite)
    return click.echo(f"Wrote {wording.counted(len(rows), 'row')} of {table} to {safe.plain(file)}")


def _print(lines: Iterable[str]) -> None:
    click.echo("\n".join(lines).rstrip())


def _stream(pieces: Iterable[str]) -> None:
    for piece in pieces:
        click.echo(piece.encode(), nl=False)


COMMANDS = [digest, show, query, report, export]
