"""Timelines and update summaries for every story in a news archive (docs/python.md)."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hdpsum_core.api import build, refresh, timeline, update_summary

__version__ = "0.2.0.dev0"
__all__ = ["build", "refresh", "timeline", "update_summary"]


def __getattr__(name: str) -> Any:
    """Imports the API at first use, which keeps `hdpsum --help` quick."""
    if name in __all__:
        return getattr(import_module("hdpsum_core.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
