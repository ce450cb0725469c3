//! The rules that a record states, and those that it asks for in vain.

use super::{many_rules, random_game, read_all, read_one, refusal, rules_with};
use crate::game::{Colour, Game, Position, RuleChanges, RuleOption, Rules, Value};
use crate::notation::{Notation, Record, RuleChoice, read_records, read_turn, rules_from_words};

const FULL_BOARD: &str = "g7 c3 f2 b4 c4 e4 a1 d7 b6 f6 e3 c5 d5 d2 g4 d3 a7 g1 d1 a4 f4 d6 b2 e5";

fn rules_of(record: &Record) -> Rules {
    record.game.position().rules()
}

/// With its site's draw rules.
fn rules_as_played(record: &Record) -> Rules {
    record.site.as_ref().map_or(rules_of(record), |site| site.changes.applied_to(rules_of(record)))
}

fn read_with_flags(text: &str, flags: &str) -> Record {
    let changes =
        RuleChanges::between(rules_with("men=3 limit=2"), rules_with(&format!("men=3 limit=2 {flags}")));
    read_records(text.as_bytes(), &RuleChoice::new(None, &changes), Notation::Auto)
        .unwrap()
        .remove(0)
        .unwrap()
}

#[test]
fn a_record_gives_its_rules_and_its_site_gives_the_draw_rules() {
    let lasker = "men=10 place-or-move empty-hand-flying";
    for (heading, applied, at_site) in [
        ("", "", ""),
        ("[Site \"PlayOK\"]", "", "limit=100"),
        ("[Site \"Sanmill\"]", "", "limit=100"),
        ("[Variant \"Nine Men's Morris\"]", "", "limit=100"),
        ("[Variant \"twelve_mens_morris\"]", "men=12 diagonals", "limit=100 full-board=loss"),
        ("[Variant \"Morabaraba\"]", "men=12 diagonals", "limit=100 endgame-limit=10"),
        ("[Variant \"LASKER MORRIS\"]", lasker, "limit=100"),
        ("[Variant \"custom_10p_nodiag\"]", "men=10", "limit=100"),
        ("[Variant \"classic\"]", "limit=none", ""),
        ("SkillLevel = 3\nPiecesCount = 9\nNMoveRule = 30\nMayFly = false", "flying=false", "limit=30"),
        ("NMoveRule=200", "", "limit=200 endgame-limit=100"),
        ("setoption name Hash value 16\nsetoption name May Fly value OFF", "flying=false", "limit=100"),
        ("\"flyPieceCount\": 4,\nPiece Count: 11", "fly-at=4 men=11", "limit=100"),
        (
            "StalemateAction = 4, MayRemoveFromMillsAlways = yes",
            "blocked=draw unprotected-mills",
            "limit=100",
        ),
        ("PiecesCount = 12\nIsWhiteLoseButNotDrawWhenBoardFull = false", "men=12", "limit=100"),
        ("ＭａｙＦｌｙ＝ｆａｌｓｅ", "flying=false", "limit=100"),
        ("r1 s30 t00", "", "limit=30"),
    ] {
        let record = read_one(&format!("{heading}\n1. d6 f4"));
        assert_eq!(rules_of(&record), rules_with(applied), "{heading}");
        assert_eq!(rules_as_played(&record), rules_with(&format!("{applied} {at_site}")), "{heading}");
    }
    assert_eq!(rules_as_played(&read_one("1. 5 20 2. 2 0-1")), rules_with("limit=100"));
}

#[test]
fn a_full_board_loses_in_sanmills_twelve_men() {
    let record = read_one(&format!("[White \"Ana\"] [Variant \"Twelve Men's Morris\"] {FULL_BOARD} 0-1"));
    assert_eq!((record.player(Colour::White), record.result()), (Some("Ana"), Some(Value::Loss)));
    let as_played = rules_as_played(&record);
    assert_eq!(record.under(as_played).unwrap().game.ending().unwrap().value(), Value::Loss);
}

#[test]
fn flags_win_with_a_warning() {
    for (heading, flags, judged, warning) in [
        ("[Variant \"Twelve Men's Morris\"]", "men=5", "men=5 diagonals", "with --men 12, but"),
        ("[Variant \"Nine Men's Morris\"]", "flying=false", "flying=false", "with --flying, but"),
        ("NMoveRule = 100", "limit=50", "", "with --limit 100, but"),
        ("[TrilhaRules \"9 men, flying, no move limit\"]", "limit=50", "", "with --limit none, but"),
    ] {
        let record = read_with_flags(&format!("{heading}\nd6"), flags);
        assert_eq!(rules_of(&record), rules_with(judged), "{heading}");
        assert!(matches!(&record.warnings()[..], [only] if only.contains(warning)), "{record:?}");
    }
    // A site's custom gives way in silence.
    let record = read_with_flags("[Site \"Sanmill\"] d6", "limit=none");
    assert!(record.site.is_none() && record.warnings.is_empty(), "{record:?}");
    let preset = RuleChoice::new(Some(Rules::TRILHA), &RuleChanges::default());
    assert_eq!(preset.fixed, RuleOption::ALL);
}

#[test]
fn settings_hold_for_every_game_of_a_report() {
    let command = "position fen ****@**@/**@*O***/****O*O* w m s 3 0 3 0 0 0 0 30 moves (3,7)->(3,8)";
    let text = format!("MayFly = false\n{command}\n1. d6 f4\n{command}\n[Event \"Another\"]\n1. d6");
    let records = read_all(text.as_bytes()).unwrap();
    let read: Vec<_> =
        records.iter().map(|record| (record.game.moves().len(), rules_of(record).flying())).collect();
    assert_eq!(read, [(1, false), (2, false), (1, false), (1, true)]);
    assert!(!rules_of(&read_one("1. d6 f4\nMayFly = false")).flying());

    let reached = "position fen *@**OO**/********/******** b p p 2 7 1 8 0 0 2";
    assert_eq!(read_one(&format!("MayFly = true\n{reached}\n1. c3 e5 2. d3")).game.moves().len(), 3);
}

#[test]
fn a_puzzle_has_its_own_settings() {
    let puzzle = |fields: &str| {
        format!(
            r#"{{"title": "A fork", {fields} "solutions": [{{"moves": [{{"notation": "a4-a1"}}]}}],
            "initialPosition": "****@**@/**@*O***/****O*O* w m p 3 0 3 0 0 0 0 0 0 0 0 0 1"}}"#
        )
    };
    let settings =
        r#""ruleVariantId": "standard_9mm", "ruleSettingsJson": "{\"mayFly\": false, \"nMoveRule\": 40,
        \"stalemateAction\": \"endWithStalemateDraw\", \"isLoseButNotChangeSideWhenNoWay\": true}","#
            .replace('\n', "");
    for (text, expected) in [
        (format!(r#"{{"puzzles": [{}]}}"#, puzzle(&settings)), "flying=false limit=40 blocked=draw"),
        (format!(r#"{{"version": "1.0", "puzzle": {}}}"#, puzzle("")), "limit=100"),
        (puzzle(r#""ruleVariantId": "custom_11p_diag","#), "men=11 diagonals limit=100"),
        (
            format!(
                r#"{{"metadata": {{"ruleVariantId": "custom_10p_nodiag"}}, "puzzles": [{}]}}"#,
                puzzle("")
            ),
            "men=10 limit=100",
        ),
    ] {
        let record = read_one(&text);
        assert_eq!(
            (rules_as_played(&record), record.game.moves().len()),
            (rules_with(expected), 1),
            "{text}"
        );
    }
    assert_eq!(read_all(puzzle("").repeat(2).as_bytes()).unwrap().len(), 2);
}

#[test]
fn rules_that_we_lack_are_named() {
    for (heading, rule) in [
        ("[Variant \"Morabaraba\"]", "shuttling"),
        ("MayRemoveMultiple = true", "two removals"),
        ("StalemateAction = 1", "passing"),
        ("OneTimeUseMill = 1", "only once"),
        ("enableLeapCapture: true", "leaping"),
        ("ThreefoldRepetitionRule = false", "repetition"),
        ("PiecesCount = 12\nBoardFullAction = 3", "board is full"),
        ("[TrilhaRules \"9 men, teleporting\"]", "teleporting"),
    ] {
        let warnings = read_one(&format!("{heading}\nd6")).warnings();
        assert!(matches!(&warnings[..], [only] if only.contains(rule)), "{heading}: {warnings:?}");
    }
    assert!(refusal(&b"MayFly = perhaps\nd6"[..]).contains("line 1: MayFly = perhaps is not supported"));
}

#[test]
fn the_plies_before_a_move_of_other_rules_are_kept() {
    let blocked = "c5 g7 c4 d5 e4 e5 d3 a4 e3 b4 b2 f4 f2 c3 a1 d2 d1 g1";
    for (text, plies, rule, rest) in [
        (
            "1. 2 5 2. 3 14 3. 10 20 4. 22 11 5. 1x5x14 17 1-0",
            8,
            "two removals for two mills",
            "{a7 xd6 xf4 d3}",
        ),
        ("WW................BBB... w 6 6\ng7 a1", 0, "all pieces are in mills", "{g7 a1}"),
        (&format!("{blocked} p g1-g4"), 18, "passing", "{p g1-g4}"),
        (&format!("{blocked} xg1"), 18, "blocked", "{xg1}"),
        (&format!("[Variant \"twelve\"] {FULL_BOARD} xc3"), 24, "board is full", "{xc3}"),
        ("enableCustodianCapture = true\na7 d7 g7 xd7", 2, "enclosing", "{g7 xd7}"),
    ] {
        let record = read_one(text);
        assert_eq!(
            (record.game.moves().len(), record.notes[&plies].ends_with(rest)),
            (plies, true),
            "{record:?}"
        );
        let warning = record.warnings().pop().unwrap();
        assert!(warning.contains(rule) && warning.contains(&format!("ply {} needs", plies + 1)), "{warning}");
    }
}

#[test]
fn a_list_of_moves_cannot_ask_for_other_rules() {
    let read = |moves| read_turn("start", moves, Rules::TRILHA, Notation::Auto);
    assert!(read("MayFly = false\nd6").unwrap_err().to_string().contains("--no-flying"));
    assert!(read("[Variant \"Nine Men's Morris\"] d6").is_ok());
}

#[test]
fn our_own_games_read_back_under_the_rules_that_they_were_played_by() {
    let name = "A \"B\" \\ ] {C} 「D」";
    for (seed, rules) in (0..72).zip(many_rules().into_iter().cycle()) {
        assert_eq!(rules_from_words(&rules.to_string()), Some(rules));
        let whole = random_game(Position::start(rules), seed);
        let first = if seed % 2 == 0 { 0 } else { seed as usize % whole.moves().len() };
        let mut game = Game::new(whole.positions()[first]);
        whole.moves()[first..].iter().for_each(|&played| game.play(played).unwrap());

        let record = read_one(&game.to_pgn(&[("White", name), ("Site", "PlayOK")]));
        assert_eq!((&record.game, record.tag("White")), (&game, Some(name)));
        assert_eq!(record.tag("PlyCount"), Some(&*game.moves().len().to_string()));
        assert!(record.warnings.is_empty() && record.site.is_none(), "{record:?}");
    }
}

#[test]
fn only_sanmills_own_games_get_its_names() {
    for (options, name) in [
        ("limit=none", "Nine Men's Morris"),
        ("men=12 diagonals", "Twelve Men's Morris"),
        ("men=10 place-or-move", "Lasker Morris"),
        ("men=9,7", "Custom"),
        ("unprotected-mills", "Custom"),
    ] {
        let pgn = Game::new(Position::start(rules_with(options))).to_pgn(&[]);
        assert!(pgn.contains(&format!("[Variant \"{name}\"]")), "{pgn}");
    }
}
