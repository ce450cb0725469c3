"""Looking positions up."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self, TypeAlias

from trilha import _native
from trilha._game import Game, Position, native_position
from trilha._review import Record, Review, review_from_json
from trilha._rules import Rules, as_rules
from trilha._values import RankedMove, Ranking, Value, Verdict

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from trilha._native import _VerdictFields

Directory: TypeAlias = str | os.PathLike[str] | None

ILLEGAL = -128
"""What `Tablebase.action_values` gives for an illegal action."""


class Distances(NamedTuple):
    """Arrays of shape (n,). A distance is in plies, and -1 where a `Verdict` has None."""

    values: NDArray[np.int8]
    dtz: NDArray[np.int32]
    dtm: NDArray[np.int32]


class Tablebase:
    """The tables of one set of rules, under a directory. With None, that of the command line.

    Files are mapped when they are first needed, and never written. A look-up raises
    `MissingTableError` or `DamagedTableError` where it has no answer. A tablebase may be shared
    between threads, pickled, and used after `fork`.
    """

    def __init__(self, directory: Directory = None, rules: Rules | str = "trilha") -> None:
        self._directory = as_directory(directory)
        self._rules = as_rules(rules)
        self._native: _native.Tablebase | None = _native.Tablebase(self._directory, self._rules._native)
        self._process = os.getpid()

    @property
    def directory(self) -> Path:
        """Where the tables are."""
        return self._directory

    @property
    def rules(self) -> Rules:
        """The rules of these tables."""
        return self._rules

    def close(self) -> None:
        """Release the files, once the look-ups that are under way have ended."""
        self._native = None

    def value(self, position: Position) -> Value:
        """The value for the player to move, taking the clock into account."""
        return Value(self._open().value(native_position(position)))

    def probe(self, position: Position) -> Verdict:
        """The value and the distances for the player to move, taking the clock into account."""
        return _verdict(self._open().probe(native_position(position)))

    def move_values(self, position: Position) -> dict[str, Value]:
        """Every legal move, with its value for the player who makes it. Much cheaper than `rank`."""
        return {move: Value(value) for move, value in self._open().move_values(native_position(position))}

    def rank(self, game: Game | Position) -> Ranking:
        """The legal moves, best first, in the order of `trilha query`. A game's history counts."""
        found = self._open().rank((game if isinstance(game, Game) else Game(game))._native)
        moves = tuple(RankedMove(move=move, **vars(_verdict(fields))) for move, fields in found["moves"])
        verdict = _verdict(found["verdict"])
        return Ranking(moves=moves, unknown=tuple(found["unknown"]), **vars(verdict))

    def review(self, game: Game | Record) -> Review:
        """Judge every move, as `trilha analyse` does. A ply whose table is missing has no values."""
        record = game if isinstance(game, Record) else Record(game)
        return review_from_json(self._open().review(record._native))

    def values(
        self,
        boards: ArrayLike,
        hands: ArrayLike,
        clocks: ArrayLike | None = None,
        removing: ArrayLike | None = None,
        bans: ArrayLike | None = None,
    ) -> NDArray[np.int8]:
        """The value of each row, -1, 0 or 1, as an array of shape (n,). Uses all cores.

        `boards` has the shape (n, 24), in the order of `POINTS`: 1 for the mover, -1 for the opponent
        and 0 for empty. `hands` has the shape (n, 2), the mover's first. `clocks` are the plies since
        the last removal or placement. `removing` counts the removals that the mover owes for a step
        that the board shows. Rules with a return ban need `bans`, of shape (n, 2): the mover's banned
        action and the opponent's, or -1. A bad row raises a `ValueError` that names it.
        """
        from trilha import _arrays

        return _arrays.values(
            self._open().values(_arrays.rows(self._rules, boards, hands, clocks, removing, bans))
        )

    def distances(
        self,
        boards: ArrayLike,
        hands: ArrayLike,
        clocks: ArrayLike | None = None,
        removing: ArrayLike | None = None,
        bans: ArrayLike | None = None,
    ) -> Distances:
        """The value, the DTZ and the DTM of each row. The arguments are those of `values`."""
        from trilha import _arrays

        answer = self._open().distances(_arrays.rows(self._rules, boards, hands, clocks, removing, bans))
        return Distances(*_arrays.distances(answer))

    def action_values(
        self,
        boards: ArrayLike,
        hands: ArrayLike,
        clocks: ArrayLike | None = None,
        removing: ArrayLike | None = None,
        bans: ArrayLike | None = None,
    ) -> NDArray[np.int8]:
        """The value of each action for the mover, as an array of shape (n, 600).

        The arguments are those of `values`. Actions are OpenSpiel's: 0 to 23 place on a point, or
        remove from it, and 24 + 24 * from + to moves. An illegal one has `ILLEGAL`, and one that
        closes a mill has the value of its best removals.
        """
        from trilha import _arrays

        answer = self._open().action_values(_arrays.rows(self._rules, boards, hands, clocks, removing, bans))
        return _arrays.action_values(answer)

    def _open(self) -> _native.Tablebase:
        native = self._native
        if native is None:
            raise ValueError("the tablebase is closed")
        if self._process != os.getpid():
            # A thread of the parent may have been opening a file, and its lock would stay taken here.
            native = self._native = _native.Tablebase(self._directory, self._rules._native)
            self._process = os.getpid()
        return native

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Tablebase({str(self._directory)!r}, {self._rules!r})"

    def __reduce__(self) -> tuple[type[Tablebase], tuple[Path, Rules]]:
        return Tablebase, (self._directory, self._rules)


def as_directory(directory: Directory) -> Path:
    """A path that outlasts `os.chdir`. For None, the one that the command line uses without --tables."""
    if directory is not None:
        return Path(directory).absolute()
    if chosen := os.environ.get("TRILHA_TABLES"):
        return Path(chosen).absolute()
    data = _native.data_directory()
    if data is None:
        raise ValueError("this system has no data directory; give a directory, or set TRILHA_TABLES")
    return data / "trilha"


def _verdict(fields: _VerdictFields) -> Verdict:
    return Verdict(Value(fields["value"]), fields["dtz"], fields["dtm"])
