"""A topic's timeline. Start at `select`."""
