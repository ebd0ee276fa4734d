import gzip
import json
from datetime import date, timedelta

import pytest
from babel.dates import format_date
from hypothesis import given, settings
from hypothesis import strategies as st

from hdpsum_core.text.dates.forms import date_forms
from hdpsum_core.text.dates.mentions import MentionKind, MentionRole, find_mentions
from hdpsum_core.text.languages import SUPPORTED
from tests.text.articles import WEDNESDAY, sentence_rows

# Each is published on Wednesday 10 March 2021. Days without a year are in 2021.
CASES = {
    "en": """
        The dam broke on Monday. > 03-08
        The mayor said on Wednesday that it will reopen. > 03-10
        The court will rule on Monday. > 03-15
        On Friday, parliament will vote. > 03-12
        The firm will cut jobs, it said on Monday. > 03-08
        It said on Tuesday that talks will resume on Friday. > 03-09 03-12
        The report is expected to be released on Monday. > 03-15
        A jury will hear the men accused of fraud on Monday. > 03-15
        Shares fell ahead of Friday's vote. > 03-12
        Prices will stay high after Monday's strike. > 03-08
        Shares could double from Tuesday's close. > 03-09
        Lee will replace Park, who died on Monday. > 03-08
        Under Tuesday's deal, troops will leave. > 03-09
        Strikes could begin on Friday. > 03-12
        The bank released its long-awaited plan on Monday. > 03-08
        The bank moved to calm investors on Monday. > 03-08
        The vote was moved to Monday. > 03-15
        The work was going as planned on Monday. > 03-08
        He spoke in an interview to be published on Saturday. > 03-13
        The boy was missing until Monday. > 03-08
        He has until Monday to appeal. > 03-15
        It will repair what broke last Friday. > 03-05
        They met last Wednesday and meet again next Wednesday. > 03-03 03-17
        It sank on Tuesday last week. > 03-02
        It sank yesterday, and divers go down tomorrow. > 03-09 03-11
        The fire began last night and was out this morning. > 03-09 03-10
        He was arrested three days ago. > 03-07
        The rig blew up on April 20. > 2020-04-20
        The rig blew up on July 20. > 2020-07-20
        The rig blew up on April 20 last year. > 2020-04-20
        The trial is due to start on 12 October. > 10-12
        It will pay for the Feb. 20 blast. > 02-20
        He died on Dec. 28. > 2020-12-28
        He died on the 3rd of May, 1999. > 1999-05-03
        It opens on Friday, October 1. > 10-01
        Talks ran March 3-5. > 03-03 03-05
        Talks ran from 3 to 5 March. > 03-03 03-05
        Talks ran from December 28 to January 4, 2011. > 2010-12-28 2011-01-04
        They marched on the 6th, and again on 2021-03-08. > 03-06 03-08
        It was filed on 25/12/2020 and on 3/8/2021. > 2020-12-25 03-08
        On March 5, 2000 people marched. > 03-05
        The rig sank on April 22 , 2010 , after Monday 's blast . > 2010-04-22 03-08
        It was filed on 5/6/2007. >
        Call 2882015 for details. >
        Up to 20 may die, and 15 march on. >
        Theresa May, 62, spoke in March 2019. >
        Sales rose in May 5 percent, and in April 20 people left. >
        It cost $3 March futures and 2.5 May options. >
        It was due on February 30. >
        The Sunday Times and USA Today report on Black Friday every Monday. >
    """,
    "es": """
        El ataque del pasado viernes dejó diez muertos. > 03-05
        El presidente viajará el lunes. > 03-15
        El presidente viajó el lunes. > 03-08
        Ocurrió el 4 de abril de 2017. > 2017-04-04
        Fue liberado el pasado 15 de noviembre. > 2020-11-15
        Votarán los días 3 y 4 de mayo. > 05-03 05-04
        Marcharon el primero de marzo y el jueves 25. > 03-01 02-25
        Llegó anteayer por la mañana y se irá mañana. > 03-08 03-11
        Hablará pasado mañana. > 03-12
        Murió el miercoles de la semana pasada. > 03-03
        Se firmó el 3/4/2020. > 2020-04-03
        Hoy en día viven 3 mar adentro en Santo Domingo. >
    """,
    "fr": """
        Le ministre a démissionné lundi. > 03-08
        Le procès s'ouvrira lundi. > 03-15
        Il est arrivé vendredi dernier et repart mardi prochain. > 03-05 03-16
        La loi du 1er février 2019 a été abrogée avant-hier. > 2019-02-01 03-08
        Le sommet aura lieu du 12 au 14 août. > 08-12 08-14
        Il a parlé aujourd’hui et il y a trois jours et le jeudi 4 mars. > 03-10 03-07 03-04
        Chaque lundi, 12 sept fois. >
    """,
    "it": """
        Il ponte è crollato lunedì. > 03-08
        Il governo deciderà lunedì. > 03-15
        È successo l'8 marzo, come il 14 agosto 2018. > 03-08 2018-08-14
        Ha parlato venerdì scorso, ieri e il 1° marzo. > 03-05 03-09 03-01
        Si voterà dal 20 al 21 settembre. > 09-20 09-21
        Ha vinto in 3 set. >
    """,
    "de": """
        Die Brücke wurde am Montag gesperrt. > 03-08
        Die Brücke soll am Montag öffnen. > 03-15
        Der Brand brach am Dienstagabend aus. > 03-09
        Das Urteil fiel am 3. Oktober 1990. > 1990-10-03
        Die Messe findet vom 12. bis 14. März statt. > 03-12 03-14
        Sie sprach vergangenen Freitag, gestern und heute Morgen. > 03-05 03-09 03-10
        Morgen wird am 05.03.2021 Beschlossenes gültig. > 03-11 03-05
        Jeden Montag kommt er am Morgen. >
    """,
    "pt": """
        A barragem rompeu na segunda-feira. > 03-08
        O tribunal decidirá na segunda-feira. > 03-15
        O ministro falou nesta terça (9) e ontem. > 03-09
        Aconteceu em 25 de abril de 1974. > 1974-04-25
        A votação será no dia 15, depois de amanhã não. > 03-15 03-12
        Chegou no sábado passado e em 1º de março. > 03-06 03-01
        Foi a segunda vez na quinta maior cidade. >
    """,
}
ROWS = [
    (language, *line.strip().split(" >")) for language, lines in CASES.items() for line in lines.strip().splitlines()
]
quick = settings(derandomize=True, max_examples=150, deadline=None)
days = st.dates(date(1950, 1, 1), date(2060, 1, 1))
languages = st.sampled_from(SUPPORTED)


def tagged(sentence, published=WEDNESDAY, language="en"):
    return [mention.day for mention in find_mentions(sentence, published, language)]


def article_days(text, published=WEDNESDAY):
    return [[str(mention["day"]) for mention in row["mentions"]] for row in sentence_rows(text, published=published)]


@pytest.mark.parametrize(("language", "sentence", "expected"), ROWS)
def test_days_mentioned(language, sentence, expected):
    wanted = [date.fromisoformat(day if len(day) > 5 else f"2021-{day}") for day in expected.split()]
    assert tagged(sentence, language=language) == wanted
    assert not wanted or date_forms(language).worth_reading([sentence])[0]


def test_a_deadline_is_no_event_but_its_extension_is():
    [deadline] = find_mentions("The deadline for final bids for the dam was March 1.", WEDNESDAY, "en")
    [extension] = find_mentions("The deadline for final bids was extended on March 1.", WEDNESDAY, "en")
    assert (deadline.role, extension.role) == (MentionRole.NO_EVENT, MentionRole.ON)


def test_a_day_named_twice_keeps_its_most_exact_kind():
    found = find_mentions("Yesterday, on Tuesday, on March 1, today and on March 10, 2021.", WEDNESDAY, "en")
    assert [kind for _, kind, _ in found] == [MentionKind.WEEKDAY, MentionKind.EXPLICIT, MentionKind.WITH_YEAR]


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("en", "Yesterday's report says it sank on Monday, the first since March 1."),
        ("es", "El informe de ayer dice que se hundió el lunes, el primero desde el 1 de marzo."),
        ("fr", "Selon le rapport d'hier, il a coulé lundi, une première depuis le 1er mars."),
        ("it", "Il rapporto di ieri dice che è affondata l'8 marzo, la prima dal 1° marzo."),
        ("de", "Laut dem Bericht von gestern sank sie am Montag, als erste seit dem 1. März."),
        ("pt", "O relatório de ontem diz que afundou na segunda-feira, a primeira desde 1º de março."),
    ],
)
def test_roles(language, sentence):
    roles = [mention.role for mention in find_mentions(sentence, WEDNESDAY, language)]
    assert roles == [MentionRole.ATTRIBUTE, MentionRole.ON, MentionRole.NO_EVENT]


@pytest.mark.parametrize(
    ("sentence", "is_event"),
    [
        ("The harbour board on Wednesday will present its plan for the sea wall.", False),
        ("The board will ask the owners of the lower town's flooded shops for their views at a hearing today.", False),
        ("The harbour board and the town council meet on Wednesday to discuss the sea wall.", False),
        ("The mayor goes to the capital on Wednesday with a plan for the sea wall.", False),
        ("The mayor, who meets the board each month, resigned on Wednesday.", True),
        ("The plan failed to win enough votes on Wednesday.", True),
        ("The plan that the board approved on Wednesday will take two years.", True),
        ("The board will rebuild the sea wall, its chairman said on Wednesday.", True),
    ],
)
def test_the_day_of_publication_is_no_event_while_that_is_still_to_come(sentence, is_event):
    [mention] = find_mentions(sentence, WEDNESDAY, "en")
    assert (mention.day, mention.role != MentionRole.NO_EVENT) == (WEDNESDAY, is_event)


@pytest.mark.parametrize(
    ("sentence", "day"),
    [
        ("The vote was postponed until Monday.", "2015-02-23"),
        ("Norvane extended its takeover offer to Thursday.", "2015-02-26"),
        ("The hearing was pushed back to Wednesday.", "2015-02-25"),
        ("The council moved the vote to Tuesday.", "2015-02-24"),
        ("The court adjourned the case to April 28.", "2015-04-28"),
        ("The premier brought forward the regional election to May 25.", "2015-05-25"),
        ("The hearing had been pushed back to February 9.", "2015-02-09"),
        ("The shares extended their losses on Thursday.", "2015-02-19"),
    ],
)
def test_a_postponement_looks_ahead(sentence, day):
    assert article_days(sentence, date(2015, 2, 22)) == [[day]]


def test_an_abbreviated_month_in_capitals_is_one_dated_sentence():
    assert article_days("The order took effect JAN. 27, 2017, in ten states.") == [["2017-01-27"]]


def test_a_wire_report_filed_from_a_later_zone_is_dated_there():
    report = "Shares fell on Thursday in early trade. They had risen on Wednesday."
    assert article_days(f"TOKYO (Reuters) - {report}") == [["2021-03-11"], ["2021-03-10"]]
    assert article_days(report)[0] == ["2021-03-04"]
    assert article_days("TOKYO (Reuters) - Shares fell last Thursday.") == [["2021-03-04"]]


def test_a_lead_that_opens_on_its_own_day_was_not_filed_tomorrow():
    lead = "The bank said on Wednesday it had called a meeting on Thursday."
    [row] = sentence_rows(f"LONDON (Reuters) - {lead}", published=WEDNESDAY)
    assert [(str(mention["day"]), mention["role"]) for mention in row["mentions"]] == [
        ("2021-03-10", MentionRole.ON),
        ("2021-03-11", MentionRole.NO_EVENT),
    ]


@pytest.mark.parametrize(
    ("sentence", "day", "role"),
    [
        ("Unions called a general strike for Thursday.", "2021-03-11", MentionRole.NO_EVENT),
        ("A spokesman in Tokyo said on Thursday that talks went on.", "2021-03-11", MentionRole.NO_EVENT),
        ("They voted on Thursday, and will strike tomorrow.", "2021-03-11", MentionRole.NO_EVENT),
        ("The unions walked out last Thursday.", "2021-03-04", MentionRole.ON),
        ("Ten people died in Thursday's crash.", "2021-03-04", MentionRole.ATTRIBUTE),
        ("The unions walked out on Friday.", "2021-03-05", MentionRole.ON),
    ],
)
def test_inside_a_report_tomorrows_weekday_dates_no_event_six_days_back(sentence, day, role):
    _, row = sentence_rows(f"ATHENS (Reuters) - Talks on pay have failed. {sentence}", published=WEDNESDAY)
    assert [(str(mention["day"]), mention["role"]) for mention in row["mentions"]] == [(day, role)]


def test_a_report_may_name_last_weeks_weekday_beside_tomorrows():
    report = "ATHENS (Reuters) - Talks on pay have failed. Unions met last Thursday, and will strike on Thursday."
    assert article_days(report)[1] == ["2021-03-04", "2021-03-11"]


def test_on_a_sunday_this_week_may_be_the_one_that_ends_or_the_one_that_begins():
    sunday = date(2021, 3, 14)
    assert tagged("They will meet on Monday this week.", sunday) == [date(2021, 3, 15)]
    assert tagged("They met on Monday this week.", sunday) == [date(2021, 3, 8)]


def test_a_chronology_carries_its_year_down():
    text = "Here is how it went.\nJan 5, 2008 - The bank opens.\nJuly 10 - It grows.\n2009:\nMay 2 - It fails."
    assert article_days(text) == [[], ["2008-01-05"], ["2008-07-10"], [], ["2009-05-02"]]


def test_a_chronology_that_lost_its_years_names_no_days():
    entries = [f"{month} 2 - The bank grows." for month in ("Feb", "May", "Jan", "June", "Feb")]
    assert article_days("\n".join(["It went so.", *entries])) == [[]] * 6
    assert all(article_days("\n".join(["It went so.", *entries[:3]]))[1:])


def test_other_languages_have_no_mentions():
    assert tagged("Het gebeurde op 2021-03-08.", language="nl") == []


@quick
@given(days, days, languages, st.sampled_from(["long", "full"]))
def test_a_date_as_its_locale_writes_it_is_read_back(day, published, language, style):
    sentence = f"Xyz {format_date(day, style, language)} xyz."
    assert [found[:2] for found in find_mentions(sentence, published, language)] == [(day, MentionKind.WITH_YEAR)]
    assert date_forms(language).worth_reading([sentence])[0]


@quick
@given(days, st.integers(-200, 40), languages)
def test_a_nearby_day_without_a_year_gets_its_own(published, offset, language):
    day = published + timedelta(offset)
    form = {"en": "MMMM d", "de": "d. MMMM", "es": "d 'de' MMMM", "pt": "d 'de' MMMM"}.get(language, "d MMMM")
    assert tagged(f"Xyz {format_date(day, form, language)} xyz.", published, language) == [day]


@quick
@given(days, st.integers(0, 6))
def test_tense_decides_which_week(published, offset):
    earlier, later = published - timedelta(offset), published + timedelta(offset)
    assert tagged(f"They met on {format_date(earlier, 'EEEE', 'en')}.", published) == [earlier]
    assert tagged(f"They will meet on {format_date(later, 'EEEE', 'en')}.", published) == [later]


PIECES = (
    "0 1 29 31 99 2020 1500 - / . , 3. May feb mars de the día dia last next year to Monday lunes hier ago days 15th"
)


@settings(quick, max_examples=400)
@given(st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=2), max_size=8), st.booleans(), days, languages)
def test_any_text_is_tagged_and_the_quick_test_misses_nothing(pieces, spaced, published, language):
    sentence = (" " if spaced else "").join(pieces)
    found = tagged(sentence, published, language)
    assert len(set(found)) == len(found)
    assert not found or date_forms(language).worth_reading([sentence])[0]


def test_agreement_with_heideltime(data):
    ours, theirs = set(), set()
    with gzip.open(data / "news-tls-layout/mj/articles.preprocessed.jsonl.gz") as file:
        for article in map(json.loads, file):
            for number, sentence in enumerate(article["sentences"]):
                tokens = [dict(zip(sentence["tokens"]["keys"], row, strict=True)) for row in sentence["tokens"]["data"]]
                place = (article["id"], number)
                theirs |= {(place, token["time"][:10]) for token in tokens if "%d" in (token["time_format"] or "")}
                ours |= {(place, str(day)) for day in tagged(sentence["raw"], date.fromisoformat(article["time"][:10]))}
    precision, recall = len(ours & theirs) / len(ours), len(ours & theirs) / len(theirs)
    print(f"{len(theirs)} tags, precision {precision:.3f}, recall {recall:.3f}")
    assert precision > 0.9
    assert recall > 0.84
