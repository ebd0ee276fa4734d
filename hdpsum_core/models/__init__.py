"""The two hierarchical Dirichlet process models, on numpy and numba, free of Arrow and Spark."""
