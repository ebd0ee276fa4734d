import pytest

from hdpsum_core.text.flags.flag import Flag
from tests.text.articles import fit_sentences, sentence_rows

GOOD = "The dam above Orlen broke on Monday."


def flags_of(sentence, language="en"):
    rows = sentence_rows(f"{GOOD}\n\n{GOOD}\n\n{sentence}", language)
    return Flag(rows[-1]["flags"])


@pytest.mark.parametrize(
    ("flag", "sentence"),
    [
        (Flag.FRAGMENT, "What comes next"),
        (Flag.FRAGMENT, "Not so."),
        (Flag.FRAGMENT, "and the town was flooded."),
        (Flag.FRAGMENT, "WHO WILL PAY FOR IT?"),
        (Flag.FRAGMENT, "Sales 1.2 3.4 5.6 7.8 9.0 in all."),
        (Flag.FURNITURE, "(Reporting by Ann Lee; Editing by Jo Park)"),
        (Flag.FURNITURE, "By Ann Lee and Jo Park."),
        (Flag.FURNITURE, "Ann Lee contributed to this report."),
        (Flag.FURNITURE, "Mayor Ann Lee (L) visits the dam."),
        (Flag.FURNITURE, "Crews work on the broken dam in Kestrel Bay, March 7, 2024."),
        (Flag.FURNITURE, "The following are highlights from the hearing."),
        (Flag.FURNITURE, "Photograph: Jo Park/Getty Images."),
        (Flag.FURNITURE, "Subscribe today to keep reading our coverage."),
        (Flag.FURNITURE, "For a graphic, see link.example.com/abc today."),
        (Flag.DANGLING_QUOTE, '"We were never told.'),
        (Flag.DANGLING_QUOTE, 'Nobody came," she said.'),
        (Flag.DANGLING_QUOTE, "“We were never told.”"),
        (Flag.DANGLING_QUOTE, "'We were never told."),
        (Flag.DANGLING_QUOTE, "`` We were never told ."),
        (Flag.CUT_OFF, "The mayor said that the wa… [+2140 chars]"),
        (Flag.CUT_OFF, "The mayor said that the wall [+2140 chars]"),
        (Flag.CUT_OFF, "The mayor said that the wall..."),
        (Flag.RUN_ON, "Town counts the cost The mayor spoke of it."),
        (Flag.RUN_ON, "Town floods By Ann Lee Water rose fast."),
        (Flag.RUN_ON, "July 10 - The bank fails."),
        (Flag.RUN_ON, "Friday, Sept 19 - The bank fails."),
        (Flag.RUN_ON, "March 25, European banks fail."),
        (Flag.RUN_ON, "Tuesday, September 16: - AIG is taken over."),
        (Flag.RUN_ON, "November 2009 - The bank fails."),
        (Flag.RUN_ON, "January 14, 2010 Greece unveils a plan."),
        (Flag.FURNITURE, "ORLEN, FRANCE - 2011/12/18: Rice is sold at a market."),
        (Flag.FURNITURE, "Welcome back to the weekly letter on dams."),
        (Flag.RUN_ON, "Orbit Shuts Old Dam After Heavy Rain Orbit Ltd said that it was full."),
        (Flag.RUN_ON, "Why It Matters: The dam is old."),
        (Flag.FURNITURE, "Here are some developments in the spill."),
        (Flag.FURNITURE, "Here is what is happening in the talks on the dam."),
        (Flag.FURNITURE, "The case is In re: Dam Failure, District Court, No. 10-2179."),
        (Flag.FURNITURE, "The following comments were made at a hearing on the dam."),
        (Flag.FURNITURE, "Norvane, which built the dam, could not immediately be reached for comment."),
        (Flag.FURNITURE, "A spokesman for Norvane declined to comment on the cracks."),
        (Flag.FURNITURE, "The sources requested anonymity because the talks on the dam are private."),
        (Flag.FURNITURE, "For the latest news on the dam click on."),
        (Flag.OPENS_DEPENDENT, "Repairs may take a year, the person said."),
        (Flag.OPENS_DEPENDENT, "But the wall held."),
        (Flag.OPENS_DEPENDENT, "He left the town."),
        (Flag.OPENS_QUOTE, '"We were never told," Lee said.'),
        (Flag.FORECAST, "The dam is expected to reopen."),
        (Flag.QUESTION, "Who pays for the dam?"),
        (Flag.FIRST_PERSON, "Last week I saw the dam."),
    ],
)
def test_flagged(flag, sentence):
    assert flag in flags_of(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "The order to stop work took effect on March 7, 2024.",
        "The last crew at work was rescued March 7, 2024.",
        'Lee called the wall "a disgrace" and told The Associated Press so.',
        "Orbit Inc.’s workers’ union called it 'a disgrace'.",
        "Lee called it `` a disgrace '' -LRB- twice -RRB- on Monday 's show .",
        'Lee called it " a disgrace " on Monday . "',
        "By Monday, Orlen was under water.",
        "Norvane fired 40 engineers on Monday and declined to comment.",
        "For the first time, residents can click on a map to report a flood.",
        "Heavy rain hit the US on Monday.",
        "eBay shares fell 3 percent.",
        "Credit Suisse shares fell in a Reuters/Ipsos poll week.",
    ],
)
def test_good_sentences_have_no_flag(sentence):
    assert flags_of(sentence) == 0


@pytest.mark.parametrize(
    ("language", "furniture", "dependent", "forecast", "quotation"),
    [
        ("es", "Suscríbete a nuestro boletín.", "Pero el muro cayó.", "El muro caerá pronto.", "Dijo «basta ya» ayer."),
        ("fr", "Abonnez-vous dès ce soir.", "Mais le mur tient.", "Le mur tombera vite.", "Lee a dit « non » hier."),
        ("it", "Iscriviti al nostro canale.", "Ma il muro regge.", "Il muro cadrà presto.", "Lee disse “no” ieri."),
        (
            "de",
            "Lesen Sie auch den Bericht.",
            "Doch die Mauer hält.",
            "Die Mauer soll fallen.",
            "Lee rief „nein“ und »ja«.",
        ),
        ("pt", "Leia também a análise.", "Mas o muro caiu.", "O muro cairá logo.", 'Lee disse "não" ontem.'),
    ],
)
def test_each_language_has_its_cues(language, furniture, dependent, forecast, quotation):
    found = [
        flags_of(sentence, language) & ~Flag.FIRST_PERSON for sentence in (furniture, dependent, forecast, quotation)
    ]
    assert found == [Flag.FURNITURE, Flag.OPENS_DEPENDENT, Flag.FORECAST, 0]


def test_the_middle_of_a_long_quotation_dangles():
    quotation = '"The wall was old. The town knew about it for years. The state did nothing," Lee said.'
    assert fit_sentences(f"{GOOD} {quotation} Repairs begin soon.") == [GOOD, "Repairs begin soon."]


def test_a_caption_is_known_by_the_credit_after_it():
    assert fit_sentences(f"A man wades through Orlen. REUTERS/Jo Park\n{GOOD}") == [GOOD]


@pytest.mark.parametrize(
    ("text", "title", "expected"),
    [
        ("Dam breaks above Orlen", None, ["Dam breaks above Orlen"]),
        ("Dam breaks.", None, ["Dam breaks."]),
        ("", "Dam breaks above Orlen - Daily Post", ["Dam breaks above Orlen"]),
        ("The dam above Orlen bro… [+2140 chars]", "Dam breaks above Orlen", ["Dam breaks above Orlen"]),
        ("The dam above Orlen bro… [+2140 chars]", None, []),
        (f"{GOOD} [+2140 chars]", "Dam breaks above Orlen", [GOOD]),
        (f"Floods in the north\n{GOOD}", "Dam breaks above Orlen", [GOOD]),
        ("Subscribe today to keep reading our coverage.", None, []),
    ],
)
def test_an_article_keeps_something_to_select_if_it_can(text, title, expected):
    assert fit_sentences(text, title=title) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Orbit's Debt According to its last statement, the firm owes $3 billion.",
        "9 Cheap Stocks to Hold for Life Orbit said that sales rose.",
        "Orbit Stock at a Glance With its report on Monday, the firm showed growth.",
        "Ten Stocks Under 30 For example, Orbit rose on Monday.",
        "What the mayor did about the floodAt the time, nobody had left the town.",
        "The bank also gave these results:Revenue fell to $18 billion.",
        "Orbit (ORB) Source: Ann Lee / Pictures Orbit was higher on Friday.",
        "Orbit Click to enlarge Orbit was higher on Friday.",
    ],
)
def test_a_heading_or_credit_run_into_a_sentence_makes_it_unfit(text):
    lead = "The dam broke on Monday."
    assert fit_sentences(f"{lead} {text}") == [lead]


@pytest.mark.parametrize(
    "text", ["She told The Times that LinkedIn and Class A shares rose.", "He saw Gone With the Wind on Monday."]
)
def test_a_name_is_no_heading(text):
    lead = "The dam broke on Monday."
    assert fit_sentences(f"{lead} {text}") == [lead, text]
