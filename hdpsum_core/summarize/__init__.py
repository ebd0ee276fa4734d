"""Ranking days, choosing sentences and describing sub-stories."""
