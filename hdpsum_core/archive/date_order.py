"""Whether 03/04/2020 is in March or April: settled for a whole column, never row by row."""

import re
from dataclasses import dataclass, field

from hdpsum_core.archive.date_cells import read_date
from hdpsum_core.archive.schema import RowError, shown
from hdpsum_core.errors import HdpsumError

_YEAR_LAST = re.compile(r"(?<![\d:./-])\d\d?[-/._ ]+\d\d?[-/._ ]+\d\d")
MIXED = "mixed"  # saved for a kind of file that has come in both orders


@dataclass
class OrderEvidence:
    """The first date seen of each kind: `dmy` and `mdy` can be read one way only, `either` both ways."""

    examples: dict[str, str] = field(default_factory=dict)

    def see(self, spelled: str | None, row: int) -> None:
        """Take note of one row's date, if its day and month could be mistaken for each other."""
        if not spelled or not _YEAR_LAST.search(spelled):
            return
        try:
            dmy, mdy, *_ = read_date(spelled)
        except RowError:
            return  # reading will reject the row
        if dmy == mdy:
            return
        if dmy and mdy:
            kind = "either"
        elif dmy:
            kind = "dmy"
        else:
            kind = "mdy"
        self.examples.setdefault(kind, f"{shown(spelled)} (row {row})")

    def __or__(self, other: "OrderEvidence") -> "OrderEvidence":
        return OrderEvidence(other.examples | self.examples)

    @property
    def orders(self) -> set[str]:
        """The orders that some date can only be read in."""
        return self.examples.keys() - {"either"}

    def settle(self, source: str, setting: str | None, elsewhere: str | None = None) -> str | None:
        """The setting, else the column's own order, else that of files like it. None where no date needs one."""
        own = agreed(self.orders)
        if "either" not in self.examples:
            return setting
        if setting and own and own not in (setting, MIXED):
            raise HdpsumError(f"{source}: date_order is {setting}, but {self.examples[own]} can only be {own}")
        order = setting or own or elsewhere
        if order in ("dmy", "mdy"):
            return order
        doubt = f"{self.examples['either']} may be day or month first"
        if own == MIXED:
            doubt += f", and the column has both {self.examples['dmy']} and {self.examples['mdy']}"
        raise HdpsumError(f"{source}: the date {doubt}; add --set date_order=dmy or --set date_order=mdy")


def agreed(orders: set[str]) -> str | None:
    """The one order in the set; MIXED if it has several, and None if it has none."""
    return MIXED if len(orders) > 1 else next(iter(orders), None)
