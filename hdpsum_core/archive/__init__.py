"""Input files to rows of articles: listing, columns and date cells."""
