//! `trilha match`, between bots, our own engine, and engines that misbehave.

use std::fs;
use std::path::Path;

use serde_json::Value as Json;
use trilha::{Record, Rules};

use crate::support::{failure, json, solved, stdout, trilha};

const OUR_ENGINE: &str = concat!("'", env!("CARGO_BIN_EXE_trilha"), "' engine");

/// A match of four men, with its games as they read back.
fn play(tables: &Path, arguments: &[&str]) -> (Json, Vec<Record>) {
    let pgn = tempfile::NamedTempFile::new().unwrap();
    let mut command = trilha(tables, &["match", "--men", "4", "--seed", "7", "--json", "--pgn"]);
    let reply = json(command.arg(pgn.path()).args(arguments));
    let records = trilha::read_games(pgn.reopen().unwrap(), Rules::TRILHA).unwrap();
    (reply, records.into_iter().map(Result::unwrap).collect())
}

/// The command of an engine that declares these options, and does this for `go`. It writes the options
/// that it is sent to `options.txt`.
#[cfg(unix)]
fn scripted_engine(folder: &Path, options: &[&str], on_go: &str) -> String {
    let declared: String = options.iter().map(|option| format!("echo option name {option}; ")).collect();
    let script = format!(
        r#"cd "$(dirname "$0")"
        while read command rest; do case $command in
            uci) {declared}echo uciok;;
            setoption) echo "$rest" >>options.txt;;
            isready) echo readyok;;
            go) {on_go};;
        esac; done"#
    );
    fs::write(folder.join("engine.sh"), script).unwrap();
    format!("sh '{}'", folder.join("engine.sh").display())
}

fn score(player: &Json) -> [u64; 3] {
    ["wins", "draws", "losses"].map(|field| player[field].as_u64().unwrap())
}

#[test]
fn each_opening_is_played_with_both_colours_and_the_seed_repeats_the_match() {
    let tables = solved("--men 4");
    let arguments = ["1", "6", "--games", "6", "--opening", "3"];
    let (reply, records) = play(&tables, &arguments);
    assert_eq!(records.len(), 6);
    for pair in records.chunks(2) {
        assert_eq!(pair[0].game().moves()[..3], pair[1].game().moves()[..3]);
        assert_eq!([pair[0].tag("White"), pair[1].tag("Black")], [Some("Level 1"); 2]);
    }
    assert_ne!(records[0].game().moves()[..3], records[2].game().moves()[..3]);
    assert!(records.iter().all(|record| record.game().ending().is_some()));

    let [wins, draws, losses] = score(&reply["players"][0]);
    assert_eq!((wins, draws + losses, score(&reply["players"][1])), (0, 6, [losses, draws, 0]));
    assert_eq!(
        (&reply["players"][1]["mistakes"], &reply["players"][1]["accuracy"]),
        (&0.into(), &1.0.into())
    );
    assert!(reply["players"][0]["mistakes"].as_u64().unwrap() >= losses);
    assert_eq!(play(&tables, &[&arguments[..], &["--threads", "1"]].concat()).0, reply);
}

#[test]
fn our_engine_is_told_the_rules_and_makes_no_mistake() {
    let (reply, records) = play(&solved("--men 4"), &[OUR_ENGINE, "1", "--games", "4", "--margin", "60000"]);
    assert!(records.iter().all(|record| record.tag("Termination") == Some("normal")), "{reply}");
    assert_eq!((&reply["players"][0]["losses"], &reply["players"][0]["accuracy"]), (&0.into(), &1.0.into()));
}

#[test]
fn rules_that_sanmill_cannot_name_reach_our_engine() {
    for flags in ["--rules lasker --men 3", "--men 4,3 --fly-at 4 --endgame-limit 10"] {
        let mut command =
            trilha(&solved(flags), &["match", OUR_ENGINE, "1", "--games", "4", "--seed", "1", "--json"]);
        let reply = json(command.args(["--margin", "60000"]).args(flags.split(' ')));
        assert!(
            reply["games"].as_array().unwrap().iter().all(|game| game["termination"] == "normal"),
            "{reply}"
        );
        assert_eq!(reply["players"][0]["accuracy"], 1.0, "{reply}");
    }
}

#[cfg(unix)]
#[test]
fn an_engine_that_misbehaves_loses_that_game_and_the_match_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    for (on_go, termination, offence) in [
        ("exit 3", "abandoned", "ended without a reply"),
        (":", "time forfeit", "no bestmove in 300 ms"),
        ("while echo info; do :; done", "time forfeit", "no bestmove"),
        ("echo bestmove a7-g1", "rules infraction", "must place"),
        ("echo bestmove xa7", "rules infraction", "is illegal"),
        ("echo info string no table; echo bestmove none", "rules infraction", "no move (no table)"),
    ] {
        let engine = scripted_engine(folder.path(), &[], on_go);
        let margin = if termination == "time forfeit" { "200" } else { "60000" };
        let (reply, records) = play(folder.path(), &["2", &engine, "--games", "3", "--margin", margin]);
        assert_eq!(score(&reply["players"][1]), [0, 0, 3], "{reply}");
        assert_eq!(
            records.iter().map(|record| record.tag("Result").unwrap()).collect::<Vec<_>>(),
            ["1-0", "0-1", "1-0"]
        );
        assert_eq!(records[2].tag("Termination"), Some(termination));
        assert!(reply["games"][2]["offence"].as_str().unwrap().contains(offence), "{reply}");
    }
}

#[test]
fn bad_players_are_refused_and_weak_bots_need_no_tables() {
    let empty = tempfile::tempdir().unwrap();
    for (player, code, cause) in
        [("99", 2, "levels run"), ("no-such-engine", 2, "cannot start"), ("6", 3, "trilha solve")]
    {
        assert!(
            failure(&mut trilha(empty.path(), &["match", "1", player]), code).contains(cause),
            "{player}"
        );
    }
    let table = stdout(&mut trilha(empty.path(), &["match", "1", "1", "--games", "2"]));
    assert!(table.contains("-  Level 1 (A)\n") && table.contains("-  Level 1 (B)\n"), "{table}");
}

#[test]
fn each_level_without_tables_beats_the_one_below() {
    let empty = tempfile::tempdir().unwrap();
    for [level, below] in [["2", "1"], ["3", "2"]] {
        let arguments = ["match", level, below, "--games", "20", "--opening", "0", "--seed", "1", "--json"];
        let [wins, _, losses] = score(&json(&mut trilha(empty.path(), &arguments))["players"][0]);
        assert!(wins > 2 * losses, "level {level} wins {wins} and loses {losses}");
    }
    failure(&mut trilha(empty.path(), &["match", "4", "1"]), 3);
}

#[test]
fn games_are_added_only_to_a_file_from_which_they_read_back() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.pgn");
    let add_to = |contents: &[u8]| {
        fs::write(&file, contents).unwrap();
        let mut command = trilha(folder.path(), &["match", "1", "2", "--games", "2", "--pgn"]);
        command.arg(&file);
        command
    };
    let earlier = "[White \"Ana\"]\n\n1. d6 f4 *";
    for text in [earlier, "\u{feff}1. d6 f4 *\r\n", "1. d6 f4 ; cut short", "d6 f4"] {
        stdout(&mut add_to(text.as_bytes()));
        let games = trilha::read_games(&fs::read(&file).unwrap()[..], Rules::TRILHA).unwrap();
        let games: Vec<Record> = games.into_iter().map(Result::unwrap).collect();
        assert_eq!((games.len(), games[0].game().moves().len()), (3, 2), "{text}");
        assert_eq!([games[1].tag("Event"), games[2].tag("Round")], [Some("trilha match"), Some("2")]);
    }
    let utf16: Vec<u8> = format!("\u{feff}{earlier}\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for contents in [&utf16[..], b"PAR1\x15\x04\0\0PAR1", br#"{"puzzles": []}"#] {
        assert!(failure(&mut add_to(contents), 2).contains("would not read back"));
        assert_eq!(fs::read(&file).unwrap(), contents);
    }
}

#[test]
fn pgn_without_a_file_prints_the_games_alone() {
    let empty = tempfile::tempdir().unwrap();
    let printed = stdout(&mut trilha(empty.path(), &["match", "1", "2", "--pgn", "--games", "2"]));
    assert!(!printed.contains("Accuracy"), "{printed}");
    assert_eq!(trilha::read_games(printed.as_bytes(), Rules::TRILHA).unwrap().iter().flatten().count(), 2);
    assert!(
        failure(&mut trilha(empty.path(), &["match", "1", "2", "--pgn", "--json"]), 2).contains("--json")
    );
}

#[cfg(unix)]
#[test]
fn an_engine_plays_only_under_rules_that_it_can_be_told() {
    let folder = tempfile::tempdir().unwrap();
    let ranges = [
        "PiecesCount type spin default 9 min 9 max 12",
        "N Move Rule type spin default 100 min 10 max 200",
        "EndgameNMoveRule type spin default 100 min 5 max 200",
    ];
    let engine = scripted_engine(folder.path(), &ranges, "echo bestmove none");
    let against = |flags: &str| {
        let mut command = trilha(folder.path(), &["match", &engine, "1", "--games", "1"]);
        command.args(flags.split(' '));
        command
    };
    for (flags, cause) in [
        ("--men 4", "takes PiecesCount from 9 to 12, but these rules need 4"),
        ("--rules classic", "takes NMoveRule from 10 to 200, but these rules need 0"),
        ("--endgame-limit 4", "takes EndgameNMoveRule from 5 to 200, but these rules need 4"),
        ("--men 10,9", "cannot express"),
        ("--rules morabaraba --limit 100", "cannot express"),
        ("--safe-mills", "cannot express"),
        ("--rules lasker --limit 50", "cannot express"),
    ] {
        let refusal = failure(&mut against(flags), 2);
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert!(!folder.path().join("options.txt").exists());
    stdout(&mut against("--limit 120 --return-ban sanmill --multiple-removals"));
    let sent = fs::read_to_string(folder.path().join("options.txt")).unwrap();
    assert!(sent.contains("name NMoveRule value 120\nname EndgameNMoveRule value 120\n"), "{sent}");
    assert!(sent.contains("Multiple value true\nname RestrictRepeatedMillsFormation value true\n"), "{sent}");
}

/// The engine's child holds a named pipe open, so that reading the pipe ends only when the child has.
#[cfg(unix)]
#[test]
fn what_an_engine_starts_ends_with_it_after_a_stall_or_a_signal() {
    use std::io::read_to_string;
    use std::process::{Command, Stdio};

    for is_signalled in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let pipe = folder.path().join("pipe");
        stdout(Command::new("mkfifo").arg(&pipe));
        let engine = scripted_engine(folder.path(), &[], "(sleep 60; echo left running) >pipe");
        let margin = if is_signalled { "100000" } else { "3000" };
        let mut referee = trilha(folder.path(), &["match", &engine, "1", "--games", "1", "--margin", margin]);
        let referee = referee.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let held_by_child = fs::File::open(pipe).unwrap();
        if is_signalled {
            stdout(Command::new("sh").args(["-c", &format!("kill -TERM {}", referee.id())]));
        }
        assert_eq!(read_to_string(held_by_child).unwrap(), "");
        let messages = String::from_utf8(referee.wait_with_output().unwrap().stderr).unwrap();
        assert_eq!(messages.contains("loses game 1"), !is_signalled, "{messages}");
        assert_eq!(messages.contains("interrupted"), is_signalled, "{messages}");
    }
}
