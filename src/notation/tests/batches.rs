//! Streams of lines, and batches of positions.

use std::io::Read;

use super::encodings;
use crate::game::Rules;
use crate::notation::TextProblem;
use crate::notation::properties::Trickle;
use crate::notation::{BatchEntry, BatchReader, Lines, limits};

#[test]
fn lines_are_the_same_in_every_encoding_and_at_any_pace() {
    let expected =
        [(1, "São 1–0"), (2, ""), (3, "b"), (4, "c"), (5, "d")].map(|(line, text)| (line, text.to_owned()));
    for bytes in encodings("São 1–0\r\n\r\nb\rc\nd") {
        assert_eq!(Lines::new(&bytes[..]).map(Result::unwrap).collect::<Vec<_>>(), expected, "{bytes:?}");
        assert_eq!(
            Lines::new(Trickle(&bytes)).map(Result::unwrap).collect::<Vec<_>>(),
            expected,
            "{bytes:?}"
        );
    }
}

#[test]
fn an_endless_line_is_refused_soon_after_the_limit() {
    let mut endless = std::io::repeat(0).take(u64::MAX);
    let outcomes: Vec<_> = Lines::new(&mut endless).map(|line| line.unwrap_err().to_string()).collect();
    assert_eq!(outcomes, ["line 1: longer than the limit of 1048576 bytes"]);
    assert!(u64::MAX - endless.limit() < 2 * limits::LINE_BYTES as u64);
    assert!(Lines::new(&vec![b'a'; limits::LINE_BYTES][..]).all(|line| line.is_ok()));
}

fn batch(bytes: &[u8]) -> Vec<String> {
    let read = |entry: Result<BatchEntry, TextProblem>| {
        Ok::<_, crate::Error>(entry?.read(Rules::TRILHA, crate::notation::Notation::Auto)?)
    };
    BatchReader::new(bytes)
        .map(|entry| read(entry).map_or_else(|cause| cause.to_string(), |turn| turn.to_string()))
        .collect()
}

pub const BATCHES: [&str; 13] = [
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
     \"WW.B..B.......W......B..\";\"w\";\"0\";\"0\";\"win\"\r\n;;;;\r\n'........B...B..WWB.W..W.;b;4,0;5,00;draw\r\n",
    "note\tblack_in_hand\twhite_in_hand\tturn\tboard\n\t0\t0\tW\tWW.B..B…….W……B..\n\
     \"a\tb\"\t5.0\t4.0\tB\t=\"........B...B..WWB.W..W.\"\n",
    "id,position\n1,WW.B..B.......W......B.. w 0 0\n2,\"MFEN/1.0 mill24-state-v1 .....W../.....W../..BBBWW. b p p 4,5 - 0 9 -\"",
    "board,turn,white_in_hand,black_in_hand\nWW.B..B.......W......B..,w,0,0\n\
     \u{feff}turn,board,white_in_hand,black_in_hand\nb,........B...B..WWB.W..W.,4,5\n",
    r#"{"board":"WW.B..B.......W......B..","turn":"w","white_in_hand":0,"black_in_hand":0,"value":"win","dtz":1,"dtm":null}
       {"board":"........B...B..WWB.W..W.","turn":"b","white_in_hand":4,"black_in_hand":5,"value":"draw"}"#,
    r#"{"position":"WW.B..B.......W......B.. w 0 0","turn":"white","moves":[{"move":"g4-g7xb6"}]}
       {"position":"........B...B..WWB.W..W. b 4 5"}"#,
    "WW.B..B.......W......B.. w 0 0\twin\t1\t-\tg4-g7xb6\t-\n........B...B..WWB.W..W. b 4 5\tdraw\t-\t-\td5\t-\n",
];

#[test]
fn batches_are_read_as_we_write_them_and_as_spreadsheets_save_them() {
    for text in BATCHES {
        for bytes in encodings(text) {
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
    assert!(batch(b"PK\x03\x04 a workbook")[0].contains("save it as text or CSV"));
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
}

#[test]
fn a_binary_file_gets_one_refusal() {
    for (start, refusal) in [
        (&b"PAR1\x15\x04"[..], "a Parquet file"),
        (b"SQLite format 3\0", "SQLite"),
        (b"\x1f\x8b\x08\0", "compressed"),
        (b"\x93NUMPY\n\x01\x02\0", "not a text file"),
    ] {
        let answers = batch(&[start, &b"\n\x01\0\xff".repeat(1000)].concat());
        assert!(matches!(&answers[..], [only] if only.contains(refusal)), "{answers:?}");
    }
}

#[test]
fn moves_in_an_object_are_played() {
    assert_eq!(batch(br#"{"position": "start", "moves": "a7 d7"}"#), ["WB...................... w 8 8"]);
}

#[test]
fn a_json_array_is_refused_by_name() {
    for array in ["[\n  {\"position\": \"start\"}\n]", "[{\"position\": \"start\"}]"] {
        assert!(batch(array.as_bytes())[0].ends_with("one object a line (JSON Lines)"), "{array}");
    }
}
