"""The largest catalogue that is read."""

from typing import Final

from askless.agent.errors import InputError

MAX_ROWS: Final = 1_000_000
MAX_COLUMNS: Final = 500
MAX_CELLS: Final = 60_000_000
MAX_BYTES: Final = 2**30


def check_size(*, rows: int = 0, columns: int = 0, cells: int = 0, size: int = 0) -> None:
    for found, limit, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (cells, MAX_CELLS, "cells"),
        (size, MAX_BYTES, "bytes"),
    ):
        if found > limit:
            raise InputError(f"it is over the limit of {limit:,} {what}. Split it or trim it.")
