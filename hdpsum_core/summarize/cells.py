"""Which sentences hold which words or concepts. A scipy matrix would cost a small topic more to make than to use."""

from typing import NamedTuple

import numpy as np


class Cells(NamedTuple):
    """The ones of a matrix of zeros and ones."""

    rows: np.ndarray  # (cells,) ascending
    columns: np.ndarray  # (cells,)
    height: int
    width: int

    @classmethod
    def distinct(cls, rows: np.ndarray, columns: np.ndarray, height: int, width: int) -> "Cells":
        """The cells at `rows[i]` and `columns[i]`, each once."""
        places = np.sort(rows.astype(np.int64) << 32 | columns)
        places = places[np.diff(places, prepend=-1) != 0]
        return cls(places >> 32, places & 0xFFFFFFFF, height, width)

    def sum_by_row(self, column_values: np.ndarray) -> np.ndarray:
        """For each row, the sum of `column_values`, of shape (width,), over the columns that it holds."""
        return np.bincount(self.rows, column_values[self.columns], self.height)

    def sum_by_column(self, row_values: np.ndarray) -> np.ndarray:
        """For each column, the sum of `row_values`, of shape (height,), over the rows that hold it."""
        return np.bincount(self.columns, row_values[self.rows], self.width)

    def column_counts(self) -> np.ndarray:
        """How many rows hold each column."""
        return np.bincount(self.columns, minlength=self.width)

    def dice_with(self, row: int) -> np.ndarray:
        """For each row, Dice's coefficient of its columns and this row's."""
        is_shared = np.isin(self.columns, self.columns[self.rows == row])
        sizes = np.bincount(self.rows, minlength=self.height)
        return 2 * np.bincount(self.rows, is_shared, self.height) / (sizes + sizes[row]).clip(1)

    def of_rows(self, rows: slice) -> "Cells":
        """The same matrix cut down to a run of rows."""
        first, stop, _ = rows.indices(self.height)
        cells = slice(*np.searchsorted(self.rows, [first, stop]))
        return Cells(self.rows[cells] - first, self.columns[cells], stop - first, self.width)
