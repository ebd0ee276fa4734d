"""Random draws from an explicit stream: one uint64, advanced by SplitMix64."""

import math

import numpy as np

from hdpsum_core.models.kernels.jit import routine, step
from hdpsum_core.models.kernels.lanes import LANES, Lanes, count_below, filled, is_below, load, running_sums, total

Stream = np.ndarray


@step
def uniform(rng: Stream) -> float:
    """A draw from (0, 1]."""
    bits = rng[0] + np.uint64(0x9E3779B97F4A7C15)
    rng[0] = bits
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    bits ^= bits >> np.uint64(31)
    return float(np.int64(bits >> np.uint64(11)) + 1) * 2.0**-53


@routine
def gamma(shape: float, rng: Stream) -> float:
    """Marsaglia and Tsang's method, for a shape of 1 or more."""
    centre = shape - 1 / 3
    spread = 1 / math.sqrt(9 * centre)
    while True:
        x, y = 2 * uniform(rng) - 1, 2 * uniform(rng) - 1
        radius = x * x + y * y
        if not 0 < radius < 1:
            continue
        normal = x * math.sqrt(-2 * math.log(radius) / radius)
        root, square, level = 1 + spread * normal, normal * normal, uniform(rng)
        cube = root * root * root
        if cube > 0 and (
            level < 1 - 0.0331 * square * square or math.log(level) < square / 2 + centre * (1 - cube + math.log(cube))
        ):
            return centre * cube


@routine
def log_gamma(shape: float, rng: Stream) -> float:
    """The log of a Gamma draw of any shape: a tiny shape gives draws that no float holds."""
    if shape >= 1:
        return math.log(gamma(shape, rng))
    exponent = math.log(uniform(rng)) / shape
    # So far down, the other term changes no weight, and it is most of the cost.
    return exponent if exponent < -60 else exponent + math.log(gamma(shape + 1, rng))


@routine
def beta(first: float, second: float, rng: Stream) -> float:
    return 1 / (1 + math.exp(log_gamma(second, rng) - log_gamma(first, rng)))


@routine
def table_count(customers: int, concentration: float, rng: Stream) -> int:
    """CRT: how many tables a Chinese restaurant process opens. It takes one draw a table, not one a customer."""
    tables, none_since, level = 1, 1.0, uniform(rng)
    for seated in range(1, customers):
        none_since *= seated / (seated + concentration)
        if none_since < level:
            tables, none_since, level = tables + 1, 1.0, uniform(rng)
    return tables


@step
def pick(cumulative: np.ndarray, lane_totals: Lanes, slots: int, rng: Stream) -> np.uint32:
    """A slot in proportion to its weight: first its lane, then its block, neither with a branch.

    `cumulative` holds the weights' running sums down each lane, which end in `lane_totals`.
    """
    while True:
        lane = count_below(running_sums(lane_totals), filled(total(lane_totals)) * uniform(rng)) % LANES
        levels, slot = lane_totals * uniform(rng), lane
        for start in range(0, slots - LANES, LANES):
            slot += LANES * is_below(load(cumulative, start), levels, lane)
        if is_below(levels * 0.0, levels, lane):  # rounding can point at a lane that weighs nothing
            return np.uint32(slot)
