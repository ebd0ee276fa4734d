import pytest

from tests.summarize.timeline_news import Topic, day, entries, unique_sentence

FINE = "paid a record fine of 40 million euros for forged concrete tests"


def opening(*articles):
    return entries(Topic(list(articles)).timeline())[day(0)][0]


def echoes():
    """Articles of the day whose words agree with FINE, and that are no good openings."""
    ends = ["at last", "without protest", "in full", "by cheque"]
    return [(0, f"Was a record fine of 40 million euros for forged concrete tests paid {end}?") for end in ends]


@pytest.mark.parametrize(
    "rival",
    [
        f"Rain fell. On Monday, the Swiss firm behind the dam {FINE}.",
        f"Dam shares fell on Monday after Norvane {FINE}.",
        f"A rival dam builder said on Monday that it was glad to hear that Norvane had {FINE}.",
        f"Rain fell. Monday's ruling means that dam builder Norvane has {FINE}.",
    ],
)
def test_on_a_big_day_a_plain_lead_still_beats_a_fuller_sentence_that_reads_badly(rival):
    lead = "Dam builder Norvane paid a record fine on Monday for forged concrete tests."
    assert opening(*echoes(), (0, rival), (0, lead)) == lead


def test_a_sentence_with_no_date_stands_on_the_day_that_its_article_opens_on():
    undated = "Norvane offered to rebuild the dam at its own cost."
    today = f"{undated} Its board met the mayor on Tuesday. Its shares had a quiet day on Monday."
    yesterday = f"{undated} Its board met the mayor on Monday. Its shares had a quiet day on Tuesday."
    for body, offset in (today, 1), (yesterday, 0):
        timeline = entries(Topic([(1, body)]).timeline({"sentences_per_date": 3}))
        assert [when for when, sentences in timeline.items() if undated in sentences] == [day(offset)]


def test_a_later_report_needs_no_on_to_date_its_event():
    report = "Dam builder Norvane paid a record fine Monday for forged tests."
    allusion = "Dam builder Norvane regrets Monday's record fine for forged tests."
    for bodies in (report, allusion), (allusion, report):
        assert opening(*((3, body) for body in bodies)) == report


def test_a_full_report_opens_the_day_and_not_a_brief_on_something_else():
    leads = [
        "Dam builder Norvane lost its licence for river works on Monday.",
        "Dam builder Norvane moved its office to harbour premises on Monday.",
    ]
    rest = " ".join(unique_sentence(seed, "Crews") for seed in range(24))
    for report, brief in leads, leads[::-1]:
        assert opening((0, brief), (0, f"{report} {rest}")) == report


def test_a_lead_tells_a_decisive_act_without_naming_its_day():
    act = "The dam authority fined builder Norvane after it checked concrete tests."
    aside = "The dam authority checked concrete tests after it fined builder Norvane."
    for bodies in (act, aside), (aside, act):
        assert opening(*((0, body) for body in bodies)) == act
