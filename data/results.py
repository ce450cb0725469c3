"""Solves and verifies every published rule set, and writes data/ and the figures of docs/results.md.

    cargo build --release && python3 data/results.py

Name rule sets to redo only those. Tables are deleted after each set unless --keep is given.
"""

import argparse
import csv
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import report
from rule_sets import DATA, RULE_SETS, RuleSet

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


def trilha(options: argparse.Namespace, rules: RuleSet, *arguments: str) -> dict[str, Any]:
    """Runs a command under a rule set, and gives its JSON. Progress goes to our stderr."""
    command = [options.trilha, *arguments, "--json", "--tables", options.tables, *rules.flags]
    return dict(json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout))


def write_csv(path: Path, columns: list[str], rows: list[dict[str, Any]]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, columns, extrasaction="ignore", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def write_fingerprints(preset: str, tables: list[dict[str, Any]]) -> None:
    """A run without DTM keeps the DTM fingerprints that are listed already."""
    path = DATA / "fingerprints" / f"{preset}.csv"
    with path.open() as file:
        listed = {row["table"]: row for row in csv.DictReader(file)}
    rows = [
        listed.get(table["name"], {}) | {"table": table["name"]} | table["fingerprints"] for table in tables
    ]
    write_csv(path, ["table", "wdl", "dtz", "dtm"], rows)


def write_sizes(rules: RuleSet, directory: Path, tables: list[dict[str, Any]]) -> None:
    """What the solver's forecasts start from."""
    rows = []
    for table in tables:
        files = {stream: directory / f"{table['name']}.{stream}" for stream in ("wdl", "dtz")}
        sizes = {stream: file.stat().st_size if file.exists() else 0 for stream, file in files.items()}
        rows.append({"table": table["name"], "decided": table["wins"] + table["losses"]} | sizes)
    name = rules.name.removesuffix("-no-limit")
    write_csv(DATA / "sizes" / f"{name}.csv", ["table", "wdl", "dtz", "decided"], rows)


def publish(options: argparse.Namespace, rules: RuleSet) -> Path:
    """Nothing is written unless the tables pass the deep check. Gives their directory."""
    depth = "dtm" if options.dtm and rules.preset and rules.limit is None else "dtz"
    solved = trilha(options, rules, "solve", "--depth", depth)
    verified = trilha(options, rules, "verify", "--deep", "--sample", str(options.sample))
    tables = trilha(options, rules, "stats")["tables"]
    moves = sorted(trilha(options, rules, "query", "start")["moves"], key=lambda move: move["move"])
    write_csv(rules.folder / "tables.csv", TABLE_COLUMNS, tables)
    write_csv(rules.folder / "first-moves.csv", ["move", "value"], moves)
    summary = {
        "rules": solved["rules"],
        "start": solved["start"],
        "verified_positions": verified["deep"]["positions"],
    }
    (rules.folder / "summary.json").write_text(json.dumps(summary, indent=2) + "\n")
    if rules.preset:
        write_fingerprints(rules.preset, tables)
    directory = Path(solved["directory"])
    if rules.limit is None:
        write_sizes(rules, directory, tables)
    return directory


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(rules.name for rules in RULE_SETS))
    parser.add_argument(
        "--trilha", default=str(DATA.parent / "target" / "release" / "trilha"), help="the program"
    )
    parser.add_argument("--keep", metavar="DIR", help="solve into this directory, and keep the tables")
    parser.add_argument(
        "--sample", type=int, default=2_500_000, help="positions to verify in the large tables"
    )
    parser.add_argument("--dtm", action="store_true", help="also list the presets' DTM fingerprints")
    options = parser.parse_args()
    if unknown := set(options.names) - {rules.name for rules in RULE_SETS}:
        parser.error(f"no such rule set: {', '.join(sorted(unknown))}")
    chosen = [rules for rules in RULE_SETS if rules.name in options.names or not options.names]
    # Beside the data, since the system's temporary directory may be in memory.
    with tempfile.TemporaryDirectory(dir=DATA, prefix=".tables-") as scratch:
        options.tables = options.keep or scratch
        for rules in chosen:
            print(f"== {rules.name}", file=sys.stderr)
            directory = publish(options, rules)
            if not options.keep:
                shutil.rmtree(directory)
    if all((rules.folder / "summary.json").exists() for rules in RULE_SETS):
        report.write()


if __name__ == "__main__":
    main()
