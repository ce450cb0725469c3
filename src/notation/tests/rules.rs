//! The rules that a record states, and those that it asks for in vain.

use super::{many_rules, random_game, read_all, read_one, refusal, rules_with};
use crate::game::{Colour, Game, Position, RuleOption, Rules, Value};
use crate::notation::{
    LackedRule, Notation, Record, RuleChoice, RulesOrigin, Settings, read_records, read_rules, read_turn,
    variant_id, write_record,
};

const FULL_BOARD: &str = "g7 c3 f2 b4 c4 e4 a1 d7 b6 f6 e3 c5 d5 d2 g4 d3 a7 g1 d1 a4 f4 d6 b2 e5";

const SANMILLS_MORABARABA: &str = "men=12 diagonals return-ban=sanmill limit=100 endgame-limit=10";

fn rules_of(record: &Record) -> Rules {
    record.game.position().rules()
}

/// With flags such as `men=5 flying=false`.
fn choice_of(flags: &str) -> RuleChoice {
    let option = |flag: &str| RuleOption::named(flag.split('=').next().unwrap()).unwrap();
    RuleChoice::new(rules_with(flags), &flags.split_whitespace().map(option).collect::<Vec<_>>())
}

fn read_with(text: &str, choice: &RuleChoice) -> Record {
    read_records(text.as_bytes(), choice, Notation::Auto).unwrap().remove(0).unwrap()
}

fn written(record: &Record) -> String {
    write_record(record, |_| String::new())
}

#[test]
fn a_record_is_read_under_its_own_rules_with_its_sites_limit() {
    for (heading, own) in [
        ("", ""),
        ("[Site \"PlayOK\"]", "limit=100"),
        ("[Site \"Sanmill\"]", "limit=100"),
        ("[Variant \"Nine Men's Morris\"]", "limit=100"),
        ("[Variant \"twelve_mens_morris\"]", "men=12 diagonals limit=100 full-board=loss"),
        ("[Variant \"Morabaraba\"]", SANMILLS_MORABARABA),
        ("[Variant \"LASKER MORRIS\"]", "men=10 place-or-move empty-hand-flying limit=100"),
        ("[Variant \"custom_10p_nodiag\"]", "men=10 limit=100"),
        ("[Variant \"classic\"]", "limit=none"),
        ("SkillLevel = 3\nPiecesCount = 9\nNMoveRule = 30\nMayFly = false", "flying=false limit=30"),
        ("NMoveRule=200", "limit=200 endgame-limit=100"),
        ("NMoveRule=0\nEndgameNMoveRule=10", "limit=none"),
        ("MillFormationActionInPlacingPhase = 3", "limit=100"),
        ("setoption name Hash value 16\nsetoption name May Fly value OFF", "flying=false limit=100"),
        ("\"flyPieceCount\": 4,\nPiece Count: 11", "fly-at=4 men=11 limit=100"),
        ("StalemateAction = 4, MayRemoveFromMillsAlways = yes", "blocked=draw unprotected-mills limit=100"),
        ("PiecesCount = 12\nIsWhiteLoseButNotDrawWhenBoardFull = false", "men=12 limit=100"),
        ("ＭａｙＦｌｙ＝ｆａｌｓｅ", "flying=false limit=100"),
        ("r1 s30 t00", "limit=30"),
        ("MayRemoveMultiple = true", "multiple-removals limit=100"),
        ("RestrictRepeatedMillsFormation = true", "return-ban=sanmill limit=100"),
    ] {
        assert_eq!(rules_of(&read_one(&format!("{heading}\n1. d6 f4"))), rules_with(own), "{heading}");
    }
    assert_eq!(read_one("MillFormationActionInPlacingPhase = 3\nd6").lacked(), []);
    // PlayOK has one game, whatever the reader's rules for other records are.
    let numbered = read_with("1. 5 20 2. 2 0-1", &Rules::LASKER.into());
    assert_eq!((rules_of(&numbered), numbered.rules.origin), (rules_with("limit=100"), RulesOrigin::Record));
    assert_eq!(read_one("d6").rules.origin, RulesOrigin::Default);
}

#[test]
fn a_full_board_loses_in_sanmills_twelve_men() {
    let record = read_one(&format!("[White \"Ana\"] [Variant \"Twelve Men's Morris\"] {FULL_BOARD} 0-1"));
    assert_eq!((record.player(Colour::White), record.result()), (Some("Ana"), Some(Value::Loss)));
    assert_eq!(record.game.ending().unwrap().value(), Value::Loss);
}

#[test]
fn a_choice_outranks_a_records_rules_but_is_never_written_into_it() {
    for (heading, flags, judged, warning) in [
        ("[Variant \"twelve\"]", "men=5", "men=5 diagonals", "with men=12, but"),
        (
            "[Variant \"Nine Men's Morris\"]",
            "flying=false",
            "flying=false limit=100",
            "with flying=true, but",
        ),
        ("[Site \"Sanmill\"]", "safe-mills=true", "safe-mills limit=100", "with safe-mills=false, but"),
        ("[Site \"PlayOK\"]", "multiple-removals=true", "multiple-removals limit=100", "removals=false, but"),
        ("[Site \"Sanmill\"]", "limit=50", "", "with limit=100, but is judged with limit=50"),
        ("[TrilhaRules \"men=9 limit=none\"]", "limit=50", "", "with limit=none, but"),
    ] {
        let text = format!("{heading}\nd6");
        let record = read_with(&text, &choice_of(flags));
        assert_eq!(
            (rules_of(&record), record.rules.origin),
            (rules_with(judged), RulesOrigin::Choice),
            "{heading}"
        );
        assert!(matches!(&record.warnings()[..], [only] if only.contains(warning)), "{record:?}");
        assert_eq!(rules_of(&read_one(&written(&record))), rules_of(&read_one(&text)), "{heading}");
    }
    let agreeing = read_with("[Site \"Sanmill\"] d6", &choice_of("limit=100"));
    assert_eq!((agreeing.rules.origin, agreeing.warnings()), (RulesOrigin::Record, Vec::new()));
}

#[test]
fn a_record_that_is_illegal_names_the_presets_that_fit_it() {
    let message = refusal(&b"1. a7 d6 2. b6 f4 3. c5xd6"[..]);
    let ending = "(by the rules \"9 men, flying, limit 50 plies\"; it is legal under twelve or morabaraba)";
    assert!(message.contains("c5 earns no removal") && message.ends_with(ending), "{message}");
    assert!(refusal(&b"[Variant \"lasker\"] d6 d6"[..]).contains("(by the rules \"10 men, place or move"));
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
        assert_eq!((rules_of(&record), record.game.moves().len()), (rules_with(expected), 1), "{text}");
    }
    assert_eq!(read_all(puzzle("").repeat(2).as_bytes()).unwrap().len(), 2);
}

#[test]
fn a_rule_that_we_lack_stays_with_a_record_until_whole_rules_are_chosen() {
    let lasker = "[Variant \"Lasker Morris\"]";
    for (heading, rule) in [
        ("StalemateAction = 1", LackedRule::Passing),
        ("OneTimeUseMill = 1", LackedRule::OneTimeMills),
        ("enableLeapCapture: true", LackedRule::LeapCapture),
        ("ThreefoldRepetitionRule = false", LackedRule::EndlessRepetition),
        ("PiecesCount = 12\nBoardFullAction = 3", LackedRule::FullBoardRemoval),
        ("PiecesCount = 12\nMayMoveInPlacingPhase = true", LackedRule::WhiteLosesFullBoard),
        (&format!("{lasker}\nEndgameNMoveRule = 10"), LackedRule::EndgameByBoard),
    ] {
        let text = format!("{heading}\nd6");
        let record = read_with(&text, &choice_of("flying=true"));
        assert_eq!(record.lacked(), [rule], "{heading}");
        assert!(matches!(&record.warnings()[..], [only] if only.contains(&rule.to_string())), "{record:?}");

        let by_preset = read_with(&text, &RuleChoice::new(Rules::TWELVE, &RuleOption::ALL));
        assert_eq!((by_preset.lacked(), by_preset.rules.origin), (&[][..], RulesOrigin::Choice));
        assert_eq!(read_one(&written(&by_preset)).lacked(), [rule], "{heading}");
    }
    assert!(refusal(&b"MayFly = perhaps\nd6"[..]).contains("line 1: MayFly = perhaps is not supported"));
    for tag in ["9 men, teleporting", "men=9 teleporting=true", "lacks=teleporting"] {
        assert!(
            refusal(format!("[TrilhaRules \"{tag}\"] d6").as_bytes()).contains("unknown to this version")
        );
    }
}

#[test]
fn a_custom_game_needs_its_settings_or_the_users_word() {
    let custom = "[Variant \"Custom\"] d6";
    assert_eq!(read_one(custom).lacked(), [LackedRule::Unstated]);
    let told = read_with(custom, &choice_of("flying=false"));
    assert_eq!((told.lacked(), rules_of(&told)), (&[][..], rules_with("flying=false limit=100")));
    assert_eq!(read_one("[Variant \"Custom\"]\nMayFly = false\nd6").lacked(), []);
}

#[test]
fn the_plies_before_a_move_of_other_rules_are_kept() {
    let blocked = "c5 g7 c4 d5 e4 e5 d3 a4 e3 b4 b2 f4 f2 c3 a1 d2 d1 g1";
    for (text, plies, rule, rest) in [
        (&*format!("{blocked} p g1-g4"), 18, "passing", "{p g1-g4}"),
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
        assert!(matches!(record.lacked(), [only] if only.to_string().contains(rule)), "{record:?}");
        let warning = record.warnings().pop().unwrap();
        assert!(warning.contains(rule) && warning.contains(&format!("ply {} needs", plies + 1)), "{warning}");
    }
}

#[test]
fn a_list_of_moves_is_played_under_the_rules_that_it_states() {
    let read =
        |moves, flags| read_turn("start", moves, choice_of(flags), Notation::Auto).map(|turn| turn.rules());
    assert_eq!(read("MayFly = false\nd6", ""), Ok(rules_with("flying=false limit=100")));
    assert_eq!(read("[Variant \"Nine Men's Morris\"] d6", "limit=50"), Ok(Rules::TRILHA));
    assert!(read("OneTimeUseMill = true\nd6", "").unwrap_err().to_string().contains("trilha lacks"));
}

#[test]
fn games_saved_with_the_rules_in_words_open() {
    for (words, options) in [
        ("9 men, flying, limit 50 plies", ""),
        ("4 men against 6, flying, limit 1 ply", "men=4,6 limit=1"),
        ("12 men, diagonals, flying, limit 50 plies, a full board draws", "men=12 diagonals"),
        (
            "12 men, no flying, no move limit, a full board loses",
            "men=12 flying=false limit=none full-board=loss",
        ),
        ("9 men, flying at four, unprotected mills, limit 50 plies", "fly-at=4 unprotected-mills"),
        (
            "5 men, place or move, flying, no flying with pieces in hand, a blocked player draws, limit 50 plies",
            "men=5 place-or-move empty-hand-flying blocked=draw",
        ),
        ("9 MEN,  Flying, limit 100 plies, endgame limit 10 plies", "limit=100 endgame-limit=10"),
    ] {
        assert_eq!(read_rules(words), Ok(rules_with(options)), "{words}");
        let saved = read_one(&format!("[Variant \"Custom\"] [TrilhaRules \"{words}\"] d6"));
        assert_eq!((rules_of(&saved), saved.lacked()), (rules_with(options), &[][..]));
    }
}

#[test]
fn games_saved_before_the_three_options_open_as_the_games_that_they_were() {
    let old_preset = "[TrilhaRules \"12 men, diagonals, flying, no move limit, a full board draws\"]";
    let sanmills = "[Site \"Sanmill\"] [Variant \"Morabaraba\"]";
    for (heading, options) in [
        (&*format!("[Variant \"Twelve Men's Morris\"] {old_preset}"), "men=12 diagonals limit=none"),
        (&format!("[Variant \"Morabaraba\"] {old_preset}"), "men=12 diagonals limit=none"),
        (&format!("{sanmills} {old_preset}"), "men=12 diagonals limit=none return-ban=sanmill"),
        (
            "[TrilhaRules \"men=12 diagonals=true limit=100 endgame-limit=10 lacks=shuttling-ban\"]",
            SANMILLS_MORABARABA,
        ),
        ("[TrilhaRules \"men=9 lacks=two-removals\"]", "multiple-removals"),
        ("[TrilhaRules \"men=9 lacks=no-removal-from-mills\"]", "safe-mills"),
    ] {
        let record = read_one(&format!("{heading} d6"));
        assert_eq!((rules_of(&record), record.lacked()), (rules_with(options), &[][..]), "{heading}");
    }
    for rules in many_rules() {
        assert_eq!(read_rules(&rules.to_string()), Ok(rules));
    }
}

#[test]
fn options_that_clash_are_refused_unless_a_choice_parts_them() {
    let text = "[Variant \"Lasker Morris\"]\nRestrictRepeatedMillsFormation = true\nd6";
    let clash = "place or move cannot have Sanmill's return ban";
    assert!(refusal(text.as_bytes()).contains(clash));
    let chosen = read_with(text, &choice_of("return-ban=federation"));
    assert!(refusal(written(&chosen).as_bytes()).contains(clash));
}

#[test]
fn several_removals_are_read_in_every_notation_that_can_list_them() {
    let start = "W: d7 g7 a4 a1 B: b6 d6 f6 e3 w 5 5";
    let read = |moves, notation| {
        read_turn(start, moves, choice_of("multiple-removals=true"), notation).expect(moves).to_string()
    };
    let expected = "WWWB.B...W...........W.. b 4 5";
    for moves in [
        "a7xe3xd6",
        "a7 xe3 xd6",
        "1. 1x18x5",
        "(3,8) -(1,4) -(2,1)",
        "Place to a7, take e3, take d6",
        "a7e3 xd6",
    ] {
        assert_eq!(read(moves, Notation::Auto), expected, "{moves}");
    }
    assert_eq!(read("0, 17, 4", Notation::OpenSpiel), expected);
    assert!(refusal(format!("{start}\na7xe3xd6").as_bytes()).contains("it is legal with multiple-removals"));
    assert!(refusal(&b"WW................BBB... w 6 6\ng7 a1"[..]).contains("it is legal with safe-mills"));
}

#[test]
fn sanmills_limits_are_declared_as_it_reads_them() {
    for (options, limits) in
        [("", ["50", "50"]), ("limit=none", ["0", "0"]), ("limit=none endgame-limit=10", ["200", "10"])]
    {
        let declared = Settings::declared(rules_with(options));
        let value = |name| &declared.iter().find(|setting| setting.name == name).unwrap().value;
        assert_eq!(["NMoveRule", "EndgameNMoveRule"].map(value), limits, "{options}");
    }
}

#[test]
fn our_own_games_read_back_under_the_rules_that_they_were_played_by() {
    let name = "A \"B\" \\ ] {C} 「D」";
    for (seed, rules) in (0..72).zip(many_rules().into_iter().cycle()) {
        let whole = random_game(Position::start(rules), seed);
        let first = if seed % 2 == 0 { 0 } else { seed as usize % whole.moves().len() };
        let mut game = Game::new(whole.positions()[first]);
        whole.moves()[first..].iter().for_each(|&played| game.play(played).unwrap());

        let record = read_one(&game.to_pgn(&[("White", name), ("Site", "PlayOK")]));
        assert_eq!((&record.game, record.tag("White")), (&game, Some(name)));
        assert_eq!(record.tag("PlyCount"), Some(&*game.moves().len().to_string()));
        assert!(record.warnings.is_empty() && record.lacked().is_empty(), "{record:?}");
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
        ("safe-mills", "Custom"),
        ("multiple-removals", "Custom"),
        ("return-ban=sanmill", "Custom"),
        ("men=12 diagonals return-ban=federation", "Morabaraba"),
    ] {
        let pgn = Game::new(Position::start(rules_with(options))).to_pgn(&[]);
        assert!(pgn.contains(&format!("[Variant \"{name}\"]")), "{pgn}");
    }
}

#[test]
fn a_puzzle_has_a_named_games_id_only_under_its_very_rules() {
    for (options, id) in [
        ("limit=100", "standard_9mm"),
        ("", "custom_9p_nodiag"),
        ("limit=100 flying=false", "custom_9p_nodiag"),
        ("men=12 diagonals limit=100 full-board=loss", "twelve_mens_morris"),
        ("men=12 diagonals limit=100 endgame-limit=10", "custom_12p_diag"),
        ("men=10 place-or-move empty-hand-flying limit=100", "lasker_morris"),
        (SANMILLS_MORABARABA, "morabaraba"),
        ("limit=100 safe-mills", "custom_9p_nodiag"),
        ("men=10 place-or-move limit=100", "custom_10p_nodiag"),
    ] {
        assert_eq!(variant_id(rules_with(options)), id, "{options}");
    }
}
