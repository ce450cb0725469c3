//! Records that could be misread: who begins, what is a remark, and where a game ends.

use super::{read_all, read_one, refusal};
use crate::game::{Colour, Rules};
use crate::notation::{Notation, Record, TextProblem, read_records, read_turn};

const BLACK_TO_PLACE: &str = "W: c3 d3 B: e5 b 7 8";

fn plies(record: &Record) -> usize {
    record.game.moves().len()
}

#[test]
fn black_begins_where_the_text_says_so() {
    for text in ["1... a7 2. d7 g7", "1. ... a7\n2. d7 g7", "1… 1 2. 2 3", "Black a7, White d7, Black g7"] {
        let record = read_one(text);
        assert_eq!(record.game.position().to_string(), "BWB..................... w 8 7", "{text}");
        assert_eq!(read_one(&record.game.to_pgn(&[])).game, record.game);
    }
    let records = read_all(&b"1. d6 f4\n1... d6 2. f4"[..]).unwrap();
    let first_movers: Vec<_> = records.iter().map(|record| record.game.positions()[0].turn()).collect();
    assert_eq!(first_movers, [Colour::White, Colour::Black]);
}

#[test]
fn a_number_or_a_name_that_goes_against_the_turn_is_an_error() {
    for (text, cause) in [
        (&*format!("{BLACK_TO_PLACE}\n1. e3 d1"), "line 2: the text gives a move to White"),
        ("[FEN \"start\"]\n1... d6", "line 2: the text gives a move to Black"),
        ("White d6\nWhite f4", "line 2: the text gives a move to White"),
        ("1. d6 2. f4 b4", "move number 2 is out of step"),
        ("1. d6 f4\n3. d2 b4", "line 2: move number 3 is out of step"),
        ("1. d6 f4 2... d2", "move number 2 is out of step"),
        ("5. d6 f4 6. d2", "the moves start at number 5"),
    ] {
        let message = refusal(text.as_bytes());
        assert!(message.contains(cause), "{text}: {message}");
    }
    let listed = |position, moves| read_turn(position, moves, Rules::TRILHA, Notation::Auto);
    assert_eq!(listed("start", "1... d6"), Err(TextProblem::OutOfTurn { colour: Colour::Black }));
    assert!(listed(BLACK_TO_PLACE, "7... e3 8. d1").is_ok());
}

#[test]
fn numbers_may_count_plies_or_stand_in_empty_rows() {
    for text in ["1. d6 2. f4 3. d2", "1. d6 f4\n2. d2\n3.\n4.", "7.\n1. d6 f4 2. d2"] {
        let record = read_one(text);
        assert_eq!(record.game, read_one("d6 f4 d2").game, "{text}");
        assert_eq!(record.warnings, [], "{text}");
    }
}

#[test]
fn a_remark_that_names_a_move_is_not_played() {
    let game = "1. d6 f4\n2. b4 a1";
    for remark in ["a1 seems weak to me", "d2 was the better move", "Why not 2... d2 instead?"] {
        for text in [
            format!("{game}\n\n{remark}"),
            format!("{game}\n{remark}\n1-0"),
            format!("{game}\n{remark}\n{game}"),
        ] {
            let records = read_all(text.as_bytes()).unwrap();
            assert!(records.iter().all(|record| plies(record) == 4), "{text}");
            assert!(matches!(&records[0].warnings()[..], [only] if only.contains(remark)), "{text}");
        }
        let titled = read_one(&format!("{remark}\n{game}"));
        assert_eq!((plies(&titled), titled.warnings.len()), (4, 0), "{remark}");

        // Here the move that it names may be one of the game's.
        for text in [format!("{remark}\nd6 f4"), format!("d6\n{remark}\nf4"), format!("g1 *\n{remark}\nf4")] {
            assert!(refusal(text.as_bytes()).contains(&format!("{remark:?} is not a move")), "{text}");
        }
    }
    assert_eq!(plies(&read_one("d6\nf4 (a very bad move)\nd2 ; and so was this one")), 3);
    assert!(refusal(&b"1. d6 f4\n2. d2 and then Ana left"[..]).contains("\"and\" is not a move"));
}

/// The plies of each of OpenSpiel's histories, or its problem.
fn histories(text: &str) -> Vec<Result<usize, TextProblem>> {
    let records = read_records(text.as_bytes(), &Rules::TRILHA.into(), Notation::OpenSpiel);
    records.unwrap().into_iter().map(|record| record.map(|record| plies(&record))).collect()
}

#[test]
fn an_empty_cell_among_actions_spoils_its_history_alone() {
    for row in ["0,,9,1", "0;;9;1", "0\t\t9\t1", "\"0\",\"\",\"9\"", ",9,1", "[0, , 9]", "0,,9,draw"] {
        let expected = [Ok(3), Err(TextProblem::EmptyActionCell.at(2)), Ok(2)];
        assert_eq!(histories(&format!("4,13,19\n{row}\n4,13,,,")), expected, "{row}");
    }
}

#[test]
fn histories_are_never_run_together() {
    for text in [
        "4.0,13.0,\n0.0,9.0,1.0",
        "4,13,draw\n0,9,1,win",
        "4 13 ; a draw\n0 9 1",
        "4\n13\n0,9,1",
        "4\n13\n[0, 9, 1]",
        "[4, 13\n[0, 9, 1]",
    ] {
        assert_eq!(histories(text), [Ok(2), Ok(3)], "{text}");
    }
}

fn bundle(fen: &str, moves: &str) -> String {
    let json = serde_json::json!({
        "report": {"feedbackText": "d6 } is odd"},
        "config": {"ruleSettings": {"MayFly": false, "BoardFullAction": "firstPlayerLose"}},
        "game": {"fen": fen, "mode": "humanVsAi", "moves": moves},
    });
    format!(
        "-----BEGIN SANMILL DIAGNOSTIC BUNDLE v1-----\n{json:#}\n-----END SANMILL DIAGNOSTIC BUNDLE-----\n"
    )
}

#[test]
fn a_bundle_gives_its_game_under_its_rules() {
    let placing = "*@**OO**/********/******** b p p 2 7 1 8 0 0 0 0 0 0 0 0 2";
    let resigned = "*@**OO**/********/******** b o ? 2 7 1 8 0 0 0 0 0 0 0 0 2";
    let set_up = format!("[FEN \"{placing}\"]\n[SetUp \"1\"]\n1... e3 *");
    for (fen, moves, expected) in [
        (placing, "", 0),
        (placing, "1. c3 e5 2. d3 *", 3),
        (placing, "1. c3 e5 2. d3 e3 3. d1 *", 5),
        (resigned, "1. c3 e5 2. d3 1-0", 3),
        ("*@*@OO**/********/******** w p p 2 7 2 7 0 0 0 0 0 0 0 0 3", &set_up, 1),
    ] {
        let alone = bundle(fen, moves);
        for text in [
            &alone,
            &alone.replace(' ', "\u{a0}"),
            &format!("The bot played d6 and then froze.\n```json\n{alone}```\n"),
        ] {
            let record = read_one(text);
            let rules = record.game.position().rules();
            assert_eq!(
                (plies(&record), rules.flying(), record.warnings.len()),
                (expected, false, 0),
                "{text}"
            );
        }
        let among_others = read_all(format!("d6\n{alone}{alone}d6 f4").as_bytes()).unwrap();
        assert_eq!(among_others.iter().map(plies).collect::<Vec<_>>(), [1, expected, expected, 2]);
    }
    assert!(refusal(bundle(placing, "1. c3 a1 *").as_bytes()).starts_with("line 1: "));
    assert!(refusal(&bundle(placing, "").as_bytes()[..99]).starts_with("line 1: bad JSON"));
}
