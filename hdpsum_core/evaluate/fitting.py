"""Logistic regression with a free intercept for each group of rows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import expit

NEWTON_STEPS = 25
TOLERANCE = 1e-6


class Examples(NamedTuple):
    features: np.ndarray
    targets: np.ndarray
    weights: np.ndarray
    groups: np.ndarray  # numbered from 0


class Fit(NamedTuple):
    coefficients: np.ndarray
    intercepts: np.ndarray


def stack(parts: Sequence[Examples]) -> Examples:
    """All the rows, each part keeping its own groups."""
    offsets = np.cumsum([0, *(part.groups.max(initial=-1) + 1 for part in parts)])
    shifted = (part._replace(groups=part.groups + offset) for part, offset in zip(parts, offsets, strict=False))
    return Examples(*map(np.concatenate, zip(*shifted, strict=True)))


def _fit_ridge(examples: Examples, penalty: float) -> Fit:
    """Weighted least squares. Centring each group on its own mean takes the intercepts out of the system."""
    features, targets, weights, groups = examples
    members = sparse.csr_array((weights, (groups, np.arange(len(groups)))))
    totals = np.maximum(members.sum(axis=1), 1e-12)
    feature_means, target_means = members @ features / totals[:, None], members @ targets / totals
    centred = features - feature_means[groups]
    weighted = centred.T * weights
    coefficients = np.linalg.solve(weighted @ centred + penalty * np.eye(features.shape[1]), weighted @ targets)
    return Fit(coefficients, target_means - feature_means @ coefficients)


def fit_logistic(examples: Examples, penalty: float) -> Fit:
    """Newton's method, as a series of ridge fits."""
    features, targets, weights, groups = examples
    odds, coefficients = np.zeros(len(targets)), np.zeros(features.shape[1])
    for _ in range(NEWTON_STEPS):
        chances = expit(odds)
        curvature = np.maximum(chances * (1 - chances), 1e-6)
        fit = _fit_ridge(
            Examples(features, odds + (targets - chances) / curvature, weights * curvature, groups), penalty
        )
        if np.abs(fit.coefficients - coefficients).max() < TOLERANCE:
            break
        odds, coefficients = features @ fit.coefficients + fit.intercepts[groups], fit.coefficients
    return fit
