"""The examples of the manual and of the docstrings."""

import doctest
import importlib
import pkgutil
import re
from pathlib import Path

import pytest
from support import REPOSITORY

import trilha


def test_the_manual(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    page = REPOSITORY / "docs/python.md"
    sessions = "\n".join(re.findall(r"```pycon\n(.*?)```", page.read_text(), re.DOTALL))
    outcome = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(sessions, {}, page.name, None, 0)
    )
    assert outcome.attempted > 10
    assert outcome.failed == 0


def test_the_docstrings() -> None:
    modules = [
        importlib.import_module(f"trilha.{found.name}") for found in pkgutil.iter_modules(trilha.__path__)
    ]
    outcomes = [doctest.testmod(module) for module in modules]
    assert sum(outcome.attempted for outcome in outcomes) > 5
    assert sum(outcome.failed for outcome in outcomes) == 0
