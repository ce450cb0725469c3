//! Streams of lines, and batches of positions.

use std::io::Read;

use super::{Trickle, encodings, not_texts, unicode_encodings};
use crate::game::Rules;
use crate::notation::{BatchEntry, BatchReader, Lines, Notation, TextProblem, limits};

const SLIDING: &str = "WW.B..B.......W......B.. w 0 0";
const AFTER_A7_D7: &str = "WB...................... w 8 8";
const START: &str = "........................ w 9 9";

#[test]
fn lines_are_the_same_with_any_ends_and_at_any_pace() {
    let expected =
        [(1, "São 1–0"), (2, ""), (3, "b"), (4, "c"), (5, "d")].map(|(line, text)| (line, text.to_owned()));
    let bytes = "\u{feff}São 1–0\r\n\r\nb\rc\nd".as_bytes();
    assert_eq!(Lines::new(bytes).map(Result::unwrap).collect::<Vec<_>>(), expected);
    assert_eq!(Lines::new(Trickle(bytes)).map(Result::unwrap).collect::<Vec<_>>(), expected);
}

#[test]
fn an_endless_line_is_refused_soon_after_the_limit() {
    let mut endless = std::io::repeat(0).take(u64::MAX);
    let outcomes: Vec<_> = Lines::new(&mut endless).map(|line| line.unwrap_err().to_string()).collect();
    assert_eq!(outcomes, ["line 1: longer than the limit of 1048576 bytes"]);
    assert!(u64::MAX - endless.limit() < 2 * limits::LINE_BYTES as u64);
    assert!(Lines::new(&vec![b'a'; limits::LINE_BYTES][..]).all(|line| line.is_ok()));
}

/// Each entry's position, or its problem.
fn batch(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let read = |entry: Result<BatchEntry, TextProblem>| entry?.read(Rules::TRILHA, Notation::Auto);
    BatchReader::new(bytes.as_ref())
        .map(|entry| read(entry).map_or_else(|cause| cause.to_string(), |turn| turn.to_string()))
        .collect()
}

pub const BATCHES: [&str; 16] = [
    "```\n// pasted\nposition\nWW.B..B.......W......B.., w, 0, 0\n........B...B..WWB.W..W. b 4 5\n```",
    "#,board,turn,white_in_hand,black_in_hand\n#1,WW.B..B.......W......B..,w,0,0\n# placing,,,,\n\
     #2,........B...B..WWB.W..W.,b,4,5",
    r#"{"board":"WW.B..B.......W......B..","turn":"w","white_in_hand":0.0,"black_in_hand":"0","clock":0}
       {"fen":"*@@@OO**/****O***/****O*** b p p 4 4 3 5 0 0 5"}"#,
    "WW.B..B.......W......B.. w 0 0\n\n# the next is a FEN\n*@@@OO**/****O***/****O*** b p p 4 4 3 5 0 0 5\n",
    "board,turn,white_in_hand,black_in_hand,value,dtz,dtm\nWW.B..B.......W......B..,w,0,0,win,1,\n\
     ........B...B..WWB.W..W.,b,4,5,draw,,\n",
    "WW.B..B.......W......B..,w,0,0,win,1,\n........B...B..WWB.W..W.;b;4;5;Draw;;",
    "sep=;\r\nPosições de março;;;;\r\n;;;;\r\n\"Board\";\"Turn\";\"White in hand\";\"Black in hand\";\"value\"\r\n\
     \"WW.B..B.......W......B..\";\"w\";\"0\";\"0\";\"win\"\r\n;;;;\r\n'........B...B..WWB.W..W.;b;4,0;5E+00;draw\r\n",
    "note\tblack_in_hand\twhite_in_hand\tturn\tboard\n\t0\t0\tW\tWW.B..B…….W……B..\n\
     \"a\tb\"\t5.0\t4.0\tB\t=\"........B...B..WWB.W..W.\"\n",
    "id,position\n1,WW.B..B.......W......B.. w 0 0\n2,\"MFEN/1.0 mill24-state-v1 .....W../.....W../..BBBWW. b p p 4,5 - 0 9 -\"",
    "board,turn,white_in_hand,black_in_hand\nWW.B..B.......W......B..,w,0,0\n\
     \u{feff}turn,board,white_in_hand,black_in_hand\nb,........B...B..WWB.W..W.,4,5\n",
    r#"{"board":"WW.B..B.......W......B..","turn":"w","white_in_hand":0,"black_in_hand":0,"value":"win","dtz":1,"dtm":null}
       {"board":"........B...B..WWB.W..W.","turn":"b","white_in_hand":4,"black_in_hand":5,"value":"draw"}"#,
    r#"{"position":"WW.B..B.......W......B.. w 0 0","turn":"white","value":"win","moves":[{"move":"g4-g7xb6","value":"win"}]}
       {"position":"........B...B..WWB.W..W. b 4 5"}"#,
    "WW.B..B.......W......B.. w 0 0\twin\t1\t-\tg4-g7xb6\t-\n........B...B..WWB.W..W. b 4 5\tdraw\t-\t-\td5\t-\n",
    "note,position,more\r\n\"#1, from the club,\r\n\r\n# \"\"position\"\"\r\nposition\",WW.B..B.......W......B.. w 0 0,\"\r\n\"\r\n\
     # an \"aside,\"\r\n#2,\"........B...B..WWB.W..W.\r\nb 4 5\",\r\n",
    "kind;Position;FEN;Turn;White in hand\nposition;WW.B..B.......W......B.. w 0 0;;12;0\n\
     fen;........B...B..WWB.W..W. b 4 5;*@@@OO**/****O***/****O*** b p p 4 4 3 5 0 0 5;Black;4",
    "position,moves\nWW.B..B.......W......B.. w 0 0,\nstart,\"1. c3, e5 2. d3 e3 ; good\n3. d1 e4xd1 4. d1 f4 5. d2xf4\"",
];

#[test]
fn batches_are_read_as_we_write_them_and_as_spreadsheets_save_them() {
    for text in BATCHES {
        for bytes in unicode_encodings(text) {
            assert_eq!(
                batch(&bytes),
                ["WW.B..B.......W......B.. w 0 0", "........B...B..WWB.W..W. b 4 5"],
                "{text}"
            );
        }
    }
}

#[test]
fn a_bad_line_of_a_batch_keeps_its_place() {
    let answers = batch(b"My positions\nstart\nWW w 0 0\n{\"board\": 1\nposition;note\n;lost\nstart;\n");
    let starts = [
        "line 1: \"My positions\"",
        "....",
        "line 3: ",
        "line 4: bad JSON",
        "line 6: the row has no",
        "....",
    ];
    assert_eq!(answers.len(), starts.len());
    assert!(answers.iter().zip(starts).all(|(answer, start)| answer.starts_with(start)), "{answers:#?}");
    assert!(answers[0].ends_with("(a title needs a # in front)"));
}

#[test]
fn a_batch_gives_each_line_without_waiting_for_the_next() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            panic!("this read would wait")
        }
    }
    for text in ["start\n", "start\r\n\r\n# more soon\r\n", "a title?\n", "start\r"] {
        let mut batch = BatchReader::new(text.as_bytes().chain(Silent));
        assert_eq!(batch.next().unwrap().unwrap().line, 1);
        assert!(!batch.is_ready());
    }
    let mut batch = BatchReader::new(b"note,position\n\"a\nb\",start\n\"half a\n".chain(Silent));
    assert_eq!(batch.next().unwrap().unwrap().line, 2);
    assert!(!batch.is_ready());
}

#[test]
fn what_is_not_text_gets_one_refusal() {
    for bytes in not_texts() {
        assert_eq!(batch(&bytes), [TextProblem::NotText.to_string()], "{bytes:?}");
    }
}

#[test]
fn a_note_may_be_in_any_encoding() {
    for bytes in encodings("Posições de março\nnota;position\nSão João;start") {
        assert_eq!(batch(bytes), [START]);
    }
}

#[test]
fn moves_are_played_however_they_are_given() {
    for text in [
        "position,moves\nstart,a7 d7",
        "History\tFEN\n1. a7 d7\tstart",
        "board;turn;white_in_hand;black_in_hand;moves\nW.......................;B;8;9;d7",
        r#"{"position": "start", "moves": "a7 d7"}"#,
        r#"{"Position": "start", "Moves": ["a7", "d7"]}"#,
        r#"{"position": "start", "rules": "trilha", "moves": "a7 d7"}"#,
    ] {
        assert_eq!(batch(text), [AFTER_A7_D7], "{text}");
    }
    for text in ["position;moves\nstart;0,1", r#"{"position": "start", "moves": [0, 1]}"#] {
        let entry = BatchReader::new(text.as_bytes()).next().unwrap().unwrap();
        assert_eq!(entry.read(Rules::TRILHA, Notation::OpenSpiel).unwrap().to_string(), AFTER_A7_D7);
    }
}

#[test]
fn a_clock_counts_beside_a_position_in_any_format() {
    for position in [
        SLIDING,
        &format!("{SLIDING} 48"),
        "W: a7 d7 g4 B: b6 c5 a1 w",
        "*******@/*******@/O*O**@*O w m s 3 0 3 0 0 0 9",
    ] {
        let expected = [format!("{SLIDING} 48")];
        assert_eq!(batch(format!("position,clock\n{position},48.0")), expected);
        assert_eq!(batch(format!(r#"{{"fen": "{position}", "Clock": 48}}"#)), expected);
    }
}

#[test]
fn a_cell_that_is_no_count_is_named() {
    const IN_PARTS: &str = "board;turn;white_in_hand;black_in_hand;clock\nWW.B..B.......W......B..;w";
    for cell in ["x", "soon", "3 4", "ban:d6-d7"] {
        for (text, field) in [
            (format!("position;clock\n{SLIDING};{cell}"), "the clock"),
            (format!("position;clock\n{SLIDING} 3;{cell}"), "the clock"),
            (format!("{IN_PARTS};0;0;{cell}"), "the clock"),
            (format!("{IN_PARTS};{cell};0;"), "White's count in hand"),
            (format!("position;black_in_hand\n{SLIDING};{cell}"), "Black's count in hand"),
        ] {
            assert_eq!(batch(&text), [format!("line 2: {field}, {cell:?}, is not a whole number")], "{text}");
        }
    }
    assert_eq!(batch(format!("{IN_PARTS};０;0;４８")), [format!("{SLIDING} 48")]);
}

#[test]
fn nothing_that_bears_on_an_answer_is_dropped() {
    for (text, cause) in [
        ("position,moves\nstart,a7,d7", "more cells than the header"),
        ("position,moves,moves\nstart,a7,d7", "moves goes against"),
        ("position,moves\nstart,12", "number the points differently"),
        (&format!("position,fen\nstart,{SLIDING}"), "fen goes against"),
        (&format!("position,clock\n{SLIDING} 3,4"), "clock goes against"),
        ("position,turn\nstart,black", "turn goes against"),
        ("position,white_in_hand,black_in_hand\nW: a7 d7 g4 B: b6 c5 a1 w,6,6", "white_in_hand goes against"),
        ("position,rules\nstart,twelve", "12 men, diagonals"),
        ("position,variant\nstart,Dooz", "Dooz"),
        ("position,note\n#NAME?,lost", "is not a position"),
        ("#N/A", "is not a position"),
        ("#DIV/0!", "is not a position"),
        ("position,clock\nW: a7 d7 g4 B: b6 c5 a1 w,\"2,5\"", "not a whole number"),
        (&format!("{SLIDING},17"), "17 may be the clock or another column"),
        (r#"{"position": "start", "moves": {"white": "a7"}}"#, "is not a move"),
        (r#"{"position": "start", "moves": [{"move": "a7"}]}"#, "is not a"),
        (r#"{"position": "start", "moves": ["a7", null, "d7"]}"#, "is not a"),
        (r#"{"position": "start", "moves": "a7", "moves": "d7"}"#, "moves goes against"),
        ("W.W......B..B....B.....W,W,3,3", "NMM_LLM's line without its bars, or trilha's own"),
        ("W.W......B..B....B.....W\tB\t9\t9", "NMM_LLM's line without its bars"),
        ("note,position\n\"open,start\nnext,start", "line 2: the quote"),
        ("note,position\n\"open,start\n\"next\",start", "line 2: the quote"),
    ] {
        let answers = batch(text);
        assert!(matches!(&answers[..], [only] if only.contains(cause)), "{text}: {answers:?}");
    }
}

#[test]
fn an_answer_may_be_asked_again_under_other_rules() {
    let answer = r#"{"position": "start", "value": "draw", "rules": "12 men, diagonals"}"#;
    assert_eq!(batch(answer), [START]);
}

#[test]
fn a_json_array_is_refused_by_name() {
    for array in ["[\n  {\"position\": \"start\"}\n]", "[{\"position\": \"start\"}]"] {
        assert!(batch(array.as_bytes())[0].ends_with("one object a line (JSON Lines)"), "{array}");
    }
}
