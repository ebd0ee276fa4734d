"""Table schemas and snapshots, on disk or S3."""
