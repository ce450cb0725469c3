"""The games whose results are published."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

DATA = Path(__file__).resolve().parent.parent
SUMMARIES = DATA / "results" / "summaries.json"

Summary = dict[str, Any]

PRESETS = {(9, 50): "trilha", (9, None): "classic", (12, 50): "twelve", (12, None): "twelve-no-limit"}
MEN_IN_WORDS = {9: "nine", 12: "twelve"}
HOUSE_RULES = ["--unprotected-mills", "--fly-at 4", "--blocked draw", "--endgame-limit 10"]
REMOVAL_RULES = ["--multiple-removals", "--safe-mills"]
READINGS = ["federation", "sanmill"]
ENDGAME_LIMITS = (10, 20)
MEN_AT_ODDS = range(3, 10)


@dataclass(frozen=True)
class Game:
    name: str
    series: str
    flags: str
    # Games with the same board, flying and limit share tables, so they are solved one after another.
    family: str
    # The name of its list of fingerprints, if it has one.
    preset: str | None = None
    # A game whose tables are all among this one's.
    contains: "Game | None" = None

    @property
    def tables(self) -> Path:
        """The figures of each table, which only the standard games have."""
        return DATA / "results" / f"{self.name}.csv"

    def summary(self) -> Summary | None:
        """Saved last, so that it is there only if the game is finished."""
        return summaries().get(self.name)

    def save(self, summary: Summary) -> None:
        in_order = dict(sorted((summaries() | {self.name: summary}).items()))
        draft = SUMMARIES.with_suffix(".draft")
        draft.write_text(json.dumps(in_order, indent=2) + "\n")
        draft.replace(SUMMARIES)


def summaries() -> dict[str, Summary]:
    return dict(json.loads(SUMMARIES.read_text()))


def standard(men: int, flying: bool, limit: int | None) -> Game:
    words = [
        MEN_IN_WORDS[men],
        "flying" if flying else "no-flying",
        f"limit-{limit}" if limit else "no-limit",
    ]
    name = "-".join(words)
    flags = f"--rules {PRESETS[men, 50]} --limit {limit or 'none'}" + ("" if flying else " --no-flying")
    return Game(name, "standard", flags, family=name, preset=PRESETS.get((men, limit)) if flying else None)


def lasker(limit: int | None) -> Game:
    name = f"lasker-limit-{limit}" if limit else "lasker-no-limit"
    flags = f"--rules lasker --limit {limit or 'none'}"
    return Game(name, "lasker", flags, standard(9, True, limit).family, preset=None if limit else "lasker")


def with_house_rule(men: int, rule: str) -> Game:
    name = MEN_IN_WORDS[men] + rule.replace("--", "-").replace(" ", "-")
    return Game(name, "house-rules", f"--rules {PRESETS[men, 50]} {rule}", standard(men, True, 50).family)


def morabaraba(reading: str, endgame_limit: int) -> Game:
    flags = f"--rules morabaraba --return-ban {reading} --endgame-limit {endgame_limit}"
    preset = "morabaraba" if (reading, endgame_limit) == (READINGS[0], ENDGAME_LIMITS[0]) else None
    name = f"morabaraba-{reading}-{endgame_limit}"
    return Game(name, "morabaraba", flags, family=f"morabaraba-{endgame_limit}", preset=preset)


def at_odds(white: int, black: int) -> Game:
    # After each side's first placement, the hands are those of the game with a man fewer each.
    smaller = at_odds(white - 1, black - 1) if min(white, black) > min(MEN_AT_ODDS) else None
    family = standard(9, True, 50).family
    return Game(f"odds-{white}-{black}", "odds", f"--men {white},{black}", family, contains=smaller)


LIMITS = (50, 100, None)
LASKER_LIMITS = (None, 50)

GAMES = [
    *(standard(men, flying, limit) for men in MEN_IN_WORDS for flying in (True, False) for limit in LIMITS),
    *(lasker(limit) for limit in LASKER_LIMITS),
    *(with_house_rule(men, rule) for men in MEN_IN_WORDS for rule in HOUSE_RULES + REMOVAL_RULES),
    *(morabaraba(reading, limit) for limit in ENDGAME_LIMITS for reading in READINGS),
    *(at_odds(white, black) for white in MEN_AT_ODDS for black in MEN_AT_ODDS),
]
