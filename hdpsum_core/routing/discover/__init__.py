"""Finds the stories of an archive that has no topics and no queries (docs/discovery.md). Start at pipeline.py."""
