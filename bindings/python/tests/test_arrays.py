"""NumPy batches, against the command's answers under many rules."""

import random
import threading
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray
from support import WIN_IN_THREE, printed, random_game

import trilha
from trilha import ILLEGAL, POINTS, Colour, Position, Rules, Tablebase

NUMBERS = {"loss": -1, "draw": 0, "win": 1}


def owing_removal(position: Position, mill: str) -> str:
    """The position between a mill's step and its removal, as the command reads it."""
    board, _, white_in_hand, black_in_hand = str(position.play(mill)).split()
    place = POINTS.index(mill[-2:])
    victim = "B" if position.turn is Colour.WHITE else "W"
    return f"{board[:place]}{victim}{board[place + 1 :]} {position.turn[0]} {white_in_hand} {black_in_hand} x"


def arrays_of(lines: list[str]) -> dict[str, list[Any]]:
    arrays: dict[str, list[Any]] = {"boards": [], "hands": [], "clocks": [], "removing": []}
    for line in lines:
        board, turn, white_in_hand, black_in_hand, clock = f"{line} 0".split()[:5]
        sign = 1 if turn == "w" else -1
        arrays["boards"].append([sign * {"W": 1, "B": -1, ".": 0}[letter] for letter in board])
        arrays["hands"].append([int(white_in_hand), int(black_in_hand)][::sign])
        arrays["clocks"].append(0 if clock == "x" else int(clock))
        arrays["removing"].append(clock == "x")
    return arrays


def actions_in(answer: dict[str, Any]) -> list[int]:
    values = [ILLEGAL] * 600
    for move in answer["moves"]:
        step = move["move"].removeprefix("x").split("x")[0]
        *origin, target = map(POINTS.index, step.split("-"))
        action = 24 + 24 * origin[0] + target if origin else target
        values[action] = max(values[action], NUMBERS[move["value"]])
    return values


@pytest.mark.parametrize(
    ("flags", "rules"),
    [
        ("--men 4 --limit 8", Rules(men=4, limit=8)),
        ("--men 4 --limit none", Rules(men=4, limit=None)),
        ("--men 3,4 --unprotected-mills --fly-at 4", Rules(men=(3, 4), unprotected_mills=True, fly_at=4)),
        ("--rules lasker --men 4,3 --diagonals", Rules("lasker", men=(4, 3), diagonals=True)),
    ],
)
def test_arrays_give_what_the_command_prints(flags: str, rules: Rules, tmp_path: Path) -> None:
    trilha.solve(tmp_path, rules, depth="dtz" if rules.limit else "dtm", progress=False)
    positions = [position for seed in range(25) for position in random_game(rules, seed).positions]
    lines = [str(position) for position in positions]
    for position in positions:
        lines += [owing_removal(position, move) for move in position.legal_moves if "x" in move][:1]
    lines = random.Random(1).sample(lines, 150)
    answers = printed("query", "--batch", "-", "--tables", tmp_path, *flags.split(), stdin="\n".join(lines))
    arrays = arrays_of(lines)
    assert any(arrays["removing"])
    assert {answer["value"] for answer in answers} == set(NUMBERS)

    tables = Tablebase(tmp_path, rules)
    distances = tables.distances(**arrays)
    assert tables.values(**arrays).tolist() == [NUMBERS[answer["value"]] for answer in answers]
    assert distances.values.tolist() == [NUMBERS[answer["value"]] for answer in answers]
    assert distances.dtz.tolist() == [-1 if answer["dtz"] is None else answer["dtz"] for answer in answers]
    # A ranking sees a near end by itself, but the arrays have a DTM only from its tables.
    dtm = [None if rules.limit else answer["dtm"] for answer in answers]
    assert distances.dtm.tolist() == [-1 if plies is None else plies for plies in dtm]
    assert tables.action_values(**arrays).tolist() == [actions_in(answer) for answer in answers]


def batch(rows: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """Different positions of three against three."""
    first = np.tile(np.array(Position(WIN_IN_THREE).board, np.int8), (rows, 1))
    return np.random.default_rng(1).permuted(first, axis=1), np.zeros((rows, 2), np.int8)


def test_any_type_and_layout_of_array_gives_the_same(tables: Tablebase) -> None:
    boards, hands = batch(1000)
    expected = tables.values(boards, hands)
    assert (expected.dtype.name, expected.shape, expected.flags.writeable) == ("int8", (1000,), True)
    for dtype in ("int64", ">i2", "float32"):
        assert (tables.values(boards.astype(dtype), hands.astype(dtype)) == expected).all()
    assert (tables.values(np.asfortranarray(boards), np.broadcast_to(0, (1000, 2))) == expected).all()
    assert (tables.values(boards[::-3], hands[::-3]) == expected[::-3]).all()


def test_rows_keep_their_places_in_a_long_batch(tables: Tablebase) -> None:
    boards, hands = batch(140_000)
    values = tables.values(boards, hands)
    assert (values[-200:] == tables.values(boards[-200:], hands[-200:])).all()
    unfinished = tables.action_values(boards[:9000], hands[:9000])
    assert (unfinished.max(axis=1) == values[:9000]).all()
    boards[[135_001, 139_000]] = 0
    with pytest.raises(ValueError, match="row 135001:"):
        tables.values(boards, hands)


def test_an_empty_batch_has_empty_answers(tables: Tablebase) -> None:
    assert tables.values(*batch(0)).shape == tables.distances(*batch(0)).dtz.shape == (0,)
    assert tables.action_values(*batch(0)).shape == (0, 600)


@pytest.mark.parametrize(
    ("name", "value", "reason"),
    [
        ("boards", 2, "1, -1 or 0"),
        ("boards", 257, "257"),
        ("boards", 0.5, "0.5"),
        ("boards", np.nan, "nan"),
        ("boards", 1, "24 pieces"),
        ("hands", -1, "-1"),
        ("hands", 200, "203 pieces"),
        ("clocks", -1, "-1"),
        ("clocks", 65536, "65536"),
        ("removing", 256, "256"),
        ("removing", 1, "no mill"),
    ],
)
def test_a_bad_row_is_named(tables: Tablebase, name: str, value: float, reason: str) -> None:
    arrays = {name: np.array(column, float) for name, column in arrays_of([WIN_IN_THREE] * 700).items()}
    arrays[name][[613, 650]] = value
    for ask in (tables.values, tables.distances, tables.action_values):
        with pytest.raises(ValueError, match=f"row 613: .*{reason}"):
            ask(**arrays)


def test_a_bad_array_is_named(tables: Tablebase) -> None:
    boards, hands = batch(3)
    cases: list[tuple[Any, ...]] = [
        (boards[0], hands),
        (boards.T, hands),
        (boards[None], hands),
        (boards, hands[:2]),
        (boards, hands, [0]),
        (boards, hands, None, True),
        (boards.astype(complex), hands),
        (None, hands),
        ("start", hands),
        ([[0] * 24, [0]], hands),
    ]
    for arguments in cases:
        with pytest.raises(ValueError, match=r"^(boards|hands|clocks|removing) "):
            tables.values(*arguments)


def test_a_missing_table_names_its_row(tables: Tablebase) -> None:
    with pytest.raises(trilha.MissingTableError, match="row 1:"):
        tables.values(**arrays_of([WIN_IN_THREE, str(Position("start")), "W" * 24 + " w 0 0"]))


def test_other_threads_run_and_may_change_the_arrays(tables: Tablebase) -> None:
    boards, hands = batch(20_000)
    expected = tables.values(boards, hands)
    answers = []
    asking = threading.Thread(target=lambda: answers.append(tables.action_values(boards, hands)))
    asking.start()
    swaps = 0
    while asking.is_alive():
        # Swapping one row's colours keeps it valid, whenever it is read.
        boards[0] = -boards[0]
        swaps += 1
    assert swaps > 100
    assert (answers[0].max(axis=1)[1:] == expected[1:]).all()
