"""Untrusted text, made harmless for each place where it is written."""

import html
import re
from urllib.parse import quote, urlsplit

# Control codes, which drive a terminal, and the marks that reorder the text after them.
_INVISIBLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_MARKDOWN = re.compile(r"[\\`*_\[\]{}|~$#!]|^[-+=]|(?<=\d)[.)](?= )")


def plain(text: str | None) -> str:
    """One line, with each control code spelled out."""
    return _INVISIBLE.sub(_spelled_out, text or "")


def _spelled_out(code: re.Match[str]) -> str:
    return " " if code[0] in "\t\n\r" else ascii(code[0]).strip("'")


def link(url: str | None) -> str | None:
    """The url if it is a web address, with whatever could end a link percent-encoded."""
    try:
        parts = urlsplit((url or "").strip())
    except ValueError:
        return None
    if parts.scheme not in ("http", "https") or not parts.hostname:
        return None
    return quote(parts.geturl(), safe="%/:?#@!$&*+,;=")


def spreadsheet(text: str) -> str:
    """A cell that no spreadsheet takes for a formula."""
    return f"'{plain(text)}" if _FORMULA.match(text) else plain(text)


def markdown(text: str | None) -> str:
    """One line in which neither Markdown nor HTML finds any markup."""
    escaped = _MARKDOWN.sub(r"\\\g<0>", plain(text).strip())
    return html.escape(escaped, quote=False)
