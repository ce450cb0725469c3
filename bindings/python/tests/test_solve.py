"""Solving, and the command that comes with the package."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support import COMMAND

import trilha
from trilha import Progress, Rules


def test_a_solve_does_what_its_forecast_says(tmp_path: Path) -> None:
    reports: list[Progress] = []
    expected = trilha.forecast(tmp_path, table="4v3")
    solved = trilha.solve(tmp_path, table="4v3", threads=1, progress=reports.append)
    assert (solved.tables, solved.positions) == (3, expected.positions)
    assert reports[0] == Progress("solving", 0, "3v3")
    assert [report.done for report in reports] == sorted(report.done for report in reports)
    assert trilha.solve(tmp_path, table="4v3").tables == 0


def test_progress_is_shown_unless_refused(tmp_path: Path, capfd: pytest.CaptureFixture[str]) -> None:
    trilha.solve(tmp_path, pieces=6, progress=False)
    assert capfd.readouterr() == ("", "")
    trilha.solve(tmp_path, Rules(men=3))
    shown = capfd.readouterr()
    assert shown.out == ""
    assert shown.err.startswith("Solving: 0%\n")
    assert "Solved" in shown.err


def test_a_solve_that_cannot_be_done_is_refused(tmp_path: Path) -> None:
    with pytest.raises(trilha.NoRoomError):
        trilha.solve(tmp_path, memory=1 << 20)
    with pytest.raises(ValueError, match="limit"):
        trilha.solve(tmp_path, pieces=6, depth="dtm")
    with pytest.raises(ValueError, match="no table"):
        trilha.solve(tmp_path, table="12v3")
    (tmp_path / "file").touch()
    with pytest.raises((OSError, ValueError), match="file"):
        trilha.solve(tmp_path / "file", pieces=6)


def test_an_exception_in_the_callback_stops_the_solve(tmp_path: Path) -> None:
    def give_up(_: Progress) -> None:
        raise TimeoutError

    with pytest.raises(TimeoutError):
        trilha.solve(tmp_path, Rules(men=6), progress=give_up)
    assert trilha.forecast(tmp_path, Rules(men=6)).tables > 0


def default_ctrl_c() -> None:
    """A test that runs in the background would pass on an ignored Ctrl-C."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def test_ctrl_c_stops_a_solve(tmp_path: Path) -> None:
    program = "import sys, trilha; trilha.solve(sys.argv[1], trilha.Rules(men=7))"
    arguments = [sys.executable, "-c", program, str(tmp_path)]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True, preexec_fn=default_ctrl_c) as solving:
        assert solving.stderr is not None
        assert solving.stderr.readline().startswith("Solving")
        solving.send_signal(signal.SIGINT)
        assert solving.stderr.read().endswith("KeyboardInterrupt\n")
    assert trilha.forecast(tmp_path, Rules(men=7)).tables > 0
    assert list(tmp_path.rglob("*.partial")) == []


def test_ctrl_c_stops_the_command(tmp_path: Path) -> None:
    arguments = [str(COMMAND), "serve", "--port", "0", "--quiet", "--tables", str(tmp_path)]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, preexec_fn=default_ctrl_c) as server:
        try:
            assert server.stdout is not None
            assert server.stdout.readline().startswith("http://127.0.0.1:")
            server.send_signal(signal.SIGINT)
            assert server.wait(60) == -signal.SIGINT
        finally:
            server.kill()


def test_ctrl_c_in_play_lists_the_moves_on_a_dumb_terminal(tmp_path: Path) -> None:
    keyboard, terminal = os.openpty()
    arguments = [str(COMMAND), "play", "--friend", "--tables", str(tmp_path)]
    dumb = os.environ | {"TERM": "dumb"}
    game = subprocess.Popen(arguments, stdin=terminal, stdout=terminal, env=dumb, preexec_fn=default_ctrl_c)
    os.close(terminal)
    with game, open(keyboard, "r+b", buffering=0) as screen:
        screen.write(b"d6\nhelp\n")
        assert any(line.startswith(b"quit") for line in screen)
        game.send_signal(signal.SIGINT)
        assert any(line == b"Moves played: d6\r\n" for line in screen)
        assert game.wait(60) == 0


def test_the_command_has_the_exit_codes_of_the_binary(tmp_path: Path) -> None:
    for position, code in [("nonsense", 2), ("start", 3)]:
        arguments = [
            sys.executable,
            "-m",
            "trilha",
            "query",
            position,
            "--no-solve",
            "--tables",
            str(tmp_path),
        ]
        assert subprocess.run(arguments, capture_output=True).returncode == code
    assert subprocess.check_output([COMMAND, "--version"], text=True).startswith(
        f"trilha {trilha.__version__}"
    )
