//! Game records, in every notation and as people save them.

use std::io::Read;

use trilha::internal::notation::{
    Record, Replay, RuleChoice, Setup, limits, read_actions, read_move, read_records, read_setup, write_pgn,
};
use trilha::{Error, Game, Position, Rules};

use crate::positions::{MID_TURN_FORMS, encodings, random_game};
use crate::support::repository;

pub const SAMPLES: [&str; 4] = ["moves.txt", "sanmill.pgn", "playok.txt", "goldtoken.txt"];

/// The first six plies of the sample game.
pub const OPENINGS: [&str; 24] = [
    "c3 e5 d3 e3 d1 e4xd1",
    "C3, E5, D3, E3, D1, E4 X D1.",
    "c3; e5; d3; e3; d1; e4×d1",
    "```\nc3\ne5\n\nd3\ne3\nd1\ne4\nxd1\n```",
    " 1.    c3    e5\n 2.    d3    e3\n 3.    d1    e4xd1\n",
    "1.c3 1...e5 2.d3 e3 3.d1 3… e4!xd1 white resign 0–1",
    "1) c3 e5 2) d3 e3 3) d1 e4-/xd1",
    "1 c3 e5 2 d3 e3 3 d1 e4/xd1",
    "Moves: c3 e5 p d3 e3 d1 e4 {mill}xd1 $17 *",
    "% a note\n1. c3 e5 ; d6 is as good\n2. d3 {over\n[two] lines; (} e3 3. d1 (3. e4 (3. d5)\nd5) e4xd1",
    "(1,6) (1,2) (1,5) (1,4) (3,5) (1,3) -(3,5)",
    "r1 s100 t00\n(1,6)\n(1,2)\n(1,5)\n(1,4)\n(3,5)\n(1,3)\n-(3,5)\nPlayer1 give up!",
    "1. 16 9 2. 17 18 3.\n23 13x23 1-0\nTXT",
    "[Site \"PlayOK\"]\n16 9 17 18 23 13x23",
    "Past Moves\n1\tPlace to c3\tPlace to e5\n2\tPlace to d3\tPlace to e3\n3\tPlace to d1\tPlace to e4, take d1\n\
     Quick Jump\n1 2 a1",
    "1\nPlace to c3\nPlace to e5\n2\nPlace to d3\nPlace to e3\n3\nPlace to d1\nPlace to e4, take d1",
    "Final do clube (2ª partida), 7.3.2026 18:05\n==========\n\nc3 e5 d3 e3 d1 e4xd1",
    "White: Ana  Black: Rui\n1. 16 9 2. 17 18 3. 23 13x23",
    "Game 1\n[White “Ana”] [Variant \"NINE MEN’S MORRIS\"] c3 e5 d3 e3 d1 e4xd1",
    "[Variant \"standard_9mm\"]\n[PlyCount \"7\"]\nc3\u{a0}e5 d3\u{200b} e3 d1 e4xd1 ½–½",
    "position startpos moves c3 e5 d3 e3 d1 e4 xd1",
    "W: c3 d3 B: e5 b 7 8\n2... e3 3. d1 e4xd1",
    "[FEN \"*@**OO**/********/******** b p p 2 7 1 8 0 0 0 0 0 0 0 0 2\"]\n[SetUp \"1\"]\n\n1... e3 2. d1 e4xd1 *",
    r#"{"puzzles": [{"title": "A mill", "initialPosition": "*@**OO**/********/******** b p p 2 7 1 8 0 0 2",
        "solutions": [{"moves": [{"notation": "e3"}, {"notation": "d1"}, {"notation": "e4"}, {"notation": "xd1"}]}]}]}"#,
];

pub fn sample(name: &str) -> String {
    std::fs::read_to_string(repository(&format!("data/games/sample.{name}"))).unwrap()
}

fn read_all(input: impl Read) -> trilha::Result<Vec<Record>> {
    read_records(input, RuleChoice::by_tag(Rules::TRILHA))?.into_iter().collect()
}

fn read_one(text: &str) -> Record {
    let records = read_all(text.as_bytes()).unwrap_or_else(|cause| panic!("{text}: {cause}"));
    let [record] = records.try_into().unwrap_or_else(|_| panic!("{text} is not one game"));
    record
}

fn refusal(input: impl Read) -> String {
    match read_all(input) {
        Err(Error::Invalid(message)) => message,
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_sample_game_is_the_same_in_every_notation_and_encoding() {
    let expected = read_one(&sample("moves.txt")).game;
    assert_eq!(expected.moves().len(), 45);
    assert_eq!(expected.position().to_string(), "WWW...........B.B....... b 0 0");
    for text in SAMPLES.map(sample) {
        let saved = [
            text.to_uppercase(),
            text.to_lowercase(),
            text.replace('\n', "\r\n\r\n"),
            text.replace('\n', "\r"),
            text.replace('-', "–").replace('x', "×").replace(' ', "\u{a0}"),
            format!("Campeonato de São João\n{{Olá}}\n{text}"),
        ];
        for bytes in saved.iter().flat_map(|text| encodings(text)) {
            let records = read_all(&bytes[..]).unwrap();
            assert_eq!(records.iter().map(|record| &record.game).collect::<Vec<_>>(), [&expected]);
            assert_eq!(records[0].warnings, [""; 0]);
        }
    }
}

#[test]
fn every_way_of_writing_an_opening_gives_its_position() {
    for text in OPENINGS {
        let record = read_one(text);
        assert_eq!(record.game.position().to_string(), "........B...B..WWB...... w 6 6", "{text}");
        assert_eq!(record.warnings, [""; 0], "{text}");
    }
}

#[test]
fn slides_are_read_in_every_notation() {
    for text in ["a4-a1xf2", "A4 – A1 × F2", "a4 -> a1, take f2", "a4→a1 xf2", "(3,7)->(3,6) -(2,4)"] {
        assert_eq!(read_move(text).unwrap().to_string(), "a4-a1xf2", "{text}");
    }
    let actions = read_actions("1. 1-10 10-1x21 1-0").unwrap();
    assert_eq!(actions.iter().map(ToString::to_string).collect::<Vec<_>>(), ["a7-a4", "a4-a7", "xf2"]);
    assert_eq!(read_actions(" ").unwrap(), []);
    for text in ["hello", "d6 d4", "10", "1. d6 f4 1. d6", "d6 f4\nand so on", "[Variant \"Dooz\"] d6"] {
        assert!(read_actions(text).is_err() && read_move(text).is_err(), "{text}");
    }
}

#[test]
fn nothing_in_a_comment_or_a_variation_is_played() {
    let game = read_one("1. c3 e5 {not (d3) yet} 2. d3?! (2. e4 d5) 2... e3 *").game;
    assert_eq!(
        (game.moves().len(), game.position().to_string().as_str()),
        (4, "........B......WWB...... w 7 7")
    );
}

#[test]
fn a_file_may_hold_many_games() {
    let numbered = "1. d6 f4 2. d2\n";
    let texts = [
        (SAMPLES.map(sample).join(" *\n") + "\n" + &sample("goldtoken.txt"), vec![45; 5]),
        (format!("{numbered}\n{numbered}Game 3\n{numbered}"), vec![3; 3]),
        ("d6 f4 1-0 d2 * b4 f4 d6".to_owned(), vec![2, 1, 3]),
        ("[Event \"a\"]\n[FEN \"start\"]\n[Event \"b\"]\nd6\n[Event \"c\"]\nd6 f4".to_owned(), vec![0, 1, 2]),
    ];
    for (text, lengths) in texts {
        let records = read_all(text.as_bytes()).unwrap();
        assert_eq!(
            records.iter().map(|record| record.game.moves().len()).collect::<Vec<_>>(),
            lengths,
            "{text}"
        );
    }
}

#[test]
fn a_bad_record_is_refused_with_its_line_and_cause() {
    let slides = "W.B...B...W......W..BB.W w 0 0\n";
    for (text, cause) in [
        ("", "empty"),
        ("only a title", "line 1 is \"only a title\""),
        ("c3 e5\nd4 e3", "line 2: \"d4\" is not a move"),
        ("cc3\ne5", "line 1: \"cc3\" is not a move"),
        ("c3; e55; d3", "\"e55"),
        ("My game c3 e5\nd3", "line 1: \"my\" is not a move"),
        ("c3 e5\na fine move\nd3", "line 2: \"a fine move\" is not a move"),
        ("c3 e5 c3", "line 1: ply 3: c3 is illegal: c3 is taken"),
        (&format!("{slides}a7-d7 a7-d7"), "line 2: ply 2: a7-d7 is illegal: Black has no piece on a7"),
        (&format!("{slides}a7-\nd7"), "\"a7-\" is not a move"),
        ("c3 e5 d3 e3 d1 e4 d2", "ply 6: e4 is illegal: it closes a mill"),
        ("c3 e5xc3", "ply 2: e5xc3 is illegal: e5 earns no removal"),
        ("c3 e5 d3 e3 d1 e4xd1xd3", "a turn removes one piece"),
        (
            "c5 g7 c4 d5 e4 e5 d3 a4 e3 b4 b2 f4 f2 c3 a1 d2 d1 g1 a1-a4",
            "ply 19: a1-a4 is illegal: the game is over",
        ),
        ("16 9 17 18", "number the points differently"),
        ("[Site \"PlayOK\"]\n16 9 oops 18\n23", "line 2: \"oops\" is not a move"),
        ("[White \"Ana\"]\nno moves here", "line 1: neither a move nor a result"),
        (
            "[TrilhaRules \"3 men\"] a1 b2 a4 b4 d1 d2 d1-g1",
            "in hand (line 1: the record's rules are \"3 men\"",
        ),
        ("1. 16 25", "25 is not a point"),
        ("1 c3 e5\n3 d3", "line 2: 3 is neither"),
        ("c3 {e5\nd3", "line 1: the comment"),
        ("c3\n(e5\nd3", "line 2: the variation"),
        ("c3 e5) d3", "is not a move"),
        ("[FEN \"start\nc3", "is not a tag"),
        ("[SetUp \"1\"]\nc3", "no FEN tag"),
        ("\n[FEN \"WWWWWWWWWW.....BBB...... w 0 0\"]", "line 2: White has 10 pieces"),
        (
            "[Variant \"Lasker Morris\"]\n1. d6 f4 2. d6-d5",
            "line 1: variant not supported: \"Lasker Morris\"",
        ),
        ("[Variant \"Russian Mill\"]\n1. d6", "variant not supported: \"Russian Mill\""),
    ] {
        let message = refusal(text.as_bytes());
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn what_is_not_played_is_reported() {
    for (text, plies, warning) in [
        ("1. d6 f4\n3. d2 b4", 4, "line 2: move number 3 is out of step"),
        ("d6 f4 ; d2 b4", 2, "\"d2 b4\" is not played"),
        ("d6; f4 {best}; d2", 1, "is not played"),
        ("d6 f4\nSent from my phone", 2, "line 2: \"Sent from my phone\""),
        ("[PlyCount \"58\"] d6 f4", 2, "PlyCount is 58"),
        ("c3 e5 d3 e3 d1 e4", 5, "e4 closes a mill"),
        (&format!("{}\n1. xf2 f4-f6 2. d2-b2", MID_TURN_FORMS[1]), 2, "judged after xf2"),
        ("[TrilhaRules \"9 men, flying, no move limit\"] d6", 1, "judged with 9 men, flying, limit 50"),
    ] {
        let record = read_one(text);
        assert_eq!((record.game.moves().len(), record.warnings.len()), (plies, 1), "{text}: {record:?}");
        assert!(record.warnings[0].contains(warning), "{text}: {record:?}");
    }
}

#[test]
fn the_variant_chooses_men_and_diagonals_but_never_the_limit() {
    let base = Rules::TRILHA.with_limit(Some(100)).unwrap().with_men(5).unwrap();
    let read = |name: &str, choice| {
        let record =
            read_records(format!("[Variant \"{name}\"] d6").as_bytes(), choice).unwrap().remove(0).unwrap();
        let rules = record.game.position().rules();
        (rules.men(), rules.diagonals(), rules.limit(), record.warnings.len())
    };
    let free = RuleChoice::by_tag(base);
    assert_eq!(read("Nine Men's Morris", free), (9, false, Some(100), 0));
    assert_eq!(read("twelve_mens_morris", free), (12, true, Some(100), 0));
    assert_eq!(read("Morabaraba", free), (12, true, Some(100), 1));
    assert_eq!(read("Custom", free), (5, false, Some(100), 0));
    assert_eq!(read("Twelve Men's Morris", RuleChoice { fixes_men: true, ..free }), (5, true, Some(100), 1));
    assert_eq!(
        read("Twelve Men's Morris", RuleChoice { fixes_diagonals: true, ..free }),
        (12, false, Some(100), 1)
    );
}

#[test]
fn a_mill_may_be_closed_again() {
    let text = "WWWW.W......B..B..B...BB w 0 0\nd7-d6xc3 b2-b4 d6-d7xe4";
    assert_eq!(read_one(text).game.moves().len(), 3);
    assert!(read_one(&format!("[Variant \"Morabaraba\"]\n{text}")).warnings[0].contains("shuttling"));
}

#[test]
fn a_replay_stops_between_a_mill_and_its_removal() {
    let mut replay = Replay::new(read_setup("WW................BBB... w 6 6", Rules::TRILHA).unwrap());
    let mut apply = |text| replay.apply(read_actions(text).unwrap()[0]).map(|()| replay.setup());
    let Setup::Removal(pending) = apply("g7").unwrap() else { panic!("nothing is owed") };
    assert_eq!(
        pending.choices().iter().map(|choice| choice.0.to_string()).collect::<Vec<_>>(),
        ["b2", "d2", "f2"]
    );
    assert!(apply("a1").is_err() && apply("xa7").is_err());
    assert_eq!(apply("xd2").unwrap().to_string(), "WWW...............B.B... b 5 6");
}

#[test]
fn written_games_read_back() {
    let name = "A \"B\" \\ ] {C}";
    for (seed, rules) in (0..40).zip([Rules::TRILHA, Rules::TWELVE].into_iter().cycle()) {
        let whole = random_game(Position::start(rules), seed);
        let first = if seed % 4 < 2 { 0 } else { seed as usize % whole.moves().len() };
        let mut game = Game::new(whole.positions()[first]);
        whole.moves()[first..].iter().for_each(|&played| game.play(played).unwrap());
        let record = read_one(&write_pgn(&game, &[("White", name)]));
        assert_eq!((&record.game, record.tag("White"), record.warnings.len()), (&game, Some(name), 0));
    }
}

#[test]
fn input_beyond_a_limit_is_refused() {
    assert!(refusal(std::io::repeat(b'\n')).contains("limit of 16 MiB"));
    assert!(refusal(std::io::repeat(0)).contains("limit of 1048576 bytes"));
    let nested = |depth| format!("d6 {}{}", "(f4 ".repeat(depth), ")".repeat(depth));
    let tags = |count| (0..count).map(|tag| format!("[T{tag} \"\"]\n")).collect::<String>() + "*";
    let shuffles = |count: usize| {
        format!("W.B...B...W......W..BB.W w 0 0\n{}", "a7-d7 g7-g4 d7-a7 g4-g7 ".repeat(count.div_ceil(4)))
    };
    let games = |count| "d6 *\n".repeat(count);
    let texts: [(&dyn Fn(usize) -> String, usize); 4] = [
        (&nested, limits::NESTING),
        (&tags, limits::TAGS),
        (&shuffles, limits::ACTIONS),
        (&games, limits::GAMES),
    ];
    for (text, limit) in texts {
        assert!(read_all(text(limit).as_bytes()).is_ok());
        assert!(refusal(text(limit + 1).as_bytes()).contains(&format!("limit of {limit}")));
    }
}
