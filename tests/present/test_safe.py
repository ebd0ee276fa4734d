import unicodedata
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from hdpsum_core.present import safe
from tests.present.outputs import BAD_URLS

quick = settings(derandomize=True, max_examples=150, deadline=None)
awkward = st.text(st.sampled_from("ab1 .)\t\n\r\x1b\x9b\\`*_[]()<>&#!|~-+=@;:é"), max_size=12)


@quick
@given(awkward | st.text())
def test_plain_text_holds_no_control_code(text):
    assert "Cc" not in map(unicodedata.category, safe.plain(text))


def test_plain_text_keeps_other_scripts_and_joiners():
    assert safe.plain("می\u200cخواهم 日本 👩\u200d🚀") == "می\u200cخواهم 日本 👩\u200d🚀"


@quick
@given(awkward)
def test_no_cell_opens_a_formula(text):
    assert not safe.spreadsheet(text).lstrip().startswith(tuple("=+-@"))


@quick
@given(awkward)
def test_markdown_renders_as_its_own_text(text):
    rendered = MarkdownIt().enable("strikethrough").render(f"- {safe.markdown(text)} end")
    inside = rendered.removeprefix("<ul>\n<li>").removesuffix("end</li>\n</ul>\n")
    assert "<" not in inside
    assert unescape(inside).strip() == safe.plain(text).strip()


@pytest.mark.parametrize("url", [*BAD_URLS, None, "", "https://", "http://[bad", "../x"])
def test_only_web_addresses_are_links(url):
    assert safe.link(url) is None


def test_a_link_keeps_its_meaning():
    assert safe.link(" HTTPS://example.org/a%20b?x=1&y=2#z") == "https://example.org/a%20b?x=1&y=2#z"
    assert safe.link('http://example.org/é (1)"') == "http://example.org/%C3%A9%20%281%29%22"
