"""The largest input that is read (docs/input.md, docs/topics.md)."""

ARTICLE_CHARACTERS = 1_000_000
LINE_CHARACTERS = 16_000_000  # also bounds one CSV row and one JSON object
LABEL_CHARACTERS = 10_000  # an id, url, title or topic
JSON_DEPTH = 100
QUERY_DEPTH = 50
