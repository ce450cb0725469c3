"""Making the tables."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Literal, TypeAlias

from trilha import _native
from trilha._rules import Rules, as_rules
from trilha._tablebase import Directory, as_directory

Depth: TypeAlias = Literal["none", "dtz", "dtm"]


@dataclass(frozen=True)
class Progress:
    """A report from a running solve."""

    stage: str
    """`solving`, or `waiting` for another solve. A repair also has `checking`, `damaged` and `moved`."""
    done: float
    """The share of the solving or of the checking that is done, from 0 to 1."""
    subject: str
    """The table that is being solved, or the file that is damaged or has been moved."""


@dataclass(frozen=True)
class Solved:
    """What a solve has done. Tables that were there already are not counted."""

    tables: int
    positions: int
    seconds: float


@dataclass(frozen=True)
class Forecast:
    """What a solve is expected to take. `memory` and `disk` are in bytes."""

    tables: int
    positions: int
    seconds: float
    memory: int
    disk: int


def solve(
    directory: Directory = None,
    rules: Rules | str = "trilha",
    *,
    pieces: int | None = None,
    table: str | None = None,
    depth: Depth | None = None,
    memory: int | None = None,
    threads: int | None = None,
    repair: bool = False,
    progress: bool | Callable[[Progress], object] = True,
) -> Solved:
    """Solve the tables that the directory lacks. The keywords are the flags of `trilha solve`.

    `pieces` keeps to the endgames with at most so many pieces, and `table`, such as "6v4", to one
    table and those that it needs. `memory` is the budget in bytes. `repair` checks the files that are
    there, and makes the damaged ones again.

    Progress is shown on stderr, or passed to `progress` if that is a function. Ctrl-C, or an exception
    from that function, stops the solve. Finished tables are kept, and the next call goes on from them.
    """
    solver = _native.Solver(
        as_directory(directory), as_rules(rules)._native, pieces, table, depth, memory, threads
    )
    with ExitStack() as stack:
        listener = stack.enter_context(_Display()) if progress is True else progress

        def report(stage: str, done: float, subject: str) -> None:
            if listener:
                listener(Progress(stage, done, subject))

        solved = Solved(**solver.run(repair, report))
    if progress is True and solved.tables > 0:
        tables = "1 table" if solved.tables == 1 else f"{solved.tables} tables"
        print(f"Solved {tables} in {solved.seconds:.1f} s", file=sys.stderr)
    return solved


def forecast(
    directory: Directory = None,
    rules: Rules | str = "trilha",
    *,
    pieces: int | None = None,
    table: str | None = None,
    depth: Depth | None = None,
    memory: int | None = None,
    threads: int | None = None,
) -> Forecast:
    """What `solve` would take with the same arguments. It changes nothing."""
    solver = _native.Solver(
        as_directory(directory), as_rules(rules)._native, pieces, table, depth, memory, threads
    )
    return Forecast(**solver.forecast())


class _Display:
    """Progress on stderr: one line that changes in a terminal or a notebook, and elsewhere a few."""

    def __init__(self) -> None:
        self.in_place = sys.stderr.isatty() or "ipykernel" in sys.modules
        self.line = ""

    def __call__(self, progress: Progress) -> None:
        match progress.stage:
            case "solving" | "checking" if self.in_place:
                self.redraw(f"{progress.stage.capitalize()}: {progress.done:4.0%} {progress.subject}")
            case "solving" | "checking":
                self.log(f"{progress.stage.capitalize()}: {int(10 * progress.done) / 10:.0%}")
            case "waiting":
                self.remark("Waiting for another solve in the same directory")
            case _:
                self.remark(f"{progress.stage.capitalize()}: {progress.subject}")

    def redraw(self, line: str) -> None:
        if line != self.line:
            print(f"\r{line:{len(self.line)}}", end="" if line else "\r", file=sys.stderr, flush=True)
        self.line = line

    def log(self, line: str) -> None:
        if line != self.line:
            print(line, file=sys.stderr, flush=True)
        self.line = line

    def remark(self, line: str) -> None:
        self.erase()
        print(line, file=sys.stderr, flush=True)

    def erase(self) -> None:
        if self.in_place:
            self.redraw("")

    def __enter__(self) -> _Display:
        return self

    def __exit__(self, *exception: object) -> None:
        self.erase()
