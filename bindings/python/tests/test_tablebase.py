"""Look-ups of single positions, and a tablebase's life in other processes."""

import multiprocessing
import pickle
import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import WIN_IN_THREE, printed

import trilha
from trilha import Game, Position, Tablebase, Value


def test_the_clock_counts(tables: Tablebase) -> None:
    assert tables.probe(Position(f"{WIN_IN_THREE} 47")) == trilha.Verdict(Value.WIN, 3, None)
    assert tables.value(Position(f"{WIN_IN_THREE} 48")) is Value.DRAW


def test_a_ranking_is_that_of_the_command(directory: Path) -> None:
    tables = Tablebase(directory, "classic")
    position = Position(WIN_IN_THREE, "classic")
    [answer] = printed("query", WIN_IN_THREE, "--rules", "classic", "--tables", directory, "--no-solve")
    ranking = tables.rank(position)
    assert (ranking.best, ranking.dtm) == (answer["best"], 3)
    expected = [(move["move"], move["value"], move["dtz"], move["dtm"]) for move in answer["moves"]]
    assert [(move.move, str(move.value), move.dtz, move.dtm) for move in ranking.moves] == expected
    assert tables.move_values(position) == {move.move: move.value for move in ranking.moves}


def test_a_review_names_the_mistake(tables: Tablebase) -> None:
    blunder = tables.rank(Position(WIN_IN_THREE)).moves[-1]
    review = tables.review(Game(Position(WIN_IN_THREE), [blunder.move]))
    [mistake] = review.mistakes
    assert (mistake.before, mistake.after, mistake.best) == (Value.WIN, blunder.value, "d2-a1")
    assert review.deciding == mistake
    assert (review.accuracy("white"), review.accuracy("black")) == (0, None)


def test_a_review_says_where_tables_are_missing(tables: Tablebase) -> None:
    [record] = trilha.read_games("1. d6 f4 *")
    review = tables.review(record)
    assert [ply.after for ply in review.plies] == [None, None]
    assert "trilha solve" in " ".join(review.warnings)


def test_a_record_is_judged_by_its_own_rules_or_not_at_all(tables: Tablebase) -> None:
    def review_with(tag: str) -> trilha.Review:
        [record] = trilha.read_games(f'{tag} [FEN "{WIN_IN_THREE}"] d2-a1 *')
        return tables.review(record)

    longer = review_with('[Site "Sanmill"]')
    assert (longer.plies[0].before, longer.plies[0].judged) == (Value.WIN, False)
    assert "--limit 100" in str(longer.missing_command)
    custom = review_with('[Variant "Custom"]')
    assert (custom.plies[0].before, custom.lacked) == (None, ("unstated",))


def test_no_answer_is_an_error(tables: Tablebase) -> None:
    with pytest.raises(trilha.MissingTableError, match="trilha solve") as missing:
        tables.value(Position("start"))
    assert pickle.loads(pickle.dumps(missing.value)).table == "0+9v0+9"
    with pytest.raises(ValueError, match="rules"):
        tables.value(Position(WIN_IN_THREE, "twelve"))
    with pytest.raises(TypeError, match="Position"):
        tables.value(WIN_IN_THREE)  # type: ignore[arg-type]


def test_a_damaged_table_is_an_error_until_it_is_repaired(directory: Path, tmp_path: Path) -> None:
    shutil.copytree(directory, tmp_path, dirs_exist_ok=True)
    file = tmp_path / "plain-flying-limit-50" / "3v3.wdl"
    file.write_bytes(file.read_bytes()[:1000])
    tables = Tablebase(tmp_path)
    position = Position(WIN_IN_THREE)
    with pytest.raises(trilha.DamagedTableError) as damaged:
        tables.value(position)
    assert damaged.value.path == file
    with pytest.raises(trilha.DamagedTableError, match="row 0"):
        tables.action_values([position.board], [position.hands])
    assert trilha.solve(tmp_path, repair=True, progress=False).tables == 1
    assert tables.value(position) is Value.WIN


def test_a_closed_tablebase_refuses(directory: Path) -> None:
    with Tablebase(directory) as tables:
        assert tables.value(Position(WIN_IN_THREE)) is Value.WIN
    with pytest.raises(ValueError, match="closed"):
        tables.value(Position(WIN_IN_THREE))


def test_the_directory_is_found_as_the_command_finds_it(
    directory: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(directory.parent)
    monkeypatch.setenv("TRILHA_TABLES", directory.name)
    tables = Tablebase()
    monkeypatch.chdir(directory)
    assert tables.value(Position(WIN_IN_THREE)) is Value.WIN


def ask_everything(tables: Tablebase) -> tuple[int, str | None]:
    """With enough rows to need the pool of threads."""
    position = Position(WIN_IN_THREE)
    values = tables.values([position.board] * 5000, [position.hands] * 5000)
    return int(values.sum()), tables.rank(position).best


def send_answers(tables: Tablebase, send: Callable[[object], None]) -> None:
    send(ask_everything(tables))


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_tablebase_that_is_in_use_works_in_a_child_process(tables: Tablebase, method: str) -> None:
    assert ask_everything(tables) == (5000, "d2-a1")
    context = multiprocessing.get_context(method)
    receiver, sender = context.Pipe()
    # `fork` hands the object over as it is, and the other methods pickle it.
    child = context.Process(target=send_answers, args=(tables, sender.send), daemon=True)  # type: ignore[attr-defined]
    child.start()
    assert receiver.poll(60)
    assert receiver.recv() == (5000, "d2-a1")
    child.join()


def test_threads_share_a_tablebase(tables: Tablebase) -> None:
    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(ask_everything, [tables] * 8)) == {(5000, "d2-a1")}


def test_exceptions_have_the_codes_of_the_library(tables: trilha.Tablebase) -> None:
    start = Position("start")
    failures: list[tuple[Callable[[], object], type[Exception], str]] = [
        (lambda: start.play("d6-d5"), ValueError, "illegal-move"),
        (lambda: tables.value(Position(WIN_IN_THREE, "twelve")), ValueError, "other-rules"),
        (lambda: tables.values([[7] * 24], [[0, 0]]), ValueError, "bad-cell"),
        (lambda: tables.value(start), trilha.MissingTableError, "missing-table"),
        (lambda: trilha.solve(tables.directory, memory=1), trilha.NoRoomError, "budget-too-small"),
    ]
    for call, kind, code in failures:
        with pytest.raises(kind) as raised:
            call()
        assert pickle.loads(pickle.dumps(raised.value)).code == code
