//! The page's files, and the routes that were made for it. tests/browser has the page at work.

use std::path::Path;

use serde_json::json;
use trilha::Rules;

use super::{WIN_IN_THREE, nowhere};
use crate::http::Server;
use crate::support::{self, repository, solved, trilha};

#[test]
fn parameters_change_the_rules_as_flags_do() {
    let server = Server::start(nowhere(), "--men 5 --no-flying");
    let rules = |parameters: &str| {
        server.get(&format!("/api/game?position=start&{parameters}")).json(200)["rules"].take()
    };
    let own = json!({"preset": null, "men": 5, "diagonals": false, "flying": false, "limit": 50, "full_board": "draw"});
    let served = rules("");
    assert!(own.as_object().unwrap().iter().all(|(name, value)| served[name] == *value), "{served}");
    assert_eq!(rules("rules=trilha&limit=none")["preset"], "classic");
    assert_eq!(rules("men=12&diagonals=true&flying=true")["preset"], "twelve");
    let changed = rules("rules=twelve&limit=7&full_board=loss");
    assert_eq!((&changed["limit"], &changed["full_board"]), (&json!(7), &json!("loss")));
}

#[test]
fn the_rule_sets_say_what_is_solved() {
    let server = Server::start(&solved("--men 4"), "--rules classic");
    let catalogue = server.get("/api/rules?men=6").json(200);
    let sets = catalogue["rule_sets"].as_array().unwrap().iter();
    let listed: Vec<_> = sets.map(|set| json!([set["men"], set["limit"], set["solved"]])).collect();
    let expected = json!([
        [6, null, "none"],
        [9, null, "none"],
        [4, 50, "whole"],
        [9, 50, "part"],
        [12, 50, "none"],
        [12, null, "none"],
        [10, null, "none"]
    ]);
    assert_eq!(json!(listed), expected);
}

#[test]
fn a_game_is_described_without_tables() {
    let server = Server::start(nowhere(), "");
    let game = server.get("/api/game?position=WW................BBB... w 6 6").json(200);
    let closing: Vec<_> =
        game["legal_moves"].as_array().unwrap().iter().filter(|m| m["closes"] != json!([])).collect();
    let expected =
        ["g7xb2", "g7xd2", "g7xf2"].map(|name| json!({"move": name, "closes": [["a7", "d7", "g7"]]}));
    assert_eq!(json!(closing), json!(expected));
    assert_eq!(game["mills"], json!([["b2", "d2", "f2"]]));
    assert_eq!((&game["phase"], &game["pieces"]["d7"]), (&json!("placing"), &json!("white")));
    assert_eq!(server.get(&format!("/api/game?position={WIN_IN_THREE}")).json(200)["phase"], "flying");

    let cycle = "a7-d7 g7-g4 d7-a7 g4-g7";
    let drawn = server
        .get(&format!("/api/game?position=W.B...B...W......W..BB.W w 0 0&moves={cycle} {cycle}"))
        .json(200);
    let facts = json!([drawn["ending"]["kind"], drawn["occurrences"], drawn["winner"], drawn["legal_moves"]]);
    assert_eq!(facts, json!(["repetition", [0, 4, 8], null, []]));
    let won = server.get("/api/game?position=...WW.BBB...BW.W.W..W... w 0 0&moves=c3-c4").json(200);
    assert_eq!(json!([won["ending"]["kind"], won["winner"]]), json!(["blocked", "white"]));
}

#[test]
fn a_game_may_stop_before_a_removal_among_openspiels_actions() {
    let server = Server::start(nowhere(), "");
    let game = server.get("/api/game?position=start&moves=0 3 1 4 2&notation=openspiel").json(200);
    assert_eq!(json!([game["phase"], game["removals_owed"], game["pgn"]]), json!(["removing", 1, null]));
    assert_eq!(game["history"], json!(["a7", "b6", "d7", "d6"]));
}

#[test]
fn a_game_has_its_bans_and_each_legal_order_of_removals() {
    let server = Server::start(nowhere(), "");
    let shuttle = "/api/game?rules=morabaraba&position=W: a7 d7 g7 b6 f6 B: a1 d1 b2 c3 e3 f2 g4 w";
    let game = server.get(&format!("{shuttle}&moves=d7-d6xg4 e3-e4")).json(200);
    assert_eq!(game["bans"], json!(["d6-d7"]));
    assert_eq!(game["rules"]["parameters"], json!({"rules": "morabaraba", "return_ban": "federation"}));
    let refusal = server.get(&format!("{shuttle}&moves=d7-d6xg4 e3-e4 d6-d7xe4")).json(400);
    assert!(refusal.to_string().contains(r#""code":"straight-back""#), "{refusal}");

    let two_mills = "/api/game?multiple_removals=true&position=W: d7 g7 a4 a1 B: b6 d6 f6 f4 f2 w 4 4";
    let game = server.get(two_mills).json(200);
    let other_orders = |played: &str| {
        let mut moves = game["legal_moves"].as_array().unwrap().iter();
        moves.find(|legal| legal["move"] == played).unwrap()["other_orders"].clone()
    };
    assert_eq!(other_orders("a7xb6xd6"), json!(["a7xd6xb6"]));
    // After b6, only d6 stands outside a mill.
    assert_eq!(other_orders("a7xf6xb6"), json!(null));
}

#[test]
fn the_pgn_names_the_players_the_date_and_a_resignation() {
    let server = Server::start(nowhere(), "");
    let game = "/api/game?position=start&moves=d6&white=Ana&black=%22Bia%22&date=2026.01.02";
    let pgn = server.get(&format!("{game}&resigned=white")).json(200)["pgn"].take();
    let pgn = pgn.as_str().unwrap();
    for tag in
        [r#"[White "Ana"]"#, r#"[Black "\"Bia\""]"#, "2026.01.02", "White resigned", r#"[Result "0-1"]"#]
    {
        assert!(pgn.contains(tag), "{pgn}");
    }
    server.get(&format!("{game}&resigned=red")).refuses(400, "white or black");
}

#[test]
fn a_review_returns_what_the_command_prints_and_the_rules_of_each_game() {
    let tables = solved("--men 4");
    let record = "[White \"<b>Ana</b>\"]\n\n1. a7 a1 2. d7 d1 3. b6 *\n\n[Variant \"Twelve Men's Morris\"]\n\n1. d6 *\n";
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, record).unwrap();
    let printed = support::json(trilha(&tables, &["analyse", "--report", "--json"]).arg(file.path()));

    let mut served = Server::start(&tables, "").analyse(record.as_bytes()).json(200);
    for (game, men) in served["games"].as_array_mut().unwrap().iter_mut().zip([9, 12]) {
        let game = game.as_object_mut().unwrap();
        assert_eq!(game.remove("rule_set").unwrap()["men"], men);
        assert_eq!(game.remove("record_rule_set").unwrap()["men"], men);
        assert!(game["missing_command"].as_str().unwrap().starts_with("trilha solve"));
    }
    assert_eq!(served, printed);
    assert_eq!(served["games"][0]["tags"]["White"], "<b>Ana</b>");
}

#[test]
fn the_page_is_embedded_whole_and_no_other_file_is_served() {
    let server = Server::start(nowhere(), "");
    assert_served(&server, &repository("src/server/page"), "");
    for target in ["/Cargo.toml", "/../Cargo.toml", "/%2e%2e/Cargo.toml", "/src/server/page/main.js", "/api"]
    {
        server.get(target).refuses(404, "no such");
    }
    server.get("/api/analyse").refuses(405, "method");
}

fn assert_served(server: &Server, folder: &Path, prefix: &str) {
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        let target = format!("{prefix}/{}", path.file_name().unwrap().to_str().unwrap());
        if path.is_dir() {
            assert_served(server, &path, &target);
            continue;
        }
        let reply = server.get(&target.replace("index.html", ""));
        assert_eq!(reply.body, std::fs::read_to_string(&path).unwrap(), "{target}");
        let media_type = match path.extension().unwrap().to_str().unwrap() {
            "js" => "text/javascript".to_owned(),
            "svg" => "image/svg+xml".to_owned(),
            other => format!("text/{other}"),
        };
        assert_eq!(reply.header("content-type"), Some(media_type.as_str()));
        let policy = reply.header("content-security-policy").unwrap();
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"));
        assert_eq!(reply.header("x-content-type-options"), Some("nosniff"));
    }
}

#[test]
fn every_option_is_listed_and_a_rule_set_selects_itself_on_any_server() {
    let server = Server::start(nowhere(), "--rules twelve --no-flying");
    let catalogue = server.get("/api/rules").json(200);
    let listed: Vec<_> =
        catalogue["options"].as_array().unwrap().iter().map(|option| &option["name"]).collect();
    let names: Vec<_> = Rules::option_names().map(|name| name.replace('-', "_")).collect();
    assert_eq!(json!(listed), json!(names));

    let house = "men=9,7&flying=true&fly-at=4&blocked=draw&endgame_limit=10&place_or_move=true";
    let rules = server.get(&format!("/api/game?position=start&{house}")).json(200)["rules"].take();
    assert_eq!(json!([rules["men"], rules["men_of"]["black"], rules["endgame_limit"]]), json!([9, 7, 10]));
    let pairs = rules["parameters"].as_object().unwrap().iter();
    let query: Vec<_> = pairs.map(|(name, value)| format!("{name}={}", value.as_str().unwrap())).collect();
    let elsewhere = Server::start(nowhere(), "--unprotected-mills");
    assert_eq!(
        elsewhere.get(&format!("/api/game?position=start&{}", query.join("&"))).json(200)["rules"],
        rules
    );
}

#[test]
fn puzzles_are_those_of_the_command_and_a_wrong_try_is_refuted() {
    let tables = solved("--men 4");
    let server = Server::start(&tables, "--men 4");
    let mut puzzle = server.get("/api/puzzles?seed=3").json(200)["puzzles"][0].take();
    assert_eq!(puzzle.as_object_mut().unwrap().shift_remove("rule_set").unwrap()["men"], 4);
    let command = ["puzzles", "--count", "1", "--seed", "3", "--json", "--men", "4"];
    assert_eq!(puzzle, support::json(&mut trilha(&tables, &command)));
    for wish in ["difficulty=6", "count=0", "count=100001", "theme=zugzwang"] {
        assert_eq!(server.get(&format!("/api/puzzles?{wish}")).json(400)["problem"]["code"], "bad-parameter");
    }

    let tried = |played: &str| server.get(&format!("/api/try?position={WIN_IN_THREE}&move={played}"));
    assert_eq!(tried("d2-a1").json(200)["mistake"], json!(null));
    let wrong = tried("a4-g7").json(200);
    assert!(wrong["mistake"].is_string() && wrong["refutation"].is_array(), "{wrong}");
    assert_eq!(tried("a4-d2").json(400)["problem"]["objection"]["code"], "point-taken");
}
