"""Errors that a user can act on. The command prints them as one line and exits with their status."""


class HdpsumError(ValueError):
    """A wrong path, setting, column or query."""

    exit_status = 2


class BadArchiveError(HdpsumError):
    """Most of the input is malformed."""

    exit_status = 3


class ConflictError(HdpsumError):
    """Another run committed to the same output first."""

    exit_status = 5


class StoreError(HdpsumError):
    """Storage is out of reach, or the output is damaged or from a newer hdpsum."""

    exit_status = 6


class WorkerError(HdpsumError):
    """The local engine's workers keep dying."""

    exit_status = 1
