"""Removes the ticker code that follows a company's name. A code that stands for the name is a word of the news."""

import re
from itertools import filterfalse

import regex

from hdpsum_core.text.patterns import Scouted

_EXCHANGE = r"(?:NYSE(?: ?[A-Z][A-Za-z]+)?|NASDAQ|Nasdaq|AMEX|LSE|LON|TSXV?|ASX|OTC[A-Z]*|HKEX|NSE|BSE|EPA|ETR|TYO)"
_NO_EXCHANGE = r"(?!(?:AI|IO|TV|JS|FM|UU|OO|COM|NET|ORG|GOV|PDF|ZIP|EXE)\b)"
_SHARE = rf"[A-Z\d][A-Z\d_]{{0,9}}[a-z_]{{0,3}}\d?\.{_NO_EXCHANGE}[A-Z]{{1,3}}"
_BARE_SHARE = rf"(?:[A-Z][A-Z\d]{{1,5}}[a-z]{{0,2}}|\d{{4,6}})\.{_NO_EXCHANGE}[A-Z]{{1,2}}"
_INDEX = rf"\.{_NO_EXCHANGE}[A-Z][A-Z\d]{{1,9}}"
_RIC = rf"(?:{_SHARE}|{_INDEX}|[A-Z\d][A-Za-z\d_]{{0,9}}=[A-Z]{{0,3}})"
_LISTED = rf"(?:{_RIC}|{_EXCHANGE} ?: ?[A-Z.-]{{1,8}})"
_TICKER = Scouted(
    rf"\((?![A-Z]\.[A-Z]\)|Ph\.D) ?{_LISTED}(?:[,;]? {_LISTED}){{0,5}}(?:: Quote[^()]{{0,60}})? ?\)"
    r"|<(?:0#|ID: ?|[A-Z]{2,8}/)[^<> ]{1,30}>|\[(?:ID:n?|n)[A-Z][A-Za-z]{0,4}\d[A-Za-z\d]{3,12}\]"
    r"|\((?:(?<=Inc \()|(?<=(?:Inc\.|Corp) \()|(?<=Corp\. \())[A-Z]{1,5}\)"
    # These count only after a name: <BP.L>, <GM>, DELL.O, RIM.TORIMM.O, 6963.OS, .SPX, GBP=
    rf"| (?=[<.A-Z\d])(?P<bare><(?:{_RIC}|[A-Z]{{1,5}})>"
    rf"|(?:(?:{_BARE_SHARE}){{1,3}}|{_INDEX}"
    r"|[A-Z][A-Z\d]{2,9}=[A-Z]{0,2}(?! \d))(?=[ ,;)]|\.?$|\. ))"
)
# No name ends with one of these, so a code after it stands for the name.
_NO_NAME = re.compile(r"(?i:the|an?|in|on|at|of|to|by|for|from|with|and|or|but|that|as|said|bought|sold)|[a-z]{3,}ed|")
_NAME_REACH = 30  # characters
_FOLLOWS_CLOSELY = re.compile(r" (?:[,.;:)](?![A-Z])|['’]s\b)")  # with no space, once the ticker has gone


def without_tickers(line: str) -> str:
    """A line with folded white space, less its ticker codes."""
    kept = []
    done = 0
    for ticker in filterfalse(_stands_for_name, _TICKER.finditer(line)):
        kept.append(line[done : ticker.start()].removesuffix(" "))
        done = ticker.end() + bool(_FOLLOWS_CLOSELY.match(line, ticker.end()))
    return ("".join(kept) + line[done:]).strip()


def _stands_for_name(ticker: regex.Match[str]) -> bool:
    if not ticker["bare"]:
        return False
    previous_word = ticker.string[max(0, ticker.start() - _NAME_REACH) : ticker.start()].rpartition(" ")[2]
    return bool(_NO_NAME.fullmatch(previous_word))
