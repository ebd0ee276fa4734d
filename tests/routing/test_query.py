import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hdpsum_core.errors import HdpsumError
from hdpsum_core.routing.query import parse_query
from hdpsum_core.routing.topics_file import parse_topics


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("a OR b AND NOT c", "a OR (b AND (NOT c))"),
        ("a b OR c", "(a AND b) OR c"),
        ("a NOT b", "a AND NOT b"),
        ("a and (b or c) not d", "a AND (b OR c) AND NOT d"),
        ("a && (b || c) -d", "a AND (b OR c) AND NOT d"),
        ("“oil  spill” AND\n'deep water'", '"oil spill" AND "deep water"'),
        ("a –b —(c OR d) --e −f", "a NOT b NOT (c OR d) NOT e NOT f"),
        ("a BUT NOT b ANDNOT c", "a NOT b NOT c"),
        ('insolv! "bank fail!"', 'insolv* "bank fail*"'),
        ("a NEAR5 b near/5 c N/5 d /5 e", "(((a w/5 b) w/5 c) w/5 d) w/5 e"),
        ("a adj3 b OR a P/3 c", "(a PRE/3 b) OR (a pre/3 c)"),
        ("x a w/2 b NOT c w/2 d", "x AND (a w/2 b) AND NOT (c w/2 d)"),
        ("TITLE:(a OR b) title: c d", "(title:a OR title:b) AND title:c AND d"),
        ("n95 AND near AND same", '"n95" "near" "same"'),
        ("Moody's AND O'Neil", '"Moody\'s" AND "O\'Neil"'),
    ],
)
def test_precedence_and_other_spellings(typed, meant):
    assert parse_query(typed).tree == parse_query(meant).tree


def test_keywords_are_the_positive_terms():
    query = parse_query('bp AND ("oil spill" OR leak*) AND NOT (exxon AND NOT gulf) OR bp')
    assert query.keywords == ["bp", "oil spill", "leak*", "gulf"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "1: expected a word"),
        ("a AND", "6: expected a word or phrase, found the end"),
        ("a OR OR b", "6: expected a word or phrase, found OR"),
        ("a AND (b OR c", "7: this parenthesis is never closed"),
        ("a) b", "2: this parenthesis closes nothing"),
        ('a "b c', "3: this quotation mark is never closed"),
        ('a ""', "3: '' has no letter"),
        ("a b*c", r"3: \* can only end a word"),
        ("*", r"1: \* can only end a word"),
        ("lehman, barclays", "1: write OR or AND"),
        ("a author:b", "3: the only fields"),
        ('"a b"~3', "6: for nearness"),
        ("a w/s b", "3: write w/15"),
        ("a w/5 (b c)", "3: w/5 joins words"),
        ("source:a w/5 b", "10: w/5 joins words"),
        ("title:(source:a)", "8: source: cannot stand inside title:"),
        ("a" + " w/1 a" * 99, "303: nested more than 50 deep"),
        ("(" * 5000, "52: nested more than 50 deep"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_query_is_reported_with_its_topic_and_position(text, message):
    with pytest.raises(HdpsumError, match=f"topic 'spill', position {message}"):
        parse_topics({"fine": "a", "spill": text})


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(
        st.sampled_from(["AND", "OR", "NOT", " ", " ", "w/2", "title:", "–", "!", *"ab()\"*-|'"]) | st.characters()
    ).map("".join)
)
def test_any_text_parses_or_is_refused_with_a_position_inside_it(text):
    try:
        query = parse_query(text)
    except HdpsumError as problem:
        assert 1 <= int(str(problem).split()[1].rstrip(":")) <= len(text) + 1
    else:
        assert parse_query(f"({text} )").tree == query.tree


@pytest.mark.parametrize(
    "operator",
    ["w/p", "W/SENT", "/s", "+s", "w/seg", "w/0", "w/", "pre/s", "NEAR", "near:5", "same", "adj", "N5", "AROUND(5)",
     "atleast3", "HEADLINE(x)", "hd=x", "wc>500", "wom?n", "wom#n", "bank$3", "bank!!", "ODER", "–", "%"],
)  # fmt: skip
def test_no_operator_of_a_database_is_taken_for_a_word(operator):
    with pytest.raises(HdpsumError, match="position 7"):
        parse_query(f"flood {operator} dam")


def test_a_source_is_no_keyword():
    assert parse_query("title:dam w/3 leak! source:courier").keywords == ["dam", "leak*"]
