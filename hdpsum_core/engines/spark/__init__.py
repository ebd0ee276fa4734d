"""The Spark engine: the only code that imports pyspark. It makes public DataFrame calls alone."""
