"""The failures that are not bad input. Bad input is a `ValueError`."""

from pathlib import Path

# Each can be made from its message alone, which is how data loaders raise a worker's failure again.


class TrilhaError(Exception):
    """The base of this package's own exceptions.

    `code` names the failure as Rust, C and the HTTP API do. A `ValueError` about rules, a position,
    a move or a record has one too, and so has an `OSError`.
    """

    code: str


class MissingTableError(TrilhaError):
    """A table that the answer needs has not been solved.

    `table` is its name, such as "6v4", and `command` the command line that solves it.
    """

    code = "missing-table"

    def __init__(self, message: str, table: str | None = None, command: str | None = None) -> None:
        super().__init__(message)
        self.table = table
        self.command = command


class DamagedTableError(TrilhaError):
    """The table file at `path` is damaged, belongs to other rules or has a newer format."""

    def __init__(self, message: str, path: Path | None = None) -> None:
        super().__init__(message)
        self.path = path


class NoRoomError(TrilhaError):
    """A solve, or a search for repetitions, does not fit in its memory or on the disk."""
