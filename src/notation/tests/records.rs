//! Game records, in every notation and as people save them.

use super::positions::MID_TURN_FORMS;
use super::{SAMPLES, encodings, full_width, not_texts, read_all, read_one, refusal, sample};
use crate::game::Rules;
use crate::notation::{Notation, limits, read_move, read_records, read_turn};

/// The first six plies of the sample game.
pub const OPENINGS: [&str; 30] = [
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
     Quick Jump\n1 2 3\nLog out",
    "1\nPlace to c3\nPlace to e5\n2\nPlace to d3\nPlace to e3\n3\nPlace to d1\nPlace to e4, take d1",
    "Final do clube (2ª partida), 7.3.2026 18:05\n==========\n\nc3 e5 d3 e3 d1 e4xd1",
    "White: Ana  Black: Rui\n1. 16 9 2. 17 18 3. 23 13x23",
    "Game 1\n[White “Ana”] [Variant \"NINE MEN’S MORRIS\"] c3 e5 d3 e3 d1 e4xd1",
    "[Variant \"standard_9mm\"]\n[PlyCount \"7\"]\nc3\u{a0}e5 d3\u{200b} e3 d1 e4xd1 ½–½",
    "c3、e5、d3、e3、d1（weak）e4xd1。",
    "```c3 e5 d3 e3 d1 e4xd1```",
    "c3 e5 d3 e3 d1 e4d1",
    "PLACE;C3\nPLACE;E5\nPLACE;D3 PLACE;E3\nPLACE;D1 ; the third\nPLACE&TAKE;E4;D1",
    "Point 15\nPoint 8\nPoint 16\nPoint 17\nPoint 22\nPoint 12\nPoint 22",
    "Place at point 15, Place at point 8, point 16, point 17, point 22, point 12, point 22",
    "position startpos moves c3 e5 d3 e3 d1 e4 xd1",
    "W: c3 d3 B: e5 b 7 8\n2... e3 3. d1 e4xd1",
    "[FEN \"*@**OO**/********/******** b p p 2 7 1 8 0 0 0 0 0 0 0 0 2\"]\n[SetUp \"1\"]\n\n1... e3 2. d1 e4xd1 *",
    r#"{"puzzles": [{"title": "A mill", "initialPosition": "*@**OO**/********/******** b p p 2 7 1 8 0 0 2",
        "solutions": [{"moves": [{"notation": "e3"}, {"notation": "d1"}, {"notation": "e4"}, {"notation": "xd1"}]}]}]}"#,
];

#[test]
fn the_sample_game_is_the_same_in_every_notation_and_encoding() {
    let plain = read_one(&sample("moves.txt")).game;
    assert_eq!(plain.moves().len(), 45);
    assert_eq!(plain.position().to_string(), "WWW...........B.B....... b 0 0");
    for text in SAMPLES.map(sample) {
        // Each site has its own move limit.
        let expected = read_one(&text).game;
        assert_eq!(expected.moves(), plain.moves());
        let saved = [
            text.to_uppercase(),
            text.to_lowercase(),
            format!("  {}", full_width(&text)),
            text.replace('\n', "\r\n\r\n"),
            text.replace('\n', "\r"),
            format!("Campeonato de São João\n{{Olá}}\n{text}"),
        ];
        let typeset = text.replace('-', "–").replace('x', "×").replace(' ', "\u{a0}");
        for bytes in saved.iter().flat_map(|text| encodings(text)).chain(encodings(&typeset)) {
            let records = read_all(&bytes[..]).unwrap();
            assert_eq!(records.iter().map(|record| &record.game).collect::<Vec<_>>(), [&expected]);
            assert_eq!(records[0].warnings, []);
        }
    }
}

#[test]
fn a_name_keeps_its_letters_in_the_encoding_of_its_country() {
    for (encoding, name) in [
        (encoding_rs::WINDOWS_1252, "João Conceição"),
        (encoding_rs::WINDOWS_1252, "Jürgen Müller"),
        (encoding_rs::WINDOWS_1251, "Екатерина Смирнова"),
        (encoding_rs::SHIFT_JIS, "山田たろうさん"),
    ] {
        let text = format!("[White \"{name}\"]\n1. d6 f4");
        assert_eq!(read_all(&encoding.encode(&text).0[..]).unwrap()[0].tag("White"), Some(name));
    }
}

#[test]
fn what_is_not_text_gets_one_refusal() {
    for bytes in not_texts() {
        assert!(refusal(&bytes[..]).starts_with("this is not text"), "{bytes:?}");
    }
}

#[test]
fn every_way_of_writing_an_opening_gives_its_position() {
    for text in OPENINGS {
        let record = read_one(text);
        assert_eq!(record.game.position().to_string(), "........B...B..WWB...... w 6 6", "{text}");
        assert_eq!(record.warnings, [], "{text}");
    }
}

#[test]
fn slides_are_read_in_every_notation() {
    for text in ["a4-a1xf2", "A4 – A1 × F2", "a4 -> a1, take f2", "a4→a1 xf2", "(3,7)->(3,6) -(2,4)"] {
        assert_eq!(read_move(text).unwrap().to_string(), "a4-a1xf2", "{text}");
    }
    let played = |text| read_turn("W.B...B...W......W..BB.W w 0 0", text, Rules::TRILHA, Notation::Auto);
    for text in
        ["1. 1-10 3-2 2. 10-1 1-0", "a7ーa4 g7d7 MOVE;A4;A7", "Move 0 -> 9 Move point 2 -> point 1 a4-a7"]
    {
        assert_eq!(played(text).unwrap().to_string(), "WB....B...W......W..BB.W b 0 0 3", "{text}");
    }
    assert!(played(" ").is_ok());
    for text in [
        "hello",
        "a7-d7 d4",
        "10",
        "1. a7-d7 g7-g4 1. a7-d7",
        "a7-d7\nand so on",
        "[Variant \"Dooz\"] a7-d7",
        "MOVE;A7",
    ] {
        assert!(played(text).is_err() && read_move(text).is_err(), "{text}");
    }
}

#[test]
fn researchers_and_bot_authors_write_the_same_game() {
    let expected =
        read_one("b4 f4 d6 d2 b6 g4 f6xd2 e4xb4 d2 b4 d3 d1 c3 e3 e5 c4 a4 g7 e5-d5 d1-g1xd3").game;
    assert_eq!(
        read_one("b4 f4 d6 d2 b6 g4 f6d2 e4b4 d2 b4 d3 d1 c3 e3 e5 c4 a4 g7 e5d5 d1g1d3").game,
        expected
    );

    let history = "10, 13, 4, 19, 3, 14, 5, 19, 12, 10, 19, 10, 16, 22, 15, 17, 8, 11, 9, 2, 223, 575, 16";
    let read = |text: &str| read_records(text.as_bytes(), &Rules::TRILHA.into(), Notation::OpenSpiel);
    for (text, games) in [
        (history.to_owned(), 1),
        (history.replace(", ", "\n"), 1),
        (format!("Game 1\nHistory: [{}]", history.replace("12, ", "12,\n")), 1),
        (format!("{history}\n{history}"), 2),
        (format!("[[{history}], [{history}]]"), 2),
        (history.replace(", ", "\n").replace("5\n19", "5 19"), 1),
        (format!("[{}]", history.replace("12, ", "12\n ").replace(',', "")), 1),
        (format!("{history},\n{history},,"), 2),
        (format!("\"[{history}]\"\n\"[{history}]\""), 2),
    ] {
        let records: Vec<_> =
            read(&text).unwrap().into_iter().map(|record| record.expect(&text).game).collect();
        assert_eq!(records, vec![expected.clone(); games], "{text}");
    }
    for separator in [" ", "\t", ";", "\",\""] {
        let row = history.replace(", ", separator);
        let rows = read(&format!("{row}\n{row}")).unwrap();
        let games: Vec<_> = rows.into_iter().map(|record| record.expect(&row).game).collect();
        assert_eq!(games, [expected.clone(), expected.clone()], "{row}");
    }
    let below_a_broken_row = read(&format!("#REF!, {history}\n{history}")).unwrap().remove(0);
    assert!(below_a_broken_row.unwrap_err().to_string().contains("ref!"));
    for text in ["10, 600", "1. 16 9", "10 22-10"] {
        assert!(read(text).unwrap()[0].is_err(), "{text}");
    }
    // Numbering them as PlayOK does would shift every point by one.
    for text in [history.to_owned(), format!("[{history}]")] {
        let hint = crate::Error::from(read_all(text.as_bytes()).unwrap_err()).to_string();
        assert!(hint.contains("--notation openspiel") && !hint.contains("1."), "{hint}");
    }
    assert_eq!(read_one("OOOOOOEOOMOOOEOOEOOMOOMO0033-d2a1").game.moves(), ["d2-a1".parse().unwrap()]);
}

#[test]
fn a_game_after_a_pages_footer_is_read() {
    let page = sample("goldtoken.txt");
    for (next, plies) in [
        ("W: e5 a4 d1 g1 B: c3 e3 a1 w\n1. a4-a7 a1-d3xd1", 2),
        ("d6 f4 d2", 3),
        ("1. 16 9", 2),
        ("[White \"Ana\"]\nd6", 1),
        ("PLACE;D6", 1),
        (&page, 45),
    ] {
        for text in [format!("{page}1 2 3\nHelp\n{next}"), format!("{}{next}", page.trim_end())] {
            let lengths: Vec<_> =
                read_all(text.as_bytes()).unwrap().iter().map(|record| record.game.moves().len()).collect();
            assert_eq!(lengths, [45, plies], "{next}");
        }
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
        ("c3 e5 d3 e3 d1 e4xd1xd3", "has made every removal"),
        (
            "c5 g7 c4 d5 e4 e5 d3 a4 e3 b4 b2 f4 f2 c3 a1 d2 d1 g1 a1-a4",
            "ply 19: a1-a4 is illegal: the game is over",
        ),
        ("16 9 17 18", "number the points differently"),
        ("[Site \"PlayOK\"]\n16 9 oops 18\n23", "line 2: \"oops\" is not a move"),
        ("[White \"Ana\"]\nno moves here", "line 1: neither a move nor a result"),
        ("[Variant \"Morabaraba\"] a1 a1", "a1 is taken (by the rules \"12 men, diagonals"),
        ("PLACE;A1;D1", "is not a move"),
        ("1. 16 25", "25 is not a point"),
        ("1 c3 e5\n3 d3", "line 2: 3 is neither"),
        ("c3 {e5\nd3", "line 1: the comment"),
        ("c3\n(e5\nd3", "line 2: the variation"),
        ("c3 e5) d3", "is not a move"),
        ("[FEN \"start\nc3", "is not a tag"),
        ("[SetUp \"1\"]\nc3", "no FEN tag"),
        ("\n[FEN \"WWWWWWWWWW.....BBB...... w 0 0\"]", "line 2: White has 10 pieces"),
        ("[Variant \"Russian Mill\"]\n1. d6", "variant not supported: \"Russian Mill\""),
    ] {
        let message = refusal(text.as_bytes());
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn what_is_not_played_is_reported() {
    for (text, plies, warning) in [
        ("d6 f4 ; d2 b4", 2, "\"d2 b4\" is not played"),
        ("d6; f4 {best}; d2", 1, "is not played"),
        ("d6 f4\nSent from my phone", 2, "line 2: \"Sent from my phone\""),
        ("[PlyCount \"58\"] d6 f4", 2, "PlyCount is 58"),
        ("c3 e5 d3 e3 d1 e4", 5, "e4 closes a mill"),
        (&format!("{}\n1. xf2 f4-f6 2. d2-b2", MID_TURN_FORMS[1]), 2, "judged after xf2"),
        ("1. 16 9 ; 17 18", 2, "is not played"),
        ("d6 f4\n# d2 b4", 2, "# starts a comment"),
        ("1. 16 9;17 18", 2, "is not played"),
        ("1. 16 9\n17 18 Ana resigned\n1-0", 2, "17 18 Ana"),
        ("d6 f4\nQuick Jump\n1 2 a1", 2, "is not played"),
    ] {
        let record = read_one(text);
        assert_eq!((record.game.moves().len(), record.warnings.len()), (plies, 1), "{text}: {record:?}");
        assert!(record.warnings()[0].contains(warning), "{text}: {record:?}");
    }
}

#[test]
fn a_mill_may_be_closed_again() {
    let text = "WWWW.W......B..B..B...BB w 0 0\nd7-d6xc3 b2-b4 d6-d7xe4";
    assert_eq!(read_one(text).game.moves().len(), 3);
}

#[test]
fn input_beyond_a_limit_is_refused() {
    assert!(refusal(std::io::repeat(b'\n')).contains("limit of 16 MiB"));
    assert!(refusal(&[b'a'; limits::LINE_BYTES + 1][..]).contains("limit of 1048576 bytes"));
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

#[test]
fn a_puzzle_may_stand_below_a_comment_or_in_a_fence() {
    let puzzle = r#"{"title": "One move", "initialPosition": "start",
        "solutions": [{"moves": [{"notation": "d6"}]}]}"#;
    for text in [format!("// saved today\n{puzzle}"), format!("```json\n{puzzle}\n```\n")] {
        assert_eq!(read_one(&text).game.moves(), ["d6".parse().unwrap()], "{text}");
    }
}
