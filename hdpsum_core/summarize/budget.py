"""How much one summary may say."""

from typing import NamedTuple


class Budget(NamedTuple):
    """The sentences and words that one entry or update may have. At least one is set."""

    sentences: int | None
    words: int | None
