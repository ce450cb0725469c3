"""Solves Nine Men's Morris and its variants, and gives the exact value of any position.

`solve` writes the tables for some `Rules` into a directory. A `Tablebase` then answers for a
`Position`, for a `Game` with its history, or for the rows of NumPy arrays. Every value is for the
player to move. `trilha.openspiel` has a perfect bot and an oracle for OpenSpiel.
"""

from trilha._errors import DamagedTableError, MissingTableError, NoRoomError, TrilhaError
from trilha._game import Game, Position
from trilha._native import VERSION as _VERSION
from trilha._review import Record, Review, ReviewedMove, read_games
from trilha._rules import Rules
from trilha._solve import Forecast, Progress, Solved, forecast, solve
from trilha._tablebase import ILLEGAL, Distances, Tablebase
from trilha._values import POINTS, Colour, Ending, RankedMove, Ranking, Value, Verdict

__version__: str = _VERSION

__all__ = [
    "ILLEGAL",
    "POINTS",
    "Colour",
    "DamagedTableError",
    "Distances",
    "Ending",
    "Forecast",
    "Game",
    "MissingTableError",
    "NoRoomError",
    "Position",
    "Progress",
    "RankedMove",
    "Ranking",
    "Record",
    "Review",
    "ReviewedMove",
    "Rules",
    "Solved",
    "Tablebase",
    "TrilhaError",
    "Value",
    "Verdict",
    "forecast",
    "read_games",
    "solve",
]

# So that a traceback names `trilha.MissingTableError`, not a private module.
for _error in (TrilhaError, MissingTableError, DamagedTableError, NoRoomError):
    _error.__module__ = __name__
