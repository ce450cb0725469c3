"""What the rules and the tables say about a position."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from trilha import _native

POINTS = tuple(_native.point_names())
"""The names of the points, in reading order."""

NO_BAN = -1
"""In a row of `bans`, for a side that has none."""


class Value(IntEnum):
    """The result under best play, for the player to move. `-value` is the other player's view."""

    LOSS = -1
    DRAW = 0
    WIN = 1

    def __neg__(self) -> Value:
        return Value(-self.value)

    def __str__(self) -> str:
        return self.name.lower()


class Colour(StrEnum):
    """A side. White moves first."""

    WHITE = "white"
    BLACK = "black"


@dataclass(frozen=True)
class Ending:
    """Why a game is over."""

    kind: str
    """One of two_pieces, blocked, full_board, move_limit and repetition."""
    reason: str
    """The same in English."""
    value: Value
    """The result for the player who would be next to move."""


@dataclass(frozen=True)
class Verdict:
    """A value with its distances, in plies, with the winner hurrying and the loser stalling."""

    value: Value
    dtz: int | None
    """To the next removal, placement or the end. None for a draw, and while a side has to place."""
    dtm: int | None
    """To the end of the game. None for a draw. Without DTM tables, only `rank` finds a near end."""


@dataclass(frozen=True)
class RankedMove(Verdict):
    """A legal move, with the verdict for the player who makes it. The distances count the move."""

    move: str


@dataclass(frozen=True)
class Ranking(Verdict):
    """A position's verdict, with its legal moves."""

    moves: tuple[RankedMove, ...]
    """Best first; none if the game is over."""
    unknown: tuple[str, ...]
    """The other legal moves, whose repetitions are too deep to work out. None is better than `best`."""

    @property
    def best(self) -> str | None:
        """The first of the moves, or None if the game is over."""
        return self.moves[0].move if self.moves else None


def actions_of(move: str) -> list[int]:
    """A move as OpenSpiel's actions: its step, and then each of its removals.

    >>> actions_of("a4-a1xd7"), actions_of("a7xe3xd6")
    ([261, 1], [0, 17, 4])
    """
    step, *removals = move.split("x")
    origin, _, target = step.rpartition("-")
    first = len(POINTS) * (POINTS.index(origin) + 1) if origin else 0
    return [first + POINTS.index(target), *map(POINTS.index, removals)]
