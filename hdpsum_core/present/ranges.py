"""A range of days, as `--from` and `--until` give it, and the rows that lie in one."""

import calendar
import re
from datetime import date, datetime, timedelta
from typing import NamedTuple

import pyarrow.compute as pc

from hdpsum_core.errors import HdpsumError
from hdpsum_core.settings import Epoch

Day = date | str | None  # as a user gives it

# The columns that hold a row's first day and its last.
_DATE_COLUMNS = {
    "timelines": ("date", "date"),
    "updates": ("epoch", "epoch"),
    "aspects": ("first_date", "last_date"),
    "aspect_weights": ("epoch", "epoch"),
    "topics": ("first_date", "last_date"),
    "articles": ("published", "published"),
    "changes": ("date", "date"),
}
_BY_EPOCH = {"updates", "aspects", "aspect_weights"}  # their dates are the first days of epochs
_YEAR_OR_MONTH = re.compile(r"(\d{4})(?:-(\d\d))?")


class DayRange(NamedTuple):
    """The days from `first` to `last`, both included. By default, all days."""

    first: date = date.min
    last: date = date.max

    @property
    def is_bounded(self) -> bool:
        """Whether it leaves out any day."""
        return self != ALL_DAYS

    def whole_epochs(self, epoch: Epoch) -> "DayRange":
        """The range, widened to the epochs that it touches."""
        return DayRange(epoch_of(self.first, epoch).first, epoch_of(self.last, epoch).last)

    def condition(self, table: str, epoch: Epoch) -> pc.Expression:
        """Selects the rows of a table that have any day in the range."""
        if not self.is_bounded:
            return pc.scalar(True)
        if table not in _DATE_COLUMNS:
            raise HdpsumError(f"{table} have no dates: leave out --from and --until")
        first_column, last_column = _DATE_COLUMNS[table]
        days = self.whole_epochs(epoch) if table in _BY_EPOCH else self
        return (pc.field(last_column) >= days.first) & (pc.field(first_column) <= days.last)

    def __str__(self) -> str:
        if self.first == self.last:
            return f"on {self.first}"
        start = f"from {self.first}" if self.first != date.min else ""
        end = f"until {self.last}" if self.last != date.max else ""
        return f"{start} {end}".strip() or "on any day"


ALL_DAYS = DayRange()


def read_range(start: Day, end: Day) -> DayRange:
    """The range between two ends, each a day, a month, a year or None. Raises HdpsumError if it holds no day."""
    first = date.min if start is None else _period(start).first
    last = date.max if end is None else _period(end).last
    if first > last:
        raise HdpsumError(f"the range ends on {last}, before it starts on {first}")
    return DayRange(first, last)


def epoch_of(day: date, epoch: Epoch) -> DayRange:
    """The days of the epoch that holds a day. A week starts on Monday."""
    if epoch == "month":
        _, length = calendar.monthrange(day.year, day.month)
        return DayRange(day.replace(day=1), day.replace(day=length))
    if epoch == "week":
        monday = day - timedelta(day.weekday())
        return DayRange(monday, monday + min(timedelta(6), date.max - monday))
    return DayRange(day, day)


def _period(value: date | str) -> DayRange:
    """The days that one end of a range names."""
    spelled = str(value).strip()
    try:
        if match := _YEAR_OR_MONTH.fullmatch(spelled):
            year, month = match.groups()
            if month:
                return epoch_of(date(int(year), int(month), 1), "month")
            return DayRange(date(int(year), 1, 1), date(int(year), 12, 31))
        day = datetime.fromisoformat(spelled).date()
    except ValueError:
        raise HdpsumError(f"{spelled!r} is not a date: write 2024-03-31, 2024-03 or 2024") from None
    return DayRange(day, day)
