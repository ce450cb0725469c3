//! `trilha match`, between bots, our own engine, and engines that misbehave.

use std::path::Path;

use serde_json::Value as Json;
use trilha::{Record, Rules};

use crate::support::{failure, json, solved, stdout, trilha};

/// A match of four men, with its games as they read back.
fn play(tables: &Path, arguments: &[&str]) -> (Json, Vec<Record>) {
    let pgn = tempfile::NamedTempFile::new().unwrap();
    let mut command = trilha(tables, &["match", "--men", "4", "--seed", "7", "--json", "--pgn"]);
    let reply = json(command.arg(pgn.path()).args(arguments));
    let records = trilha::read_games(pgn.reopen().unwrap(), Rules::TRILHA).unwrap();
    (reply, records.into_iter().map(Result::unwrap).collect())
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
    let engine = format!("'{}' engine", env!("CARGO_BIN_EXE_trilha"));
    let (reply, records) = play(&solved("--men 4"), &[&engine, "1", "--games", "4", "--margin", "60000"]);
    assert!(records.iter().all(|record| record.tag("Termination") == Some("normal")), "{reply}");
    assert_eq!((&reply["players"][0]["losses"], &reply["players"][0]["accuracy"]), (&0.into(), &1.0.into()));
}

#[test]
fn rules_that_sanmill_cannot_name_reach_our_engine() {
    let engine = format!("'{}' engine", env!("CARGO_BIN_EXE_trilha"));
    for flags in ["--rules lasker --men 3", "--men 4,3 --fly-at 4 --endgame-limit 10"] {
        let mut command =
            trilha(&solved(flags), &["match", &engine, "1", "--games", "4", "--seed", "1", "--json"]);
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
        let script = folder.path().join("engine.sh");
        let answers = format!("uci) echo uciok;; isready) echo readyok;; go) {on_go};;");
        std::fs::write(&script, format!("while read command rest; do case $command in {answers} esac; done"))
            .unwrap();
        let engine = format!("sh '{}'", script.display());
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
