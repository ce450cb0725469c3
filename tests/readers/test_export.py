"""Reads exports back with other people's readers, and compares them with the CSV export.

TRILHA=target/debug/trilha python -m pytest tests/readers
"""

import csv
import io
import os
import re
import sqlite3
import subprocess
from collections.abc import Callable, Sized
from contextlib import chdir, closing
from pathlib import Path

import duckdb
import polars
import pyarrow.parquet
import pytest

Row = tuple[str | int | None, ...]
Export = Callable[..., str]

COLUMNS = ["board", "turn", "white_in_hand", "black_in_hand", "value", "dtz", "dtm"]
SELECTIONS = {
    "whole game": "",
    "several row groups": "--phase placing --all-symmetries",
    "best moves": "--sample 1001 --seed 4 --best",
    "a data set": "--played 3000 --balance --best --optimal",
    "no rows": "--dtz 999 --best",
}


@pytest.fixture(scope="module")
def export(tmp_path_factory: pytest.TempPathFactory) -> Export:
    tables = tmp_path_factory.mktemp("tables")

    def run(*arguments: str | Path) -> str:
        command = [os.environ["TRILHA"], *arguments, "--men", "3", "--limit", "none", "--tables", tables]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout

    run("solve", "--depth", "dtm")
    return lambda *arguments: run("export", *arguments)


def example(start: str) -> str:
    """The manual's Python example that starts so."""
    manual = (Path(__file__).parents[2] / "docs" / "export.md").read_text(encoding="utf-8")
    return str(re.findall(f"```python\n({start}.*?)```", manual, re.DOTALL)[0])


def read_csv(text: str) -> tuple[list[str], list[Row]]:
    header, *rows = csv.reader(io.StringIO(text))
    return header, [tuple(int(field) if field.isdigit() else field or None for field in row) for row in rows]


@pytest.mark.parametrize("flags", SELECTIONS.values(), ids=SELECTIONS.keys())
def test_formats_hold_the_same_rows(export: Export, tmp_path: Path, flags: str) -> None:
    header, expected = read_csv(export(*flags.split()))
    moves = [name for name in ("best", "optimal") if f"--{name}" in flags]
    assert header == COLUMNS + moves + ([] if "--all-symmetries" in flags else ["weight"])
    assert bool(expected) == (flags != SELECTIONS["no rows"])
    parquet, sqlite = tmp_path / "out.parquet", tmp_path / "it's a.db"
    for path in parquet, sqlite:
        export(*flags.split(), "--out", path)

    table = pyarrow.parquet.read_table(parquet)
    assert table.column_names == header
    assert list(zip(*table.to_pydict().values(), strict=True)) == expected
    assert duckdb.read_parquet(str(parquet)).fetchall() == expected
    assert polars.read_parquet(parquet).rows() == expected
    with closing(sqlite3.connect(sqlite)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        cursor = database.execute("SELECT * FROM positions")
        assert [column[0] for column in cursor.description] == header
        assert cursor.fetchall() == expected


def test_metadata_gives_the_rules_and_the_point_of_view(export: Export, tmp_path: Path) -> None:
    for name in "out.parquet", "out.sqlite":
        export("--value", "win", "--dtm", "3..", "--sample", "5", "--seed", "9", "--out", tmp_path / name)
    with closing(sqlite3.connect(tmp_path / "out.sqlite")) as database:
        metadata = dict(database.execute("SELECT key, value FROM metadata"))
    in_parquet = pyarrow.parquet.read_metadata(tmp_path / "out.parquet").metadata
    assert {key.decode(): value.decode() for key, value in in_parquet.items()} == metadata
    assert metadata["rules"] == "3 men, flying, no move limit"
    assert "player to move" in metadata["point_of_view"]
    keys = "men", "limit", "selected_values", "selected_dtm", "sample", "seed", "folded"
    assert [metadata[key] for key in keys] == ["3", "none", "win", "3..", "5", "9", "true"]


def test_the_manuals_schema_lets_polars_read_text(export: Export, tmp_path: Path) -> None:
    # The first rows have no distances, from which Polars would guess a wrong type.
    flags = "--table", "1+2v2+1,2+1v2+1", "--all-symmetries"
    for name in "endgames.csv", "endgames.jsonl":
        export(*flags, "--out", tmp_path / name)
    recipe: dict[str, polars.DataFrame] = {}
    with chdir(tmp_path):
        exec(example("import polars"), recipe)
    _, expected = read_csv(export(*flags))
    for frame in recipe["from_csv"], recipe["from_json"]:
        assert frame.schema["dtz"] == frame.schema["dtm"] == polars.Int32
        assert frame.rows() == expected


def test_the_manuals_queries_read_parquet(
    export: Export, tmp_path: Path, capfd: pytest.CaptureFixture[str]
) -> None:
    export("--table", "3v3", "--out", tmp_path / "endgames.parquet")
    recipe: dict[str, Sized] = {}
    with chdir(tmp_path):
        exec(example("import duckdb"), recipe)
    _, wins = read_csv(export("--table", "3v3", "--value", "win"))
    assert len(recipe["wins"]) == len(wins)
    assert str(len(wins)) in capfd.readouterr().out


def test_the_manuals_recipe_finds_a_position_through_the_index(export: Export, tmp_path: Path) -> None:
    recipe: dict[str, Callable[[str], str]] = {}
    exec(example("POINTS"), recipe)
    export("--out", tmp_path / "out.db")
    query = (
        "SELECT value, dtz, dtm FROM positions WHERE board = ? AND white_in_hand = ? AND black_in_hand = ?"
    )
    _, rows = read_csv(export("--sample", "500", "--all-symmetries"))
    with closing(sqlite3.connect(tmp_path / "out.db")) as database:
        assert "USING INDEX" in database.execute(f"EXPLAIN QUERY PLAN {query}", ("", 0, 0)).fetchone()[3]
        for board, _, white, black, *verdict in rows:
            found = database.execute(query, (recipe["least_image"](str(board)), white, black))
            assert found.fetchall() == [tuple(verdict)]
