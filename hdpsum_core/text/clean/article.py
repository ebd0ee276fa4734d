"""One raw article to its language and sentences."""

import re
from typing import NamedTuple

from hdpsum_core.text.clean.datelines import without_datelines
from hdpsum_core.text.clean.headings import without_headings
from hdpsum_core.text.clean.markup import plain_lines
from hdpsum_core.text.clean.page_headers import free_lead
from hdpsum_core.text.clean.paragraphs import paragraphs_of
from hdpsum_core.text.languages import detect_language
from hdpsum_core.text.sentences import split_sentences

_SITE_NAME = re.compile(r" (?:\| [^|]{1,40}|[-–—] (?:[A-Z][\w.'’&]{0,20}+ ?){1,4})$")
_AFTER_TITLE = re.compile(r" (?=By |The |An? |[A-Z]{4}|\()")


class CleanArticle(NamedTuple):
    language: str
    title: str
    headline: str  # the title less its site's name
    sentences: list[str]
    from_agency: bool


def clean_article(text: str, title: str, language: str) -> CleanArticle:
    title = " ".join(filter(None, plain_lines(title)))
    paragraphs, from_agency = without_datelines(paragraphs_of(_without_title(plain_lines(text), title)))
    if language == "auto":
        language = detect_language(" ".join([title, *paragraphs]))
    sentences = [sentence for paragraph in paragraphs for sentence in split_sentences(paragraph, language)]
    return CleanArticle(
        language,
        title,
        _SITE_NAME.sub("", title),
        without_headings(free_lead(sentences, language), language),
        from_agency,
    )


def _without_title(lines: list[str], title: str) -> list[str]:
    """Scrapers repeat the title above the text. One that ends in a full stop is the text's own first sentence."""
    first = next((number for number, line in enumerate(lines) if line), None)
    if first is None or not title or title.endswith(".") or not lines[first].startswith(title):
        return lines
    rest = lines[first].removeprefix(title)
    return [rest.lstrip(), *lines[first + 1 :]] if not rest or _AFTER_TITLE.match(rest) else lines
