"""Solves a game on a Dask cluster whose workers share the table directory.

Flags that are not listed here, such as --rules, --depth and --pieces, go to trilha.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from distributed import Client, Future, KilledWorker, LocalCluster, as_completed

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


def run(command: Sequence[str], *_prerequisites: object) -> str:
    """Returns a command's output. The other arguments only tell Dask what must finish first."""
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def jobs_left(trilha: str, flags: Sequence[str]) -> list[Job]:
    """The jobs that are not done yet, each after its dependencies."""
    plan = json.loads(run([trilha, "plan", "--json", *flags]))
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


def submit(client: Client, jobs: Sequence[Job], solve: Sequence[str]) -> dict[Future[str], str]:
    """Hands every job to the scheduler, the longest chains first. Returns the jobs' names."""
    rationed = rations_memory(client, jobs)
    priorities = seconds_to_end(jobs)
    # Equal keys would share one result, even between the runs for two sets of rules.
    this_run = uuid.uuid4().hex
    futures: dict[str, Future[str]] = {}
    for job in jobs:
        futures[job.name] = client.submit(
            run,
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
    found = shutil.which(arguments.trilha)
    if found is None:
        raise ClusterError(f"cannot find {arguments.trilha}; give its path with --trilha")
    # Workers have their own working directories, and look a bare name up on their own PATH.
    trilha = os.path.abspath(found) if os.path.dirname(arguments.trilha) else arguments.trilha
    flags = ["--tables", os.path.abspath(arguments.tables), *game]
    solve = [trilha, "solve", "--quiet", *flags]
    if arguments.threads or arguments.workers:
        threads = arguments.threads or max(1, (os.cpu_count() or 1) // arguments.workers)
        solve += ["--threads", str(threads)]

    if jobs := jobs_left(trilha, flags):
        with connect(arguments.scheduler, arguments.workers) as client:
            names = submit(client, jobs, solve)
            for count, future in enumerate(as_completed(names), start=1):
                future.result()
                print(f"[{count}/{len(jobs)}] {names[future]}", file=sys.stderr, flush=True)
        if unseen := jobs_left(trilha, flags):
            raise ClusterError(
                f"the workers finished {unseen[0].name}, but it is not in {arguments.tables}; "
                "every machine must share that directory"
            )
        print("Every job is done. The result, from `trilha solve`:", file=sys.stderr)
    print(run([trilha, "solve", *flags]), end="")


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="example: %(prog)s --workers 2 --tables tables --rules twelve",
        allow_abbrev=False,
    )
    where = parser.add_mutually_exclusive_group(required=True)
    where.add_argument("--workers", type=positive, metavar="N", help="start N workers on this machine")
    where.add_argument("--scheduler", metavar="ADDRESS", help="use a running scheduler")
    parser.add_argument("--tables", type=Path, required=True, metavar="DIR", help="the shared directory")
    parser.add_argument("--trilha", default="trilha", metavar="PATH", help="the program, on every machine")
    parser.add_argument("--threads", type=positive, metavar="N", help="threads for each job")
    try:
        solve_game(*parser.parse_known_args())
    except subprocess.CalledProcessError as failure:
        print(f"`{' '.join(failure.cmd)}` failed:\n{failure.stderr}", end="", file=sys.stderr)
        return max(failure.returncode, 1)
    except (ClusterError, KilledWorker, OSError, TimeoutError, ValueError) as failure:
        print(f"error: {failure}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("interrupted; finished tables are kept", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
