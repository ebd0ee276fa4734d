"""Files to article rows, and the queries that sort articles into topics."""
