"""Runs the work on Spark. No other package imports pyspark."""
