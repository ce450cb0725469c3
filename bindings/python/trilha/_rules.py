"""A set of rules."""

from __future__ import annotations

from typing import TypeAlias

from trilha import _native

Option: TypeAlias = bool | int | str | tuple[int, int] | None

_NAMES = [name.replace("-", "_") for name in _native.Rules.option_names()]
_WORDS: dict[str, Option] = {"true": True, "false": False, "none": None}


class Rules:
    """A preset, changed by keywords that are named as the command line's flags are.

    The presets are "trilha", "classic", "twelve", "morabaraba" and "lasker". Each option is also an
    attribute. Rules never change, and can be compared, hashed and pickled.

    >>> rules = Rules("trilha", men=(9, 7), limit=None, no_flying=True)
    >>> print(rules)
    9 men against 7, no flying, no move limit
    >>> rules.men, rules.flying
    ((9, 7), False)
    """

    __slots__ = ("_native",)

    def __init__(self, preset: str = "trilha", **options: Option) -> None:
        self._native = _native.Rules(preset).with_options([_spelt(*option) for option in options.items()])

    @classmethod
    def _wrap(cls, native: _native.Rules) -> Rules:
        rules = cls.__new__(cls)
        rules._native = native
        return rules

    @property
    def options(self) -> dict[str, Option]:
        """Every option, as the keyword that sets it."""
        return {name: _from_text(self._native.option(name)) for name in _NAMES}

    def replace(self, **options: Option) -> Rules:
        """These rules with some options changed."""
        return Rules("trilha", **(self.options | options))

    def __getattr__(self, name: str) -> Option:
        if name not in _NAMES:
            raise AttributeError(f"'Rules' object has no attribute {name!r}")
        return _from_text(self._native.option(name))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self._native == other._native

    def __hash__(self) -> int:
        return hash(self._native)

    def __str__(self) -> str:
        return str(self._native)

    def __repr__(self) -> str:
        usual = Rules().options
        changes = [f"{name}={value!r}" for name, value in self.options.items() if value != usual[name]]
        return f"Rules({', '.join(changes)})"

    def __getstate__(self) -> dict[str, Option]:
        return self.options

    def __setstate__(self, options: dict[str, Option]) -> None:
        self._native = Rules("trilha", **options)._native


def as_rules(rules: Rules | str) -> Rules:
    """Wherever rules are asked for, a preset's name will do."""
    return rules if isinstance(rules, Rules) else Rules(rules)


def _spelt(name: str, value: Option) -> tuple[str, str]:
    switch = name.removeprefix("no_")
    if switch != name and isinstance(value, bool):
        return switch, _to_text(not value)
    return name, _to_text(value)


def _to_text(value: Option) -> str:
    return ",".join(map(str, value)) if isinstance(value, tuple | list) else str(value).lower()


def _from_text(text: str) -> Option:
    if "," in text:
        white, black = text.split(",")
        return int(white), int(black)
    return int(text) if text.isdigit() else _WORDS.get(text, text)
