import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from hdpsum_core.evaluate.rouge import clip_words, ngrams, overlap, rouge_w, skip_bigrams
from hdpsum_core.evaluate.rouge_words import content_stems, stems

sentences = st.lists(st.sampled_from(["dam", "burst", "the", "river", "town"]), max_size=12)


def all_measures(summary, references):
    sides = [[stems(line) for line in clip_words(text.splitlines(), 100)] for text in (summary, *references)]
    words = [[stem for line in side for stem in line] for side in sides]
    return {
        "ROUGE-1": overlap(*(ngrams(side, 1) for side in words)),
        "ROUGE-2": overlap(*(ngrams(side, 2) for side in words)),
        "ROUGE-SU4": overlap(*map(skip_bigrams, words)),
        "ROUGE-W-1.2": rouge_w(*sides),
    }


def test_every_measure_has_the_values_of_the_perl_script(data):
    cases = [json.loads(line) for line in (data.parent / "cases/golden-rouge.jsonl").read_text().splitlines()]
    assert cases
    for case in cases:
        for measure, score in all_measures(case["summary"], case["references"]).items():
            expected = [case["perl"][measure][part] for part in "PRF"]
            assert [*score, score.f_score] == pytest.approx(expected, abs=2e-5), (case["name"], measure)


@given(sentences, sentences)
@settings(derandomize=True, max_examples=60, deadline=None)
def test_ngram_overlap_agrees_with_rouge_score(summary, reference):
    expected = RougeScorer(["rouge1", "rouge2"]).score(" ".join(reference), " ".join(summary))
    for n in (1, 2):
        score = overlap(ngrams(summary, n), ngrams(reference, n))
        assert (*score, score.f_score) == pytest.approx(expected[f"rouge{n}"])


def test_rouge_w_rewards_neighbouring_matches():
    reference = [list("abcdefg")]
    together, apart = rouge_w([list("abcdxyz")], reference), rouge_w([list("axcyezg")], reference)
    assert together.precision == pytest.approx(4 / 7)
    assert apart.precision == pytest.approx(4 ** (1 / 1.2) / 7)
    assert rouge_w([], reference) == (0, 0)


def test_stems_follow_rouge_where_it_departs_from_porter():
    assert stems("Children took the ENVIRONMENTAL agreement, in Málaga") == (
        ["child", "take", "the", "environ", "agreem", "in", "m", "laga"]
    )


def test_content_stems_drop_stop_words_and_what_follows_a_tag():
    assert content_stems("The dams were failing <b>again") == ["dam", "fail"]


def test_clipping_counts_words_across_sentences():
    assert clip_words(["one two", "three  four", "five"], 3) == ["one two", "three"]
