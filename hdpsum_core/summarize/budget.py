"""How much one summary may say."""

from typing import NamedTuple


class Budget(NamedTuple):
    """Limits on a day's entry. At least one is set."""

    sentences: int | None
    words: int | None
