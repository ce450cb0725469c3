"""Records of games, and their reviews."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any

from trilha import _native
from trilha._game import Game
from trilha._rules import Rules, as_rules
from trilha._values import Colour, Value


class Record:
    """A game as a file gives it. `read_games` makes these."""

    __slots__ = ("_native",)

    def __init__(self, game: Game) -> None:
        if not isinstance(game, Game):
            raise TypeError(f"expected a trilha.Game, not {type(game).__name__}")
        self._native = _native.Record(game._native)

    @classmethod
    def _wrap(cls, native: _native.Record) -> Record:
        record = cls.__new__(cls)
        record._native = native
        return record

    @property
    def game(self) -> Game:
        """The main line, under the record's own rules, as far as trilha has them. It may pass a draw."""
        return Game._wrap(self._native.game())

    @property
    def tags(self) -> dict[str, str]:
        """Such as White, Black and Result."""
        return dict(self._native.tags())

    @property
    def warnings(self) -> list[str]:
        """What there is to know about how the text was taken."""
        return self._native.warnings()

    def __repr__(self) -> str:
        return f"<Record of {len(self.game.moves)} plies, {self.tags}>"


def read_games(text: str | bytes, rules: Rules | str = "trilha") -> list[Record]:
    """Every game in the contents of a file, in any notation that `trilha analyse` reads.

    `rules` are for the games that do not name their own. A game that cannot be read raises a
    `ValueError` with its number.

    >>> [record.game.moves for record in read_games("1. d6 f4 *  1. a7 *")]
    [['d6', 'f4'], ['a7']]
    """
    if not isinstance(text, str | bytes):
        raise TypeError(f"expected a file's contents, as from path.read_bytes(), not {type(text).__name__}")
    contents = text.encode() if isinstance(text, str) else text
    return [Record._wrap(native) for native in _native.read_games(contents, as_rules(rules)._native)]


@dataclass(frozen=True)
class ReviewedMove:
    """One ply, judged for the player who made it."""

    ply: int
    """Its place in the game, from 1."""
    turn: Colour
    move: str
    before: Value | None
    """The value with best play before the move. None if it is unknown."""
    after: Value | None
    """The value with best play after it."""
    judged: bool
    """Whether the tables of the game's rules judged it. If not, its values are what other limits prove."""
    best: str | None
    decision: bool
    """Whether some legal move would have given away a win or a draw."""
    mistake: str | None
    """One of win_to_draw, win_to_loss and draw_to_loss."""
    better: tuple[str, ...]
    """After a mistake, every move that would have avoided it, best first."""
    kind: str | None
    """The kind of mistake, such as mill-not-blocked, where the refutation shows one."""
    refutation: tuple[str, ...]
    """The moves that punish a mistake, the opponent's first."""
    comment: str | None


@dataclass(frozen=True)
class Review:
    """A game with each of its plies judged."""

    summary: str
    """The story of the game, and what is not known of it."""
    rules: str
    """The rules that it was judged by, in words."""
    lacked: tuple[str, ...]
    """The game's rules that trilha lacks, such as one-time-mills. With any, no ply has a value."""
    missing_command: str | None
    """The command that solves the tables that the game lacks."""
    warnings: tuple[str, ...]
    """How the record was read, draws that it plays past, and missing tables."""
    plies: tuple[ReviewedMove, ...]
    deciding: ReviewedMove | None
    """The last mistake that left the game with the value that it has at the end."""

    @property
    def mistakes(self) -> list[ReviewedMove]:
        """The plies that changed the value."""
        return [ply for ply in self.plies if ply.mistake]

    def accuracy(self, side: Colour | str) -> float | None:
        """The share of a side's decisions with no mistake, from 0 to 1. None if it had none."""
        decisions = [ply for ply in self.plies if ply.turn is Colour(side) and ply.decision]
        return sum(not ply.mistake for ply in decisions) / len(decisions) if decisions else None


def review_from_json(text: str) -> Review:
    """From a game of `trilha analyse --json`."""
    game = json.loads(text)
    plies = tuple(map(_reviewed_move, game["plies"]))
    return Review(
        summary=game["summary"],
        rules=game["rules"],
        lacked=tuple(game["lacked"]),
        missing_command=game["missing_command"],
        warnings=tuple(game["warnings"]),
        plies=plies,
        deciding=None if game["deciding"] is None else plies[game["deciding"] - 1],
    )


def _reviewed_move(ply: dict[str, Any]) -> ReviewedMove:
    values = {str(value): value for value in Value}
    return ReviewedMove(
        ply=ply["ply"],
        turn=Colour(ply["turn"]),
        move=ply["move"],
        before=values.get(ply["before"]),
        after=values.get(ply["after"]),
        judged=ply["judged"],
        best=ply["best"],
        decision=ply["decision"],
        mistake=ply["mistake"],
        better=tuple(ply["better"]),
        kind=ply["kind"],
        refutation=tuple(ply["refutation"] or ()),
        comment=ply["comment"],
    )
