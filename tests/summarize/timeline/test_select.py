from datetime import date

import pyarrow.compute as pc
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hdpsum_core
from hdpsum_core.arrays import day_numbers
from hdpsum_core.routing.aboutness import with_aboutness
from hdpsum_core.summarize.timeline.candidates import CANDIDATES_PER_DAY, gather_candidates
from hdpsum_core.summarize.timeline.day_features import DAY_FEATURES, Calendar
from hdpsum_core.summarize.timeline.day_links import link_days
from hdpsum_core.text.terms import keyword_terms
from tests.summarize.timeline_news import KEYWORDS, Topic, day, entries, routine, segment, unique_sentence

BURST = "The dam burst on March 4 and flooded the lower town."
RECALLS = [(offset, unique_sentence(100 + offset, "The dam, which burst on March 4,")) for offset in (12, 15, 18)]
ONE_SENTENCE_ARTICLES = [
    (0, "The dam burst after heavy rain."),
    (2, "Engineers found old cracks in the spillway."),
    (4, "The mayor resigned over the failure."),
    (6, "Families returned to the lower town."),
]


def test_the_day_that_later_articles_recall_ranks_first():
    timeline = Topic([*routine(range(20)), (4, BURST), *RECALLS]).timeline()
    assert set(timeline.filter(pc.field("date_rank") == 1)["date"].to_pylist()) == {day(3)}
    assert sorted(set(timeline["date_rank"].to_pylist())) == list(range(1, len(entries(timeline)) + 1))


@pytest.mark.parametrize("method", ["hybrid", "lead", "datewise"])
def test_one_sentence_articles_stand_on_their_own_days(method):
    timeline = Topic(ONE_SENTENCE_ARTICLES).timeline({"method": method})
    assert entries(timeline) == {day(offset): [text] for offset, text in ONE_SENTENCE_ARTICLES}


def test_headlines_alone_give_a_timeline():
    headlines = [(0, "Dam bursts above town"), (1, "Mayor resigns over flood")]
    assert entries(Topic(headlines).timeline()) == {day(offset): [text] for offset, text in headlines}


def test_a_report_of_another_day_stands_on_that_day_alone_even_before_the_first_article():
    topic = Topic([(9, BURST)])
    assert entries(topic.timeline()) == {day(3): [BURST]}
    assert entries(topic.timeline(start=day(5))) == {}


def test_a_timeline_never_passes_the_last_article():
    plan = "Repairs to the dam will begin on March 20."
    assert entries(Topic([(0, plan), *routine([2])]).timeline()).keys() == {day(2)}
    assert entries(Topic([(0, plan)]).timeline()) == {day(0): [plan]}


def test_a_report_is_preferred_to_a_forecast():
    forecast, report = "The dam inquiry will open on Friday in the town hall.", "Witnesses described the flood."
    timeline = Topic([(2, forecast), (4, report)]).timeline({"sentences_per_date": 2})
    assert entries(timeline) == {day(4): [report]}


@pytest.mark.parametrize("opening", ["On March 19 the dam will", "As of February 28 the dam", "By February 3 the dam"])
def test_a_forecast_or_a_reading_makes_no_entry(opening):
    mentions = [(offset, unique_sentence(offset + 50, opening)) for offset in range(4)]
    assert entries(Topic([*mentions, *routine([22])]).timeline()).keys() == {day(22)}


@pytest.mark.parametrize("verb", ["will", "was due to", "was scheduled to", "is expected to"])
def test_what_is_still_to_come_on_the_day_itself_makes_no_entry(verb):
    preview = (0, f"The dam's owner {verb} meet the families of the lower town on Monday.")
    assert entries(Topic([preview, *routine([22])]).timeline()).keys() == {day(22)}


def test_an_article_about_something_else_counts_only_for_the_day_that_it_recalls():
    other_news = " ".join(unique_sentence(seed, "Crews") for seed in range(60, 72))
    timeline = Topic([*routine([0]), (20, f"{other_news} {BURST}")], curated=False).timeline()
    assert entries(timeline).keys() == {day(0), day(3)}


def test_a_second_sentence_adds_to_the_first():
    retellings = ["The dam burst and flooded the lower town.", "Water from the burst dam left the town in ruins."]
    addition = "Soldiers airlifted two hundred residents to safety."
    timeline = Topic([(0, retellings[0]), (0, f"{retellings[1]} {addition}")]).timeline({"sentences_per_date": 2})
    first, second = entries(timeline)[day(0)]
    assert (first in retellings, second) == (True, addition)


def test_support_counts_the_articles_that_report_a_day():
    reading = (20, unique_sentence(7, "As of March 4 the dam"))
    timeline = Topic([(4, BURST), *RECALLS, reading, *routine([9])]).timeline()
    assert dict(zip(timeline["date"].to_pylist(), timeline["support"].to_pylist(), strict=True)) == {
        day(3): 4,
        day(9): 1,
    }


def test_a_sentence_that_stands_alone_is_preferred():
    body = "But the dam gates failed during the storm. The dam gates failed during the storm, inspectors found."
    assert entries(Topic([(0, body)]).timeline())[day(0)][0].startswith("The dam")


def test_only_the_querys_first_name_tells_a_reader_whose_story_it_is():
    body = "Norvane closed its branches. The Eastmoor lender won a bailout on Monday."
    groups = [["norvane"], ["bailout"]]
    text = with_aboutness(segment([(0, body)]), groups, curated=False)
    links = link_days(text, keyword_terms(["norvane", "bailout"], ["en"]))
    assert links.on_topic.all()
    assert links.names_subject.tolist() == (links.position == 0).tolist()


def test_of_two_like_reports_the_one_that_opens_its_article_is_preferred():
    lead, buried = (f"The dam gates failed on Monday during the {word}." for word in ("storm", "gale"))
    filler = " ".join(unique_sentence(seed) for seed in range(8))
    other_filler = " ".join(unique_sentence(seed) for seed in range(8, 16))
    articles = [(0, f"{filler} {buried}"), (0, f"{lead} {other_filler}")]
    assert entries(Topic(articles).timeline())[day(0)][0] == lead


def test_a_sentence_with_two_days_stands_on_the_one_that_it_names_first():
    for first, second, offset in ("Monday", "Tuesday", 0), ("Tuesday", "Monday", 1):
        both = f"The mayor toured the dam on {first}, and the governor toured the valley on {second}."
        assert entries(Topic([(3, both)]).timeline()) == {day(offset): [both]}


def test_a_day_that_is_only_alluded_to_ranks_below_the_reported_ones():
    allusion = "The dam was built higher after storms struck the coast on May 6, 1990."
    timeline = Topic([*routine(range(6)), (3, allusion)]).timeline()
    assert timeline.sort_by("date_rank")["date"][-1].as_py() == date(1990, 5, 6)


def test_a_day_of_market_reaction_ranks_below_one_with_a_plain_report():
    def best_day(*bodies):
        return list(entries(Topic(list(zip((0, 70), bodies, strict=True))).timeline({"max_dates": 1})))

    reaction, report = "Dam shares fell on Monday in heavy trade.", "Dam crews worked on Monday in heavy rain."
    assert (best_day(reaction, report), best_day(report, reaction)) == ([day(70)], [day(0)])


def test_background_from_last_week_does_not_open_an_entry():
    news = "Engineers toured the valley with the regional governor and a party of insurers."
    background = "The dam collapsed last week and flooded the lower town."
    articles = [(0, f"{news} {background}"), (0, "The dam collapsed last week, and the lower town flooded. Rain fell.")]
    links = link_days(segment(articles), KEYWORDS)
    assert set(links.sentence[links.in_aside].tolist()) == {1}
    assert entries(Topic(articles[:1]).timeline())[day(0)] == [news]


def test_a_day_with_only_a_near_copy_gives_way_to_the_next():
    first = "Divers searched the flooded dam tunnel for three missing workers."
    copy = "Divers again searched the flooded dam tunnel for three missing workers."
    minor = "Schools in the valley reopened."
    timeline = Topic([(0, first), (10, copy), (20, minor)]).timeline({"max_dates": 2})
    assert len(timeline) == 2
    assert entries(timeline)[day(20)] == [minor]


def test_a_day_with_no_fit_sentence_gives_way_to_the_next():
    captions = [(0, f"The dam at dawn, view {number}. Photo: Ann Lee/EPA") for number in range(5)]
    assert entries(Topic([*captions, *routine([5])]).timeline({"max_dates": 1})).keys() == {day(5)}


def test_an_anniversary_without_its_year_makes_no_second_event():
    next_year = [(405, unique_sentence(500, "The dam, which burst on March 4,"))]
    timeline = Topic([(5, BURST), *RECALLS], [*next_year, *routine([410])]).timeline()
    assert day(3) in entries(timeline)
    assert date(2022, 3, 4) not in entries(timeline)


def test_length_follows_how_much_happened():
    short, long = (len(entries(Topic(routine(range(days))).timeline())) for days in (8, 200))
    assert short == 8
    assert 15 < long < 40


def test_a_big_day_gets_a_second_sentence():
    timeline = Topic([*((0, unique_sentence(seed)) for seed in range(50, 65)), *routine([9])]).timeline()
    assert {when: len(texts) for when, texts in entries(timeline).items()} == {day(0): 2, day(9): 1}


def test_a_sub_story_is_told_by_its_own_sentences():
    timeline = Topic(routine(range(3))).timeline(aspect_ids=[2])
    assert [text.split()[0] for text in timeline["text"].to_pylist()] == ["Crews"] * 3


def test_segments_make_no_difference_to_the_days_and_only_chosen_days_are_read():
    early, late = [*routine(range(10)), (4, BURST)], [*routine(range(10, 20)), *RECALLS]
    whole, split = Topic(early + late), Topic(early, late)
    ranks = [topic.timeline({"max_dates": 4}).select(["date", "date_rank"]) for topic in (whole, split)]
    assert ranks[0].equals(ranks[1])
    assert split.days_read == set(ranks[1]["date"].to_pylist())


def test_a_days_candidates_are_bounded_and_keep_the_leads():
    articles = [(0, " ".join(unique_sentence(6 * number + place) for place in range(6))) for number in range(90)]
    topic = Topic(articles[:45], articles[45:])
    days = day_numbers(topic.segments[0].articles["published"])[:1]
    candidates = gather_candidates(topic.segments, days, days[:0], KEYWORDS)
    assert len(candidates) == CANDIDATES_PER_DAY
    assert candidates["position"].to_pylist().count(0) == 90


BODIES = st.lists(
    st.builds(
        unique_sentence,
        st.integers(0, 12),
        st.sampled_from(["The dam", "On Tuesday crews", "He", "On March 9 it will"]),
    ),
    max_size=4,
).map(" ".join)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    articles=st.lists(st.tuples(st.integers(0, 14), BODIES), min_size=1, max_size=8),
    limits=st.fixed_dictionaries(
        {
            "method": st.sampled_from(["hybrid", "lead", "datewise"]),
            "max_dates": st.none() | st.integers(1, 4),
            "sentences_per_date": st.none() | st.integers(1, 3),
            "words_per_date": st.none() | st.integers(5, 30),
        }
    ),
    bounds=st.tuples(st.integers(-9, 6), st.integers(4, 20)),
)
def test_every_limit_is_kept(articles, limits, bounds):
    chosen = entries(Topic(articles).timeline(limits, start=day(bounds[0]), end=day(bounds[1])))
    texts = [text for sentences in chosen.values() for text in sentences]
    assert len(set(texts)) == len(texts)
    assert all(any(text in body for _, body in articles) for text in texts)
    assert len(chosen) <= (limits["max_dates"] or 10)
    for when, sentences in chosen.items():
        assert day(bounds[0]) <= when <= day(min(bounds[1], max(offset for offset, _ in articles)))
        assert len(sentences) <= (limits["sentences_per_date"] or len(sentences))
        assert len(" ".join(sentences).split()) <= (limits["words_per_date"] or 1000)


def test_an_unsupported_language_goes_by_publication_dates():
    articles = [
        {"date": "2021-03-01", "text": "Плотина рухнула после сильного дождя."},
        {"date": "2021-03-05", "text": "Мэр города ушёл в отставку."},
    ]
    assert entries(hdpsum_core.timeline(articles, language="ru")).keys() == {day(0), day(4)}


def test_a_second_sentence_does_not_lean_on_one_that_is_left_out():
    lead = "The dam burst on Monday and flooded the lower town, rescue crews reported."
    leaning = "Reyes blamed cheap cement, missed inspections and forged certificates at the dam."
    articles = [(0, f"{lead} Mayor Dana Reyes wept. {leaning}")] * 7
    assert entries(Topic(articles).timeline())[day(0)] == [lead]
    assert entries(Topic([(0, f"{lead} {leaning}")] * 7).timeline())[day(0)] == [lead, leaning]


def test_articles_that_open_on_an_earlier_day_are_follow_ups_of_their_own():
    own_news = [(20, unique_sentence(seed, "The dam")) for seed in range(200, 204)]
    follow_ups = [
        (10, unique_sentence(300 + seed) + " " + unique_sentence(seed, "On Tuesday crews")) for seed in range(4)
    ]
    calendar = Calendar(Topic(follow_ups + own_news).statistics)
    days = calendar.days[DAY_FEATURES["follow_ups"](calendar) > 0]
    assert days.astype("datetime64[D]").tolist() == [day(10)]


def test_one_word_of_a_phrase_names_the_story_only_in_an_article_about_it():
    aside = "Lenders wrote off the debt of Eastmoor on March 2."
    other_news = " ".join(unique_sentence(seed, "Crews") for seed in range(60, 72))
    news = "Congress raised the debt ceiling."
    text = segment([(5, f"{news} {aside}"), (6, f"{other_news} {aside} {news}")])
    links = link_days(with_aboutness(text, [["debt ceiling"]], curated=False), keyword_terms(["debt ceiling"], ["en"]))
    assert links.on_topic[links.named].tolist() == [True, False]


def test_a_second_sentence_is_not_the_lead_of_another_report_of_the_same_event():
    first = "The dam burst on Monday, flooding the lower town and drowning cattle across six farms."
    retold = "A wall of water swept from Marlow's reservoir when its ageing dam finally gave way."
    details = "Water burst out, flooding the lower town and drowning cattle across six farms."
    reports = [(0, f"{retold} {details}"), *((0, f"{first} Witness {number} wept.") for number in range(12))]
    assert entries(Topic(reports).timeline())[day(0)] == [first]
