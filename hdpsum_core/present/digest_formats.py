"""A digest as lines for a terminal, as Markdown, as a page to mail, and as plain records."""

import json
from dataclasses import asdict

from hdpsum_core.present import formats, safe, terminal, wording
from hdpsum_core.present.digest import Digest, Story
from hdpsum_core.present.formats import Pieces
from hdpsum_core.present.terminal import Lines
from hdpsum_core.present.topic_view import DaySentences, Row


def as_text(digest: Digest) -> Lines:
    """Each story under its title, and then a line for the quiet ones."""
    yield from terminal.heading(_heading(digest), wording.counted(len(digest.stories), "story", "stories"))
    if not digest.stories:
        yield from terminal.note("No news.")
    for story in digest.told:
        yield from terminal.heading(story.title, "" if story.title == story.topic else story.topic)
        yield from terminal.days(days_of(story))
        for remark in remarks(digest, story):
            yield from terminal.note(remark)
    if digest.folded:
        yield from terminal.paragraph(folded_line(digest))


def as_markdown(digest: Digest) -> Pieces:
    """A section for each story, with linked sources."""
    yield f"# {_heading(digest)}\n"
    if not digest.stories:
        yield "\nNo news.\n"
    for story in digest.told:
        yield f"\n## {safe.markdown(story.title)}\n\n"
        yield from map(formats.markdown_sentence, story.sentences)
        yield from (f"\n{safe.markdown(remark)}\n" for remark in remarks(digest, story))
    if digest.folded:
        yield f"\n---\n\n{safe.markdown(folded_line(digest))}\n"


def as_html(digest: Digest) -> Pieces:
    """A whole page with inline styles and nothing to fetch or run, as mail programs need."""
    from hdpsum_core.present.pages import render  # no other format needs the templates

    page = render("mail.html", digest=digest, days_of=days_of, remarks=remarks, folded_line=folded_line)
    # Some mail programs drop the page's own charset, and plain ASCII reads the same in any.
    yield page.encode("ascii", "xmlcharrefreplace").decode() + "\n"


def as_records(digest: Digest, top: int | None) -> list[Row]:
    """A dict for each story, or for the first `top`."""
    return [asdict(story) for story in digest.stories[:top]]


def as_json(digest: Digest, top: int | None) -> Pieces:
    """The records as an array, with ISO dates."""
    yield json.dumps(as_records(digest, top), default=str, indent=2) + "\n"


def days_of(story: Story) -> list[DaySentences]:
    """A story's sentences, grouped by their days."""
    days = dict.fromkeys(sentence["date"] for sentence in story.sentences)
    return [DaySentences(day, [row for row in story.sentences if row["date"] == day]) for day in days]


def remarks(digest: Digest, story: Story) -> list[str]:
    """What follows a story's sentences: whether it is new, the sub-stories that began, and where the rest is told."""
    lines = ["New story."] if story.is_new else []
    lines += [f"New sub-story: {sub_story['label']}" for sub_story in story.new_sub_stories]
    if story.told_under:
        lines.append(f"See also {digest.titles[story.told_under]}.")
    return lines


def folded_line(digest: Digest) -> str:
    """The one line that names every story that is not told in full."""
    titles = digest.titles
    names = []
    for story in digest.folded:
        reference = f" (see {titles[story.told_under]})" if story.told_under else ""
        names.append(story.title + (" (new)" if story.is_new else "") + reference)
    return f"Also in the news: {'; '.join(names)}."


def _heading(digest: Digest) -> str:
    return f"News {digest.days}" if digest.days.is_bounded else "News"
