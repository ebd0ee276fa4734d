"""Timelines and update summaries for every story in a news archive (docs/python.md)."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hdpsum_core.api import build, refresh, timeline, update_summary
    from hdpsum_core.reading import digest, export, preview, query, report, show, snapshots

__version__ = "0.2.0.dev0"
__all__ = [
    "build",
    "digest",
    "export",
    "preview",
    "query",
    "refresh",
    "report",
    "show",
    "snapshots",
    "timeline",
    "update_summary",
]
_READING = {"digest", "export", "preview", "query", "report", "show", "snapshots"}


def __getattr__(name: str) -> Any:
    """Imports a function at first use, which keeps `hdpsum --help` quick and spares a reader the samplers."""
    if name in __all__:
        module = "hdpsum_core.reading" if name in _READING else "hdpsum_core.api"
        return getattr(import_module(module), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
