"""Checks the arrays of a batch, and views its answers as arrays.

Only batches import this, so that the command starts without NumPy.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from trilha._rules import Rules
from trilha._values import NO_BAN, POINTS

ACTIONS = len(POINTS) + len(POINTS) ** 2


class Rows(NamedTuple):
    """The arrays as `src/rows.rs` takes them."""

    boards: bytes
    hands: bytes
    clocks: bytes
    removing: bytes
    bans: bytes | None


def rows(
    rules: Rules,
    boards: ArrayLike,
    hands: ArrayLike,
    clocks: ArrayLike | None,
    removing: ArrayLike | None,
    bans: ArrayLike | None,
) -> Rows:
    """Raises `ValueError` for a wrong shape, and for a number that its column's type would change."""
    boards = _numbers("boards", boards)
    if boards.shape[1:] != (len(POINTS),):
        raise ValueError(f"boards must have the shape (n, {len(POINTS)}), not {boards.shape}")
    if bans is None and rules.return_ban:
        raise ValueError("these rules have a return ban, so the rows need their bans, with -1 for none")
    count = len(boards)
    zeros = np.zeros(count, np.uint8)
    return Rows(
        boards=_bytes("boards", boards, boards.shape, np.int8),
        hands=_bytes("hands", hands, (count, 2), np.uint8),
        clocks=_bytes("clocks", zeros if clocks is None else clocks, (count,), np.uint16),
        removing=_bytes("removing", zeros if removing is None else removing, (count,), np.uint8),
        bans=None if bans is None else _bans(bans, count),
    )


def values(answer: bytearray) -> NDArray[np.int8]:
    return np.frombuffer(answer, np.int8)


def action_values(answer: bytearray) -> NDArray[np.int8]:
    return np.frombuffer(answer, np.int8).reshape(-1, ACTIONS)


def distances(answer: bytearray) -> tuple[NDArray[np.int8], NDArray[np.int32], NDArray[np.int32]]:
    value, dtz, dtm = np.frombuffer(answer, np.int32).reshape(-1, 3).T
    return value.astype(np.int8), dtz.copy(), dtm.copy()


def _bans(given: ArrayLike, count: int) -> bytes:
    packed = _bytes("bans", given, (count, 2), np.int16)
    actions = np.frombuffer(packed, np.int16)
    wrong = (actions != NO_BAN) & ((actions < len(POINTS)) | (actions >= ACTIONS))
    if wrong.any():
        place = wrong.argmax()
        raise ValueError(
            f"row {place // 2}: a ban is -1 or an action that moves a piece, not {actions[place]}"
        )
    return packed


def _numbers(name: str, given: ArrayLike) -> NDArray[Any]:
    try:
        array = np.asarray(given)
    except ValueError as cause:
        raise ValueError(f"{name} is not an array: {cause}") from None
    if array.dtype.kind not in "biuf":
        raise ValueError(f"{name} must hold whole numbers, not {array.dtype}")
    return array


def _bytes(name: str, given: ArrayLike, shape: tuple[int, ...], dtype: type[np.generic]) -> bytes:
    array = _numbers(name, given)
    if array.shape != shape:
        raise ValueError(f"{name} must have the shape {shape}, not {array.shape}")
    if array.dtype == dtype:
        return array.tobytes()
    # A cast wraps 257 round to 1 and cuts 0.5 to 0, either of which would be another position.
    with np.errstate(invalid="ignore"):
        cast = array.astype(dtype)
    changed = cast != array
    if changed.any():
        place = np.unravel_index(changed.argmax(), shape)
        raise ValueError(f"row {place[0]}: {name} cannot hold {array[place]}")
    return cast.tobytes()
