"""The rule sets whose results are published."""

from dataclasses import dataclass
from pathlib import Path

DATA = Path(__file__).resolve().parent

PRESETS = {(9, 50): "trilha", (9, None): "classic", (12, 50): "twelve", (12, None): "morabaraba"}


@dataclass(frozen=True)
class RuleSet:
    men: int
    flying: bool
    limit: int | None
    full_board_loses: bool = False

    @property
    def name(self) -> str:
        words = [
            "nine" if self.men == 9 else "twelve",
            "flying" if self.flying else "no-flying",
            f"limit-{self.limit}" if self.limit else "no-limit",
        ]
        return "-".join(words + ["full-board-loss"] * self.full_board_loses)

    @property
    def flags(self) -> list[str]:
        flags = ["--rules", PRESETS[self.men, 50], "--limit", str(self.limit or "none")]
        return flags + ["--no-flying"] * (not self.flying) + ["--full-board", "loss"] * self.full_board_loses

    @property
    def preset(self) -> str | None:
        return PRESETS.get((self.men, self.limit)) if self.flying and not self.full_board_loses else None

    @property
    def folder(self) -> Path:
        return DATA / "results" / self.name


RULE_SETS = [
    RuleSet(men, flying, limit, full_board_loses)
    for men in (9, 12)
    for flying in (True, False)
    for limit in (50, 100, None)
    for full_board_loses in (False, True)
    if not full_board_loses or (men == 12 and RuleSet(men, flying, limit).preset)
]
