import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hdpsum_core.text.clean.article import clean_article

LEAD = "The dam above Orlen broke on Monday, and Mayor Ann Lee told 4,000 people in the Lower Valley to leave."
NEXT = "Engineers from the National Water Board had warned Mr. Lee of cracks in the wall since last spring."


def sentences(text, title="", language="en"):
    return clean_article(text, title, language).sentences


@pytest.mark.parametrize(
    "dateline",
    [
        "LONDON (Reuters) - ",
        "NEW YORK/SAO PAULO  (Reuters) - ",
        "WASHINGTON, Jan 5 (Reuters) - ",
        "(Reuters) - ",
        "ORLEN (Reuters) - - ",
        "NEW ORLEANS -- ",
        "ST. LOUIS, Mo. (AP) — ",
        "Cairo, Egypt (CNN) -- ",
        "(CNN)",
        "-LRB- CNN -RRB- -- ",
        "BEIJING, March 3 (Xinhua) -- ",
        "NEW DELHI: ",
        "Madrid, 5 mar (EFE).- ",
        "Berlin (dpa) - ",
        "Paris - ",
        "SAN JOSE, Calif., May 5, 2020 /PRNewswire/ -- ",
        "Friday, January 4, 2019 \n\n",
        "Dam breaks By Jo Park ORLEN | Mon Mar 8, 2021 9:08am EST ORLEN (Reuters) - ",
        "8 March 2021 Last updated at 14:07 GMT ",
        "(AP Photo) ",
    ],
)
def test_datelines_are_cut_off(dateline):
    assert sentences(f"{dateline}{LEAD} {NEXT}") == [LEAD, NEXT]


@pytest.mark.parametrize(
    "text",
    [
        "HSBC -- Europe's biggest bank -- cut jobs.",
        "Its rival HSBC -- Europe's biggest bank -- cut jobs.",
        "General Motors (GM) - the carmaker - cut jobs.",
        "The World Health Organization (WHO) said 3 < 5 and 7 > 2 in the (U.S.) study.",
        "March 5, 2020 was the worst day for AT&T and R&D.",
        "COVID-19 spread in EE.UU. last year.",
    ],
)
def test_what_only_looks_like_furniture_stays(text):
    assert sentences(text) == [text]


@pytest.mark.parametrize(
    "page",
    [
        f"<p>{LEAD}</p><p>{NEXT}</p>",
        f"{LEAD}<br/>{NEXT}",
        f'<div class="a>b"><P>{LEAD.replace("Ann Lee", "<a href=/x>Ann</a>&nbsp;<b>Lee</b>")}</P>{NEXT}',
        f"<p>{LEAD.replace(' Ann', chr(10) + 'Ann')}</p>{NEXT}",
        f"<head><title>News</title></head><nav>Home</nav><script>if (a<b) x()</script><!-- ad -->{LEAD} {NEXT}",
        f"<figure><img src=x><figcaption>The dam in May.</figcaption></figure>{LEAD} {NEXT}<style>p {{}}",
        f"&lt;p&gt;{LEAD}&lt;/p&gt;&lt;p&gt;{NEXT}&lt;/p&gt;",
        f"{LEAD} <div {NEXT}",
        f'{LEAD} <div class="story" {NEXT}',
        f"{LEAD} {NEXT}<div",
        f"\ufeff{LEAD}\x00\r\n\r\n\x1b[31m{NEXT}\u200b",
    ],
)
def test_markup_leaves_clean_sentences(page):
    assert sentences(page) == [LEAD, NEXT]


def test_entities_are_decoded():
    assert sentences("AT&amp;amp;T&#8217;s caf&eacute; &quot;won&#x22;.") == ['AT&T’s café "won".']


@pytest.mark.parametrize(
    "ticker",
    [
        *("( ORB.N )", "(ORB.N: Quote, Profile, Research)", "(NYSE: ORB)", "<ORB.L>", "ORBa.DE", "ORBn.DEORB.N"),
        *("<ID: nL1E2AB0C3>", "[ID:nRSb1234Qa]", "<POLLS/EU>"),
    ],
)
def test_tickers_are_removed(ticker):
    assert sentences(f"Orbit {ticker} bought Nova {ticker}, not Vega {ticker}.") == ["Orbit bought Nova, not Vega."]


@pytest.mark.parametrize("width", range(36, 100, 7))
def test_hard_wraps_are_undone(width):
    wrapped = "Dam breaks\n" + textwrap.fill(f"{LEAD} {NEXT}", width) + "\n\n" + textwrap.fill(NEXT, width)
    assert sentences(wrapped) == ["Dam breaks", LEAD, NEXT, NEXT]


def test_a_headline_on_its_own_line_is_no_hard_wrap():
    lines = ["Thousands flee after storm hits the old dam", "Officials closed the road."]
    assert sentences("\n".join(lines)) == lines


def test_a_repeated_title_is_dropped():
    title = "Dam breaks above Orlen"
    assert sentences(f"{title}\n{LEAD}", title) == sentences(f"{title} {LEAD}", title) == [LEAD]
    assert sentences(LEAD, "The dam above Orlen broke") == sentences(LEAD, LEAD) == [LEAD]


def test_a_headline_run_into_the_lead_is_split_from_it():
    assert sentences(f"Thousands flee as dam breaks {LEAD}") == ["Thousands flee as dam breaks", LEAD]


@pytest.mark.parametrize(
    ("heading", "sentence"),
    [
        ("CRACKS IGNORED ", NEXT),
        ("RISKS ", "The wall was old."),
        ("STRONG GROWTH ", "WPP, the agency, grew."),
        ("PRICES SLOW ", "U.S. Treasury yields fell."),
        ("", "NYSE Euronext shares fell."),
        ("", "BNP Paribas cut jobs."),
        ("", "UNICEF said it would help."),
        ("* ", NEXT),
    ],
)
def test_subheadings_and_bullets_are_cut_off_but_names_stay(heading, sentence):
    assert sentences(f"{LEAD} {heading}{sentence}") == [LEAD, sentence]


@pytest.mark.parametrize(
    ("heading", "sentence"),
    [
        ("CRISIS ", "A 9.0 magnitude quake began the crisis."),
        ("NUCLEAR CRISIS ", "A quake began the crisis, which one paper called a CRISIS OF TRUST."),
        ("FRIDAY ", "Mayor Holm shut the dam."),
        ("ORLEN ", "Mayor Holm shut the dam."),
        ("", "ORLEN: -- Mayor Holm shut the dam."),
        ("", "FEMA Director Holm shut the dam."),
        ("", "SAFE officials said that the dam was safe."),
        ("", "WHO Director Holm asked who had shut the dam."),
    ],
)
def test_a_short_subheading_is_known_by_a_word_that_is_no_acronym(heading, sentence):
    assert sentences(f"{LEAD} {heading}{sentence}") == [LEAD, sentence]


WORDS = 'The dam Mr. U.S. Inc. BIG NEWS (Reuters) - -- • " “ ” ( ) . ! … [1] 5 May a By 。 大坝'


@settings(derandomize=True, max_examples=500, deadline=None)
@given(
    st.lists(
        st.tuples(st.sampled_from(WORDS.split()), st.sampled_from([" ", " ", "", "\n", "\n\n", "\t "])), max_size=30
    ),
    st.sampled_from(["en", "de", "th", "und"]),
)
def test_sentences_are_verbatim_spans_in_order(pieces, language):
    text = "".join(word + (gap or " " * word[-1].isalpha() or " " * word.endswith(".")) for word, gap in pieces)
    rest = " ".join(text.split())
    for sentence in sentences(text, language=language):
        assert sentence and sentence == sentence.strip()
        _, found, rest = rest.partition(sentence)
        assert found


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(st.sampled_from([LEAD, NEXT, 'He said: "Go."']), min_size=1, max_size=6),
    st.sampled_from([" ", "\n", "<p>"]),
)
def test_whole_sentences_come_back_whole(written, gap):
    assert sentences(gap.join(written)) == written
