import json
import lzma
import re

from tests.text.articles import fit_sentences


def test_scraped_pages_leave_few_glued_sentences_and_no_markup(data):
    with lzma.open(data / "exports/ccnews-2020.json.xz") as file:
        pages = [page["maintext"] for page in json.load(file)[::40] if page["maintext"]]
    glued = re.compile(r"[a-z]{3}[.!?]”?[A-Z][a-z]+ ")
    fit = [sentence for page in pages for sentence in fit_sentences(page)]
    assert len(glued.findall(" ".join(pages))) > 100
    assert sum(bool(glued.search(sentence)) for sentence in fit) < len(fit) / 500
    assert not any(re.search(r"</\w|&\w+;|\]\(", sentence) for sentence in fit)
