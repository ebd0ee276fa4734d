"""A thread's bursts: the runs of weeks in which it has far more than its usual share of the archive."""

import math

import numpy as np

from hdpsum_core.arrays import dense_ids
from hdpsum_core.routing.discover.state import NONE

BURST_RATE = 4  # times the thread's usual share
ENTRY_COST = 10
ROUNDS = 4


def find_bursts(threads: np.ndarray, weeks: np.ndarray, archive: np.ndarray) -> np.ndarray:
    """For each article of some threads, a number that it shares with the others of its burst, or NONE.

    `weeks` has each article's place in `archive`, which has the number of all articles in each week.
    A burst that holds half of its thread takes the rest too: that is a story's lead-up and aftermath.
    """
    threads = dense_ids(threads)
    counts = np.zeros((len(archive), threads.max() + 1))  # (weeks, threads)
    np.add.at(counts, (weeks, threads), 1)

    # The usual share is that outside the bursts, so each is estimated from the other in turn.
    in_burst = np.zeros(counts.shape, bool)
    for _ in range(ROUNDS):
        usual_share = ((counts * ~in_burst).sum(axis=0) + 1) / (archive @ ~in_burst + 1)
        gains = counts * math.log(BURST_RATE) - (BURST_RATE - 1) * np.outer(archive, usual_share)
        in_burst = _best_states(gains)

    begins = np.diff(in_burst.astype(np.int8), axis=0, prepend=0) > 0
    numbers = np.cumsum(begins.T).reshape(begins.T.shape) - 1  # (threads, weeks)
    bursts = np.where(in_burst[weeks, threads], numbers[threads, weeks], NONE)
    is_inside = bursts != NONE
    sizes = np.bincount(bursts[is_inside], minlength=1)
    is_main = is_inside & (2 * sizes[bursts] >= np.bincount(threads)[threads])
    main_bursts = np.full(counts.shape[1], NONE)
    np.maximum.at(main_bursts, threads[is_main], bursts[is_main])
    return np.where(main_bursts[threads] != NONE, main_bursts[threads], bursts)


def _best_states(gains: np.ndarray) -> np.ndarray:
    """bool[weeks, threads]: Viterbi's best path through two states, given what a week gains by being in a burst."""
    # How much better the best path that is in a burst at each week is than the best one that is not.
    leads = np.empty(gains.shape)
    lead = np.full(gains.shape[1], -np.inf)
    for week, gain in enumerate(gains):
        lead = leads[week] = lead.clip(-ENTRY_COST, 0) + gain
    states = np.empty(gains.shape, bool)
    state = np.zeros(gains.shape[1], bool)
    for week in reversed(range(len(gains))):
        state = states[week] = leads[week] > np.where(state, -ENTRY_COST, 0)
    return states
