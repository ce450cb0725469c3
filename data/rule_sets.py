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

    @property
    def name(self) -> str:
        words = [
            "nine" if self.men == 9 else "twelve",
            "flying" if self.flying else "no-flying",
            f"limit-{self.limit}" if self.limit else "no-limit",
        ]
        return "-".join(words)

    @property
    def flags(self) -> list[str]:
        flags = ["--rules", PRESETS[self.men, 50], "--limit", str(self.limit or "none")]
        return flags + ["--no-flying"] * (not self.flying)

    @property
    def preset(self) -> str | None:
        return PRESETS.get((self.men, self.limit)) if self.flying else None

    @property
    def folder(self) -> Path:
        return DATA / "results" / self.name


RULE_SETS = [
    RuleSet(men, flying, limit) for men in (9, 12) for flying in (True, False) for limit in (50, 100, None)
]
