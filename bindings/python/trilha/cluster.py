"""Solves a game on a Dask cluster whose workers share the table directory.

Flags that are not listed here, such as --rules, --depth and --pieces, go to trilha.
"""

import argparse
import json
import logging
import os
import shlex
import signal
import subprocess
import sys
import uuid
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

try:
    from dask.system import CPU_COUNT
    from distributed import Client, Future, KilledWorker, LocalCluster, as_completed
except ModuleNotFoundError as absent:
    sys.exit(f"error: {absent}; install trilha with its extra for Dask, as in `pip install '.[cluster]'`")

RETRIES = 2
SECONDS_TO_CONNECT = 60


class ClusterError(Exception):
    """The cluster cannot carry out the plan."""


@dataclass(frozen=True)
class Job:
    name: str
    dependencies: list[str]
    memory: int
    seconds: float


def run(trilha: str | None, arguments: Sequence[str], *_prerequisites: object) -> str:
    """Returns the output of that program, or else of this machine's package.

    The other arguments only tell Dask what must finish first.
    """
    program = [trilha] if trilha else [sys.executable, "-P", "-m", "trilha"]
    return subprocess.run([*program, *arguments], check=True, capture_output=True, text=True).stdout


def jobs_left(trilha: str | None, flags: Sequence[str]) -> list[Job]:
    """The jobs that are not done yet, each after its dependencies."""
    plan = json.loads(run(trilha, ["plan", "--json", *flags]))
    return [
        Job(job["name"], job["dependencies"], job["memory"], job["seconds"])
        for job in plan["jobs"]
        if not job["done"]
    ]


def seconds_to_end(jobs: Sequence[Job]) -> dict[str, float]:
    """The longest chain of work that each job holds up, itself included."""
    chains: dict[str, float] = {}
    for job in reversed(jobs):
        chains[job.name] = chains.get(job.name, 0.0) + job.seconds
        for dependency in job.dependencies:
            chains[dependency] = max(chains.get(dependency, 0.0), chains[job.name])
    return chains


def rations_memory(client: Client, jobs: Sequence[Job]) -> bool:
    """Whether workers declare a `memory` resource. Refuses a job that would wait for it forever."""
    resources = [worker["resources"] for worker in client.scheduler_info(n_workers=-1)["workers"].values()]
    offers = [offer["memory"] for offer in resources if "memory" in offer]
    largest = max(jobs, key=lambda job: job.memory)
    if offers and largest.memory > max(offers):
        raise ClusterError(
            f"job {largest.name} needs {largest.memory} bytes of memory, "
            f"but no worker declares more than {max(offers):.0f}"
        )
    return bool(offers)


def submit(
    client: Client, jobs: Sequence[Job], trilha: str | None, solve: Sequence[str]
) -> dict[Future[str], str]:
    """Hands every job to the scheduler, the longest chains first. Returns the jobs' names."""
    rationed = rations_memory(client, jobs)
    priorities = seconds_to_end(jobs)
    # Equal keys would share one result, even between the runs for two sets of rules.
    this_run = uuid.uuid4().hex
    futures: dict[str, Future[str]] = {}
    for job in jobs:
        futures[job.name] = client.submit(
            run,
            trilha,
            [*solve, "--job", job.name],
            *(futures[name] for name in job.dependencies if name in futures),
            key=f"trilha-{job.name}-{this_run}",
            priority=priorities[job.name],
            resources={"memory": job.memory} if rationed else None,
            retries=RETRIES,
        )
    return {future: name for name, future in futures.items()}


@contextmanager
def connect(scheduler: str | None, workers: int | None) -> Iterator[Client]:
    """A client of the given scheduler, or of a new cluster that listens on loopback only."""
    if scheduler is not None:
        with Client(scheduler, timeout=SECONDS_TO_CONNECT) as client:
            client.wait_for_workers(1, timeout=SECONDS_TO_CONNECT)
            yield client
        return
    # The dashboard does not follow `host`: by default it listens on every interface.
    loopback: dict[str, Any] = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=workers, threads_per_worker=1, **loopback) as local, Client(local) as client:
        yield client


def solve_game(arguments: argparse.Namespace, game: Sequence[str]) -> None:
    """Runs the jobs that are left, then prints what `trilha solve` says of the result."""
    trilha = arguments.trilha
    # Workers have their own working directories, and look a bare name up on their own PATH.
    if trilha and os.path.dirname(trilha):
        trilha = os.path.abspath(trilha)
    flags = ["--tables", os.path.abspath(arguments.tables), *game]
    solve = ["solve", "--quiet", *flags]
    if arguments.threads or arguments.workers:
        threads = arguments.threads or max(1, CPU_COUNT // arguments.workers)
        solve += ["--threads", str(threads)]

    if jobs := jobs_left(trilha, flags):
        with connect(arguments.scheduler, arguments.workers) as client:
            names = submit(client, jobs, trilha, solve)
            for count, future in enumerate(as_completed(names), start=1):
                future.result()
                print(f"[{count}/{len(jobs)}] {names[future]}", file=sys.stderr, flush=True)
        if unseen := jobs_left(trilha, flags):
            raise ClusterError(
                f"the workers finished {unseen[0].name}, but it is not in {arguments.tables}; "
                "every machine must share that directory"
            )
        print("Every job is done. The result, from `trilha solve`:", file=sys.stderr)
    print(run(trilha, ["solve", *flags]), end="")


def explain(failure: subprocess.CalledProcessError) -> str:
    """Why a command failed. One that a signal killed has had no chance to say."""
    command = shlex.join(failure.cmd)
    if failure.returncode > 0:
        return f"`{command}` failed:\n{failure.stderr.rstrip()}"
    number = -failure.returncode
    hint = ", as happens when its machine runs out of memory" if number == signal.SIGKILL else ""
    return f"`{command}` was ended by signal {number} ({signal.strsignal(number)}){hint}"


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m trilha.cluster",
        description=__doc__,
        epilog="example: %(prog)s --workers 2 --tables tables --rules twelve",
        allow_abbrev=False,
    )
    where = parser.add_mutually_exclusive_group(required=True)
    where.add_argument("--workers", type=positive, metavar="N", help="start N workers on this machine")
    where.add_argument("--scheduler", metavar="ADDRESS", help="use a running scheduler")
    parser.add_argument("--tables", type=Path, required=True, metavar="DIR", help="the shared directory")
    parser.add_argument("--trilha", metavar="PATH", help="another program than this package's")
    parser.add_argument("--threads", type=positive, metavar="N", help="threads for each job")
    # The client would log a traceback for a lost scheduler, which is reported below.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        solve_game(*parser.parse_known_args())
    except subprocess.CalledProcessError as failure:
        print(explain(failure), file=sys.stderr)
        return max(failure.returncode, 1)
    except CancelledError:
        print("error: the scheduler is lost; finished tables are kept", file=sys.stderr)
        return 1
    except (ClusterError, KilledWorker, OSError, TimeoutError, ValueError) as failure:
        print(f"error: {failure}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("interrupted; finished tables are kept", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
