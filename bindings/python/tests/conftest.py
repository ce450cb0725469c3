"""Small games, solved once for all the tests."""

from pathlib import Path

import pytest

import trilha


@pytest.fixture(scope="session")
def directory(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The endgames of up to seven pieces under the default rules, and with DTM under "classic"."""
    directory = tmp_path_factory.mktemp("tables")
    trilha.solve(directory, "trilha", pieces=7, progress=False)
    trilha.solve(directory, "classic", pieces=7, depth="dtm", progress=False)
    return directory


@pytest.fixture
def tables(directory: Path) -> trilha.Tablebase:
    return trilha.Tablebase(directory)
