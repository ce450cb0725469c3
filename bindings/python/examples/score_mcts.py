"""Scores OpenSpiel's MCTS player: its results against the perfect bot, and its accuracy.

trilha solve --rules classic --depth dtm
python score_mcts.py --games 10 --simulations 100
"""

import argparse
from collections import Counter

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts

import trilha
from trilha.openspiel import GAME, Oracle, PerfectBot, turn_of


def random_opening(game: pyspiel.Game, men: int, random: np.random.RandomState) -> pyspiel.State:
    """Plays at random until only so many men are left."""
    state = game.new_initial_state()
    while True:
        position = turn_of(state).position
        if state.is_terminal():
            state = game.new_initial_state()
        elif len(position.pieces) + sum(position.hands) <= men:
            return state
        else:
            state.apply_action(random.choice(state.legal_actions()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", help="the directory; by default that of the trilha command")
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--simulations", type=int, default=100)
    parser.add_argument("--men", type=int, default=18, choices=range(6, 19), help="start with this many left")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    game = pyspiel.load_game(GAME)
    random = np.random.RandomState(arguments.seed)
    rollouts = mcts.RandomRolloutEvaluator(random_state=random)
    student = mcts.MCTSBot(game, 2.0, arguments.simulations, rollouts, random_state=random)
    tables = trilha.Tablebase(arguments.tables, "classic")
    oracle = Oracle(tables)
    teacher = PerfectBot(tables)

    results: Counter[trilha.Value] = Counter()
    decisions = mistakes = 0
    for number in range(arguments.games):
        side = number % 2
        state = random_opening(game, arguments.men, random)
        while not state.is_terminal():
            if state.current_player() != side:
                state.apply_action(teacher.step(state))
                continue
            action = student.step(state)
            values = oracle.action_values(state)
            decisions += min(values.values()) < max(values.values())
            mistakes += values[action] < max(values.values())
            state.apply_action(action)
        results[trilha.Value(int(state.returns()[side]))] += 1

    print("MCTS:", ", ".join(f"{results[value]} {value}" for value in reversed(trilha.Value)))
    print(f"{mistakes} mistakes in {decisions} decisions")


if __name__ == "__main__":
    main()
