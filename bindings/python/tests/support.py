"""What several tests need."""

import json
import random
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

import trilha

WIN_IN_THREE = "......B..W...B..B..W..W. w 0 0"

COMMAND = Path(sysconfig.get_path("scripts")) / "trilha"

REPOSITORY = Path(__file__).parents[3]


def printed(*arguments: str | Path, stdin: str = "") -> list[Any]:
    """The lines of JSON that the installed command prints."""
    done = subprocess.run(
        [COMMAND, *arguments, "--json"], input=stdin, stdout=subprocess.PIPE, text=True, check=True
    )
    return [json.loads(line) for line in done.stdout.splitlines()]


def random_game(rules: trilha.Rules, seed: int) -> trilha.Game:
    """At most 60 plies, with more mills than chance would give."""
    dice = random.Random(seed)
    game = trilha.Game(trilha.Position("start", rules))
    while len(game.moves) < 60 and (moves := game.legal_moves):
        mills = [move for move in moves if "x" in move]
        game.push(dice.choice(mills if mills and dice.random() < 0.5 else moves))
    return game
