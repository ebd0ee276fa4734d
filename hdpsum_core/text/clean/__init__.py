"""Raw article text to plain paragraphs and sentences."""
