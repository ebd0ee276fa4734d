import json
from datetime import date

import pytest

from hdpsum_core.evaluate.timeline_metrics import score_short_days, score_timeline

GOLDEN_NAMES = {"ar1": "AR-1", "ar2": "AR-2", "concat1": "ROUGE-1", "concat2": "ROUGE-2"}
REFERENCE = {date(2024, 5, 1): ["Floods closed the harbour."], date(2024, 5, 9): ["Ferries sailed north."]}


def dated(timeline):
    return {date.fromisoformat(day): sentences for day, sentences in timeline.items()}


def test_scores_have_the_values_of_tilse(data):
    cases = [json.loads(line) for line in (data.parent / "cases/golden-timeline-rouge.jsonl").read_text().splitlines()]
    assert cases
    for case in cases:
        scores = score_timeline(dated(case["reference"]), dated(case["prediction"]))
        for name, expected in case["expected"].items():
            score = scores[GOLDEN_NAMES[name]]
            assert {**score._asdict(), "f_score": score.f_score} == pytest.approx(expected), (case["name"], name)


def test_a_day_late_halves_the_aligned_credit_and_misses_the_date():
    scores = score_timeline(REFERENCE, {date(2024, 5, 2): ["Floods closed the harbour."]})
    assert scores["AR-1"] == (0.5, 0.25)
    assert scores["ROUGE-1"] == (1, 0.5)
    assert scores["Date F1"] == (0, 0)


def test_a_perfect_timeline_scores_one_and_an_empty_one_zero():
    assert {score.f_score for score in score_timeline(REFERENCE, REFERENCE).values()} == {1}
    for score in (score_timeline, score_short_days):
        assert set(score(REFERENCE, {}).values()) == {(0, 0)}


def test_short_days_end_at_thirty_words():
    padded = {date(2024, 5, 1): ["word " * 28, "Floods closed the harbour."]}
    assert score_short_days(REFERENCE, padded)["ROUGE-1"] == pytest.approx((2 / 30, 2 / 7))
