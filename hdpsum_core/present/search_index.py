"""The words of every story, for the report's search. The index page loads only the files that a search needs.

templates/words.js finds a query's words and their files in the same way.
"""

import json
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import regex

TOPICS_PER_FILE = 8
MOST_FILES = 64
KEY_LETTERS = 2  # words that start alike share a file, so that the start of a word finds it

# In a script without spaces, each character counts as a word.
_UNSPACED = r"\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}"
_UNSPACED_CHARACTER = regex.compile(f"[{_UNSPACED}]")
_WORD = regex.compile(r"[\p{L}\p{N}]+")
_IGNORED = regex.compile(r"[\p{M}\p{Cf}]")  # accents, soft hyphens and the like


def file_names(topics: int) -> list[str]:
    """The files of the index of that many topics."""
    count = min(1 + topics // TOPICS_PER_FILE, MOST_FILES)
    return [f"search-{number}.js" for number in range(count)]


def count_words(texts: Iterable[str], files: int) -> dict[int, str]:
    """One story's words and how often each is used, as " word:3 other:1", by the number of their file."""
    counts: Counter[str] = Counter()
    for chunk, uses in Counter(" ".join(texts).split()).items():  # each distinct chunk is analyzed once
        for word in words(chunk):
            counts[word] += uses
    by_file = defaultdict(list)
    for word, uses in sorted(counts.items()):
        by_file[sum(map(ord, word[:KEY_LETTERS])) % files].append(f" {word}:{uses}")
    return {number: "".join(entries) for number, entries in by_file.items()}


def words(text: str) -> list[str]:
    """The words of a text, in lower case and without accents."""
    if not text.isascii():
        text = _IGNORED.sub("", unicodedata.normalize("NFKD", text))
        text = _UNSPACED_CHARACTER.sub(r" \g<0> ", text)
    return _WORD.findall(text.lower())


def script(number: int, stories: Iterable[dict[int, str]]) -> Iterator[str]:
    """One file of the index, with a string for each story. It is a script, as a page on disk can load nothing else."""
    yield f"searchFiles[{number}] = [\n"
    yield from (json.dumps(counts.get(number, "")) + ",\n" for counts in stories)
    yield "];\n"
