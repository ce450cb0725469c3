"""A perfect bot and an oracle for OpenSpiel's `nine_mens_morris`. Needs the package `open-spiel`.

OpenSpiel plays as "classic" does, but calls a game drawn after 200 turns. It takes a distance to mate
to tell whether a win comes in time, so the oracle needs tables of depth "dtm" for all but draws.
"""

from __future__ import annotations

import shlex
from typing import NamedTuple

import pyspiel

from trilha._errors import MissingTableError
from trilha._game import Position
from trilha._rules import Rules, as_rules
from trilha._tablebase import Tablebase
from trilha._values import POINTS, Colour, Value, Verdict, actions_of

__all__ = ["GAME", "Oracle", "PerfectBot", "Turn", "actions_of", "turn_of"]

GAME = "nine_mens_morris"
"""The name for `pyspiel.load_game`."""

_MOST_TURNS = 200

_LACKED_OPTIONS = ("return_ban", "multiple_removals", "safe_mills")
"""Under these, the actions of a state's history would not be the turns that they seem."""


class Turn(NamedTuple):
    """Where a state stands. OpenSpiel makes a removal an action of its own, after the mill's step."""

    position: Position
    """The position at the start of the turn, at clock 0."""
    step: int | None
    """The action that has closed a mill, if its removal is owed."""
    left: int
    """The turns that may still be played, this one included."""

    @property
    def choices(self) -> dict[str, int]:
        """Each legal move that the turn can still become, with the next action towards it."""
        moves = {move: actions_of(move) for move in self.position.legal_moves}
        if self.step is None:
            return {move: actions[0] for move, actions in moves.items()}
        return {move: actions[1] for move, actions in moves.items() if actions[0] == self.step}


def turn_of(state: pyspiel.State, rules: Rules | str = "classic") -> Turn:
    """Read a state. Player 0 is White."""
    if state.get_game().get_type().short_name != GAME:
        raise ValueError(f"the state is of {state.get_game()}, not of {GAME}")
    for option in _LACKED_OPTIONS:
        if as_rules(rules).options[option]:
            raise ValueError(f"OpenSpiel's states cannot be read under rules with {option}")
    # The history is the one complete account of a state: its tensor lacks the hands.
    history = state.full_history()
    step = None
    if history and history[-1].player == state.current_player():
        step = history.pop().action

    board = ["."] * len(POINTS)
    in_hand = [9, 9]
    last_player = 1
    left = _MOST_TURNS
    for event in history:
        origin, target = divmod(event.action, len(POINTS))
        if event.player == last_player:
            board[target] = "."
        elif origin == 0:
            board[target] = "WB"[event.player]
            in_hand[event.player] -= 1
        else:
            board[target], board[origin - 1] = board[origin - 1], "."
        left -= event.player != last_player
        last_player = event.player
    mover = "wb"[1 - last_player]
    return Turn(Position(f"{''.join(board)} {mover} {in_hand[0]} {in_hand[1]}", rules), step, left)


class Oracle:
    """The exact values of states and of their actions."""

    def __init__(self, tables: Tablebase, *, turn_limit: bool = True) -> None:
        """Without `turn_limit`, the values are those of a game that may go on past 200 turns."""
        if tables.rules != Rules("classic"):
            raise ValueError(f'OpenSpiel needs the tables of "classic", not those of {tables.rules}')
        self.tables = tables
        self.turn_limit = turn_limit

    def value(self, state: pyspiel.State) -> Value:
        """The value for the player to act. In a finished game, for the one who would be next."""
        turn = turn_of(state)
        if state.is_terminal():
            return Value(int(state.returns()[0 if turn.position.turn is Colour.WHITE else 1]))
        if turn.step is None:
            return self._within(turn.left, self.tables.probe(turn.position))
        return max(self.action_values(state).values())

    def action_values(self, state: pyspiel.State) -> dict[int, Value]:
        """The value of each legal action for the player to act. A mill has that of its best removal."""
        if state.is_terminal():
            return {}
        turn = turn_of(state)
        values: dict[int, Value] = {}
        for move, action in turn.choices.items():
            after = turn.position.play(move)
            ending = after.ending
            for_opponent = ending.value if ending else self._within(turn.left - 1, self.tables.probe(after))
            values[action] = max(-for_opponent, values.get(action, Value.LOSS))
        return dict(sorted(values.items()))

    def best_action(self, state: pyspiel.State) -> int:
        """The next action of the first move that `Tablebase.rank` gives, which makes progress in a win."""
        if state.is_terminal():
            raise ValueError("the game is over")
        turn = turn_of(state)
        choices = turn.choices
        ranked = self.tables.rank(turn.position).moves
        return next(choices[candidate.move] for candidate in ranked if candidate.move in choices)

    def _within(self, turns: int, verdict: Verdict) -> Value:
        """The value of a position from which only so many turns may be played."""
        if verdict.value is Value.DRAW or not self.turn_limit:
            return verdict.value
        if verdict.dtm is None:
            directory = shlex.quote(str(self.tables.directory))
            command = f"trilha solve --rules classic --depth dtm --tables={directory}"
            reason = f"only distances to mate tell whether this game ends within {_MOST_TURNS} turns"
            raise MissingTableError(f"{reason}; `{command}` solves them", command=command)
        return verdict.value if verdict.dtm <= turns else Value.DRAW


class PerfectBot(pyspiel.Bot):  # type: ignore[misc]
    """Plays `Oracle.best_action`, for either player."""

    def __init__(self, tables: Tablebase) -> None:
        super().__init__()
        self.oracle = Oracle(tables)

    def step(self, state: pyspiel.State) -> int:
        """The action to play."""
        return self.oracle.best_action(state)

    def restart_at(self, state: pyspiel.State) -> None:
        """The bot keeps nothing between steps, so it can start anywhere."""
