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
        ("a title:b", "3: fields"),
        ('"a b"~3', "6: fields, ranges, nearness"),
        ("(" * 5000, "52: nested more than 50 deep"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_query_is_reported_with_its_topic_and_position(text, message):
    with pytest.raises(HdpsumError, match=f"topic 'spill', position {message}"):
        parse_topics({"fine": "a", "spill": text})


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(["AND", "OR", "NOT", " ", " ", *"ab()\"*-|'"]) | st.characters()).map("".join))
def test_any_text_parses_or_is_refused_with_a_position_inside_it(text):
    try:
        query = parse_query(text)
    except HdpsumError as problem:
        assert 1 <= int(str(problem).split()[1].rstrip(":")) <= len(text) + 1
    else:
        assert parse_query(f"({text} )").tree == query.tree
