//! Positions in every format.

use super::{full_width, many_rules, random_game, rules_with};
use crate::game::{Action, Draws, Position, Rules, Turn};
use crate::notation::{draw_board, limits, read_position, write_fen, write_fen_of_turn};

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
    read_position(text, Rules::TRILHA).unwrap_or_else(|cause| panic!("{text}: {cause}")).to_string()
}

#[test]
fn every_format_gives_the_same_position_however_it_is_typed() {
    for form in MIDDLE_FORMS {
        let typed = [
            form.to_owned(),
            full_width(form),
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
        ("OO@****O/********/****@*** w o ? 3 0 2 0 0 0 0 0 0 0 0 0 23", "......WWW...B.........B. b 0 0"),
        (
            "****@**@/**@*O***/****O*O* w o ? 3 0 3 0 0 0 0 0 0 0 0 100 70",
            "......B..W...B..B..W..W. w 0 0 100",
        ),
        ("W.B......W...B..........|W|2|2", "W.B.W..............B.... w 7 7"),
        ("W.B......W.............. | B | 2 | 1", "W.B.W................... b 7 8"),
        ("OOOOOOEOOMOOOEOOEOOMOOMO0033-d2a1", "......B..W...B..B..W..W. w 0 0"),
        ("EOMOEOOOOOOOOOOOOOOOOOOO8712", "W.B.W................... b 7 8"),
        (
            "-1,-1,-1,-1,0,-1,0,-1,-1,-1,-1,-1,1,-1,0,-1,-1,1,-1,-1,-1,-1,1,-1,0,0,0,2,9,9,3,3,False,70,-990,0,3,malom2",
            "......B......BW.B..W..W. w 0 0",
        ),
    ] {
        assert_eq!(read(text), expected, "{text}");
    }
}

#[test]
fn a_position_may_stop_before_its_removal() {
    for form in MID_TURN_FORMS {
        let pending = read_position(form, Rules::TRILHA).unwrap().pending().unwrap();
        assert_eq!(pending.to_string(), MID_TURN_FORMS[0]);
        let choices: Vec<_> = pending.removals().map(|(point, next)| format!("{point} {next}")).collect();
        assert_eq!(choices, ["d6 .......WB...BBB.WB.WBWWW b 0 0", "f2 ....B..WB...BBB.WB.W.WWW b 0 0"]);
        assert!(Position::parse(form, Rules::TRILHA).unwrap_err().to_string().contains("(xd6, xf2)"));
    }
}

/// White has just played d7-d6.
pub const BAN_FORMS: [&str; 5] = [
    "W.WWWW......B..B..B.BBB. w 0 0 1 ban:d6-d7",
    "**@**@**/OO*@*@*O/*O**@@*O w m s 5 0 6 0 0 0 24 16 0 0 0 1 1",
    "**@**@**/OO*@*@*O/*O**@@*O w m s 5 0 6 0 0 0 24 16 0 0 1 20",
    "**@**@**/OO*@*@*O/*O**@@*O w m s 5 0 6 0 0 0 16 8 -1 -1 0 1 20 ids:nodes",
    "MFEN/1.0 mill24-state-v1 W.W..BB./WWW.B.B./...B..B. w m m 0,0 - 1 40 - lm=d7,d6;-,- ul=0000,0000",
];

pub const TWO_OWED_FORMS: [&str; 3] = [
    "WWWBBB...W...B......BW.. w 0 0 xx",
    "********/@@@@***@/OO***OOO w m r 5 0 5 0 2 0 0 0 0 0 0 0 1",
    "MFEN/1.0 mill24-state-v1 WWW...WW/BBBBB.../........ w m r 0,0 w:mill:b:b:2:001f00:b 0 41 -",
];

#[test]
fn bans_and_several_removals_are_read_in_every_form_that_has_them() {
    let rules = rules_with("men=12 diagonals return-ban=sanmill multiple-removals");
    let read = |text: &str| read_position(text, rules).expect(text);
    for forms in [&BAN_FORMS[..], &TWO_OWED_FORMS] {
        for form in forms {
            assert_eq!(read(form).to_string(), forms[0]);
        }
        assert_eq!(write_fen_of_turn(&read(forms[0])), forms[1]);
    }
    // A last mill that forbids nothing, one of a placement, and one that names the other side's piece.
    for stale in ["8 16 0 0", "0 16 0 0", "0 0 24 16", "16 16 13 10"] {
        assert_eq!(read(&BAN_FORMS[1].replace("24 16 0 0", stale)).banned_step(crate::Colour::White), None);
    }
    assert!(read_position(&BAN_FORMS[1].replace("24 16", "99 16"), rules).is_err());
    // Those versions write their last mills under any rules.
    assert!(read_position(BAN_FORMS[1], Rules::TWELVE).is_ok());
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
        ("O@@@O***/@*@@O***/**@OO*O* w m s 6 0 7 0 0 0 0 0 0 0 7 2 11", "score only once"),
        ("O@@@O***/@*@@O***/**@OO*O* w m s 6 0 7 0 0 0 3 4 -1 -1 0 2 11 ids:nodes", "no return ban"),
        ("O@@@O**X/@*@@O***/**@OO*O* w m s 6 0 7 0 0 2 11", "not supported"),
        ("O@@@O***/@*@@O***/**@OOO** w m r 6 0 7 0 2 0 3 11", "cannot owe 2 removals"),
        ("O@@@O***/@*@@O***/**@OOO** w m s 6 0 7 0 1 0 3 11", "its action is not r"),
        ("O@@@O***/@*@@O***/**@OOO** w m r 6 0 7 0 1 0 3 11 c:w-1-12.20|b-0-", "not supported"),
        ("MFEN/2.0 mill24-state-v1 ...BWW.W/.B.BBW../.WBBBW.. w m m 0,0 - 2 20 -", "not supported"),
        ("MFEN/1.0 mill24-state-v1 ...BWW.w/.B.BBW../.WBBBW.. w m m 0,0 - 2 20 -", "out of play"),
        ("MFEN/1.0 mill24-state-v1 ...BWWW./.B.BBW../.WBBBW.. w m r 0,0 - 3 21 -", "contradict"),
        ("****@**@/**@*O***/****O*O* w o ? 3 0 3 0 0 0 0 0 0 0 0 8 30", "its game is over"),
        (
            "MFEN/1.0 mill24-state-v1 ...BWW.W/.B.BBW../.WBBBW.. - o o 0,0 - 8 26 d:repetition",
            "its game is over",
        ),
        ("O@@@O***/@*@@O***/**@OO*O* w m s 6 0 7 0 0 0 0 0 0 0 0 2 11 ids:nodes a4-a7", "\"a4-a7\" follows"),
        (
            "MFEN/1.0 mill24-state-v1 ...BWW.W/.B.BBW../.WBBBW.. w m m 0,0 - 2 20 - x-a=1 a4-a7",
            "\"a4-a7\" follows",
        ),
        ("W.B.W..............B....|w|7|7", "needs its header"),
        ("OOOOOOEOOMOOOEOOEOOMOOMO0034", "shows 3 and 3"),
        ("OOOOOOEOOMOOOEOOEOOMOOMO003", "four digits"),
        (&".".repeat(limits::POSITION_BYTES + 1), "limit of 1000 bytes"),
    ] {
        let message = read_position(text, Rules::TRILHA).expect_err(text).to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn positions_read_back_as_displayed_and_as_fen() {
    for (seed, rules) in (0..36).zip(many_rules().into_iter().cycle()) {
        let game = random_game(Position::start(rules), seed);
        let mut turn = Turn::from(Position::start(rules));
        for action in game.moves().iter().flat_map(|&played| Action::halves(played)) {
            turn.apply(action, Draws::EndTheGame).unwrap();
            for text in [turn.to_string(), write_fen_of_turn(&turn)] {
                assert_eq!(read_position(&text, rules).expect(&text).to_string(), turn.to_string());
            }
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
fn the_counts_of_other_programs_follow_the_rules() {
    let empty = "-1,".repeat(22);
    for (options, text, expected) in [
        (
            "men=10 place-or-move",
            "********/********/O@****** b p p 1 9 1 9 0 3 2",
            ".WB..................... b 9 9 3",
        ),
        (
            "men=10 place-or-move",
            &format!("0,1,{empty}1,0,0,1,1,4,1,1,False,9,2,0,0,malom2"),
            "B........W.............. b 9 6 2",
        ),
        (
            "men=9,7",
            &format!("0,1,{empty}0,0,0,1,1,1,1,1,False,2,2,0,0,malom2"),
            "B........W.............. w 8 6",
        ),
    ] {
        assert_eq!(read_position(text, rules_with(options)).unwrap().to_string(), expected);
    }
}
