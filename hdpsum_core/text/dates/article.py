"""Tags the dates of a whole article, where one sentence can change how another is read."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from itertools import pairwise

import numpy as np

from hdpsum_core.text.clean.article import CleanArticle
from hdpsum_core.text.dates.forms import LABEL_MARK, date_forms
from hdpsum_core.text.dates.mentions import Mention, MentionKind, MentionRole, find_mentions
from hdpsum_core.text.dates.tense import dates_mishap

_FULL_REPORT = 10  # sentences
_LONGEST_SENTENCE = 5000  # characters; the time for one grows with its length times its dates
_HEADING_REACH = 120  # characters
_ENTRY_REACH = 40  # characters
_DIARY_REACH = timedelta(120)
_MID_MONTH = 15
_YEAR_AND_MARK = r"((?:19|20)\d\d)(?: ?[:–—-]|$| [A-Z])"
_OPENING_YEAR = re.compile(_YEAR_AND_MARK)
_YEAR_AFTER_COLON = re.compile(f": {_YEAR_AND_MARK}")


def matter_to_dates(sentences: list[str], language: str) -> np.ndarray:
    """bool[sentences]: a quick test for those that may name a day, or the year of the entries below them."""
    matters = date_forms(language).worth_reading(sentences)
    for row, sentence in enumerate(sentences):
        if (sentence[:1] in "12" or ":" in sentence) and _year_heading(sentence):
            matters[row] = True
    return matters & (np.fromiter(map(len, sentences), np.int64) <= _LONGEST_SENTENCE)


def _year_heading(sentence: str) -> re.Match[str] | None:
    heading = _OPENING_YEAR.match(sentence)
    return heading or (_YEAR_AFTER_COLON.search(sentence, 0, _HEADING_REACH) if ":" in sentence else None)


def date_article(article: CleanArticle, sentences: dict[int, str], published: date) -> list[list[Mention]]:
    """The mentions of those of an article's sentences that may hold a date, which are given by position."""
    language = article.language
    tomorrow = published + timedelta(1)
    mentions = _date_sentences(sentences.values(), published, language)
    is_report = article.from_agency or len(article.sentences) >= _FULL_REPORT
    if is_report and 0 in sentences and _is_filed_tomorrow(sentences[0], mentions[0], published, language):
        return _date_sentences(sentences.values(), tomorrow, language)
    for sentence, found in zip(sentences.values(), mentions, strict=True):
        doubtful = _bare_weekday_six_days_back(sentence, found, published, language)
        if not doubtful:
            continue
        dates = date_forms(language).find(sentence)
        if any(written.before("this") for written in dates):  # "este lunes": more likely the article is misdated
            found.remove(doubtful)
        elif is_report and not any(map(dates_mishap, dates)):
            # A report would say "last Thursday". This is a plan whose words hide its tense, or news from a later zone.
            found.remove(doubtful)
            if all(mention.day != tomorrow for mention in found):
                found.append(Mention(tomorrow, MentionKind.WEEKDAY, MentionRole.NO_EVENT))
    return mentions


def _is_filed_tomorrow(lead: str, mentions: list[Mention], published: date, language: str) -> bool:
    """A report filed from a zone that is already in the next day leads with that weekday, in the past tense."""
    opens_on_today = bool(mentions) and mentions[0].day == published
    return not opens_on_today and _bare_weekday_six_days_back(lead, mentions, published, language) is not None


def _bare_weekday_six_days_back(
    sentence: str, mentions: list[Mention], published: date, language: str
) -> Mention | None:
    """The mention that is read as six days old by its tense alone, although its weekday is also tomorrow's."""
    tomorrow = published + timedelta(1)
    for mention in mentions:
        if mention.kind is MentionKind.WEEKDAY and mention.day == tomorrow - timedelta(7):
            # "Last Thursday" would name the same day if it were written tomorrow.
            days_read_tomorrow = [other.day for other in find_mentions(sentence, tomorrow, language)]
            return None if mention.day in days_read_tomorrow else mention
    return None


def _date_sentences(sentences: Iterable[str], today: date, language: str) -> list[list[Mention]]:
    mentions = []
    year = None  # of the last heading or entry of a chronology
    yearless = []  # the mentions of each entry that has no year above it
    for sentence in sentences:
        if heading := _year_heading(sentence):
            year = int(heading[1])
        found = find_mentions(sentence, today, language)
        if found and found[0].kind <= MentionKind.EXPLICIT and _is_chronology_entry(sentence, language):
            day, kind, _ = found[0]
            if kind is MentionKind.WITH_YEAR:
                year = day.year
            elif year:
                found = find_mentions(sentence, date(year, day.month, _MID_MONTH), language)[:1]
            elif day - today > _DIARY_REACH:  # a chronology looks back, although it is told in the present tense
                found = []
            else:
                yearless.append(found)
        mentions.append(found)
    if _spans_years([found[0].day for found in yearless]):
        for found in yearless:
            found.clear()
    return mentions


def _spans_years(days: list[date]) -> bool:
    """Whether a chronology's days go round the calendar more than once, so that it has lost its headings."""
    steps = [second.month - first.month for first, second in pairwise(days)]
    return min(sum(step > 0 for step in steps), sum(step < 0 for step in steps)) > 1


def _is_chronology_entry(sentence: str, language: str) -> bool:
    """As in "July 10 - The bank fails.", whose year is that of the entry or heading above it."""
    if not LABEL_MARK.search(sentence, 0, _ENTRY_REACH):
        return False
    dates = date_forms(language).find(sentence[:_ENTRY_REACH])
    return bool(dates) and dates[0].is_label
