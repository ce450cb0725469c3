"""Times NumPy batches on the whole default game, and `query --batch --json` on the same positions.

pip install . && python bindings/python/benches/arrays.py --tables DIR
"""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

import trilha


def best_seconds(work: Callable[[], object]) -> float:
    """Of three runs, the first of which also maps and checks the pages."""
    times = []
    for _ in range(3):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def sliding_boards(rows: int) -> NDArray[np.int8]:
    """Any arrangement of 3 to 9 pieces a side, so that no row helps the next."""
    generator = np.random.default_rng(1)
    mover, opponent = generator.integers(3, 10, (2, rows, 1))
    points = np.arange(24)
    boards = (points < mover).astype(np.int8) - (points >= 24 - opponent)
    shuffled: NDArray[np.int8] = generator.permuted(boards, axis=1)
    return shuffled


def played_positions(tables: trilha.Tablebase, count: int) -> list[trilha.Position]:
    """From games in which nine moves in ten keep the value."""
    dice = random.Random(1)
    positions: list[trilha.Position] = []
    while len(positions) < count:
        game = trilha.Game()
        while not game.ending:
            positions.append(game.position)
            values = tables.move_values(game.position)
            least = max(values.values()) if dice.random() < 0.9 else trilha.Value.LOSS
            game.push(dice.choice([move for move, value in values.items() if value >= least]))
    return positions[:count]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables")
    parser.add_argument("--sliding", type=int, default=4_000_000, help="random sliding positions")
    parser.add_argument("--played", type=int, default=50_000, help="positions from games")
    arguments = parser.parse_args()
    tables = trilha.Tablebase(arguments.tables)

    boards = sliding_boards(arguments.sliding)
    hands = np.zeros((len(boards), 2), np.int8)
    for ask in (tables.values, tables.distances):
        print(
            f"sliding {ask.__name__}: {len(boards) / best_seconds(partial(ask, boards, hands)):,.0f} a second"
        )

    positions = played_positions(tables, arguments.played)
    boards = np.array([position.board for position in positions], np.int8)
    hands = np.array([position.hands for position in positions], np.int8)
    clocks = np.array([position.clock for position in positions])
    values = best_seconds(lambda: tables.values(boards, hands, clocks))
    actions = best_seconds(lambda: tables.action_values(boards, hands, clocks))
    with tempfile.NamedTemporaryFile("w") as batch:
        print(*positions, sep="\n", file=batch, flush=True)
        command = [sys.executable, "-m", "trilha", "query", "--batch", batch.name, "--json", "--no-solve"]
        command += ["--tables", str(tables.directory)]
        query = best_seconds(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True))
    print(f"played values: {len(positions) / values:,.0f} a second")
    print(f"played action_values: {len(positions) / actions:,.0f} a second")
    print(
        f"query --batch --json: {len(positions) / query:,.0f} a second, {query / actions:.1f} times as long"
    )


if __name__ == "__main__":
    main()
