"""Rules, positions and games, which need no tables."""

import copy
import pickle
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import WIN_IN_THREE, printed, random_game

from trilha import Colour, Game, Position, Rules, Value, read_games

UNUSUAL = Rules("lasker", men=(7, 5), fly_at=4, blocked="draw", endgame_limit=10, unprotected_mills=True)


def test_values_are_numbers() -> None:
    assert [int(value) for value in (Value.LOSS, Value.DRAW, Value.WIN)] == [-1, 0, 1]
    assert -Value.WIN is Value.LOSS
    assert f"{Value.DRAW}" == "draw"


def test_keywords_change_a_preset_as_flags_do() -> None:
    assert Rules("trilha", limit=None) == Rules("classic") != Rules()
    assert Rules(men=12, diagonals=True) == Rules("twelve")
    assert Rules("classic", men=10, place_or_move=True) == Rules("lasker")
    assert Rules(no_flying=True) == Rules(flying=False) == Rules().replace(no_flying=True)
    assert Rules(men="9,7") == Rules(men=(9, 7))
    assert (UNUSUAL.men, UNUSUAL.fly_at, UNUSUAL.blocked, UNUSUAL.limit) == ((7, 5), 4, "draw", None)


def test_bad_rules_are_explained() -> None:
    with pytest.raises(ValueError, match="no rules called"):
        Rules("chess")
    with pytest.raises(ValueError, match="3 to 12"):
        Rules(men=300)
    with pytest.raises(ValueError, match="no rule option"):
        Rules(pieces=5)


def test_everything_survives_pickling_and_its_own_repr() -> None:
    game = random_game(UNUSUAL, 1)
    for thing in (UNUSUAL, game.position, game):
        assert pickle.loads(pickle.dumps(thing)) == thing == copy.deepcopy(thing)
        assert eval(repr(thing)) == thing
    assert len({Position(), Position("start", Rules()), Position("start", "classic")}) == 2


def test_a_position_tells_what_is_on_it() -> None:
    position = Position("WWB..................... b 7 8")
    assert position.turn is Colour.BLACK
    assert position.pieces == {"a7": "white", "d7": "white", "g7": "black"}
    assert position.in_hand == {Colour.WHITE: 7, Colour.BLACK: 8}
    assert (position.board, position.hands) == ([-1, -1, 1] + [0] * 21, [8, 7])
    assert Position("W: a4 d2 d1 B: c5 f4 d3 w") == Position(WIN_IN_THREE)
    assert Position(WIN_IN_THREE).play("d2-a1").clock == 1


def test_an_illegal_move_changes_nothing() -> None:
    game = Game(moves="a7 a1 d7 d1")
    for move, reason in [("a7", "is taken"), ("g7", "must remove"), ("z9", "not a move")]:
        with pytest.raises(ValueError, match=reason):
            game.push(move)
    assert game.moves == ["a7", "a1", "d7", "d1"]
    with pytest.raises(IndexError):
        Game().pop()


def test_a_game_ends_by_repetition() -> None:
    game = Game(Position("W.B...B...W......W..BB.W w 0 0"), "a7-d7 g7-g4 d7-a7 g4-g7 " * 2)
    assert game.ending is not None
    assert (game.ending.kind, game.ending.value, game.legal_moves) == ("repetition", Value.DRAW, [])
    other = game.copy()
    assert other.pop() == "g4-g7"
    assert (other.ending, len(game.moves)) == (None, 8)


def test_a_board_draws_itself() -> None:
    game = Game(Position("start", "twelve"), "d6 f4 a1")
    assert game._repr_svg_() == game.position._repr_svg_()
    drawing = ElementTree.fromstring(game._repr_svg_())
    assert drawing.findtext("{*}title") == "Black to place"
    assert [circle.get("fill") for circle in drawing.findall("{*}circle")].count("#ffffff") == 2
    assert "Black has lost" in Game(Position("start", Rules(men=3)), "a7 b6 d7 d6 g7xd6")._repr_svg_()


def test_records_keep_their_tags_and_their_rules() -> None:
    text = '[White "Zoë"]\n\n1. d6 f4 *\n\n[Variant "Lasker Morris"]\n\n1. d6 f4 2. d6-d5 *\n'
    first, second = read_games(text.encode("utf-16"), "classic")
    assert (first.tags, first.game) == ({"White": "Zoë"}, Game(Position("start", "classic"), "d6 f4"))
    assert second.game.position.rules.place_or_move
    with pytest.raises(ValueError, match=r"game 2: .*ply 2"):
        read_games("1. d6 *\n1. d6 d6 *")


def test_a_path_is_told_from_its_contents() -> None:
    with pytest.raises(TypeError, match="read_bytes"):
        read_games(Path("club.pgn"))  # type: ignore[arg-type]


def test_the_command_counts_the_same_moves() -> None:
    position = random_game(Rules("lasker"), 1).positions[9]
    replies = sum(len(position.play(move).legal_moves) for move in position.legal_moves)
    [counts] = printed("perft", "2", str(position), "--rules", "lasker")
    assert counts["nodes"] == [len(position.legal_moves), replies]


def test_a_game_that_plays_past_a_draw_can_be_pickled() -> None:
    shuffle = "a7-a4 g1-g4 a4-a7 g4-g1 "
    game = read_games("W: a7 d6 c5 f2 B: g1 d2 e3 b6 w\n" + 3 * shuffle)[0].game
    assert len(game.moves) == 12
    assert pickle.loads(pickle.dumps(game)) == game
