"""All text is model-written."""

import json
import os
from datetime import date
from pathlib import Path

import pyarrow as pa
import pyarrow.dataset as ds
import pytest
import yaml

from hdpsum_core.routing.aboutness import ABOUT, aboutness
from hdpsum_core.routing.query import parse_query
from hdpsum_core.text.analysis import analyze

# For each language: a sentence on the story, and one on something else.
SENTENCES = {
    "en": ("Norvane closed all of its branches.", "The farmers of the valley expect a good harvest of apples."),
    "es": ("Norvane cerró todas sus oficinas.", "Los agricultores del valle esperan una buena cosecha de manzanas."),
    "fr": ("Norvane a fermé toutes ses agences.", "Les paysans de la vallée attendent une bonne récolte de pommes."),
    "it": ("Norvane ha chiuso tutte le filiali.", "I contadini della valle si aspettano un buon raccolto di mele."),
    "de": ("Norvane hat alle Filialen geschlossen.", "Die Bauern im Tal erwarten in diesem Jahr eine gute Apfelernte."),
    "pt": ("Norvane fechou todas as agências.", "Os agricultores do vale esperam uma boa colheita de maçãs."),
}
NEWS, OTHER = SENTENCES["en"]


def padding(sentence, count):
    return " ".join(f"{sentence[:-1]} {1990 + number}." for number in range(count))


def chances(query, *articles, language="en"):
    """`articles` are (title, text) pairs."""
    day = date(2024, 3, 1)
    rows = [
        {"key": key, "article_id": "", "published": day, "epoch": day, "title": title, "url": "", "text": text}
        for key, (title, text) in enumerate(articles)
    ]
    return aboutness(analyze(pa.Table.from_pylist(rows), language), parse_query(query).keyword_groups).articles


@pytest.mark.parametrize("language", SENTENCES)
@pytest.mark.parametrize("query", ["norvane", "norv*"])
def test_an_article_that_opens_with_the_story_is_about_it_and_one_that_ends_with_it_is_not(language, query):
    news, other = SENTENCES[language]
    rest = padding(other, 5)
    opens, ends = chances(query, ("", f"{news} {rest}"), ("", f"{rest} {news}"), language=language)
    assert opens > ABOUT > ends


def test_a_title_is_enough():
    [chance] = chances("norvane", ("Norvane shuts its doors", f"{padding(OTHER, 5)} {NEWS}"))
    assert chance > ABOUT


def test_the_name_tells_more_than_the_common_word():
    rest = padding(OTHER, 4)
    name_first = ("", f"{NEWS} {rest} It needs a bailout.")
    word_first = ("", f"Eastmoor needs a bailout. {rest} {NEWS}")
    first, second = chances("norvane AND bailout", name_first, word_first)
    assert first > ABOUT > second


@pytest.mark.parametrize(
    ("name", "is_about"), [("Harbour", True), ("the NHB", True), ("Eastmoor Harbour", False), ("the harbour", False)]
)
def test_a_short_form_counts_if_it_stands_as_a_name_of_its_own(name, is_about):
    text = f"Crowds of savers besieged {name} all day. {padding(OTHER, 6)} North Harbour Bank declined to comment."
    [chance] = chances('"north harbour bank"', ("", text))
    assert (chance > ABOUT) == is_about


def test_other_articles_make_no_difference():
    articles = [("", f"{NEWS} {OTHER}"), ("Apples", f"{OTHER} {NEWS}"), ("", OTHER), ("Norvane", "")]
    assert chances("norvane", *articles).tolist() == [chances("norvane", article)[0] for article in articles]


@pytest.mark.skipif("HDPSUM_DATA" not in os.environ, reason="needs the labelled Reuters articles")
def test_real_passing_mentions_are_told_from_the_story():
    data = Path(os.environ["HDPSUM_DATA"])
    labels = [json.loads(line) for line in (data / "reading/about.jsonl").read_text("utf-8").splitlines()]
    archive = ds.dataset(sorted(map(str, data.glob("reuters/*.parquet"))))
    rows = archive.to_table(filter=ds.field("url").isin([label["url"] for label in labels])).to_pylist()
    articles = {row["url"]: (row["headline"], row["body"]) for row in rows}
    verdicts = {"about": [], "related": [], "passing": []}
    for topic, query in yaml.safe_load((data / "reuters/topics.yaml").read_text("utf-8")).items():
        own = [label for label in labels if label["topic"] == topic]
        for label, chance in zip(own, chances(query, *(articles[label["url"]] for label in own)), strict=True):
            verdicts[label["label"]].append(chance >= ABOUT)
    assert sum(verdicts["about"]) > 0.8 * len(verdicts["about"])
    assert sum(verdicts["passing"]) < 0.1 * len(verdicts["passing"])


def test_the_subject_is_the_first_name_in_full_or_in_short():
    sentences = ["Norvane Motors needs a bailout.", "NM shut a plant.", "Its rival Eastmoor Motors won a bailout."]
    row = {"key": 0, "article_id": "", "published": date(2024, 3, 1), "epoch": date(2024, 3, 1), "url": ""}
    text = analyze(pa.Table.from_pylist([row | {"title": "Norvane asks for help", "text": " ".join(sentences)}]), "en")
    found = aboutness(text, parse_query('bailout AND "norvane motors"').keyword_groups)
    assert (found.names_subject.tolist(), found.subject_in_title.tolist()) == ([True, True, False], [True])
