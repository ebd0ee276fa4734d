"""Timelines and update summaries for every story in a news archive."""
