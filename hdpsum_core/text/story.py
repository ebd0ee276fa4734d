"""One raw article to its language and sentences."""

import re
from typing import NamedTuple

from hdpsum_core.text.languages import detect_language
from hdpsum_core.text.layout import paragraphs_of, without_datelines
from hdpsum_core.text.markup import plain_lines
from hdpsum_core.text.sentences import split_sentences

_SITE_NAME = re.compile(r" (?:\| [^|]{1,40}|[-–—] (?:[A-Z][\w.'’&]{0,20} ?){1,4})$")


class Story(NamedTuple):
    language: str
    title: str
    headline: str  # the title less its site's name
    sentences: list[str]
    from_agency: bool


def read_story(text: str, title: str, language: str) -> Story:
    title = " ".join(filter(None, plain_lines(title)))
    headline = _SITE_NAME.sub("", title)
    paragraphs, from_agency = without_datelines(paragraphs_of(plain_lines(text)))
    if paragraphs == [title]:
        paragraphs = [headline]
    if language == "auto":
        language = detect_language(" ".join([title, *paragraphs]))
    sentences = [sentence for paragraph in paragraphs for sentence in split_sentences(paragraph, language)]
    return Story(language, title, headline, sentences, from_agency)
