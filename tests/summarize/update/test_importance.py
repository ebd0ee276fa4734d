import numpy as np
import pyarrow as pa

from hdpsum_core.summarize.update.importance import coverage_of, importance_of
from tests.summarize.timeline_news import day, routine, segment, unique_sentence

QUIET_WEEKS = routine(range(15))


def importance(offset, *segments):
    coverage = pa.concat_tables(coverage_of(segment(articles)) for articles in segments)
    return importance_of(coverage, np.array([day(offset)], "datetime64[D]").astype(np.int32))[0]


def test_a_day_with_many_reports_matters_more_than_a_quiet_one():
    reports = [(15, unique_sentence(seed, "On Tuesday the dam")) for seed in range(50, 56)]
    assert importance(15, QUIET_WEEKS, reports) > 2 * importance(15, QUIET_WEEKS, routine([15]))


def test_a_day_that_was_awaited_matters_more():
    previews = [(offset, unique_sentence(offset + 50, "On March 16 the dam will")) for offset in range(15)]
    assert importance(15, previews, routine([15])) > importance(15, QUIET_WEEKS, routine([15]))


def test_neither_later_articles_nor_the_cut_into_segments_matter():
    recalls = [(offset, unique_sentence(offset + 50, "On March 11 the dam")) for offset in range(11, 20)]
    assert importance(10, QUIET_WEEKS[:11]) == importance(10, QUIET_WEEKS[5:] + recalls, QUIET_WEEKS[:5])


def test_an_epoch_without_articles_has_none():
    assert importance(40, QUIET_WEEKS) == 0
