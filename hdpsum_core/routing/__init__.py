"""Which articles belong to which topics."""
