import json

import pytest

from hdpsum_core.evaluate.update_metrics import score_update


def test_recall_has_the_values_of_the_perl_script(data):
    cases = [json.loads(line) for line in (data.parent / "cases/golden-rouge.jsonl").read_text().splitlines()]
    assert cases
    for case in cases:
        scores = score_update(case["summary"], case["references"], [])
        for measure in ("ROUGE-1", "ROUGE-2", "ROUGE-SU4"):
            assert scores[measure] == pytest.approx(case["perl"][measure]["R"], abs=1e-5), (case["name"], measure)


def test_staleness_is_the_share_of_content_bigrams_in_the_history():
    history = ["The dams are bursting.", "Rain fell on the town."]
    assert score_update("A dam burst and flooded the town.", ["x"], history)["Staleness"] == pytest.approx(1 / 3)


def test_an_empty_summary_scores_zero():
    assert set(score_update("", ["The dam burst."], ["Rain fell."]).values()) == {0}
