"""Bytes to text, and the repair of text that some earlier program decoded wrongly."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import chain

BLOCK_BYTES = 1 << 16
_SAMPLE_BYTES = 200_000
_LONGEST_CACHED = 100  # characters
# A stray byte makes UTF-8 look like an older encoding, which `repaired` can undo only for some. With Mac Roman,
# ISO 8859-2 or the Arabic and Hebrew code pages on this list, such a file would often stay garbled.
_LIKELY_ENCODINGS = (
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be",
    "cp1252", "iso8859-1", "cp1250", "cp1251", "cp1253", "cp1254", "cp932", "euc-jp", "gb18030", "big5", "cp949",
)  # fmt: skip


def _misread(first: int, last: int) -> str:
    """The characters that these bytes become in the code pages that UTF-8 is mistaken for."""
    pages = ("latin-1", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254")
    codes = bytes(range(first, last + 1))
    return "".join(codes.decode(page, "ignore") for page in pages)


# ftfy takes long to load and to run, so it sees only text with one of these signs.
_MOJIBAKE_SIGN = re.compile(
    f"[{_misread(0xC2, 0xF4)}√¬‚≈\x80-\x9f](?:"
    f"[{_misread(0x80, 0xBF)}]"  # the first two bytes of a character in UTF-8
    "|(?<=[√¬‚≈])[^\0-\x7f]"  # the same, read as Mac Roman
    "|(?<=[ÃÂ]) "  # the second byte was a no-break space
    "|(?<=[\x80-\x9f]))"  # Windows-1252, read as Latin-1
)
_ASCII_STRETCH = re.compile("((?<=[\0-~]{2})[\0-~]{4,}(?=[\0-~]{2})|\n)")


def text_pieces(
    stream: io.BufferedReader, encoding: str | None, say: Callable[[str], object] = lambda detected: None
) -> Iterator[str]:
    """The stream's text, in bounded pieces, with every line end as a newline.

    An `encoding` of None is detected, and `say` is told what it is.
    """
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    for piece in _decoded_blocks(iter(partial(stream.read, BLOCK_BYTES), b""), encoding, say):
        yield newlines.decode(piece)
    yield newlines.decode("", final=True)


def _decoded_blocks(blocks: Iterator[bytes], encoding: str | None, say: Callable[[str], object]) -> Iterator[str]:
    if encoding is None:
        # ASCII tells nothing, so the sample starts where it ends. The zeros are those of UTF-16.
        sample = b""
        for block in blocks:
            if not sample and block.isascii() and b"\0" not in block:
                yield block.decode("ascii")
                continue
            sample += block
            if len(sample) > _SAMPLE_BYTES:
                break
        if not sample:
            return
        encoding = _detected(sample)
        say(encoding)
        blocks = chain([sample], blocks)
    yield from codecs.iterdecode(blocks, encoding, "replace")


def decoded(raw: bytes) -> str:
    """One cell's bytes as text."""
    return raw.decode("ascii" if raw.isascii() else _detected(raw), "replace")


@lru_cache(maxsize=1)  # a file is opened once to tell its format, and again to read it
def _detected(sample: bytes) -> str:
    import chardet  # slow to load, and ASCII input never needs it

    found = chardet.detect(sample, max_bytes=_SAMPLE_BYTES, prefer_superset=True, include_encodings=_LIKELY_ENCODINGS)
    return found["encoding"] or "utf-8"


def repaired(text: str) -> str:
    """The text without mojibake: "cafÃ©" is "café". Any other text comes back as it is."""
    if text.isascii() or not _MOJIBAKE_SIGN.search(text):
        return text
    # ftfy needs only a character's close neighbours, so it is spared the stretches of ASCII, and any repeats.
    parts = _ASCII_STRETCH.split(text)
    fixes = {part: _fixed(part) for part in filter(_MOJIBAKE_SIGN.search, dict.fromkeys(parts[::2]))}
    evident = [part for part, fix in fixes.items() if fix != part]
    doubtful = [part for part, fix in fixes.items() if fix == part]
    if evident and doubtful:  # "Ã‰tats" is known for mojibake only by its company
        together = _fixed("\n".join([evident[0], *doubtful]))
        fixes.update(zip(doubtful, together.split("\n")[1:], strict=True))
    return "".join(fixes.get(part, part) for part in parts)


def _fixed(text: str) -> str:
    return _cached_fix(text) if len(text) <= _LONGEST_CACHED else _fix(text)


def _fix(text: str) -> str:
    import ftfy

    return ftfy.fix_encoding(text)


_cached_fix = lru_cache(maxsize=1 << 14)(_fix)
