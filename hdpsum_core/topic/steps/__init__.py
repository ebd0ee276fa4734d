"""The steps of a topic's pipeline, in their order."""
