"""The `preview` command. It imports what it needs when it runs, so that `--help` stays quick."""

import json
from pathlib import Path

import click


@click.command()
@click.argument("query")
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
@click.option("--format", "file_format", type=click.Choice(["text", "json"]), default="text", show_default=True)
@click.option("--exact", is_flag=True, help="Read every match of a broad query, and not a sample.")
@click.option("--config", type=click.Path(path_type=Path), metavar="FILE", help="Settings, in YAML.")
@click.option("--set", "assignments", multiple=True, metavar="KEY=VALUE", help="One setting; overrides --config.")
def preview(
    query: str,
    sources: tuple[str, ...],
    file_format: str,
    exact: bool,
    config: Path | None,
    assignments: tuple[str, ...],
) -> None:
    """Try a query before building with it.

    SOURCE is an output, or input files, folders or globs. Nothing is written.
    """
    from hdpsum_core.previews.preview import make_preview
    from hdpsum_core.settings import read_changes

    record = make_preview(query, sources, read_changes(config, assignments), exact)
    if file_format == "json":
        click.echo(json.dumps(record, default=str, indent=2))
    else:
        from hdpsum_core.previews.screen import as_text

        click.echo("\n".join(as_text(record)).rstrip())
