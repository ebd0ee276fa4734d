"""A preview as lines for the terminal."""

from typing import Any

from click import style

from hdpsum_core.present import safe, terminal, wording
from hdpsum_core.present.terminal import Lines

LONGEST_BAR = 40  # characters


def as_text(preview: dict[str, Any]) -> Lines:
    """The counts, then when the matches fall, some headlines of each kind, and the words that would narrow them."""
    yield from terminal.heading(preview["query"])
    for note in preview["notes"]:
        yield from terminal.paragraph(note)
    yield from terminal.paragraph(_counts(preview))
    if not preview["matches"]:
        return
    yield from _periods(preview)
    for title, is_about in ("About it", True), ("Only mention it", False):
        if articles := [article for article in preview["articles"] if article["about"] == is_about]:
            yield from terminal.heading(title)
            for article in articles:
                yield f"{style(str(article['published']), fg='cyan')}  {safe.plain(wording.source(article))}"
            yield ""
    if preview["narrowing"]:
        yield from terminal.heading("To narrow it")
        yield from _narrowing(preview["narrowing"])


def _counts(preview: dict[str, Any]) -> str:
    matches = f"Matches: {preview['matches']:,} of {wording.counted(preview['searched'], 'article')}."
    if sample := preview["about_estimated_from"]:
        return f"{matches} About it: roughly {preview['about']:,}, estimated from {sample:,}; --exact reads them all."
    return f"{matches} About it: {preview['about']:,}."


def _periods(preview: dict[str, Any]) -> Lines:
    busiest = ", ".join(f"{day['date']} ({day['matches']:,})" for day in preview["busiest_days"])
    yield from terminal.heading("When", f"most on {busiest}")
    most = max(period["matches"] for period in preview["periods"])
    for period in preview["periods"]:
        bar = "#" * -(-LONGEST_BAR * period["matches"] // most)  # rounded up, so that one match shows
        yield f"{style(period['period'], fg='cyan')}  {period['matches']:>{len(f'{most:,}')},}  {bar}".rstrip()
    yield ""


def _narrowing(suggestions: list[dict[str, Any]]) -> Lines:
    additions = [safe.plain(f"{each['operator']} {each['word']}") for each in suggestions]
    width = max(map(len, additions))
    for addition, each in zip(additions, suggestions, strict=True):
        kinds = {"those about it": each["keeps_about"], "the mentions": each["keeps_passing"]}
        kept = [f"{wording.percent(share):>4} of {kind}" for kind, share in kinds.items() if share is not None]
        yield f"{addition:<{width}}  keeps {' and '.join(kept)}"
