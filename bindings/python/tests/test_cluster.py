"""Runs the driver as a user would, on real Dask processes that listen on loopback only."""

import hashlib
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import psutil
import pytest
from distributed import Client
from support import COMMAND

from trilha.cluster import Job, seconds_to_end

GAME = ["--men", "4"]
LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0"]
PATIENCE = 300

T = TypeVar("T")


def wait_for(find: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.002)
    return found


def digests(directory: Path) -> dict[Path, str]:
    files = (path for path in directory.glob("*/*") if path.is_file())
    return {path.relative_to(directory): hashlib.sha256(path.read_bytes()).hexdigest() for path in files}


def family(process: subprocess.Popen[str]) -> list[psutil.Process]:
    with suppress(psutil.NoSuchProcess):
        if process.poll() is None:
            parent = psutil.Process(process.pid)
            return [parent, *parent.children(recursive=True)]
    return []


def listening_hosts(process: subprocess.Popen[str]) -> set[str]:
    hosts: set[str] = set()
    for member in family(process):
        with suppress(psutil.NoSuchProcess, psutil.AccessDenied):
            hosts |= {each.laddr[0] for each in member.net_connections() if each.status == "LISTEN"}
    return hosts


class Processes:
    """Starts a test's Python processes, and ends them with their children."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self.tables = directory / "tables"
        self.started: list[subprocess.Popen[str]] = []

    def python(self, *arguments: str, output: int | None = None) -> subprocess.Popen[str]:
        command = [sys.executable, *arguments]
        self.started.append(
            subprocess.Popen(command, cwd=self.directory, stdout=output, stderr=output, text=True)
        )
        return self.started[-1]

    def driver(self, *arguments: str) -> subprocess.Popen[str]:
        flags = ["--tables", self.tables.name, *arguments]
        return self.python("-m", "trilha.cluster", *flags, output=subprocess.PIPE)

    def stand_in(self, for_last_job: str) -> list[str]:
        """The flags for two jobs, with a program that runs this shell text instead of the second."""
        program = self.directory / "stand-in"
        program.write_text(
            f'#!/bin/sh\ncase "$*" in *"--job 4v3") {for_last_job};; esac\nexec "{COMMAND}" "$@"\n'
        )
        program.chmod(0o755)
        return ["--pieces", "7", "--trilha", str(program)]

    def cluster(self, *worker_flags: str) -> tuple[str, list[subprocess.Popen[str]]]:
        """A scheduler's address, and its two workers. No nanny restarts them."""
        card = self.directory / "scheduler.json"
        self.python("-m", "dask", "scheduler", *LOOPBACK, "--port", "0", "--scheduler-file", str(card))
        wait_for(lambda: card.exists() and card.read_text().rstrip().endswith("}"))
        address: str = json.loads(card.read_text())["address"]
        flags = [address, *LOOPBACK, "--nthreads", "1", "--no-nanny", *worker_flags]
        workers = [self.python("-m", "dask", "worker", *flags) for _ in range(2)]
        with Client(address) as client:
            client.wait_for_workers(2, timeout=PATIENCE)
        return address, workers

    def end(self) -> None:
        for process in reversed(self.started):
            for member in family(process):
                with suppress(psutil.NoSuchProcess):
                    member.kill()
            process.communicate()


@pytest.fixture
def processes(tmp_path: Path) -> Iterator[Processes]:
    started = Processes(tmp_path)
    yield started
    started.end()


@pytest.fixture(scope="module")
def one_machine(tmp_path_factory: pytest.TempPathFactory) -> dict[Path, str]:
    tables = tmp_path_factory.mktemp("one_machine")
    subprocess.run([COMMAND, "solve", "--quiet", "--tables", str(tables), *GAME], check=True)
    files = digests(tables)
    assert len(files) > 10
    return files


def freeze_a_job(worker: subprocess.Popen[str]) -> psutil.Process | None:
    """The worker's `trilha`, if it could be stopped before it finished."""
    for child in family(worker)[1:]:
        with suppress(psutil.NoSuchProcess):
            if "--job" in child.cmdline():
                child.suspend()
                while (status := child.status()) not in (psutil.STATUS_STOPPED, psutil.STATUS_ZOMBIE):
                    time.sleep(0.001)
                if status == psutil.STATUS_STOPPED:
                    return child
    return None


def test_losing_a_worker_in_mid_job_changes_no_file(
    processes: Processes, one_machine: dict[Path, str]
) -> None:
    address, workers = processes.cluster("--resources", "memory=8e9")
    driver = processes.driver("--scheduler", address, *GAME)
    assert driver.stderr is not None
    assert driver.stderr.readline().startswith("[1/")

    def caught() -> tuple[subprocess.Popen[str], psutil.Process] | None:
        assert driver.poll() is None, "the solve ended before a job could be interrupted"
        return next(((worker, job) for worker in workers if (job := freeze_a_job(worker))), None)

    worker, job = wait_for(caught)
    worker.kill()
    job.kill()

    _, messages = driver.communicate(timeout=PATIENCE)
    assert driver.returncode == 0, messages
    assert digests(processes.tables) == one_machine


def test_a_local_cluster_resumes_and_stays_on_loopback(
    processes: Processes, one_machine: dict[Path, str]
) -> None:
    subprocess.run([COMMAND, "solve", "--tables", str(processes.tables), "--pieces", "6", *GAME], check=True)
    driver = processes.driver("--workers", "2", *GAME)
    assert driver.stderr is not None
    progress = next(line for line in driver.stderr if line.startswith("["))
    assert listening_hosts(driver) == {"127.0.0.1"}

    result, messages = driver.communicate(timeout=PATIENCE)
    assert driver.returncode == 0, messages
    assert "] 3v3\n" not in progress + messages
    assert "draw" in result
    assert digests(processes.tables) == one_machine


def test_a_game_in_several_folders_has_the_files_of_one_machine(processes: Processes) -> None:
    lasker = ["--rules", "lasker", "--men", "3"]
    alone = processes.directory / "alone"
    subprocess.run([COMMAND, "solve", "--quiet", "--tables", str(alone), *lasker], check=True)
    driver = processes.driver("--workers", "2", *lasker)
    _, messages = driver.communicate(timeout=PATIENCE)
    assert driver.returncode == 0, messages
    assert len({path.parent for path in digests(alone)}) == 2
    assert digests(processes.tables) == digests(alone)


def test_a_job_too_large_for_every_worker_is_refused(processes: Processes) -> None:
    address, _ = processes.cluster("--resources", "memory=1000")
    driver = processes.driver("--scheduler", address, *GAME)
    _, messages = driver.communicate(timeout=PATIENCE)
    assert driver.returncode == 1
    assert "no worker declares more than 1000" in messages


def test_a_failing_job_is_retried_and_then_ends_the_run(processes: Processes) -> None:
    tries = processes.directory / "tries"
    driver = processes.driver(
        "--workers", "1", *processes.stand_in(f'echo >> "{tries}"; echo "no luck" >&2; exit 4')
    )
    _, messages = driver.communicate(timeout=PATIENCE)
    assert driver.returncode == 4
    assert "--job 4v3` failed:\nno luck" in messages
    assert tries.read_text() == "\n" * 3


def test_a_job_that_a_signal_kills_is_given_its_cause(processes: Processes) -> None:
    driver = processes.driver("--workers", "1", *processes.stand_in("kill -KILL $$"))
    _, messages = driver.communicate(timeout=PATIENCE)
    assert driver.returncode == 1
    assert "--job 4v3` was ended by signal 9 (Killed), as happens when" in messages


def test_a_lost_scheduler_is_a_message_and_no_traceback(processes: Processes) -> None:
    address, _ = processes.cluster()
    endless = processes.stand_in("while kill -0 $PPID; do sleep 0.1; done; exit 1")
    driver = processes.driver("--scheduler", address, *endless)
    assert driver.stderr is not None
    assert driver.stderr.readline().startswith("[1/")
    processes.started[0].kill()
    _, messages = driver.communicate(timeout=PATIENCE)
    assert (driver.returncode, messages) == (1, "error: the scheduler is lost; finished tables are kept\n")


def test_only_the_cores_that_may_be_used_are_shared_out(processes: Processes) -> None:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        driver = processes.driver("--workers", "1", *processes.stand_in("exit 4"))
    finally:
        os.sched_setaffinity(0, cores)
    _, messages = driver.communicate(timeout=PATIENCE)
    assert "--threads 1 --job 4v3` failed" in messages


def test_bad_rules_are_refused_with_the_cause(processes: Processes) -> None:
    driver = processes.driver("--workers", "2", "--men", "13")
    _, messages = driver.communicate(timeout=PATIENCE)
    assert driver.returncode == 2
    assert "from 3 to 12 men" in messages


def test_priority_is_the_longest_chain_that_a_job_holds_up() -> None:
    jobs = [Job("a", [], 0, 1), Job("b", ["a"], 0, 5), Job("c", ["a"], 0, 2), Job("d", ["c"], 0, 4)]
    assert seconds_to_end(jobs) == {"a": 7, "b": 5, "c": 6, "d": 4}
