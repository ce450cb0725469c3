"""The failures that are not bad input. Bad input is a `ValueError`."""

from pathlib import Path

# Each can be made from its message alone, which is how data loaders raise a worker's failure again.


class TrilhaError(Exception):
    """The base of this package's own exceptions."""


class MissingTableError(TrilhaError):
    """A table that the answer needs has not been solved.

    `table` is its name, such as "6v4", and `command` the command line that solves it.
    """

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
    """A solve does not fit in its memory budget or on the disk. The message says what would do."""
