"""The largest input that is read (docs/input.md, docs/topics.md)."""

ARTICLE_CHARACTERS = 1_000_000
LINE_CHARACTERS = 16_000_000  # also bounds one CSV row, one JSON object and one article of a download
LABEL_CHARACTERS = 10_000  # an id, url, title or topic
JSON_DEPTH = 100
QUERY_DEPTH = 50

# A compressed file may unpack to UNPACKED_BYTES, or to UNPACKED_RATIO times its size if that is more.
UNPACKED_BYTES = 1_000_000_000
UNPACKED_RATIO = 100
BUNDLE_DEPTH = 3  # zips, tars and compressed files inside one another
BUNDLE_MEMBERS = 200_000

# These are held in memory: a workbook's strings, and the whole of a feed, a page or a Word document.
WORKBOOK_BYTES = 500_000_000
MARKUP_CHARACTERS = 100_000_000
MARKUP_TAGS = 3_000_000
MARKUP_DEPTH = 256  # libxml2's own
