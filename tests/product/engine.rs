//! `trilha engine`, command by command.

use std::path::Path;

use crate::dialogue::{assert_in_order, mangled, typing};
use crate::support::{failure, solved, stdout, trilha};

const WIN_IN_ONE: &str = "position fen ****@@**/********/*O@O***O w m s 3 0 3 0 0 0 0 0 0 0 0 2 23";
const COUNT_ORIGIN: &str = "setoption name Strict Referee Profile value mif-stable-moving-v1\n";
const SHUFFLE: &str = "a7-d7 g7-g4 d7-a7 g4-g7";

fn engine(tables: &Path, flags: &str, script: &str) -> String {
    stdout(typing(trilha(tables, &["engine"]).args(flags.split_whitespace()), script))
}

/// With the tables of up to eight pieces.
fn endgames(script: &str) -> String {
    engine(&solved("--pieces 8"), "", script)
}

fn position(text: &str) -> String {
    format!("position fen {text}")
}

/// The JSON of each line, all of which must be of this kind.
fn json_lines(reply: &str, kind: &str) -> Vec<serde_json::Value> {
    let prefix = format!("info string {kind} ");
    reply.lines().map(|line| serde_json::from_str(line.strip_prefix(&prefix).unwrap()).unwrap()).collect()
}

#[test]
fn options_default_to_the_rules_on_the_command_line() {
    let reply = engine(
        &solved("--pieces 8"),
        "--rules twelve --limit none --no-flying",
        "uci\nisready\nquit\nisready\n",
    );
    let defaults = [
        "id name trilha",
        "PiecesCount type spin default 12",
        "NMoveRule type spin default 0",
        "BoardFullAction type spin default 4",
        "HasDiagonalLines type check default true",
        "MayFly type check default false",
    ];
    assert_in_order(&reply, &defaults);
    assert!(reply.ends_with("\nuciok\nreadyok\n"));
}

#[test]
fn a_removal_is_a_move_of_its_own() {
    let mid_turn = "position fen ****@@**/********/OO@****O w m r 3 0 3 0 1 0 0 0 0 0 0 3 23";
    let script = format!(
        "setoption name Shuffling value false\n{WIN_IN_ONE}\ngo depth 2\n{WIN_IN_ONE} moves g1-d7\ngo infinite\n\
         stop\n{mid_turn}\ngo\n{WIN_IN_ONE} moves g1-d7 xc3\ngo\n"
    );
    let reply = endgames(&script);
    let moves: Vec<_> = reply.lines().filter_map(|line| Some(line.split_once("bestmove ")?.1)).collect();
    assert_eq!(moves, ["g1-d7", "xg4", "xg4", "none"]);
    assert!(reply.starts_with("info depth 1 score cp 80 nodes "), "{reply}");
}

#[test]
fn scores_are_from_whites_side() {
    let script = format!(
        "{}\neval\n{}\neval\ngo\n",
        position("B.B...........WWW......B b 0 0"),
        position("W.W............BBB.....W b 0 0")
    );
    assert_in_order(
        &endgames(&script),
        &["eval score cp -80", "eval score cp 80", "score cp 80 nodes 54 bestmove"],
    );
    let with_dtm = engine(&solved("--pieces 6 --rules classic --depth dtm"), "--rules classic", &script);
    assert_in_order(
        &with_dtm,
        &["eval score mate -1", "eval score mate 2", "score mate 2 nodes 54 bestmove"],
    );
}

#[test]
fn every_action_can_be_listed() {
    let reply = endgames(&format!(
        "{WIN_IN_ONE}\ngo topn 2\nanalyze\ngo logical nodes 9\n{WIN_IN_ONE} moves g1-d7\nstatejson\nd\n"
    ));
    let parts = [
        "info topn rank 1 move g1-d7 score cp 80\ninfo topn rank 2 ",
        "bestmove g1-d7\ninfo analysis g1-d7=win(80) ",
        r#""full_turn_actions":["g1-d7","xg4"]"#,
        r#""pending_removal":true,"legal_actions":["xg4","xc3","xd3"]"#,
        "position WWW...........BBB....... w 0 0 x",
    ];
    assert_in_order(&reply, &parts);
    assert_eq!((reply.matches("topn").count(), reply.matches('=').count()), (2, 54));
}

#[test]
fn the_move_list_gives_the_history_and_the_clock() {
    let start = position("W.B...B...W......W..BB.W w 0 0");
    let twice = format!("{start} moves {SHUFFLE} {SHUFFLE}\ngo\n");
    assert_in_order(
        &endgames(&format!("{COUNT_ORIGIN}{twice}")),
        &["at plies 0, 4 and 8", "\nbestmove draw"],
    );
    let late = format!("{} moves a7-d7\ngo\n", position("W.B...B...W......W..BB.W w 0 0 49"));
    assert_in_order(&endgames(&late), &["move limit", "\nbestmove draw"]);

    let win_in_three = |clock| {
        endgames(&format!("{}\neval\n", position(&format!("......B..W...B..B..W..W. w 0 0 {clock}"))))
    };
    assert_eq!([47, 48].map(win_in_three), ["info eval score cp 80\n", "info eval score cp 0\n"]);
}

#[test]
fn a_missing_table_is_named_and_no_move_is_guessed() {
    let empty = tempfile::tempdir().unwrap();
    for (options, flags) in [
        ("", "`trilha solve"),
        ("NMoveRule 100,EndgameNMoveRule 100", "--limit 100"),
        ("NMoveRule 0,mayfly FALSE,flyPieceCount 4", "--rules classic --no-flying"),
        ("PiecesCount 10,MayMoveInPlacingPhase 1,NMoveRule 0", "--rules lasker --empty-hand-flying"),
        ("flyPieceCount 4,MayRemoveFromMillsAlways yes", "--fly-at 4 --unprotected-mills"),
        ("StalemateAction 4,EndgameNMoveRule 10", "--blocked draw --endgame-limit 10"),
        ("PiecesCount 12,HasDiagonalLines true,BoardFullAction 0", "--rules twelve --full-board loss"),
    ] {
        let set =
            options.split(',').map(|option| format!("setoption name {}\n", option.replace(' ', " value ")));
        let reply = engine(empty.path(), "", &format!("{}go\n", set.collect::<String>()));
        assert_in_order(&reply, &["info string table ", "is missing", flags, "\nbestmove none\n"]);
        assert_eq!(reply.lines().count(), 2, "{reply}");
    }
    assert_eq!(empty.path().read_dir().unwrap().count(), 0);
}

#[test]
fn rules_that_trilha_lacks_stop_play_until_they_are_put_back() {
    for (name, bad, good) in [
        ("OneTimeUseMill", "true", "false"),
        ("StopPlacingWhenTwoEmptySquares", "on", "off"),
        ("StrictRefereeProfile", "v9", "sanmill-live-v1"),
        ("StalemateAction", "1", "0"),
        ("FlyPieceCount", "5", "3"),
        ("PiecesCount", "300", "9"),
        ("MayFly", "perhaps", "true"),
    ] {
        let reply = endgames(&format!(
            "setoption name {name} value {bad}\nsetoption name Hash value 16\n{WIN_IN_ONE}\ngo\n\
             setoption name {name} value {good}\ngo\n"
        ));
        let message = format!("{} = {bad} is not supported", &name[1..]);
        assert_in_order(&reply, &[&message, &message, "\nbestmove none\n", "bestmove g1-d7\n"]);
        assert_eq!(reply.lines().count(), 4, "{reply}");
    }
}

#[test]
fn an_illegal_move_is_reported_and_in_strict_mode_refuses_the_position() {
    let script = format!("{WIN_IN_ONE} moves g1-d7 xa7 c3-c4\ngo\nposition fen nonsense\ngo\n");
    let lenient = ["Black has no piece on a7", "bestmove x", "is not a position", "\nbestmove none\n"];
    assert_in_order(&endgames(&script), &lenient);

    let strict = endgames(&format!("setoption name StrictFailurePolicy value true\n{script}"));
    let errors = json_lines(&strict, "sanmill_error");
    assert_eq!((&errors[0]["action_index"], &errors[0]["token"]), (&1.into(), &"xa7".into()));
    assert_eq!((errors.len(), &errors[1]["code"]), (4, &"position_unavailable".into()));
}

#[test]
fn older_notation_and_any_line_ends_are_read() {
    let reply =
        endgames("\u{feff}position startpos moves (1,6) (1,2) (1,5) (1,4) (3,5) (1,3) -(3,5)\r\n\r\nd\r");
    assert!(reply.contains("position ........B...B..WWB...... w 6 6\n"), "{reply}");
}

#[test]
fn the_seed_repeats_openings_that_otherwise_vary() {
    let openings = |seed| engine(&solved("--men 4"), &format!("--men 4 --seed {seed}"), &"go\n".repeat(8));
    assert_eq!(openings(1), openings(1));
    assert_ne!(openings(1), openings(2));
}

#[test]
fn input_is_bounded() {
    let endless = format!("position startpos moves {}\n", "a7 ".repeat(10_001));
    assert!(endgames(&endless).contains("more than the limit of 10000 moves"));
    let mut command = trilha(&solved("--pieces 8"), &["engine"]);
    assert!(failure(typing(&mut command, vec![b'a'; 2 << 20]), 2).contains("longer than"));
}

#[test]
fn mangled_input_never_stalls_or_stops_the_engine() {
    let with_moves = format!("{WIN_IN_ONE} moves g1-d7 xc3");
    let lines = [
        WIN_IN_ONE,
        &with_moves,
        "position startpos moves a7 b6 d7 d6 g7 xd6 (1,2) a1 f6 a7-a4",
        "position fen ****@@**/********/OO@****O w m r 3 0 3 0 1 0 0 0 0 0 0 3 23 moves xg4",
        "setoption name PiecesCount value 4",
        "setoption name NMoveRule value 50",
        "setoption name MayFly value true",
        "ucinewgame",
        "go topn 3",
        "go logical nodes 1",
        "analyze",
        "eval",
        "statejson",
        "d",
        "fen",
        "moves",
        "go perft 2",
    ];
    let (mut random, mut script) = (fastrand::Rng::with_seed(4), b"ucinewgame\n".to_vec());
    for _ in 0..1000 {
        script.extend(mangled(&mut random, &lines));
        script.extend(b"\ngo\nisready\n");
    }
    let reply = stdout(typing(&mut trilha(&solved("--men 4"), &["engine", "--men", "4"]), script));
    let answers: Vec<_> = reply.split_terminator("readyok\n").collect();
    assert_eq!(answers.len(), 1000);
    assert!(answers.iter().all(|answer| answer.lines().last().unwrap().contains("bestmove ")));
    assert!(reply.matches("info depth").count() > 100);
    assert!(!reply.contains(|character: char| character.is_control() && character != '\n'));
}

#[test]
fn the_game_is_drawn_only_by_the_clients_own_count() {
    let start = position("W.B...B...W......W..BB.W w 0 0");
    let twice = format!("{start} moves {SHUFFLE} {SHUFFLE}");
    for (script, last_words) in [
        (twice.clone(), "info depth"),
        (format!("{twice} a7-d7"), "bestmove draw"),
        (format!("{COUNT_ORIGIN}{twice}"), "bestmove draw"),
        (format!("{COUNT_ORIGIN}{twice} a7-a4"), "info depth"),
        (format!("setoption name ThreefoldRepetitionRule value no\n{twice} a7-d7"), "info depth"),
        (position("W.B...B...W......W..BB.W w 0 0 50"), "bestmove draw"),
    ] {
        let reply = endgames(&format!("{script}\ngo\n"));
        assert!(reply.lines().last().unwrap().starts_with(last_words), "{script}: {reply}");
    }
    // The position after the last placement starts the stretch.
    let placed = "position startpos moves a7 g1 b6 f2 c4 e4 b2 f6";
    let script = format!("{placed} {0} {0}\ngo\n", "a7-d7 g1-d1 d7-a7 d1-g1");
    assert!(engine(&solved("--men 4"), "--men 4", &script).starts_with("info depth"));
}

#[test]
fn every_spelling_of_an_option_counts() {
    let tables = solved("--pieces 6 --no-flying --limit 100");
    for option in ["May Fly value false", "mayfly value 0", "MAYFLY value No", "may fly value off"] {
        let script = format!(
            "setoption name N Move Rule value 100\nsetoption name {option}\n{WIN_IN_ONE}\nmoves\ngo\n"
        );
        let reply = engine(&tables, "", &script);
        assert!(reply.starts_with("moves a7-d7 a7-a4 g7-d7 g1-d1\n") && !reply.contains("g1-d7"), "{reply}");
        assert!(reply.contains("info depth"), "{reply}");
    }
}

#[test]
fn the_board_is_reported_without_tables() {
    let empty = tempfile::tempdir().unwrap();
    let reply = |script: &str| engine(empty.path(), "", script);
    let count = reply("go perft 3\n");
    assert!(count.starts_with("a7: 506\n") && count.ends_with("\nNodes searched: 12144\n"), "{count}");
    assert!(reply(&format!("{WIN_IN_ONE}\ngo perft 1\n")).contains("g1-d7: 3\n"));
    assert!(reply("go perft many\n").contains("from 1 to"));
    assert_eq!(
        reply(&format!("{WIN_IN_ONE} moves g1-d7\nfen\nmoves\n")),
        "fen ****@@**/********/OO@****O w m r 3 0 3 0 1 0 0 0 0 0 0 0 1\nmoves xg4 xc3 xd3\n"
    );
    let at_odds = reply("setoption name TrilhaRules value 9 men against 7, flying, limit 50 plies\nd\n");
    assert!(at_odds.contains(" w 9 7\n"), "{at_odds}");
    let finished = reply("position fen ****@@**/********/*O@O***O w o ? 3 0 3 0 0 0 0 0 0 0 0 8 23\ngo\n");
    assert_in_order(&finished, &["game is over", "bestmove none"]);
}

#[test]
fn a_logical_turn_has_its_action_and_its_result() {
    let reply = endgames(&format!("setoption name Shuffling value off\n{WIN_IN_ONE}\ngo logical nodes 9\n"));
    let turn = &json_lines(&reply, "sanmill_logical_turn")[0];
    assert_eq!(turn["model_action"], serde_json::json!({"from": "g1", "to": "d7", "capture": "g4"}));
    assert_eq!(turn["resulting_fen"], "****@@**/********/OO*****O b m s 3 0 2 0 0 0 0 0 0 0 0 0 1");
    assert_eq!((&turn["terminal"], &turn["winner"]), (&true.into(), &"white".into()));
}

#[test]
fn a_client_that_is_past_a_draw_gets_no_answer_under_other_rules() {
    let start = position("W.B...B...W......W..BB.W w 0 0");
    for (script, option) in [
        (format!("{COUNT_ORIGIN}{start} moves {SHUFFLE} {SHUFFLE} {SHUFFLE}"), "ThreefoldRepetitionRule"),
        (format!("{start} 51"), "NMoveRule"),
    ] {
        let reply = endgames(&format!("{script}\ngo\neval\nanalyze\n"));
        assert_in_order(&reply, &[option, "\nbestmove none\n", option, option, "\ninfo analysis\n"]);
        assert!(!reply.contains("score"), "{reply}");
    }
}

#[test]
fn go_keeps_to_its_searchmoves() {
    let go = |words: &str| endgames(&format!("{WIN_IN_ONE}\ngo {words}\n"));
    assert!(go("searchmoves a7-a4 depth 3").ends_with(" nodes 1 bestmove a7-a4\n"));
    assert_eq!(go("searchmoves a7-a4 g1-d7"), "info depth 1 score cp 80 nodes 2 bestmove g1-d7\n");
    assert!(go("logical searchmoves g1-d7xd3").contains(r#""full_turn_actions":["g1-d7","xd3"]"#));
    for list in ["", "a7-a4 a7-g7", "a7-a4 zz g1-d7"] {
        assert_in_order(&go(&format!("searchmoves {list}")), &["searchmoves: ", "\nbestmove none\n"]);
    }
}

#[test]
fn statejson_is_always_answered_with_a_state() {
    for (bad, code) in [
        ("fen nonsense", "invalid_fen"),
        ("fen", "invalid_fen"),
        ("nonsense", "invalid_position_command"),
        ("", "invalid_position_command"),
        ("startpos moves", "position_history_truncated"),
        ("startpos moves a7 d", "position_history_truncated"),
        ("startpos moves a7 a7", "position_history_illegal_action"),
        ("startpos moves a7 xa7", "position_history_illegal_action"),
    ] {
        let script = format!("setoption name StrictFailurePolicy value true\nposition {bad}\nstatejson\n");
        let reply = endgames(&script);
        let (error, state) = reply.split_once('\n').unwrap();
        assert_eq!(json_lines(error, "sanmill_error")[0]["code"], code, "{bad}");
        let state = &json_lines(state, "sanmill_state")[0];
        assert_eq!([&state["status"], &state["position_error_code"]], ["position_unavailable", code]);
    }
    let lenient = endgames("position fen nonsense\nstatejson\n");
    assert!(lenient.contains(r#"sanmill_state {"protocol_version":1,"status":"position_unavailable""#));
    let mid_turn = json_lines(&endgames(&format!("{WIN_IN_ONE} moves g1-d7\nstatejson\n")), "sanmill_state");
    assert_eq!(mid_turn[0]["fen"], "****@@**/********/OO@****O w m r 3 0 3 0 1 0 0 0 0 0 0 0 1");
}

#[test]
fn a_position_that_adds_to_the_last_means_what_it_would_alone() {
    let commands = [
        "position startpos",
        "position startpos moves",
        "position startpos moves a7 b6 d7",
        "position startpos moves a7 b6 d7 d6 g7",
        "position startpos moves a7 b6 d7 d6 g7xb6",
        "position startpos moves a7 b6 d7 d6 g7 xb6 b6",
        "position startpos moves a7 b6 d7 d6 g7 xb6 b6 a7",
        "position startpos moves a7 b6 d7 d6 g7 xb6 b6 a7 a1",
        "position fen W.B...B...W......W..BB.W w 0 0",
        "position fen W.B...B...W......W..BB.W w 0 0 7 moves a7-d7",
    ];
    let options = [
        "PiecesCount value 4",
        "PiecesCount value 9",
        "StrictFailurePolicy value 1",
        "StrictFailurePolicy value 0",
    ];
    let mut random = fastrand::Rng::with_seed(2);
    let script: String = (0..1000)
        .map(|_| match random.u8(..8) {
            0 => format!("setoption name {}\nstatejson\n", random.choice(options).unwrap()),
            _ => format!("{}\nstatejson\n", random.choice(commands).unwrap()),
        })
        .collect();
    assert_eq!(endgames(&script), endgames(&script.replace("position ", "ucinewgame\nposition ")));
}

#[test]
fn a_sliding_win_is_not_played_without_its_distances() {
    let flags = "--rules classic --no-flying";
    let script = format!("{}\ngo\n", position(".....BW.W.........W.B.BW w 0 0"));
    assert!(engine(&solved(&format!("--pieces 7 {flags}")), flags, &script).contains("score cp 80"));
    let values_alone = engine(&solved(&format!("--pieces 7 --depth none {flags}")), flags, &script);
    assert_in_order(&values_alone, &["with DTZ is missing", "trilha solve", "\nbestmove none\n"]);
}

#[test]
fn sending_the_declared_defaults_back_changes_no_rule() {
    let empty = tempfile::tempdir().unwrap();
    let mut script = String::new();
    for line in engine(empty.path(), "", "uci\n").lines() {
        if let ["option", "name", name, "type", _, "default", default, ..] =
            line.split(' ').collect::<Vec<_>>()[..]
        {
            let value = if name == "NMoveRule" { "100" } else { default };
            script += &format!("setoption name {name} value {value}\n");
        }
    }
    let reply = engine(empty.path(), "", &format!("{script}go\n"));
    assert_eq!(reply, engine(empty.path(), "--limit 100", "go\n"));
}
