"""Raw article text to plain lines: no tags, entities, ticker codes or control characters.

Every pattern here either stops at the next `<` or consumes what it scans, so time is linear.
"""

import html
import re

_BLOCKS = (
    "address|article|aside|blockquote|body|br|caption|center|dd|div|dl|dt|figcaption|figure|footer|form|h[1-6]|head|"
    "header|hr|html|li|main|nav|ol|p|pre|section|table|tbody|td|th|thead|title|tr|ul"
)
_ATTRIBUTES = r"""(?:\s(?:"[^"<]*+"|[^<>])*+|/)?+"""
_UNSEEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|noscript|template|svg)(?:\s[^<>]*+)?(?<!/)>.*?(?:</\1\s*+>|\Z)", re.I | re.S
)
_ASIDE = re.compile(r"<(/?)(?:head|nav|aside|footer|figcaption|button|select)(?:\s[^<>]*+)?>", re.I)
_BLOCK_TAG = re.compile(rf"</?(?:{_BLOCKS}){_ATTRIBUTES}>", re.I)
_TAG = re.compile(rf"<!\[CDATA\[|\]\]>|<[!?][A-Za-z][^<>]*+>|</?[A-Za-z][\w:-]*+{_ATTRIBUTES}>")
_UNCLOSED_TAG = re.compile(
    rf"""</?(?:{_BLOCKS}|a|span|img|em|strong)\b(?:\s++[\w-]++=(?:"[^"<\n]*+"?|'[^'<\n]*+'?|[^\s<>]*+))*+(?![^<>\n]*+>)"""
)
_PARAGRAPH = re.compile(r"<p[\s>][^<]*+(?:<(?!/?p\b)[^<]*+)*+(?=</p>)", re.I)
_ENTITY = re.compile(r"&(?:amp;){0,3}(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z][A-Za-z\d]{1,30});")

_EXCHANGE = r"(?:NYSE(?: ?[A-Z][A-Za-z]+)?|NASDAQ|Nasdaq|AMEX|LSE|LON|TSXV?|ASX|OTC[A-Z]*|HKEX|NSE|BSE|EPA|ETR|TYO)"
_RIC = r"(?:[A-Z\d][A-Za-z\d_]{0,9}(?:\.[A-Z]{1,3}|=[A-Z]{0,3})|\.[A-Z][A-Z\d]{1,9})"
_LISTED = rf"(?:{_RIC}|{_EXCHANGE} ?: ?[A-Z.]{{1,8}})"
_TICKER = re.compile(
    rf"\((?![A-Z]\.[A-Z]\)|EE\.UU) ?{_LISTED}(?:[,;]? {_LISTED}){{0,5}}(?:: Quote[^()]{{0,60}})? ?\)"
    rf"|<(?:{_RIC}|0#[^<> ]{{1,30}})>|\[(?:ID:)?n?[A-Z]{{1,5}}\d[A-Z\d]{{3,12}}\]"
    r"|\((?:(?<=Inc \()|(?<=(?:Inc\.|Corp) \()|(?<=Corp\. \())[A-Z]{1,5}\)"
    # Without brackets only the unmistakable: DELL.O, 6963.OS, .SPX, GBP=
    r"| (?!EE\.UU|CC\.OO)(?:(?:[A-Z][A-Z\d]{1,5}[a-z]{0,2}|\d{4,6})\.[A-Z]{1,2}"
    r"|\.[A-Z][A-Z\d]{2,7}|[A-Z][A-Z\d]{2,9}=[A-Z]{0,2})(?=[ ,;)]|\.?$|\. )"
)
_TICKER_HINT = re.compile(r"[(<\[=]|\.[A-Z](?<!\b[A-Z]\.[A-Z])")
_GAP = "\x00"  # where a ticker stood; the spaces around it are settled afterwards
_TICKER_GAP = re.compile(r" ?\x00(?: ?\x00)*+(?: (?=[,.;:)]|['’]s\b))?")
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]{0,20}[A-Za-z]|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
)


def visible_text(raw: str) -> str:
    """What a reader of the page would see. Blocks end in a blank line; white space is not yet folded."""
    text = _without_tags(raw) if "<" in raw else raw
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]};"), text)
        if "</" in text or "<br" in text:  # feeds escape their markup
            text = _without_tags(text)
    return text


def plain_lines(raw: str) -> list[str]:
    """The visible lines, blank ones too, with white space folded and ticker codes removed."""
    lines = []
    for raw_line in visible_text(raw).splitlines():
        line = " ".join(raw_line.split())
        if not line.isprintable():
            line = " ".join(_INVISIBLE.sub("", line).split())
        lines.append(_without_tickers(line))
    return lines


def _without_tickers(line: str) -> str:
    if not _TICKER_HINT.search(line):
        return line
    marked, found = _TICKER.subn(_GAP, line)
    return _TICKER_GAP.sub("", marked).strip() if found else line


def _without_tags(text: str) -> str:
    text = _UNSEEN.sub("", text)
    text = _without_asides(text)
    text = _PARAGRAPH.sub(lambda paragraph: " ".join(paragraph[0].split()), text)  # its line breaks mean nothing
    text = _UNCLOSED_TAG.sub(" ", text)
    text = _BLOCK_TAG.sub("\n\n", text)
    return _TAG.sub("", text)


def _without_asides(text: str) -> str:
    """Drops menus, footers and captions. One that is never closed is kept, since it may hold the article."""
    kept = []
    resume_at = 0
    opened_at = None
    for tag in _ASIDE.finditer(text):
        is_closing = bool(tag[1])
        if not is_closing and opened_at is None:
            opened_at = tag.start()
        elif is_closing and opened_at is not None:
            kept.append(text[resume_at:opened_at])
            resume_at = tag.end()
            opened_at = None
    return "\n\n".join([*kept, text[resume_at:]])
