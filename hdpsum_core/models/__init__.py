"""The two hierarchical Dirichlet process models, on numpy and numba alone."""
