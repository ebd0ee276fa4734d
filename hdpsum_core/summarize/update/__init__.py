"""Each epoch's update. Start at `select`."""
