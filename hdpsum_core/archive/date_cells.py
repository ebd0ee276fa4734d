"""An article's day, from any usual spelling of its date. The machine's zone and locale play no part."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

import pyarrow as pa

from hdpsum_core.archive.month_names import named_month
from hdpsum_core.archive.schema import RowError

EARLIEST_YEAR = 1600
MOST_DAYS_AHEAD = 366
_LONGEST = 200  # characters
_SPREADSHEET_DIGITS = 5  # a count of days
_FIRST_SHORT_YEAR = 69  # as POSIX reads two digits: 69 is 1969, and 68 is 2068
_UNIX_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_UNIX_DAY = _UNIX_EPOCH.date()
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_TICKS_PER_SECOND = {9: 1, 10: 1, 11: 1000, 12: 1000, 13: 1000, 15: 10**6, 16: 10**6, 18: 10**9, 19: 10**9}  # by digits
_ZONE_HOURS = {
    "z": 0, "ut": 0, "utc": 0, "gmt": 0, "wet": 0, "west": 1, "bst": 1, "cet": 1, "mez": 1, "cest": 2, "mesz": 2,
    "eet": 2, "eest": 3, "msk": 3, "hkt": 8, "sgt": 8, "jst": 9, "kst": 9, "aest": 10, "aedt": 11, "nzst": 12,
    "nzdt": 13, "brt": -3, "edt": -4, "est": -5, "cdt": -5, "cst": -6, "mdt": -6, "mst": -7, "pdt": -7, "pst": -8,
}  # fmt: skip

_REGIONS = {"et": "America/New_York", "ct": "America/Chicago", "mt": "America/Denver", "pt": "America/Los_Angeles"}

_COMPACT = re.compile(r"((?:1[6-9]|20)\d\d)(\d\d)(\d\d)(?:(?:t|(?=\d{4}(?:\d\d)?$))(\d\d)(\d\d)(\d\d)?(\D.*)?)?")
_ISO = re.compile(r"(?!19[07]0-01-01|1899)\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d.{0,30})?")  # but for placeholders
_NUMBER = re.compile(r"-?(\d+)(?:[.,]\d+)?")
_CLOCK = re.compile(
    r"""(?=[\dt])(?:(?<=\d)t|(?<![\d:]))
    (?P<hour>\d\d?)
    (?:(?:[:h]|\ h\ (?=\d\d(?!\d))|(?<=[ t]\d\d)\.(?=\d\d(?![.\d]))|\.(?=\d\d\ ?[ap]m))(?P<minute>\d\d)
      |(?=\ ?[ap]\.?m\b))
    (?::(?P<second>\d\d)(?:[.,]\d+)?)?
    (?:\ ?(?P<half>[ap])\.?\ ?m\b\.?)?
    (?:\ ?(?P<zone>(?:{zones})\b|[a-z]{1,4}t(?=$|\ \d{4}$)))?
    (?:\ ?(?P<sign>[-+])(?P<hours>\d\d?):?(?P<minutes>\d\d)?\b)?
    (?:\ ?[([].*[])])?""".replace("{zones}", "|".join([*_ZONE_HOURS, *_REGIONS])),
    re.VERBOSE,
)
_TOKEN = re.compile(r"(\d+)|([^\W\d_]+)")
_NO_CALENDAR_DAY = re.compile(r"\d-?w\d| ago$")  # a week without its day; "10 days 12 hours ago" is not in agosto
_WEEK_DATE = re.compile(r"\d{4}-?w\d\d-?\d(?!\d)")
# What a page prints beside its date.
_UPDATED = re.compile(r"\b(?:updated?|edited|modifi\w+|a[ck]?tuali[sz]\w+|mise? à jour|aggiorna\w+)\b")
_PUBLISHED = re.compile(r"\b(?:publi|posted|pubblicat|veröffentlicht)")
_READING_TIME = re.compile(r"(?<![\d:h])(?<!\bh )\d+[ -]?min[^\W\d]*")
_BETWEEN_REMARKS = re.compile(r"[|·•]| [-–—/] ")
_PLACEHOLDER = re.compile(r"19[07]0-01-01[t ]00:00:00.*|1899-12-3[01].*|0+")


class DateReadings(NamedTuple):
    """The day as written under each day-month order; None where that order makes no day."""

    dmy: date | None
    mdy: date | None
    clock: re.Match[str] | None = None  # a time of day with its offset or zone
    moment: int | None = None  # Unix seconds, where the cell gives them whatever the order
    local_time: int | None = None  # seconds since midnight, where the cell gives a time of day and no zone


class ArticleDay(NamedTuple):
    """What a date cell says, as the columns of `schema.ARTICLES` with these names."""

    published: date
    written: date
    moment: int | None
    local_time: int | None


@lru_cache(maxsize=1 << 14)
def read_date(spelled: str) -> DateReadings:
    """The days that a cell may mean. Raises RowError if it means none."""
    if _ISO.fullmatch(spelled):  # by far the commonest spelling, which Python reads many times faster
        with suppress(ValueError):
            time = datetime.fromisoformat(spelled)
            if time.tzinfo:
                return DateReadings(time.date(), time.date(), moment=int(time.timestamp() // 1))
            local_time = 3600 * time.hour + 60 * time.minute + time.second
            return DateReadings(time.date(), time.date(), local_time=local_time if ":" in spelled else None)
    text = unicodedata.normalize("NFKC", spelled[:_LONGEST]).lower()
    text = " ".join(text.replace("−", "-").split())
    if _PLACEHOLDER.fullmatch(text):
        raise RowError("placeholder date", spelled)
    if compact := _COMPACT.fullmatch(text):
        year, month, day, hour, minute, second, rest = compact.groups()
        text = f"{year}-{month}-{day}"
        if hour:
            text += f" {hour}:{minute}:{second or '00'}{rest or ''}"
    try:
        readings = _from_number(text) or _from_words(text)
        if not (readings.dmy or readings.mdy):
            readings = _from_remarks(text)
    except OverflowError:
        readings = DateReadings(None, None)
    if not (readings.dmy or readings.mdy) or len(spelled) > _LONGEST:
        raise RowError("unreadable date", spelled)
    return readings


def read_day(spelled: str, order: str | None, zone: tzinfo | None, today: date) -> ArticleDay:
    """The one day that a cell means, if an article can have been published on it. Raises RowError."""
    dmy, mdy, clock, moment, local_time = read_date(spelled)
    if order is None and dmy and mdy and dmy != mdy:
        raise RowError("ambiguous date (set date_order to dmy or mdy)", spelled)
    day = {"dmy": dmy, "mdy": mdy, None: dmy or mdy}[order]
    if day is None:
        raise RowError("date in the wrong day-month order", f"{spelled} is not {order}")
    if (day - today).days > MOST_DAYS_AHEAD:
        raise RowError("date in the future", spelled)
    if day.year < EARLIEST_YEAR:
        raise RowError("placeholder date", spelled)
    if clock:
        moment = _moment(day, clock)
        if zone and moment is None:
            raise RowError("unknown time zone", clock["zone"].upper())
    return ArticleDay(_day_in_zone(day, moment, zone), day, moment, local_time)


def days_in_zone(
    written: pa.Array | pa.ChunkedArray, moment: pa.Array | pa.ChunkedArray, timezone: str | None
) -> pa.Array:
    """The `published` column under a `timezone` setting, from the columns `written` and `moment`."""
    if not timezone:
        return written.combine_chunks() if isinstance(written, pa.ChunkedArray) else written
    zone = ZoneInfo(timezone)
    pairs = zip(written.to_pylist(), moment.to_pylist(), strict=True)
    return pa.array([_day_in_zone(day, seconds, zone) for day, seconds in pairs], pa.date32())


def _day_in_zone(written: date, moment: int | None, zone: tzinfo | None) -> date:
    if zone is None or moment is None:
        return written
    return (_UNIX_EPOCH + timedelta(seconds=moment)).astimezone(zone).date()


def _from_number(text: str) -> DateReadings | None:
    """A spreadsheet's serial number or a count since 1970, told apart by their length. None if it is no number."""
    number = _NUMBER.fullmatch(text)
    if not number:
        return None
    digits = len(number[1])
    value = float(text.replace(",", "."))
    if digits == _SPREADSHEET_DIGITS and value > 0:
        day = _SPREADSHEET_EPOCH + timedelta(days=int(value))
        return DateReadings(day, day)
    if digits in _TICKS_PER_SECOND:
        moment = int(value // _TICKS_PER_SECOND[digits])
        day = (_UNIX_EPOCH + timedelta(seconds=moment)).date()
        return DateReadings(day, day, moment=moment)
    return DateReadings(None, None)


def _from_remarks(text: str) -> DateReadings:
    """The day of publication, in a cell that may also tell of an update, an author or a reading time."""
    if (updated := _UPDATED.search(text)) and (published := _PUBLISHED.search(text, updated.end())):
        text = text[published.start() :]
    elif updated and any(map(str.isdigit, _CLOCK.sub("", text[: updated.start()]))):
        text = text[: updated.start()]
    text = _READING_TIME.sub("", _UPDATED.sub("", text)).strip()
    readings = _from_words(text)
    for remark in _BETWEEN_REMARKS.split(text):
        if readings.dmy or readings.mdy:
            break
        readings = _from_words(remark.strip())
    return readings


def _from_words(text: str) -> DateReadings:
    """A calendar day, perhaps with a time of day."""
    clock = _CLOCK.search(text)
    if not clock:
        return _calendar_days(text)
    days = _calendar_days(f"{text[: clock.start()]} {text[clock.end() :]}")
    if clock["zone"] or clock["sign"]:
        return DateReadings(days.dmy, days.mdy, clock)
    return DateReadings(days.dmy, days.mdy, local_time=_since_midnight(clock))


def _since_midnight(clock: re.Match[str]) -> int:
    hour, minute, second, half = clock.group("hour", "minute", "second", "half")
    hour = int(hour) % 12 + (12 if half == "p" else 0) if half else int(hour)
    return 3600 * hour + 60 * int(minute or 0) + int(second or 0)


def _moment(day: date, clock: re.Match[str]) -> int | None:
    """The Unix seconds that a day and a match of `_CLOCK` name. None if its zone is unknown."""
    zone, sign, hours, minutes = clock.group("zone", "sign", "hours", "minutes")
    wall = 86400 * (day - _UNIX_DAY).days + _since_midnight(clock)  # as if the zone were UTC
    if sign:
        offset = 3600 * int(hours) + 60 * int(minutes or 0)
        return wall - offset if sign == "+" else wall + offset
    if zone in _ZONE_HOURS:
        return wall - 3600 * _ZONE_HOURS[zone]
    if zone in _REGIONS:
        return int((_UNIX_EPOCH + timedelta(seconds=wall)).replace(tzinfo=ZoneInfo(_REGIONS[zone])).timestamp())
    return None


@lru_cache(maxsize=1 << 14)
def _calendar_days(text: str) -> DateReadings:
    """Three numbers, or two and a month's name. Other words (weekdays, "de", "Published") say nothing."""
    if week_date := _WEEK_DATE.fullmatch(text.strip()):
        with suppress(ValueError):
            in_week = date.fromisoformat(week_date[0].upper())
            return DateReadings(in_week, in_week)
    if _NO_CALENDAR_DAY.search(text) or _UPDATED.search(text) or _READING_TIME.search(text):
        return DateReadings(None, None)
    tokens = _TOKEN.findall(text)
    numbers = [digits for digits, _ in tokens if digits]
    words = [word for _, word in tokens if word]
    if len(numbers) == 2 and (month := named_month(words)):
        year, day = numbers if len(numbers[0]) == 4 else numbers[::-1]
        named = _day(year, str(month), day)
        return DateReadings(named, named)
    if len(numbers) != 3:
        return DateReadings(None, None)
    first, second, third = numbers
    if len(first) == 4:
        return DateReadings(_day(first, second, third), _day(first, second, third))
    return DateReadings(_day(third, second, first), _day(third, first, second))


def _day(year: str, month: str, day: str) -> date | None:
    """The day that these digits spell, if there is one."""
    if len(year) not in (2, 4):
        return None
    full_year = int(year)
    if len(year) == 2:
        full_year += 1900 if full_year >= _FIRST_SHORT_YEAR else 2000
    try:
        return date(full_year, int(month), int(day))
    except ValueError:
        return None
