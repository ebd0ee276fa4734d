"""`build` and `refresh`, on any engine. Start at `commands`."""
