"""The work on one topic, shared by Spark tasks, the Python API and evaluation."""
