"""Keeping the distribution that a draw was made from."""

import numpy as np

from hdpsum_core.models.kernels.jit import routine
from hdpsum_core.models.kernels.lanes import LANES, Lanes, last, running_sums


@routine
def record(posterior: np.ndarray, cumulative: np.ndarray, lane_totals: Lanes, slots: int) -> None:
    """Add each slot's probability to `posterior`, from the running sums that `pick` takes."""
    scale = 1 / last(running_sums(lane_totals))
    for slot in range(slots):
        posterior[slot] += scale * (cumulative[slot] - (cumulative[slot - LANES] if slot >= LANES else 0))
