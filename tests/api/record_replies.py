"""Records what a released binary replies, for `tests/product/released` to hold later ones to.

python3 tests/api/record_replies.py PATH/TO/RELEASED/trilha
"""

import http.client
import json
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

Record = dict[str, Any]

# The flags that solve each set of tables. A test's own directory starts with none.
FOUR = "--men 4"
MATES = "--men 3 --limit none --depth dtm"
NONE = None

WON = "W: a4 d2 d1 B: c5 f4 d3 w"
ENDGAME = "W: e5 a4 d1 g1 B: c3 e3 a1 w\n1. a4-a7 a1-d3xd1 2. e5-g7 e3-g4 3. g1-d7xc3\n"
OPENING = '[White "Ana"]\n[Black "Rui"]\n\n1. d6 f4 2. d2 b4 3. a1 g7 4. a7 a4 *\n'
ENGINE = (
    "isready\nsetoption name Shuffling value false\n"
    "position fen ****@@**/********/*O@O***O w m s 3 0 3 0 0 0 0 0 0 0 0 2 23\ngo\neval\nquit\n"
)

# The tables, the arguments and the input. `{scratch}` is an empty directory.
COMMANDS: list[tuple[str | None, str, str]] = [
    (NONE, "solve --men 3 --json --threads 1", ""),
    (NONE, "solve --rules classic --pieces 6 --depth dtm --repair --json", ""),
    (NONE, "solve --men 3 --job 3v3 --memory 1G --json", ""),
    (NONE, "solve --rules twelve --full-board loss --dry-run --json", ""),
    (NONE, "solve --men 6 --diagonals --no-flying --limit 100 --depth none --dry-run --json", ""),
    (NONE, "solve --memory 1M", ""),
    (NONE, "solve --depth dtm", ""),
    (NONE, "solve --men 13", ""),
    (NONE, "solve --no-such-flag", ""),
    (NONE, "plan --men 3 --json", ""),
    (NONE, "plan --rules morabaraba --pieces 7 --depth dtm --json", ""),
    (NONE, "query start --no-solve", ""),
    (NONE, "query nonsense", ""),
    (NONE, "query start --moves 'd6 d6'", ""),
    (NONE, "export", ""),
    (NONE, "stats --table 3v3", ""),
    (NONE, "analyse {scratch}/absent.pgn", ""),
    (NONE, "completions bash", ""),
    (NONE, "play --colour black --level 1 --seed 1 --position start --no-solve", "quit\n"),
    (NONE, "play --friend", "d6\nquit\n"),
    (FOUR, "query --men 4 --no-solve --json start --moves 'd6 f4'", ""),
    (FOUR, f"query --men 4 --no-solve --json --line '{WON}'", ""),
    (FOUR, "query --men 4 --no-solve --json --value-only '......B..W...B..B..W..W. w 0 0 48'", ""),
    (FOUR, "query --men 4 --no-solve --json 'WWW...........B.B....... b 0 0'", ""),
    (FOUR, f"query --men 4 --no-solve --svg '{WON}'", ""),
    (FOUR, "query --men 4 --no-solve --json --value-only --batch -", f"start\nnonsense\n{WON}\n"),
    (FOUR, "query --men 4 --no-solve --batch -", f"{WON}\n"),
    (FOUR, "analyse --men 4 --json -", ENDGAME),
    (FOUR, "analyze --men 4 --json --game 1 -", OPENING),
    (FOUR, "analyse --men 4 --summary -", ENDGAME),
    (FOUR, "analyse --men 4 --pgn -", ENDGAME),
    (FOUR, "analyse --men 4 --svg -", ENDGAME),
    (FOUR, "engine --men 4 --seed 1", ENGINE),
    (FOUR, "stats --men 4 --json --table 4v3 --table 2+2v2+2", ""),
    (FOUR, "verify --men 4 --json", ""),
    (FOUR, "verify --men 4 --json --deep --sample 100 --seed 2 --table 4v4", ""),
    (FOUR, "verify --men 4 --json --deep --all --table 2+2v2+2", ""),
    (FOUR, "export --men 4 --sample 40 --seed 3", ""),
    (FOUR, "export --men 4 --pieces 7 --value win,loss --dtz 3.. --sample 40 --best", ""),
    (FOUR, "export --men 4 --phase placing --sample 5 --all-symmetries --format jsonl", ""),
    (FOUR, "export --men 4 --dry-run --json --out {scratch}/all.parquet", ""),
    (FOUR, "export --men 4 --table 1+3v1+3 --force --json --out {scratch}/few.sqlite", ""),
    (MATES, "query --men 3 --limit none --no-solve --json start", ""),
    (MATES, "stats --men 3 --limit none --json --table 3v3", ""),
    (MATES, "export --men 3 --limit none --dtm 9..12 --sample 40 --best", ""),
    (MATES, "export --rules classic --table 3v3 --format malom --dry-run --json --out {scratch}/db", ""),
]

# Run on the tables of `solve --pieces 6`, with the second half of `3v3.wdl` cut off.
ON_DAMAGE = [f"query --no-solve '{WON}'", "verify --json", "export", "stats"]

# The method, the target and the body, for a server with the tables and the rules of FOUR.
REQUESTS = [
    ("GET", "/api/query?position=start&moves=d6+f4", ""),
    ("GET", "/api/query?position=......B..W...B..B..W..W.+w+0+0", ""),
    ("GET", "/api/query?position=start&rules=twelve&full_board=loss", ""),
    ("GET", "/api/query?position=nonsense", ""),
    ("GET", "/api/query?position=start&unknown=1", ""),
    ("GET", "/api/game?position=start&moves=a7+b6+d7+f6", ""),
    ("GET", "/api/game?position=start&men=6&diagonals=true&flying=false&limit=none", ""),
    ("GET", "/api/game?position=WWW...........B.B.......+b+0+0", ""),
    ("GET", "/api/bot?position=......B..W...B..B..W..W.+w+0+0&level=6&seed=1", ""),
    ("GET", "/api/bot?position=WWW...........B.B.......+b+0+0", ""),
    ("GET", "/api/rules", ""),
    ("GET", "/api/nothing", ""),
    ("GET", "/api/analyse", ""),
    ("POST", "/api/analyse", ENDGAME),
]


def is_for_programs(arguments: list[str]) -> bool:
    return arguments[0] in {"export", "engine"} or "--batch" in arguments


def run(binary: str, tables: Path, line: str, stdin: str = "") -> Record:
    arguments = shlex.split(line)
    with tempfile.TemporaryDirectory() as scratch:
        filled = [argument.replace("{scratch}", scratch) for argument in arguments]
        command = [binary, *filled, "--quiet", "--tables", str(tables)]
        done = subprocess.run(command, input=stdin, text=True, capture_output=True, check=False)
    record: Record = {"arguments": arguments, "stdin": stdin, "exit": done.returncode}
    stdout = done.stdout.replace(str(tables), "TABLES")
    if "--json" in arguments:
        record["json"] = [json.loads(reply) for reply in stdout.splitlines()]
    elif is_for_programs(arguments) and done.returncode == 0:
        record["text"] = stdout
    return record


def commands(binary: str, root: Path) -> Iterator[Record]:
    for number, (flags, line, stdin) in enumerate(COMMANDS):
        yield {"solved": flags} | run(binary, root / (flags or str(number)), line, stdin)
    damaged = root / "damaged"
    run(binary, damaged, "solve --pieces 6")
    (file,) = damaged.glob("*/3v3.wdl")
    whole = file.read_bytes()
    file.write_bytes(whole[: len(whole) // 2])
    for line in ON_DAMAGE:
        yield {"solved": None, "damaged": True} | run(binary, damaged, line)


def requests(binary: str, tables: Path) -> Iterator[Record]:
    command = [binary, "serve", *FOUR.split(), "--port", "0", "--quiet", "--json", "--tables", str(tables)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout is not None
            address = urlsplit(json.loads(server.stdout.readline())["url"]).netloc
            for method, target, body in REQUESTS:
                connection = http.client.HTTPConnection(address)
                connection.request(method, target, body or None)
                reply = connection.getresponse()
                answer = json.loads(reply.read().decode().replace(str(tables), "TABLES"))
                yield {
                    "method": method,
                    "target": target,
                    "body": body,
                    "status": reply.status,
                    "json": answer,
                }
        finally:
            server.terminate()


def save(name: str, records: Iterator[Record]) -> None:
    lines = (json.dumps(record, separators=(",", ":")) + "\n" for record in records)
    Path(__file__).with_name(name).write_text("".join(lines), encoding="utf-8")


def main(binary: str) -> None:
    with tempfile.TemporaryDirectory() as directory:
        root = Path(directory)
        for flags in FOUR, MATES:
            run(binary, root / flags, f"solve {flags}")
        save("commands.jsonl", commands(binary, root))
        save("routes.jsonl", requests(binary, root / FOUR))


if __name__ == "__main__":
    main(sys.argv[1])
