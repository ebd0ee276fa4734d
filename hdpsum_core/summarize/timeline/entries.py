"""Greedy choice of each day's entry from its candidates, with no sentence or near copy twice in a timeline."""

from collections.abc import Mapping

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import best_first
from hdpsum_core.summarize.budget import Budget
from hdpsum_core.summarize.cues import Cue
from hdpsum_core.summarize.greedy import entries_of
from hdpsum_core.summarize.redundancy import Redundancy
from hdpsum_core.summarize.timeline.candidates import SENTENCE_COLUMNS, SOURCE_COLUMNS, Candidates, SentenceScorer
from hdpsum_core.text.flags.flag import Flag

# Dice's coefficient from which a sentence says again what its entry already says. It is stricter for a sentence that
# no setting asks for.
REPEAT = 0.35
UNASKED_REPEAT = 0.2
SAME_EVENT_SHARE = 0.7  # an article that opens with so many of a sentence's words reports the same event
SUBSTANTIAL_WORDS = 7  # distinct content words. A shorter sentence shares few with any, and says little


def choose_entries(
    candidates: Candidates,
    score: SentenceScorer,
    budgets: Mapping[int, Budget],
    wanted: int,
    redundancy: Redundancy,
    *,
    is_asked_for: bool,
) -> pa.Table:
    """Entries for the first `wanted` days of `budgets` that can have one, as rows of the candidates' table.

    Every day gets its first sentence before any gets a second. `is_asked_for` says that settings gave the budgets.
    """
    chosen: dict[int, list[int]] = {}  # the rows of each day
    covered = np.zeros(len(candidates.terms), bool)
    untried = np.ones(len(candidates.table), bool)
    sizes = np.bincount(candidates.cell_rows, minlength=len(candidates.table))  # in distinct words
    open_days = list(budgets)
    while open_days:
        scores = score(covered)
        still_open = []
        for day in open_days:
            if day not in chosen and len(chosen) == wanted:
                break
            rows = _within_budget(candidates, scores, day, budgets[day], chosen.get(day, []))
            row = _first_not_redundant(candidates, rows, untried, redundancy)
            if row is None:
                continue
            redundancy.add(candidates.table["terms"][row].as_py())
            covered[candidates.words_of(row)] = True
            chosen.setdefault(day, []).append(row)
            if len(chosen[day]) != budgets[day].sentences:
                _clear_retellings(candidates, row, sizes, untried, is_asked_for=is_asked_for)
                still_open.append(day)
        open_days = still_open
    entries = entries_of(
        candidates.table.select(["day", "position", *SENTENCE_COLUMNS, *SOURCE_COLUMNS]), list(chosen.values())
    )
    return entries.append_column("date", entries["day"].cast(pa.date32()))


def _within_budget(
    candidates: Candidates, scores: np.ndarray, day: int, budget: Budget, taken: list[int]
) -> np.ndarray:
    """The day's rows that fit what is left of its budget, best first."""
    start, stop = np.searchsorted(candidates.links.day, [day, day + 1])
    rows = np.arange(start, stop)
    rows = rows[np.isfinite(scores[rows])]
    if budget.words is not None:
        words_left = budget.words - candidates.lengths[taken].sum()
        rows = rows[candidates.lengths[rows] <= words_left]
    return rows[best_first(scores[rows])]


def _clear_retellings(
    candidates: Candidates, row: int, sizes: np.ndarray, untried: np.ndarray, *, is_asked_for: bool
) -> None:
    """Clear, in the mask `untried`, the rows of the same day that would add too little to a chosen one."""
    rows, shared = candidates.words_shared_with(row)
    dice = 2 * shared / (sizes[rows] + sizes[row])
    untried[rows[dice >= (REPEAT if is_asked_for else UNASKED_REPEAT)]] = False
    if not is_asked_for:
        # The inside of another article mostly retells the day's main event in other words. Its lead has its own news.
        links = candidates.links
        steps_on = (candidates.keys == candidates.keys[row]) * (links.position - links.position[row])
        is_own_report = (links.position == 0) & ~links.has_cue(Cue.ON_MARKETS)
        is_own_report &= ~np.isin(candidates.keys, candidates.articles_telling(row, SAME_EVENT_SHARE))
        # Only the very next sentence has its context in the entry.
        stands_alone = links.on_topic & ~candidates.leans
        goes_on = (steps_on == 1) | ((steps_on > 1) & stands_alone)
        is_report = (sizes >= SUBSTANTIAL_WORDS) & ((links.flags & (Flag.OPENS_QUOTE | Flag.FIRST_PERSON)) == 0)
        adds = is_report & (goes_on | (is_own_report & stands_alone))
        untried[(links.day == links.day[row]) & ~adds] = False


def _first_not_redundant(
    candidates: Candidates, rows: np.ndarray, untried: np.ndarray, redundancy: Redundancy
) -> int | None:
    """A redundant row stays redundant, so each is tried once and then cleared in the mask `untried`."""
    for row in rows[untried[rows]].tolist():
        untried[row] = False
        terms = candidates.table["terms"][row].as_py()
        if not redundancy.repeats(terms, candidates.links.day[row]):
            return row
    return None
