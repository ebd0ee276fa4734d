"""Faults that tests bring about."""

import itertools

from hdpsum_core.store.folder import Folder


class Killed(BaseException):
    """Passes every handler, as the end of the process would."""


def dying_at(write, patch):
    """The driver's nth write, and all after it, fail."""
    writes = itertools.count()

    def mortal(operation):
        def attempt(*arguments):
            if next(writes) >= write:
                raise Killed
            return operation(*arguments)

        return attempt

    for name in "write", "create", "delete":
        patch.setattr(Folder, name, mortal(getattr(Folder, name)))
