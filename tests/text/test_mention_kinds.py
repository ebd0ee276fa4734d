"""The kinds of date that taggers are known to get wrong, in each language. All sentences are model-written."""

from datetime import date, timedelta

import pytest
from babel.dates import format_date
from hypothesis import given, settings
from hypothesis import strategies as st

from hdpsum_core.text.dates.forms import date_forms
from hdpsum_core.text.dates.mentions import MentionRole, find_mentions
from tests.text.articles import WEDNESDAY, sentence_rows

# Each is published on Wednesday 10 March 2021. Days without a year are in 2021.
OFFSETS = """
    en The ferry sank a week ago today. > 03-03
    en Twenty-five years ago yesterday, the ferry sank. > 1996-03-09
    en The ferry sank a decade ago today. > 2011-03-10
    en The ferry sank six months ago to the day. > 2020-09-10
    en On this day in 1987, the ferry sank. > 1987-03-10
    en The ferry sank many years ago today. >
    en The inquiry opens three weeks from tomorrow. > 04-01
    en The inquiry will open a week on Friday. > 03-19
    en The inquiry starts a week today. > 03-17
    en The ferry sank a week ago on Monday. > 03-01
    en The ferry sank on Monday of last week. > 03-01
    en Last week, on Thursday, the ferry sank. > 03-04
    en The ferry sank the Sunday before last. > 02-28
    en The inquiry opens the Monday after next. > 03-22
    en The ferry sank on the 5th of last month. > 02-05
    en The ferry sank on the Friday before the vote. >
    en Oil hit its highest in a week on Monday. > 03-08
    en The captain was jailed for ten years on Monday. > 03-08
    en Crews will strike for two weeks from Monday. > 03-15
    en It hurts to this day. >
    es El ferri se hundió hace hoy veinte años. > 2001-03-10
    es Hoy hace una semana se hundió el ferri. > 03-03
    es El ferri se hundió la semana pasada, el martes. > 03-02
    fr Le ferry a coulé il y a vingt ans jour pour jour. > 2001-03-10
    fr Le ferry a coulé mardi de la semaine dernière. > 03-02
    fr Le procès s'ouvrira lundi en huit. > 03-22
    it Vent'anni fa oggi affondava il traghetto. > 2001-03-10
    it Il traghetto è affondato martedì della scorsa settimana. > 03-02
    de Die Fähre sank gestern vor fünfundzwanzig Jahren. > 1996-03-09
    de Der Prozess beginnt heute in zwei Wochen. > 03-24
    de Die Fähre sank am vorletzten Freitag. > 02-26
    de Die Fähre sank vergangene Woche am Dienstag. > 03-02
    pt A balsa afundou faz hoje vinte anos. > 2001-03-10
    pt A balsa afundou na terça-feira da semana passada. > 03-02
"""
YEARS = """
    en Back in 2012, a ferry sank on August 3. > 2012-08-03
    en The ferry sank on August 3 in 2012. > 2012-08-03
    en Two years ago, the ferry sank on January 9. > 2019-01-09
    en He took the helm in 2012 and quit on August 3 that year. > 2012-08-03
    en It sailed on December 30, 2012 and sank on January 2. > 2012-12-30 2013-01-02
    en It sailed on May 3 and sank on June 2, 2012. > 2012-05-03 2012-06-02
    en The line, founded in 2012, failed on February 2. > 02-02
    en In 2012 the line thrived, but it failed on March 5. > 03-05
    en Lee was born on May 5, 1931 and died on March 8. > 1931-05-05
    en They marked the anniversary of the June 4 crackdown. >
    en Air travel changed after the Sept. 11 terrorist attacks. >
    en The ferry sank on Aug. 3, '94. > 1994-08-03
    en The ferry sank on 25/12/98 or 26-Dec-98. > 1998-12-25 1998-12-26
    en Version 1.2.10 is out. >
    es En 2012, el ferri se hundió el 3 de agosto. > 2012-08-03
    es El ferri se hundió el 3 de agosto del 94. > 1994-08-03
    es Todo cambió tras los atentados del 11 de septiembre. >
    fr L'an dernier, le ferry a coulé le 9 janvier. > 2020-01-09
    fr Il est parti le 3 mai 2012 et a coulé le 2 juin. > 2012-05-03 2012-06-02
    it Nel 2012 il traghetto affondò il 3 agosto. > 2012-08-03
    it Il traghetto affondò il 3 agosto del '94. > 1994-08-03
    de Im Jahr 2012 sank die Fähre am 3. August. > 2012-08-03
    de Im vergangenen Jahr sank die Fähre am 9. Januar. > 2020-01-09
    de Die Fähre sank am 03.08.94. > 1994-08-03
    pt No ano passado, a balsa afundou em 9 de janeiro. > 2020-01-09
    pt A balsa afundou em 3 de agosto do ano de 2012. > 2012-08-03
"""
WEEKDAYS_BESIDE_DATES = """
    en It sank on Tuesday (23 February). > 02-23
    en It sank on Tuesday night, Feb. 23. > 02-23
    en It sank on February 23 (Tuesday). > 02-23
    en It sank on Tuesday 2nd. > 03-02
    en It sank on Saturday 06/07/2019. > 2019-07-06
    es Cerrará el lunes 12 y el martes 13 de abril. > 04-12 04-13
    es Se hundió hoy (23.02.2021) en el puerto. > 02-23
    es Se hundió el martes (23 de febrero). > 02-23
    fr Il fermera du vendredi 30 au samedi 1er mai. > 04-30 05-01
    it Chiuderà lunedì 12, martedì 13 e mercoledì 14 aprile. > 04-12 04-13 04-14
    de Sie sank am Dienstag (23. Februar). > 02-23
    de Sie sank am Dienstag (23.2.) im Hafen. > 02-23
    de Sie sank am Dienstag, 23.02.2021, im Hafen. > 02-23
    pt Afundou na terça-feira (23 de fevereiro). > 02-23
"""
TENSES = """
    en The ferry sank on March 30. > 2020-03-30
    en The union called a strike for March 30. > 03-30
    en They agreed to meet on March 30. > 03-30
    en Divers will search the wreck of Sunday's collision and fire. > 03-07
    en A judge will question the man arrested on Friday. > 03-05
    en Members will vote on a deal reached by both sides on Friday. > 03-05
    en The line confirmed sailings resume on Friday. > 03-12
    en The state will pay the victims of Friday's storm. > 03-05
    en The port will remain closed on Friday. > 03-12
    en The mayor said schools reopen on Monday. > 03-15
    en The mayor said the council votes on Friday. > 03-12
    en The mayor told reporters at the port on Friday. > 03-05
    en The mayor said in a report on Friday that it was safe. > 03-05
    en The crew, who were freed in May, on Friday will testify. > 03-12
    es La policía identificará a las víctimas del accidente del sábado. > 03-06
    es El alcalde dijo que el puerto reabre el viernes. > 03-12
    es El ferri se hundió el 30 de marzo. > 2020-03-30
    es Llegó a Teherán el viernes. > 03-05
    fr La police identifiera les victimes de l'accident de samedi. > 03-06
    fr Le maire a dit que le port rouvre vendredi. > 03-12
    it La polizia identificherà le vittime dell'incidente di sabato. > 03-06
    it Il sindaco ha detto che il porto riapre venerdì. > 03-12
    de Die Polizei wird den Mann verhören, der am Samstag verhaftet wurde. > 03-06
    de Die Stadt teilte mit, der Hafen öffnet am Freitag. > 03-12
    pt A polícia identificará as vítimas do acidente de sábado. > 03-06
    pt O prefeito disse que o porto reabre na sexta-feira. > 03-12
"""
NAMES = """
    en Friday Adeyemi scored twice. >
    en The court freed Monday Eze on Tuesday. > 03-09
    en Shares of Velvet Thursday fell. >
    en She starred in "Tomorrow Never Sleeps". >
    en The April 6 Youth Movement protested. >
    en Lee met Park Tuesday. > 03-09
    en On Tuesday Park resigned. > 03-09
    en The firm said Tuesday Park had resigned. > 03-09
    en Yesterday Park resigned. > 03-09
    es Protestó el Frente Juvenil del 6 de Abril. >
    es Domingo Ruiz marcó dos goles. >
    fr Le juge a libéré Paul Lundi. >
    it La polizia ha arrestato Domenica Russo. >
    de Das sagte Anna Freitag. >
    de Die Fähre sank heute morgen. > 03-10
    de Die Fähre sank Montag morgen. > 03-08
    pt A polícia prendeu Domingo Alves. >
"""
DOUBTS = """
    en The ferry sank on Friday 6 March. >
    es El ferri se hundió el viernes 6 de marzo. >
    es Hoy sabemos que el casco era viejo. >
    es La isla, que hoy vive del turismo, perdió su ferri. >
    es El ferri ha zarpado hoy. > 03-10
    es Hoy empieza el juicio. > 03-10
    es La venta tiene que ser aprobada el lunes. > 03-15
    es Los partidos pactaron la entrega de las armas antes del 30 de septiembre. > 09-30
    es Viernes >
    es Este domingo, la isla vota tras meses de crisis. > 03-14
    es Con otro casco, hoy seguiría a flote. >
    es Lo pide un grupo llamado 2 de marzo. >
    es El movimiento estudiantil 15 de mayo pidió calma. >
"""
LINES = (OFFSETS + YEARS + WEEKDAYS_BESIDE_DATES + TENSES + NAMES + DOUBTS).splitlines()


@pytest.mark.parametrize("line", [line.strip() for line in LINES if line.strip()])
def test_days_mentioned(line):
    language = line[:2]
    sentence, expected = line[3:].split(" >")
    wanted = [date.fromisoformat(day if len(day) > 5 else f"2021-{day}") for day in expected.split()]
    assert [mention.day for mention in find_mentions(sentence, WEDNESDAY, language)] == wanted
    assert not wanted or date_forms(language).worth_reading([sentence])[0]


@pytest.mark.parametrize(
    ("sentence", "role"),
    [
        ("The strike ended on Monday.", MentionRole.ON),
        ("The council voted Monday to rebuild the wall.", MentionRole.ON),
        ("The crew sealed the well March 1.", MentionRole.ON),
        ("The ferry sank in the early hours of 1 March.", MentionRole.ON),
        ("The mayor said Monday: the wall will hold.", MentionRole.ON),
        ("Two were killed by Monday's blast.", MentionRole.ATTRIBUTE),
        ("She commented on Monday's blast.", MentionRole.ATTRIBUTE),
        ("He won half of the votes in the March 1 election.", MentionRole.ATTRIBUTE),
        ("The wall fell in the deadly March 1 flood.", MentionRole.ATTRIBUTE),
        ("The council Monday approved a new wall.", MentionRole.ON),
        ("March 1, 2021: crews at the broken wall.", MentionRole.ATTRIBUTE),
        ("Sales fell in the quarter ended January 31.", MentionRole.NO_EVENT),
        ("It rained between Monday and Tuesday.", MentionRole.NO_EVENT),
        ("It missed the March 1 deadline.", MentionRole.NO_EVENT),
        ("The council will vote today.", MentionRole.NO_EVENT),
        ("The council will vote on Friday.", MentionRole.NO_EVENT),
    ],
)
def test_roles(sentence, role):
    assert {mention.role for mention in find_mentions(sentence, WEDNESDAY, "en")} == {role}


WEEKS_AGO = {
    "en": "It sank {} weeks ago today.",
    "es": "Se hundió hoy hace {} semanas.",
    "fr": "Il a coulé il y a {} semaines aujourd'hui.",
    "it": "Affondò {} settimane fa oggi.",
    "de": "Sie sank heute vor {} Wochen.",
    "pt": "Afundou faz hoje {} semanas.",
}
quick = settings(derandomize=True, max_examples=100, deadline=None)
days = st.dates(date(1990, 1, 1), date(2060, 1, 1))


@quick
@given(days, st.integers(2, 200), st.sampled_from(sorted(WEEKS_AGO)))
def test_any_count_of_weeks_is_counted_back(published, weeks, language):
    [mention] = find_mentions(WEEKS_AGO[language].format(weeks), published, language)
    assert mention.day == published - timedelta(weeks=weeks)


@quick
@given(days, st.integers(0, 80 * 365))
def test_a_year_of_two_digits_is_read_back(published, age):
    day = published - timedelta(age)
    [mention] = find_mentions(f"Il a coulé le {format_date(day, 'dd/MM/yy', 'fr')}.", published, "fr")
    assert mention.day == day


PHRASES = """ten years ago|a week|from|today|Monday|last|before last|May 5|31 June|in 2015|0000|'98|and|,|(|)
|that year|will|said|999 years ago|heute|vor|Jahren|hace|hoy|el 3 de mayo|lundi 19|il y a|²|this day
|29 February|1/2/03|the 31st"""


@settings(quick, max_examples=400)
@given(
    st.lists(st.sampled_from(PHRASES.replace("\n", "").split("|")), max_size=7),
    st.dates(),
    st.sampled_from(sorted(WEEKS_AGO)),
)
def test_any_run_of_date_words_is_read_without_error(phrases, published, language):
    found = [mention.day for mention in find_mentions(" ".join(phrases), published, language)]
    assert len(set(found)) == len(found)


@pytest.mark.parametrize(("words", "days"), [("este jueves", []), ("el jueves", [4]), ("este lunes", [8])])
def test_this_weekday_is_not_six_days_old(words, days):
    [row] = sentence_rows(f"El ferri se hundió {words} cerca del puerto.", "es")
    assert [mention["day"].day for mention in row["mentions"]] == days
