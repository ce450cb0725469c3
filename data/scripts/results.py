"""Solves and verifies the published games, and writes data/ and the figures of docs/results.md.

    cargo build --release && python3 data/scripts/results.py

Name games or series to do only those. A game that has its figures is passed over unless --again is
given, so a run that was stopped goes on where it was. Tables are deleted as soon as no game that is
still to come shares them.
"""

import argparse
import csv
import json
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import report
from catalogue import DATA, GAMES, Game

Json = dict[str, Any]

TABLE_COLUMNS = [
    "name",
    "wins",
    "draws",
    "losses",
    "longest_win",
    "longest_win_position",
    "longest_loss",
    "longest_loss_position",
]

# The script makes this folder, and deletes nothing outside it.
SCRATCH = ".tables-of-results"


@dataclass(frozen=True)
class Trilha:
    program: str
    tables: Path

    def run(self, game: Game, *arguments: str) -> Json:
        """Runs a command under a game's rules, and gives its JSON. Progress goes to our stderr."""
        command = [self.program, *arguments, "--json", "--tables", str(self.tables), *game.flags.split()]
        return dict(json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout))

    def stats(self, game: Game) -> list[Json]:
        return list(self.run(game, "stats")["tables"])


def write_csv(path: Path, columns: list[str], rows: list[Json]) -> None:
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, columns, extrasaction="ignore", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def write_fingerprints(path: Path, tables: list[Json]) -> None:
    """A run without DTM keeps the DTM fingerprints that are listed already."""
    with path.open() as file:
        listed = {row["table"]: row for row in csv.DictReader(file)}
    rows = [
        listed.get(table["name"], {}) | {"table": table["name"]} | table["fingerprints"] for table in tables
    ]
    write_csv(path, ["table", "wdl", "dtz", "dtm"], rows)


def write_sizes(path: Path, directory: Path, tables: list[Json]) -> None:
    """What the solver's forecasts start from."""
    rows = []
    for table in tables:
        files = {stream: directory / f"{table['name']}.{stream}" for stream in ("wdl", "dtz")}
        sizes = {stream: file.stat().st_size if file.exists() else 0 for stream, file in files.items()}
        rows.append({"table": table["name"], "decided": table["wins"] + table["losses"]} | sizes)
    write_csv(path, ["table", "wdl", "dtz", "decided"], rows)


def prove(trilha: Trilha, game: Game) -> Json:
    """Derives every position of a game."""
    checked = trilha.run(game, "verify", "--deep", "--all")
    positions = checked["deep"]["positions"]
    return {"verified_positions": positions, "verified_in_full": True, "digest": checked["digest"]}


def verify(trilha: Trilha, game: Game, tables: list[Json], sample: int | None) -> Json:
    """Derives `sample` positions of a game's large tables and all of its small ones, or else everything.

    A game that contains one which has passed as many needs only a tenth as many of its other tables.
    """
    if sample is None:
        return prove(trilha, game)
    passed = 0
    only = []
    smaller = game.contains.summary() if game.contains else None
    if game.contains and smaller and smaller["verified_positions"] >= sample:
        passed = smaller["verified_positions"]
        shared = {table["name"] for table in trilha.stats(game.contains)}
        only = [f"--table={table['name']}" for table in tables if table["name"] not in shared]
        sample = max(sample // 10, 1)
    deep = trilha.run(game, "verify", "--deep", "--sample", str(sample), *only)["deep"]
    if not only and deep["sampled"] and deep["positions"] < sample:
        # Some tables had fewer positions than their share, so the game has few more than were asked for.
        return prove(trilha, game)
    if deep["unchecked"]:
        sys.exit(f"{game.name}: could not check {', '.join(deep['unchecked'])}")
    in_full = not only and deep["in_full"] == len(tables)
    return {"verified_positions": passed + deep["positions"], "verified_in_full": in_full}


def totals(tables: list[Json]) -> Json:
    """All that is kept of a game whose tables are not listed one by one."""

    def counts(is_placing: bool) -> Json:
        chosen = [table for table in tables if ("+" in table["name"]) == is_placing]
        return {value: sum(table[value] for table in chosen) for value in ("wins", "draws", "losses")}

    longest = max(tables, key=lambda table: table["longest_win"] or 0)
    return {
        "tables": len(tables),
        "bytes": sum(table["bytes"] for table in tables),
        "sliding": counts(is_placing=False),
        "placing": counts(is_placing=True),
        "longest_win": {
            "dtz": longest["longest_win"],
            "table": longest["name"],
            "position": longest["longest_win_position"],
        },
    }


def publish(trilha: Trilha, game: Game, sample: int | None, dtm: bool) -> None:
    """Nothing is written unless the tables pass the deep check."""
    has_no_limit = "--limit none" in game.flags
    with_dtm = dtm and has_no_limit and game.series == "standard" and game.preset is not None
    solved = trilha.run(game, "solve", "--depth", "dtm" if with_dtm else "dtz")
    tables = trilha.stats(game)
    summary = {"rules": solved["rules"], "start": solved["start"]} | verify(trilha, game, tables, sample)
    moves = sorted(trilha.run(game, "query", "start")["moves"], key=lambda move: move["move"])
    summary["first_moves"] = {
        move["move"]: move["value"] for move in moves if move["move"] in report.FIRST_MOVES
    }

    if game.series == "standard":
        write_csv(game.tables, TABLE_COLUMNS, tables)
        if has_no_limit:
            sizes = DATA / "sizes" / f"{game.name.removesuffix('-no-limit')}.csv"
            write_sizes(sizes, Path(solved["directories"][0]), tables)
    else:
        summary |= totals(tables)
    if game.preset:
        write_fingerprints(DATA / "fingerprints" / f"{game.preset}.csv", tables)
    game.save(summary)


def delete_unshared(tables: Path, finished: Game, following: Game | None) -> None:
    """Games of a family share its plain folders. A name with a `+` is of one rule, or of the odds."""
    same_family = following is not None and following.family == finished.family
    both_at_odds = following is not None and finished.series == following.series == "odds"
    for folder in tables.iterdir():
        is_shared = same_family and ("+" not in folder.name or both_at_odds)
        if folder.is_dir() and not is_shared:
            shutil.rmtree(folder)


def parse_arguments() -> argparse.Namespace:
    series = sorted({game.series for game in GAMES})
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(series)}, or a game's name")
    parser.add_argument("--list", action="store_true", help="only list the games that would be solved")
    parser.add_argument("--again", action="store_true", help="also redo the games that have their figures")
    parser.add_argument(
        "--trilha", default=str(DATA.parent / "target" / "release" / "trilha"), help="the program"
    )
    # By default beside the data, since the system's temporary directory may be in memory.
    parser.add_argument("--scratch", metavar="DIR", type=Path, default=DATA, help="solve in a folder of DIR")
    parser.add_argument("--keep", metavar="DIR", type=Path, help="solve into DIR, and delete nothing")
    parser.add_argument(
        "--sample", type=int, default=10_000_000, help="positions to verify in the large tables"
    )
    parser.add_argument("--prove", action="store_true", help="verify every position instead")
    parser.add_argument("--dtm", action="store_true", help="also list the presets' DTM fingerprints")
    options = parser.parse_args()
    if unknown := set(options.names) - {game.name for game in GAMES} - set(series):
        parser.error(f"no such game: {', '.join(sorted(unknown))}")
    return options


def main() -> None:
    options = parse_arguments()
    named = [game for game in GAMES if not options.names or {game.name, game.series} & set(options.names)]
    games = [game for game in named if options.again or not game.summary()]
    games.sort(key=lambda game: game.family)
    if options.list:
        print("".join(f"{game.name:28} {game.flags}\n" for game in games), end="")
        return
    trilha = Trilha(options.trilha, options.keep or options.scratch / SCRATCH)
    for index, game in enumerate(games, start=1):
        print(f"== {game.name} ({index} of {len(games)})", file=sys.stderr)
        publish(trilha, game, None if options.prove else options.sample, options.dtm)
        report.write()
        if not options.keep:
            delete_unshared(trilha.tables, game, games[index] if index < len(games) else None)
    if games and not options.keep:
        shutil.rmtree(trilha.tables)


if __name__ == "__main__":
    main()
