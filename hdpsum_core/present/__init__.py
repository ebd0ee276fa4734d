"""Terminal view, SQL, HTML report and exports. Nothing here starts Spark."""
