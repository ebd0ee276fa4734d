"""Metrics, benchmark readers and fitting the rankers."""
