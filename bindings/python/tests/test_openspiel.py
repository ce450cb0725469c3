"""OpenSpiel's own game, against ours."""

import random
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import pyspiel
import pytest
from support import REPOSITORY

from trilha import ILLEGAL, Colour, MissingTableError, Position, Rules, Tablebase, Value, solve
from trilha.openspiel import GAME, Oracle, PerfectBot, actions_of, turn_of


def random_states(seed: int) -> Iterator[pyspiel.State]:
    dice = random.Random(seed)
    state = pyspiel.load_game(GAME).new_initial_state()
    while not state.is_terminal():
        yield state.clone()
        state.apply_action(dice.choice(state.legal_actions()))
    yield state


def endgames(count: int) -> Iterator[pyspiel.State]:
    """From different games, a state of seven men with many turns to go."""
    for seed in range(10_000):
        states = list(random_states(seed))[:150]
        if count == 0:
            return
        if states[-1].is_terminal() or len(turn_of(states[-1]).position.pieces) > 7:
            continue
        count -= 1
        yield next(state for state in states[30:] if len(turn_of(state).position.pieces) == 7)
    raise AssertionError("too few games reach an endgame")


def test_the_legal_actions_agree_over_seeded_games() -> None:
    endings = set()
    for seed in range(60):
        *states, last = random_states(seed)
        position = Position("start", "classic")
        for state, action in zip(states, last.history(), strict=True):
            turn = turn_of(state)
            assert str(turn.position).split()[:4] == str(position).split()[:4]
            assert sorted(set(turn.choices.values())) == state.legal_actions()
            played = [action] if turn.step is None else [turn.step, action]
            for move in position.legal_moves:
                if actions_of(move) == played:
                    position = position.play(move)
        endings.add(position.ending and position.ending.kind)
        loser = 0 if position.turn is Colour.WHITE else 1
        assert last.returns()[loser] == (-1 if position.ending else 0)
    assert endings >= {None, "two_pieces"}


def test_the_oracle_and_the_arrays_agree_with_openspiel(directory: Path) -> None:
    tables = Tablebase(directory, "classic")
    oracle = Oracle(tables, turn_limit=False)
    dice = random.Random(1)
    removals = 0
    for state in endgames(4):
        while not state.is_terminal():
            values = oracle.action_values(state)
            assert list(values) == state.legal_actions()
            assert oracle.value(state) == max(values.values())
            turn = turn_of(state)
            if turn.step is None:
                [row] = tables.action_values([turn.position.board], [turn.position.hands])
                assert {action: value for action, value in enumerate(row) if value != ILLEGAL} == values
            removals += turn.step is not None
            state.apply_action(dice.choice([oracle.best_action(state), dice.choice(list(values))]))
        assert oracle.action_values(state) == {}
        assert oracle.value(state) == min(state.returns())
    assert removals > 0


def test_the_bot_gets_at_least_the_value(directory: Path) -> None:
    tables = Tablebase(directory, "classic")
    results = []
    for seed, state in enumerate(endgames(6)):
        side = state.current_player()
        promised = Oracle(tables).value(state)
        bots = [pyspiel.make_uniform_random_bot(player, seed) for player in (0, 1)]
        bots[side] = PerfectBot(tables)
        results.append(pyspiel.evaluate_bots(state, bots, seed)[side])
        assert results[-1] >= promised
    assert Value.WIN in results


def test_a_win_counts_only_if_it_comes_within_the_200_turns(directory: Path) -> None:
    tables = Tablebase(directory, "classic")
    oracle = Oracle(tables)
    bots = [PerfectBot(tables), PerfectBot(tables)]
    margins = set()
    dice = random.Random(1)
    for state in endgames(30):
        while not state.is_terminal():
            turn = turn_of(state)
            dtm = tables.probe(turn.position).dtm
            if turn.step is None and dtm is not None and abs(turn.left - dtm) <= 1:
                margins.add(turn.left - dtm)
                result = pyspiel.evaluate_bots(state.clone(), bots, 1)[state.current_player()]
                assert oracle.value(state) == max(oracle.action_values(state).values()) == result
            # With no mill, the game runs into its last turn.
            player = state.current_player()
            legal = state.legal_actions()
            quiet = [action for action in legal if state.child(action).current_player() != player]
            state.apply_action(dice.choice(quiet or legal))
    assert margins == {-1, 0, 1}


def test_a_win_has_no_value_without_its_distance_to_mate(tmp_path: Path) -> None:
    solve(tmp_path, "classic", pieces=7, progress=False)
    tables = Tablebase(tmp_path, "classic")
    endless = Oracle(tables, turn_limit=False)
    [won] = endgames(1)
    dice = random.Random(1)
    while endless.value(won) is not Value.WIN:
        won.apply_action(dice.choice(won.legal_actions()))
    with pytest.raises(MissingTableError, match="--depth dtm"):
        Oracle(tables).value(won)


def test_other_games_and_rules_are_refused(directory: Path) -> None:
    for rules in [Rules("twelve"), Rules("trilha"), Rules("classic", endgame_limit=10)]:
        with pytest.raises(ValueError, match='tables of "classic"'):
            PerfectBot(Tablebase(directory, rules))
    with pytest.raises(ValueError, match="tic_tac_toe"):
        turn_of(pyspiel.load_game("tic_tac_toe").new_initial_state())


def test_the_example_scores_mcts(directory: Path) -> None:
    example = REPOSITORY / "bindings/python/examples/score_mcts.py"
    flags = ["--tables", str(directory), "--men", "7", "--games", "2", "--simulations", "5"]
    output = subprocess.check_output([sys.executable, example, *flags], text=True)
    wins, draws, losses, mistakes, decisions = map(int, re.findall(r"\d+", output))
    assert wins + draws + losses == 2
    assert 0 < mistakes <= decisions
