"""HTML from the templates, in which every value is escaped."""

from datetime import date
from functools import cache
from typing import Any

import jinja2
from babel.dates import format_date
from markupsafe import Markup

from hdpsum_core.present import safe, wording
from hdpsum_core.present.importance import is_major
from hdpsum_core.present.ranges import DayRange


def render(template: str, **values: Any) -> str:
    """The page that a file of templates/ makes of some values."""
    return _environment().get_template(template).render(values)


@cache
def spelled(day: date | None, pattern: str = "d MMM y") -> str:
    """A day in English words, by a CLDR pattern."""
    return format_date(day, pattern, "en") if day else ""


def _spelled_range(days: DayRange) -> str:
    if days.first == days.last:
        return spelled(days.first, "EEEE d MMMM y")
    if days.first == date.min:
        return f"Until {spelled(days.last)}" if days.is_bounded else ""
    if days.last == date.max:
        return f"From {spelled(days.first)}"
    return f"{spelled(days.first)} to {spelled(days.last)}"


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=_visible,
    )
    environment.globals["wording"] = wording
    environment.filters |= {"link": safe.link, "day": spelled, "days": _spelled_range}
    environment.tests["major"] = is_major
    return environment


def _visible(value: Any) -> Any:
    """Every value that a template prints passes here, so that no text keeps its control codes."""
    is_text = isinstance(value, str) and not isinstance(value, Markup)
    return safe.plain(value) if is_text or value is None else value
