"""The return ban, a removal for each mill, and safe mills."""

import pickle
import random
from pathlib import Path

import pyspiel
import pytest

import trilha
from trilha import Colour, Position, Rules, Tablebase, openspiel

RULES = Rules("twelve", return_ban="federation", multiple_removals=True, flying=False)


@pytest.fixture(scope="module")
def tables(tmp_path_factory: pytest.TempPathFactory) -> Tablebase:
    directory = tmp_path_factory.mktemp("house")
    trilha.solve(directory, RULES, table="5v4", progress=False)
    return Tablebase(directory, RULES)


def banned_positions() -> list[Position]:
    """White has just gone from d7 to d6, and either side is to move."""
    dice = random.Random(1)
    free = [point for point in trilha.POINTS if point not in "a7 d7 g7 b6 d6 f6"]
    blacks = [" ".join(dice.sample(free, 4)) for _ in range(50)]
    texts = [f"W: a7 g7 b6 d6 f6 B: {black} {turn} 0 0 ban:d6-d7" for black in blacks for turn in "wb"]
    return [Position(text, RULES) for text in texts]


def test_keywords_come_in_any_order() -> None:
    assert Rules("morabaraba", safe_mills=True, return_ban=None).safe_mills
    assert Rules(safe_mills=True).replace(unprotected_mills=True, no_safe_mills=True).unprotected_mills
    with pytest.raises(ValueError, match="safe mills cannot have the federation's return ban"):
        Rules("morabaraba", safe_mills=True)


def test_a_position_keeps_its_ban() -> None:
    position = Position("W: a7 d7 g7 b6 f6 B: a1 d1 b2 c3 e3 f2 g4 w", RULES).play("d7-d6xg4")
    assert (position.banned, position.bans) == ({Colour.WHITE: "d6-d7"}, [-1, 24 + 24 * 4 + 1])
    assert pickle.loads(pickle.dumps(position)) == position == eval(repr(position))
    with pytest.raises(ValueError, match="may not go straight back"):
        position.play("e3-e4").play("d6-d7xe4")


def test_rows_have_the_values_of_their_bans(tables: Tablebase) -> None:
    positions = banned_positions()
    boards, hands = [each.board for each in positions], [each.hands for each in positions]
    bans = [each.bans for each in positions]
    expected = [tables.probe(position) for position in positions]
    assert list(tables.values(boards, hands, bans=bans)) == [verdict.value for verdict in expected]
    distances = list(tables.distances(boards, hands, bans=bans).dtz)
    assert distances == [-1 if verdict.dtz is None else verdict.dtz for verdict in expected]
    assert distances != list(tables.distances(boards, hands, bans=[[-1, -1]] * len(boards)).dtz)
    assert tables.action_values(boards, hands, bans=bans)[0, bans[0][0]] == trilha.ILLEGAL


def test_rows_without_sound_bans_are_refused(tables: Tablebase) -> None:
    position = banned_positions()[0]
    for bans, reason in [
        (None, "return ban"),
        ([position.bans[::-1]], "row 0: .* cannot be banned"),
        ([[0, -1]], "row 0: a ban is -1 or"),
        ([[600, -1]], "row 0: a ban is -1 or"),
    ]:
        with pytest.raises(ValueError, match=reason):
            tables.values([position.board], [position.hands], bans=bans)


def test_the_first_of_two_removals_has_the_value_of_the_best_second(tmp_path: Path) -> None:
    # Only three pieces that fly can hold out against five, so that the choice matters.
    rules = Rules("twelve", multiple_removals=True)
    trilha.solve(tmp_path, rules, table="3v5", progress=False)
    tables = Tablebase(tmp_path, rules)
    dice = random.Random(1)
    white = ["b6", "d6", "f6", "d7", "d5"]
    seconds_differ = False
    for _ in range(40):
        black = dice.sample([point for point in trilha.POINTS if point not in white], 5)
        board = Position(f"W: {' '.join(white)} B: {' '.join(black)} w", rules).board
        actions = tables.action_values([board], [[0, 0]], removing=[2])[0]
        assert tables.values([board], [[0, 0]], removing=[2])[0] == actions.max()
        for first in (point for point in range(24) if actions[point] != trilha.ILLEGAL):
            after = [0 if point == first else cell for point, cell in enumerate(board)]
            seconds = tables.action_values([after], [[0, 0]], removing=[1])[0]
            assert actions[first] == seconds.max()
            seconds_differ |= len(set(seconds) - {trilha.ILLEGAL}) > 1
    assert seconds_differ


def test_openspiel_refuses_what_its_game_lacks() -> None:
    state = pyspiel.load_game(openspiel.GAME).new_initial_state()
    for option, value in [("return_ban", "sanmill"), ("multiple_removals", "true"), ("safe_mills", "true")]:
        with pytest.raises(ValueError, match=option):
            openspiel.turn_of(state, Rules("classic", **{option: value}))
