import numpy as np
from scipy.special import expit

from hdpsum_core.evaluate.fitting import Examples, fit_logistic, stack


def planted(seed, intercept, size=20_000):
    draw = np.random.default_rng(seed)
    features = draw.normal(intercept, 1, (size, 2))
    targets = draw.random(size) < expit(features @ [1.5, -0.5] - 2 * intercept)
    return Examples(features, 1.0 * targets, np.ones(size), np.zeros(size, int))


def test_planted_weights_are_found_despite_each_group_having_its_own_base_rate():
    fit = fit_logistic(stack([planted(0, -1), planted(1, 1)]), penalty=0.01)
    np.testing.assert_allclose(fit.coefficients, [1.5, -0.5], atol=0.05)
    np.testing.assert_allclose(fit.intercepts, [2, -2], atol=0.1)


def test_a_group_of_one_class_leaves_the_weights_finite():
    all_listed = Examples(np.ones((3, 2)), np.ones(3), np.ones(3), np.zeros(3, int))
    fit = fit_logistic(stack([planted(0, 0), all_listed]), penalty=0.01)
    np.testing.assert_allclose(fit.coefficients, [1.5, -0.5], atol=0.08)
