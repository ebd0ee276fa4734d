import numpy as np
import pytest

from hdpsum_core.evaluate.rouge import Overlap
from hdpsum_core.evaluate.score_table import average, format_table, intervals


def test_precision_and_recall_are_averaged_before_f():
    tasks = [{"F": Overlap(1.0, 0.0), "plain": 0.1}, {"F": Overlap(0.0, 1.0), "plain": 0.3}]
    assert average(tasks) == pytest.approx({"F": 0.5, "plain": 0.2})


def test_an_interval_is_about_two_standard_errors_each_side():
    values = np.random.default_rng(1).normal(0.5, 0.1, 400)
    low, high = intervals([{"score": value} for value in values])["score"]
    assert (values.mean() - low, high - values.mean()) == pytest.approx((0.0098, 0.0098), rel=0.15)


def test_the_table_has_a_row_for_each_method():
    assert format_table({"lead": [{"AR-1": Overlap(0.25, 0.25)}], "hybrid": [{"AR-1": Overlap(0.5, 0.5)}]}) == (
        "| Method | AR-1                 |\n"
        "| ------ | -------------------- |\n"
        "| lead   | 0.2500 (0.250-0.250) |\n"
        "| hybrid | 0.5000 (0.500-0.500) |"
    )
