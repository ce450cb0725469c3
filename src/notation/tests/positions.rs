//! Positions and batches of them, in every format.

use std::io::Read;

use trilha::internal::notation::{Batch, Lines, Setup, draw_board, limits, read_setup, write_fen};
use trilha::{Error, Game, Position, Rules};

pub const MIDDLE: &str = "....B..WBW..BBB.WB.WB.WW w 0 0 2";
pub const MIDDLE_FORMS: [&str; 9] = [
    MIDDLE,
    "W: d5 a4 d3 d2 d1 g1 B: d6 e5 e4 f4 g4 e3 f2 w 0 0 2",
    "O@@@O***/@*@@O***/**@OO*O* w m s 6 0 7 0 0 2 11",
    "O@@@O***/@*@@O***/**@OO*O* w m s 6 0 7 0 0 0 2 11",
    "O@@@O***/@*@@O***/**@OO*O* w m s 6 0 7 0 0 0 0 0 0 0 2 11",
    "O@@@O***/@*@@O***/**@OO*O* w m p 6 0 7 0 0 0 0 0 0 0 0 2 11 c:w-0-|b-0- new:1",
    "O@@@O***/@*@@O***/**@OO*O* w m s 6 0 7 0 0 0 -1 -1 -1 -1 0 2 11 ids:nodes",
    "MFEN/1.0 mill24-state-v1 ...BWW.W/.B.BBW../.WBBBW.. w m m 0,0 - 2 20 -",
    "0,-1,-1,-1,1,0,0,-1,-1,-1,1,-1,1,1,0,-1,-1,-1,0,1,1,1,0,-1,0,0,0,2,9,9,6,7,False,25,2,0,0,malom2",
];
pub const MID_TURN_FORMS: [&str; 4] = [
    "....B..WB...BBB.WB.WBWWW w 0 0 x",
    "O@@@O***/@*@@O***/**@OOO** w m r 6 0 7 0 1 0 0 0 0 0 0 3 11",
    "O@@@O***/@*@@O***/**@OOO** w m r 6 0 7 0 0 3 11",
    "MFEN/1.0 mill24-state-v1 ...BWWW./.B.BBW../.WBBBW.. w m r 0,0 w:mill:b:b:1:001200:b 3 21 -",
];

fn read(text: &str) -> String {
    read_setup(text, Rules::TRILHA).unwrap_or_else(|cause| panic!("{text}: {cause}")).to_string()
}

/// A seeded game of random moves, played to its end.
pub fn random_game(start: Position, seed: u64) -> Game {
    let (mut game, mut random) = (Game::new(start), fastrand::Rng::with_seed(seed));
    while game.ending().is_none() {
        game.play(random.choice(game.position().legal_moves()).unwrap()).unwrap();
    }
    game
}

/// The text in each encoding that editors save.
pub fn encodings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    let mut all = vec![text.as_bytes().to_vec(), marked.as_bytes().to_vec()];
    for text in [text, &marked] {
        all.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        all.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        all.push(text.chars().flat_map(|character| u32::from(character).to_le_bytes()).collect());
    }
    let windows = |character| if character == '–' { Some(0x96) } else { u8::try_from(character).ok() };
    all.extend(text.chars().map(windows).collect::<Option<Vec<u8>>>());
    all
}

/// Gives one byte at a time, as a slow pipe may.
pub struct Trickle<'a>(pub &'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

#[test]
fn every_format_gives_the_same_position_however_it_is_typed() {
    for form in MIDDLE_FORMS {
        let typed = [
            form.to_owned(),
            form.to_lowercase(),
            form.to_uppercase(),
            form.replace(' ', ", "),
            form.replace(' ', "\u{a0}").replace('-', "–").replace("...", "…"),
            format!("\u{feff} \"{form}\"\r\n"),
            format!("[FEN \"{form}\"]"),
        ];
        for text in typed {
            assert_eq!(read(&text), MIDDLE, "{text}");
        }
    }
}

#[test]
fn hands_turns_and_finished_games_are_read() {
    let (placing, over) = ("........B...B..WWB.W..W. b 4 5", "WWW...........B.B....... b 0 0");
    for (text, expected) in [
        ("Start", "........................ w 9 9"),
        ("********/********/******** w p p 0 9 0 9 0 0 0 0 0 0 0 0 1", "........................ w 9 9"),
        ("W: B: w 9 9", "........................ w 9 9"),
        ("*@@@OO**/****O***/****O*** b p p 4 4 3 5 0 0 5", placing),
        ("*@@@OO**/****O***/****O*** b p p 4 4 3 5 0 0 0 0 0 0 0 7 5", placing),
        ("MFEN/1.0 mill24-state-v1 .....W../.....W../..BBBWW. b p p 4,5 - 0 9 -", placing),
        ("Black:e5,e4,e3 White:c3,d3,d2,d1 black to move 4 5", placing),
        ("W: a7 d7 g4 B: b6 c5 a1 w", "WW.B..B.......W......B.. w 0 0"),
        ("MFEN/1.0 mill24-state-v1 WWWB..../......../.....B.. - o o 0,0 - 0 45 w:fewer-than-minimum", over),
        ("****@***/********/OO@****O w o ? 3 0 2 0 0 0 0 0 0 0 0 0 23", over),
    ] {
        assert_eq!(read(text), expected, "{text}");
    }
}

#[test]
fn a_position_may_stop_before_its_removal() {
    for form in MID_TURN_FORMS {
        let Setup::Removal(pending) = read_setup(form, Rules::TRILHA).unwrap() else { panic!("{form}") };
        assert_eq!(pending.to_string(), MID_TURN_FORMS[0]);
        let choices: Vec<_> =
            pending.choices().iter().map(|(point, next)| format!("{point} {next}")).collect();
        assert_eq!(choices, ["d6 .......WB...BBB.WB.WBWWW b 0 0", "f2 ....B..WB...BBB.WB.W.WWW b 0 0"]);
        assert!(Position::parse(form, Rules::TRILHA).unwrap_err().to_string().contains("(xd6, xf2)"));
    }
}

#[test]
fn bad_positions_are_refused_with_their_cause() {
    for (text, cause) in [
        ("OOOOO***/OOOOO***/@@@***** b p p 10 -1 3 4 0 0 9", "White's count in hand, \"-1\", is negative"),
        ("WWWWWWWWWW.....BBB...... w 0 0", "White has 10 pieces"),
        ("", "is not a position"),
        ("WW.B..B.......W......B. w 0 0", "23 points"),
        ("WW.B..B.......W...O..B.. w 0 0", "'O' on b2"),
        ("WW.B..B.......W......B.. w", "pieces in hand"),
        ("WW.B..B.......W......B.. x 0 0", "the turn is \"x\""),
        ("WW.B..B.......W......B.. w 0 0 70000", "the clock, \"70000\", is too large"),
        ("WW.B..B.......W......B.. w 0 0 1 2", "not \"0 0 1 2\""),
        ("WW.B..B.......W......B.. w 1 1 5", "only when placing ends"),
        ("WW.B..B.......W......B.. w 0 0 x", "White has no mill"),
        ("WWW...........B.B....... w 0 0 x", "no piece left to lose"),
        ("...BWW.W/.B.BBW../.WBBBW.. w 0 0", "MFEN's order"),
        ("W: a7 d7 g4 B: b6 c5 a1", "who is to move"),
        ("W: a7 d7 d4 B: b6 c5 a1 w", "\"d4\" is not a point"),
        ("W: a7 d7 g4 B: b6 c5 a7 w", "a7 is listed twice"),
        ("O@@@O***/@*@@O***/**@OO*O* w m s 6 0 7 0 2 11", "this has 10"),
        ("O@@@O***/@*@@O***/**@OO*O* w m s 6 0 6 0 0 0 2 11", "shows 6 and 7"),
        ("O@@@O***/@*@@O***/**@OO*O* w m s 7 0 6 0 0 2 11", "Black moved first"),
        ("********/********/******** b p p 0 9 0 9 0 0 1", "Black moved first"),
        ("O@@@O**X/@*@@O***/**@OO*O* w m s 6 0 7 0 0 2 11", "not supported"),
        ("O@@@O***/@*@@O***/**@OOO** w m r 6 0 7 0 2 0 3 11", "not supported"),
        ("O@@@O***/@*@@O***/**@OOO** w m s 6 0 7 0 1 0 3 11", "its action is not r"),
        ("O@@@O***/@*@@O***/**@OOO** w m r 6 0 7 0 1 0 3 11 c:w-1-12.20|b-0-", "not supported"),
        ("MFEN/2.0 mill24-state-v1 ...BWW.W/.B.BBW../.WBBBW.. w m m 0,0 - 2 20 -", "not supported"),
        ("MFEN/1.0 mill24-state-v1 ...BWW.w/.B.BBW../.WBBBW.. w m m 0,0 - 2 20 -", "out of play"),
        ("MFEN/1.0 mill24-state-v1 ...BWWW./.B.BBW../.WBBBW.. w m r 0,0 - 3 21 -", "contradict"),
        (&".".repeat(limits::POSITION_BYTES + 1), "limit of 1000 bytes"),
    ] {
        let Err(Error::Invalid(message)) = read_setup(text, Rules::TRILHA) else { panic!("{text} was read") };
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn positions_read_back_as_displayed_and_as_fen() {
    for (seed, rules) in (0..20).zip([Rules::TRILHA, Rules::TWELVE].into_iter().cycle()) {
        for position in random_game(Position::start(rules), seed).positions() {
            assert_eq!(Position::parse(&position.to_string(), rules).unwrap(), *position);
            assert_eq!(Position::parse(&write_fen(position), rules).unwrap(), *position);
        }
    }
    let middle = Position::parse(MIDDLE, Rules::TRILHA).unwrap();
    assert_eq!(write_fen(&middle), "O@@@O***/@*@@O***/**@OO*O* w m s 6 0 7 0 0 0 0 0 0 0 0 2 1");
}

#[test]
fn the_diagram_has_the_points_in_reading_order() {
    let position = Position::parse(MIDDLE, Rules::TRILHA).unwrap();
    for diagonals in [false, true] {
        let diagram = draw_board(diagonals, |point| position.at(point));
        assert_eq!(diagram.matches(['W', 'B', '.']).collect::<String>(), MIDDLE[..24]);
        assert_eq!(diagram.matches(['/', '\\']).count(), if diagonals { 8 } else { 0 });
    }
}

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
    let read = |entry: trilha::Result<trilha::internal::notation::BatchEntry>| entry?.read(Rules::TRILHA);
    Batch::new(bytes)
        .map(|entry| read(entry).map_or_else(|cause| cause.to_string(), |setup| setup.to_string()))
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
        let mut batch = Batch::new(text.as_bytes().chain(Silent));
        assert_eq!(batch.next().unwrap().unwrap().line, 1);
        assert!(!batch.is_ready());
    }
}
