import numpy as np
import pytest

from hdpsum_core.summarize.update.select import NO_KEYWORDS
from hdpsum_core.summarize.update.strangers import Strangers
from tests.summarize.update_news import FLOOD, text_of


def strangers_of(*articles, language="en"):
    text = text_of(*[(0, sentences) for sentences in articles], language=language)
    return Strangers(text, np.asarray(text.sentences["key"]), NO_KEYWORDS)


@pytest.mark.parametrize(
    ("language", "introduction", "sentence"),
    [
        ("en", "Mayor Dana Reyes toured the harbour.", "But Reyes, 56, would not resign."),
        ("en", "The court heard from Dana M. Reyes for an hour.", "The council rejected Reyes's plan for a wall."),
        ("en", "The envoy Karim al-Masri toured the harbour.", "The wall will be rebuilt, Masri said."),
        ("en", "The envoy Ida Holm-Berg toured the harbour.", "The wall will be rebuilt, Holm-Berg said."),
        ("es", "La alcaldesa Dana Ríos visitó el puerto.", "El muro será reconstruido, según dijo Ríos."),
        ("de", "Am Hafen sprach Bürgermeisterin Dana Köhler lange.", "Das sei sehr teuer, sagte Köhler später."),
    ],
)
def test_a_surname_needs_the_sentence_with_the_full_name(language, introduction, sentence):
    strangers = strangers_of([introduction, sentence], language=language)
    assert not strangers.are_introduced(1, [])
    assert strangers.are_introduced(1, [0])


@pytest.mark.parametrize(
    ("earlier", "sentence"),
    [
        ("Mayor Dana Reyes toured the harbour.", "The wall will be rebuilt, Dana Reyes said."),
        ("The wall was insured by Norvane for years.", "Norvane refused to pay for the wall."),
        ("In Easton the river rose by two metres.", "Easton asked the army for sandbags."),
        ("The river rose in Easton and then in Upper Easton.", "Easton asked the army for sandbags."),
    ],
)
def test_a_whole_name_needs_no_earlier_sentence(earlier, sentence):
    assert strangers_of([earlier, sentence]).are_introduced(1, [])


def test_another_article_can_introduce_a_person():
    introduction = "Mayor Dana Reyes toured the harbour."
    strangers = strangers_of([FLOOD[0], introduction], [introduction, "The wall will be rebuilt, Reyes said."])
    assert strangers.are_introduced(3, [1])
    assert not strangers.are_introduced(3, [0])
