import pyarrow as pa
import pytest

from hdpsum_core.text.analysis import analyze
from hdpsum_core.text.languages import detect_language
from hdpsum_core.text.terms import keyword_terms, term, terms_of
from hdpsum_core.text.words import count_words, words_in
from tests.text.articles import archive


@pytest.mark.parametrize(
    ("language", "spellings"),
    [
        ("en", "Bailout bailouts BAILOUT"),
        ("en", "U.S US"),
        ("en", "20,000 20000"),
        ("es", "manifestación manifestacion Manifestaciones"),
        ("fr", "arrêté arrêtées arretes"),
        ("it", "elezione elezioni"),
        ("de", "Straße STRASSE Straßen"),
        ("pt", "eleição eleições eleicao"),
        ("ru", "Москва МОСКВА"),
    ],
)
def test_spellings_of_one_word_share_a_content_term(language, spellings):
    (only,) = {term(word, language) for word in spellings.split()}
    assert only > 0


def test_stop_words_are_negative_and_news_words_are_not():
    terms = terms_of(pa.array(["The WHO, who said fire hit us.", None, "- -"]), "en").to_pylist()
    assert [[found > 0 for found in row] for row in terms] == [[False, True, False, False, True, True, False], [], []]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("BP's (U.S.-based) AT&T didn't pay $4.5", "BP U.S based AT&T did pay 4.5"),
        ("BP 's -LRB- unit -RRB- did n't", "BP unit did"),
        ("l'état", "l état"),
        ("大坝决堤，BP说", "大坝 坝决 决堤 BP 说"),
        ("बांध टूटा।", "बांध टूटा"),
    ],
)
def test_words(text, words):
    assert words_in(text) == tuple(words.split())


def test_length_counts_spaced_words_and_pairs_of_characters():
    assert [count_words(text) for text in ("Café — it's open.", "大坝周一决堤了。")] == [4, 4]


def test_keywords_may_be_phrases_or_prefixes():
    words = analyze(archive(["Regulators and a regulation hit the region."]), "en").words
    found = keyword_terms(["Bank of America", "regi*"], ["en"], words)
    assert set(found) == {term(word, "en") for word in ("bank", "america", "regi", "region")}


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Dam breaks"),
        ("en", "Dell founder dies"),
        ("en", "Lula da Silva wins in Rio de Janeiro and is to visit the south"),
        ("es", "La presa se rompió el lunes y el pueblo quedó inundado."),
        ("fr", "Le barrage a cédé lundi et la ville est inondée."),
        ("it", "La diga è crollata lunedì e il paese è sott'acqua."),
        ("de", "Der Damm ist am Montag gebrochen."),
        ("pt", "A barragem rompeu na segunda-feira e a cidade ficou inundada."),
        ("nl", "De dam brak maandag door en het hele dorp staat sindsdien onder water, zegt de burgemeester."),
        ("ru", "В понедельник прорвало плотину, и весь город оказался под водой.\x00\x85"),
        ("ja", "月曜日にダムが決壊し、町は水に浸かった。"),
    ],
)
def test_language_is_detected(language, text):
    assert detect_language(text) == language
