import pytest

from hdpsum_core.summarize.context import leans_on_context
from hdpsum_core.summarize.cues import Cue, cues_of
from hdpsum_core.text.terms import keyword_terms
from tests.summarize.update_news import FLOOD, text_of

OF_MAIN_CLAUSE = Cue.ACT | Cue.REACTION | Cue.DAY_IN_ASIDE | Cue.LOOKS_BACK


@pytest.mark.parametrize(
    ("language", "sentence", "expected"),
    [
        ("en", "The mayor resigned from the council on Monday.", Cue.ACT),
        ("en", "After a long night, the council voted to rebuild the dam on Monday.", Cue.ACT),
        ("en", "The mayor said on Monday that the council had agreed.", Cue.ACT),
        ("en", "Rivals said they were worried by the council's costly plan for the dam announced on Monday.", 0),
        ("en", "The council will vote on the repairs on Monday.", 0),
        ("en", "Shares in the dam's builder fell on Monday after its chairman resigned.", Cue.REACTION),
        ("en", "Shares in the dam's builder closed at $5.26 on Monday.", Cue.REACTION),
        ("en", "The chairman resigned on Monday after the shares fell.", Cue.ACT),
        ("en", "The council agreed on Monday to sell bonds to lower the dam's cost.", Cue.ACT),
        ("en", "The mayor spoke of new cracks on Monday, sending the builder's shares lower.", 0),
        ("en", "The town is still empty after the dam burst on March 4.", Cue.DAY_IN_ASIDE),
        ("en", "The town is still empty after the flood, the mayor said on Monday.", 0),
        ("es", "El alcalde dimitió el lunes tras la rotura de la presa.", Cue.ACT),
        ("fr", "Les actions du groupe ont chuté après la rupture du barrage lundi.", Cue.REACTION | Cue.DAY_IN_ASIDE),
        ("it", "Il sindaco ha firmato lunedì il piano per la diga.", Cue.ACT),
        ("de", "Die Aktien fielen am Montag, nachdem der Damm gebrochen war.", Cue.REACTION),
        ("pt", "As ações caíram ontem depois que o presidente renunciou.", Cue.REACTION),
        ("en", "The dam burst two years ago.", Cue.LOOKS_BACK),
        ("en", "The town is still empty after the dam burst last week.", 0),
        ("es", "La presa se rompió la semana pasada.", Cue.LOOKS_BACK),
        ("fr", "Le barrage a cédé le mois dernier.", Cue.LOOKS_BACK),
        ("it", "La diga ha ceduto la scorsa settimana.", Cue.LOOKS_BACK),
        ("de", "Der Damm brach im vergangenen Jahr.", Cue.LOOKS_BACK),
        ("pt", "A barragem rompeu no mês passado.", Cue.LOOKS_BACK),
        ("ru", "Плотина рухнула после сильного дождя.", 0),
    ],
)
def test_the_main_clause_says_what_a_sentence_tells(language, sentence, expected):
    assert cues_of(text_of((0, [sentence]), language=language))[0] & OF_MAIN_CLAUSE.value == expected


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("en", "The mayor urged a record grant of two million."),
        ("es", "El alcalde pidió una ayuda histórica de dos millones."),
        ("fr", "Le maire a promis une aide historique de deux millions."),
        ("it", "Il sindaco ha promesso un aiuto storico di due milioni."),
        ("de", "Der Bürgermeister forderte überraschend zwei Millionen."),
        ("pt", "O prefeito prometeu uma ajuda histórica de dois milhões."),
    ],
)
def test_each_language_has_words_for_the_weight_of_news(language, sentence):
    expected = Cue.STANCE | Cue.SUPERLATIVE | Cue.AMOUNT
    assert cues_of(text_of((0, [sentence]), language=language))[0] == expected


def test_no_cue_reaches_into_the_next_sentence():
    sentences = ["Nobody knows what came after.", "The mayor resigned over the shares.", "Rain fell all night long."]
    assert (cues_of(text_of((0, sentences))) & OF_MAIN_CLAUSE.value).tolist() == [0, Cue.ACT, 0]


@pytest.mark.parametrize(
    ("sentence", "leans"),
    [
        ("Reyes said the wall had been cracked for years.", True),
        ("The 60-year-old denied that he had taken any bribe.", True),
        ("On March 4, the builder denied that the wall had been cracked.", True),
        ("The Dutch insurer denied that the wall had been cracked.", True),
        ("The Dutch insurer Norvane denied that the wall had been cracked.", False),
        ("The Dutch government denied that the wall had been cracked.", False),
        ("On March 4, Marlow denied that the wall had been cracked.", False),
        ("He denied that the wall had been cracked for years.", True),
        ('"The wall has been cracked for years," Reyes told reporters.', True),
        ("Mayor Dana Reyes said the wall had been cracked for years.", False),
        ("Marlow declared an emergency in the harbour district.", False),
        ("In a filing on Friday, the Dutch insurer denied that the wall had been cracked.", True),
        ("In a filing on Friday, the Bank of Norvane denied that the wall had been cracked.", False),
        ("Under the deal, Norvane will pay for a new wall.", True),
        ("Norvane Mutual, meanwhile, offered to pay for a new wall.", True),
        ("Norvane Chief Executive Ida Holm also offered to pay for a new wall.", True),
        ("The trial of Dana Reyes opened in the harbour district.", False),
        ("Regulators ordered a new wall for the harbour district.", False),
        ("Police in the harbour district arrested the wall's builder.", False),
        ("Reyes, the town's mayor, said the wall had been cracked for years.", False),
    ],
)
def test_only_a_sentence_inside_an_article_can_lean_on_it(sentence, leans):
    text = text_of((0, [sentence]), (1, [FLOOD[0], sentence]))
    assert leans_on_context(text.sentences, keyword_terms(["Marlow"], ["en"])).tolist() == [False, False, leans]
