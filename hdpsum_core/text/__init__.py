"""Articles to clean sentences, terms and date mentions."""
