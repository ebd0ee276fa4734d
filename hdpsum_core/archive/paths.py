"""What a file's path says about its rows."""

import re
from urllib.parse import unquote

_HIVE_NULL = "__HIVE_DEFAULT_PARTITION__"
_PATH_DATE = re.compile(
    r"""(?<!\d)(?:
        (?:1[6-9]|20)\d\d (?: [-_./]\d\d?[-_./]\d\d? | (?:0[1-9]|1[0-2])[0-3]\d (?=\D|$|\d{4}(?:\d\d)?(?!\d)) )
      | \d\d?[-_.]\d\d?[-_.](?:1[6-9]|20)\d\d
    )""",
    re.VERBOSE,
)
_DATED_FOLDERS = 4
_BUNDLE = re.compile(r"\.(zip|tgz|tar(\.\w+)?)$", re.IGNORECASE)


def partition_cells(location: str) -> dict[str, str | None]:
    """The columns of the `name=value` folders right above a file, as Spark and Hive write them."""
    cells = {}
    for folder in reversed(location.split("/")[:-1]):
        if _BUNDLE.search(folder):  # the file is a member of this zip or tar
            continue
        name, is_partition, value = folder.partition("=")
        if not is_partition:
            break
        cells[unquote(name)] = None if value == _HIVE_NULL else unquote(value)
    return cells


def path_date(location: str) -> str | None:
    """The date in a file's name, or else in the nearest folder that has one."""
    parts = location.split("/")
    for depth in range(1, _DATED_FOLDERS + 2):
        if found := _PATH_DATE.search("/".join(parts[-depth:])):
            return found[0]
    return None
