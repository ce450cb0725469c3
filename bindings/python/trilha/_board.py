"""The board's points, and its picture."""

from __future__ import annotations

from collections.abc import Mapping
from html import escape

from trilha._values import Colour

_ROWS = ("a7 d7 g7", "b6 d6 f6", "c5 d5 e5", "a4 b4 c4 e4 f4 g4", "c3 d3 e3", "b2 d2 f2", "a1 d1 g1")

POINTS = tuple(point for row in _ROWS for point in row.split())
"""The names of the points, in reading order."""

# Each is drawn as one line through its points.
_RINGS = ("a7 g7 g1 a1 a7", "b6 f6 f2 b2 b6", "c5 e5 e3 c3 c5")
_SPOKES = ("d7 d5", "a4 c4", "e4 g4", "d3 d1")
_DIAGONALS = ("a7 c5", "g7 e5", "a1 c3", "g1 e3")

_FILES = "abcdefg"
_STEP = 40
_WIDTH = 8 * _STEP
_HEIGHT = 9 * _STEP
_INK = "#3b2f20"
_FILL = {Colour.WHITE: "#fffdf7", Colour.BLACK: "#26221c"}


def picture(pieces: Mapping[str, Colour], *, diagonals: bool, caption: str) -> str:
    """The board as SVG, with its coordinates and a line of text below."""
    paths = _RINGS + _SPOKES + (_DIAGONALS if diagonals else ())
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{_HEIGHT}"',
        f' viewBox="0 0 {_WIDTH} {_HEIGHT}" font-family="sans-serif" font-size="12" text-anchor="middle">',
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="8" fill="#ecd9b0"/>',
        *map(_line, paths),
        *(_disc(point, pieces.get(point)) for point in POINTS),
        *(_text(_STEP * column, _STEP * 7.8, file) for column, file in enumerate(_FILES, 1)),
        *(_text(_STEP * 0.3, _STEP * (8 - rank) + 4, str(rank)) for rank in range(1, 8)),
        _text(_WIDTH / 2, _STEP * 8.5, caption),
        "</svg>",
    ]
    return "".join(parts)


def _place(point: str) -> tuple[int, int]:
    return _STEP * (_FILES.index(point[0]) + 1), _STEP * (8 - int(point[1]))


def _line(path: str) -> str:
    corners = " ".join(f"{x},{y}" for x, y in map(_place, path.split()))
    return f'<polyline points="{corners}" fill="none" stroke="{_INK}" stroke-width="2"/>'


def _disc(point: str, piece: Colour | None) -> str:
    x, y = _place(point)
    if piece is None:
        return f'<circle cx="{x}" cy="{y}" r="4" fill="{_INK}"/>'
    return f'<circle class="{piece}" cx="{x}" cy="{y}" r="14" fill="{_FILL[piece]}" stroke="{_INK}"/>'


def _text(x: float, y: float, words: str) -> str:
    return f'<text x="{x:g}" y="{y:g}" fill="{_INK}">{escape(words)}</text>'
