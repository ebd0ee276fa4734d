"""HTML to text, by the Lexbor parser.

News also puts words in angle brackets, as in "<Orbit Ltd> said", and a parser would drop them. So whatever is not
surely a tag is escaped first.
"""

import re

from selectolax.lexbor import LexborHTMLParser

_BLOCKS = (
    "address|article|aside|blockquote|body|br|caption|center|dd|div|dl|dt|figcaption|figure|footer|form|h[1-6]|head|"
    "header|hr|html|li|main|nav|ol|p|pre|section|table|tbody|td|th|thead|tr|ul"
)
_COMMON = f"{_BLOCKS}|a|b|i|u|em|strong|span|img|font|sub|sup|wbr|script|style"
_UNSEEN = ["script", "style", "noscript", "template", "svg", "iframe"]
_ASIDES = ["nav", "aside", "footer", "figcaption", "button", "select"]
_ATTRIBUTE = r"""\s++[\w:@.-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]*+)"""
# A "<" that opens no common tag, tag with attributes, closing tag or declaration.
_DOUBTFUL = re.compile(
    rf"""<(?!(?:{_COMMON})\s*+/?>|/[a-z][\w:-]*+\s*+>|!--|!doctype|\?xml|!\[(?:end)?if
            |[a-z][\w:-]*+(?:\s++[\w-]++(?!\s*+=)){{0,3}}(?:{_ATTRIBUTE})++[^<>]*+>|[a-z][\w:-]*+\s*+/>)
        (?:(?P<name>[a-z][\w:-]*+)(?:\s[^<>]*+)?>|(?P<unclosed>/?(?:{_COMMON})\b(?:{_ATTRIBUTE})*+(?![^<>\n]*+>)))?""",
    re.VERBOSE | re.IGNORECASE,
)
_CLOSING_TAG = re.compile(r"</([A-Za-z][\w:-]*+)")
_BLOCK_TAG = re.compile(rf"<(?=/?(?:{_BLOCKS}|title)[\s/>])", re.IGNORECASE)
_BLOCK_EDGE = "\f"  # white space to the parser, so it moves no element
# The parser's time grows with the square of the nesting, so it is given only so many tags at once.
_PIECE = re.compile(r"(?:<?[^<]*+){1,5000}+")
_TAGS_AT_ONCE = 5000


def without_tags(markup: str) -> str:
    """The text that a page shows, less its menus and captions. Blocks end in a blank line."""
    markup = markup.replace("<![CDATA[", "").replace("]]>", "")
    closed = {name.lower() for name in set(_CLOSING_TAG.findall(markup))}

    def settle(doubtful: re.Match[str]) -> str:
        if (doubtful["name"] or "").lower() in closed:
            return doubtful[0]
        is_cut_off_tag = doubtful["unclosed"] and (len(doubtful[0]) > len("<b") or "=" in doubtful[0])
        return " " if is_cut_off_tag else "&lt;" + doubtful[0][1:]

    escaped = _DOUBTFUL.sub(settle, markup)
    if "<" not in escaped:
        return escaped.replace("&lt;", "<")
    marked = _BLOCK_TAG.sub(_BLOCK_EDGE + "<", escaped)
    pieces = _PIECE.findall(marked) if marked.count("<") > _TAGS_AT_ONCE else [marked]
    return "".join(_parse(piece, closed) for piece in pieces).replace(_BLOCK_EDGE, "\n\n")


def _parse(markup: str, closed: set[str]) -> str:
    """The text of some markup. `closed` names the elements that have a closing tag."""
    page = LexborHTMLParser(markup.replace("\0", ""))
    # A menu or footer that is never closed may hold the article.
    page.strip_tags(_UNSEEN + [name for name in _ASIDES if name in closed], recursive=True)
    if "p" in closed and "\n" in markup:
        # Line breaks within a paragraph mean nothing. The innermost come first, as each replaces its content.
        for paragraph in reversed(page.css("p")):
            text = paragraph.text()
            if "\n" in text:
                paragraph.replace_with(text.replace("\n", " "))
    return page.body.text() if page.body else ""
