"""Removes the ticker code that follows a company's name. A code that stands for the name is a word of the news."""

import re

_EXCHANGE = r"(?:NYSE(?: ?[A-Z][A-Za-z]+)?|NASDAQ|Nasdaq|AMEX|LSE|LON|TSXV?|ASX|OTC[A-Z]*|HKEX|NSE|BSE|EPA|ETR|TYO)"
_NO_EXCHANGE = r"(?!(?:AI|IO|TV|JS|FM|UU|OO|COM|NET|ORG|GOV|PDF|ZIP|EXE)\b)"
_SHARE = rf"[A-Z\d][A-Z\d_]{{0,9}}[a-z_]{{0,3}}\d?\.{_NO_EXCHANGE}[A-Z]{{1,3}}"
_INDEX = rf"\.{_NO_EXCHANGE}[A-Z][A-Z\d]{{1,9}}"
_RIC = rf"(?:{_SHARE}|{_INDEX}|[A-Z\d][A-Za-z\d_]{{0,9}}=[A-Z]{{0,3}})"
_LISTED = rf"(?:{_RIC}|{_EXCHANGE} ?: ?[A-Z.]{{1,8}})"
_TICKER = re.compile(
    rf"\((?![A-Z]\.[A-Z]\)|Ph\.D) ?{_LISTED}(?:[,;]? {_LISTED}){{0,5}}(?:: Quote[^()]{{0,60}})? ?\)"
    r"|<(?:0#|ID:)[^<> ]{1,30}>|\[(?:ID:n?|n)[A-Z]{1,5}\d[A-Z\d]{3,12}\]"
    r"|\((?:(?<=Inc \()|(?<=(?:Inc\.|Corp) \()|(?<=Corp\. \())[A-Z]{1,5}\)"
    # These count only after a name: <BP.L>, <GM>, DELL.O, 6963.OS, .SPX, GBP=
    rf"| (?=[<.A-Z\d])(?P<bare><(?:{_RIC}|[A-Z]{{1,5}})>"
    rf"|(?:(?:[A-Z][A-Z\d]{{1,5}}[a-z]{{0,2}}|\d{{4,6}})\.{_NO_EXCHANGE}[A-Z]{{1,2}}|{_INDEX}"
    r"|[A-Z][A-Z\d]{2,9}=[A-Z]{0,2}(?! \d))(?=[ ,;)]|\.?$|\. ))"
)
_HINT = re.compile(r"[(<\[=]|\.[A-Z](?<!\b[A-Z]\.[A-Z])")
# No name ends with one of these, so a code after it stands for the name.
_NO_NAME = re.compile(r"(?i:the|an?|in|on|at|of|to|by|for|from|with|and|or|but|that|as|said|bought|sold)|[a-z]{3,}ed|")
_NAME_REACH = 30  # characters
_GAP = "\x00"  # where a ticker stood; the spaces around it are settled afterwards
_GAP_AND_SPACES = re.compile(r" ?\x00(?: ?\x00)*+(?: (?=[,.;:)](?![A-Z])|['’]s\b))?")


def without_tickers(line: str) -> str:
    """A line with folded white space, less its ticker codes."""
    if not _HINT.search(line):
        return line
    marked = _TICKER.sub(_gap, line)
    return _GAP_AND_SPACES.sub("", marked).strip() if _GAP in marked else line


def _gap(ticker: re.Match[str]) -> str:
    previous_word = ticker.string[max(0, ticker.start() - _NAME_REACH) : ticker.start()].rpartition(" ")[2]
    return ticker[0] if ticker["bare"] and _NO_NAME.fullmatch(previous_word) else _GAP
