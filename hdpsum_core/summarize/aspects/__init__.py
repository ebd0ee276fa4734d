"""A topic's sub-stories: their names, sizes and events. Start at `describe`."""
