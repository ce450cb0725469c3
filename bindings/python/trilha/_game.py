"""Positions and games. A move is a whole turn, as text: "d6", "d6-d5", "d6-d5xa1" or "a7xe3xd6"."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from trilha import _native
from trilha._rules import Rules, as_rules
from trilha._values import NO_BAN, POINTS, Colour, Ending, Value, actions_of

if TYPE_CHECKING:
    from trilha._native import _EndingFields

_SIDES = (Colour.WHITE, Colour.BLACK)


class Position:
    """The pieces, the player to move, the clock and any bans, under a set of rules.

    The text is "start", "BOARD TURN WHITE_IN_HAND BLACK_IN_HAND [CLOCK] [ban:d6-d7]", or any other
    notation that `trilha query` reads. Positions never change, and can be compared, hashed and pickled.
    In a notebook, one draws itself.

    >>> position = Position("start").play("a7")
    >>> print(position)
    W....................... b 8 9
    >>> len(position.legal_moves)
    23
    """

    __slots__ = ("_native",)

    def __init__(self, text: str = "start", rules: Rules | str = "trilha") -> None:
        self._native = _native.Position(text, as_rules(rules)._native)

    @classmethod
    def _wrap(cls, native: _native.Position) -> Position:
        position = cls.__new__(cls)
        position._native = native
        return position

    @property
    def rules(self) -> Rules:
        """The rules that this position is played under."""
        return Rules._wrap(self._native.rules())

    @property
    def turn(self) -> Colour:
        """The player to move."""
        return _SIDES[self._native.turn()]

    @property
    def pieces(self) -> dict[str, Colour]:
        """The colour on each point that is taken."""
        masks = dict(zip(_SIDES, self._native.masks(), strict=True))
        return {point: side for bit, point in enumerate(POINTS) for side in _SIDES if masks[side] >> bit & 1}

    @property
    def in_hand(self) -> dict[Colour, int]:
        """The pieces that each side has yet to place."""
        return dict(zip(_SIDES, self._native.hands(), strict=True))

    @property
    def clock(self) -> int:
        """The plies since the last removal or placement."""
        return self._native.clock()

    @property
    def banned(self) -> dict[Colour, str]:
        """The step that a side may not make next, as it would go straight back into a mill."""
        return {side: step for side, step in zip(_SIDES, self._native.banned_steps(), strict=True) if step}

    @property
    def board(self) -> list[int]:
        """This position's row of `boards`: 1 for the mover, -1 for the opponent and 0 for empty."""
        mover, opponent = self._mover_first(self._native.masks())
        return [(mover >> bit & 1) - (opponent >> bit & 1) for bit in range(len(POINTS))]

    @property
    def hands(self) -> list[int]:
        """This position's row of `hands`: the mover's, then the opponent's."""
        return self._mover_first(self._native.hands())

    @property
    def bans(self) -> list[int]:
        """This position's row of `bans`: the mover's banned action, then the opponent's, or -1."""
        steps = self._native.banned_steps()
        return self._mover_first([actions_of(step)[0] if step else NO_BAN for step in steps])

    @property
    def ending(self) -> Ending | None:
        """Why the game is over, if it is. Repetition takes a history: see `Game`."""
        return _ending(self._native.ending())

    @property
    def legal_moves(self) -> list[str]:
        """Every legal move; none if the game is over."""
        return self._native.legal_moves()

    def play(self, move: str) -> Position:
        """The position after a move. An illegal one raises a `ValueError` that says why."""
        return Position._wrap(self._native.play(move))

    def svg(self) -> str:
        """A picture of the position."""
        return _native.Game(self._native).svg()

    def _repr_svg_(self) -> str:
        return self.svg()

    def _mover_first(self, white_first: list[int]) -> list[int]:
        return white_first if self.turn is Colour.WHITE else white_first[::-1]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._native == other._native

    def __hash__(self) -> int:
        return hash(self._native)

    def __str__(self) -> str:
        return str(self._native)

    def __repr__(self) -> str:
        return f"Position({str(self)!r}, {self.rules!r})"

    def __reduce__(self) -> tuple[type[Position], tuple[str, Rules]]:
        return Position, (str(self), self.rules)


class Game:
    """A first position and the moves played from it, which is what the repetition rule needs.

    >>> game = Game(Position("start"), "d6 f4")
    >>> game.push("d2")
    >>> game.pop(), game.moves
    ('d2', ['d6', 'f4'])
    """

    __slots__ = ("_native",)

    def __init__(self, start: Position | None = None, moves: Iterable[str] | str = ()) -> None:
        self._native = _native.Game(native_position(Position() if start is None else start))
        for move in moves.split() if isinstance(moves, str) else moves:
            self.push(move)

    @classmethod
    def _wrap(cls, native: _native.Game) -> Game:
        game = cls.__new__(cls)
        game._native = native
        return game

    @property
    def position(self) -> Position:
        """The position now."""
        return Position._wrap(self._native.position())

    @property
    def positions(self) -> list[Position]:
        """The first position, then the one after each move."""
        return [Position._wrap(native) for native in self._native.positions()]

    @property
    def moves(self) -> list[str]:
        """The moves played."""
        return self._native.moves()

    @property
    def ending(self) -> Ending | None:
        """Why the game is over, if it is."""
        return _ending(self._native.ending())

    @property
    def legal_moves(self) -> list[str]:
        """Every legal move; none if the game is over."""
        return [] if self.ending else self.position.legal_moves

    def push(self, move: str) -> None:
        """Play a move. An illegal one raises a `ValueError` that says why, and changes nothing."""
        self._native.push(move)

    def pop(self) -> str:
        """Take back the last move, and return it. Raises `IndexError` if there is none."""
        move = self._native.pop()
        if move is None:
            raise IndexError("no move has been played")
        return move

    def copy(self) -> Game:
        """A game with the same moves, which goes its own way."""
        return Game._wrap(self._native.copy())

    def _repr_svg_(self) -> str:
        return self._native.svg()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._native == other._native

    def __repr__(self) -> str:
        return f"Game({self.positions[0]!r}, {' '.join(self.moves)!r})"

    def __reduce__(self) -> tuple[Callable[..., Game], tuple[object, ...]]:
        start = self.positions[0]
        try:
            Game(start, self.moves)
        except ValueError:
            # A record has played on after a draw by rule, which only its reader allows.
            return _read_back, (self._native.pgn(), start.rules)
        return Game, (start, self.moves)


def native_position(position: Position) -> _native.Position:
    """The compiled part of what must be a position."""
    if not isinstance(position, Position):
        raise TypeError(f"expected a trilha.Position, not {type(position).__name__}")
    return position._native


def _read_back(pgn: str, rules: Rules) -> Game:
    return Game._wrap(_native.read_games(pgn.encode(), rules._native)[0].game())


def _ending(fields: _EndingFields | None) -> Ending | None:
    return None if fields is None else Ending(fields["kind"], fields["reason"], Value(fields["value"]))
