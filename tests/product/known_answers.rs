//! The tables against answers from other solvers.
//!
//! A few of those are in `data/reference`. The `reference` tests need the full lists, from the
//! folder that `TRILHA_REFERENCE` names.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use serde_json::Value as Json;
use trilha::{Position, Rules, Tablebase, Value};

use crate::counts::Table;
use crate::support::{json, reference_folder, repository};
use crate::tables::{command, freshly_solved, rules_of, whole_game_tables};

type Row = HashMap<String, String>;

fn rows(folder: &Path, file: &str) -> Vec<Row> {
    let mut reader =
        csv::Reader::from_path(folder.join(file)).unwrap_or_else(|error| panic!("{file}: {error}"));
    reader.deserialize().map(Result::unwrap).collect()
}

fn rule_sets(folder: &Path) -> BTreeSet<String> {
    rows(folder, "tables.csv").into_iter().map(|row| row["rules"].clone()).collect()
}

/// `None` for an empty cell.
fn number(row: &Row, column: &str) -> Option<u64> {
    let text = &row[column];
    (!text.is_empty()).then(|| text.parse().unwrap_or_else(|_| panic!("{column} in {row:?}")))
}

/// What a list's distances count.
#[derive(Clone, Copy, PartialEq)]
enum Distance {
    Dtz,
    Dtm,
}

/// The names of the columns in a list of tables.
struct Columns {
    /// The mover's and the opponent's pieces on the board, and then in hand.
    pieces: [&'static str; 4],
    /// The arrangements that are won, drawn and lost.
    values: [&'static str; 3],
}

const TABLE_COLUMNS: Columns = Columns {
    pieces: ["mover", "opponent", "mover_hand", "opponent_hand"],
    values: ["wins", "draws", "losses"],
};
const SECTOR_COLUMNS: Columns = Columns {
    pieces: ["mover_on_board", "other_on_board", "mover_in_hand", "other_in_hand"],
    values: ["all_wins", "all_draws", "all_losses"],
};

/// How many rows were compared.
#[derive(Debug, Default)]
struct Covered {
    tables: usize,
    positions: usize,
    /// Those of them whose distances are not solved.
    without_distances: usize,
    /// The rows about tables that are not solved.
    left_out: usize,
}

/// Compares the rows about whichever tables of one set of rules are solved.
struct Comparison {
    tablebase: Tablebase,
    /// What `trilha stats` says of each solved table.
    solved: HashMap<Table, Json>,
    covered: Covered,
}

impl Comparison {
    fn new(directory: &Path, flags: &str) -> Comparison {
        // With nothing solved, it prints nothing.
        let printed = command(directory, &format!("stats --json {flags}")).output().unwrap().stdout;
        let report: Json = serde_json::from_slice(&printed).unwrap_or_default();
        let tables = report["tables"].as_array().into_iter().flatten();
        let solved =
            tables.map(|stats| (Table::named(stats["name"].as_str().unwrap()), stats.clone())).collect();
        let tablebase = Tablebase::open(directory, rules_of(flags)).unwrap();
        Comparison { tablebase, solved, covered: Covered::default() }
    }

    fn has(&self, table: Table, distance: Distance) -> bool {
        let has_file = |extension: &str| self.solved[&table]["fingerprints"][extension].is_string();
        let must_place =
            table.in_hand() > 0 && self.tablebase.rules().option("place-or-move").unwrap() == "false";
        match distance {
            Distance::Dtz => must_place || has_file("dtz"),
            Distance::Dtm => has_file("dtm"),
        }
    }

    fn table(&mut self, row: &Row, columns: &Columns, distance: Distance) {
        let [mover, opponent, mover_hand, opponent_hand] =
            columns.pieces.map(|column| number(row, column).unwrap() as u8);
        let table = Table { mover, opponent, mover_hand, opponent_hand };
        let Some(stats) = self.solved.get(&table) else { return self.covered.left_out += 1 };
        let ours = |field: &str| stats[field].as_u64();
        let theirs = |column: &str| number(row, column);
        assert_eq!(["wins", "draws", "losses"].map(ours), columns.values.map(theirs), "{row:?}");
        if self.has(table, distance) {
            let fields = match distance {
                Distance::Dtz => ["longest_win", "longest_loss"],
                Distance::Dtm => ["longest_dtm_win", "longest_dtm_loss"],
            };
            assert_eq!(fields.map(ours), ["longest_win", "longest_loss"].map(theirs), "{row:?}");
        } else {
            self.covered.without_distances += 1;
        }
        self.covered.tables += 1;
    }

    fn position(&mut self, row: &Row, distance: Distance) {
        let text = ["board", "turn", "white_in_hand", "black_in_hand"].map(|column| &*row[column]).join(" ");
        let position = Position::parse(&text, self.tablebase.rules()).unwrap();
        let table = Table::of(&position);
        if !self.solved.contains_key(&table) {
            return self.covered.left_out += 1;
        }
        let verdict = self.tablebase.probe(&position).unwrap();
        assert_eq!(verdict.value.to_string(), row["value"], "{row:?}");
        if self.has(table, distance) {
            let (ours, column) = match distance {
                Distance::Dtz => (verdict.dtz, "dtz"),
                Distance::Dtm => (verdict.dtm, "plies"),
            };
            assert_eq!(ours.map(u64::from), number(row, column), "{row:?}");
        } else {
            self.covered.without_distances += 1;
        }
        self.covered.positions += 1;
    }

    fn finish(self, name: &str) -> Covered {
        eprintln!("{name}: {:?}", self.covered);
        self.covered
    }
}

/// `tables.csv` and `positions.csv`.
fn compare_lists(folder: &Path, directory: &Path, flags: &str) -> Covered {
    let mut comparison = Comparison::new(directory, flags);
    let rows = |file: &str| rows(folder, file).into_iter().filter(|row| row["rules"] == flags);
    rows("tables.csv").for_each(|row| comparison.table(&row, &TABLE_COLUMNS, Distance::Dtz));
    rows("positions.csv").for_each(|row| comparison.position(&row, Distance::Dtz));
    comparison.finish(flags)
}

fn compare_lasker_tables(folder: &Path, directory: &Path) -> Covered {
    let mut comparison = Comparison::new(directory, "--rules lasker");
    for row in rows(folder, "lasker_tables.csv") {
        comparison.table(&row, &TABLE_COLUMNS, Distance::Dtz);
    }
    comparison.finish("lasker_tables.csv")
}

/// The lists made from Malom's databases, for a variant as they name it and as we do.
fn compare_with_malom(directory: &Path, variant: &str, preset: &str) -> Covered {
    let mut comparison = Comparison::new(directory, &format!("--rules {preset}"));
    let all_rows = |list: &str| rows(&reference_folder(), &format!("malom_{list}.csv"));
    let rows = |list: &str| all_rows(list).into_iter().filter(|row| row["variant"] == variant);
    rows("sector_stats").for_each(|row| comparison.table(&row, &SECTOR_COLUMNS, Distance::Dtm));
    if variant == "lasker" {
        all_rows("lasker_tables").iter().for_each(|row| comparison.table(row, &TABLE_COLUMNS, Distance::Dtm));
    }
    for list in ["endgames", "placing", "puzzles", "puzzle_lines", "morabaraba", "lasker", "lasker_endgames"]
    {
        rows(list).for_each(|row| comparison.position(&row, Distance::Dtm));
    }
    comparison.finish(&format!("Malom, {variant}"))
}

#[test]
fn four_men_have_their_known_answers() {
    let folder = repository("data/reference");
    assert_eq!(rule_sets(&folder).len(), 2);
    for flags in rule_sets(&folder) {
        let covered = compare_lists(&folder, freshly_solved(&flags).path(), &flags);
        assert!(covered.tables == 31 && covered.positions > 200, "{covered:?}");
        assert_eq!(covered.without_distances, 0);
    }
}

#[test]
fn lasker_tables_of_four_men_have_their_known_answers() {
    let directory = freshly_solved("--rules lasker --men 4");
    let covered = compare_lasker_tables(&repository("data/reference"), directory.path());
    assert!(covered.tables > 60 && covered.left_out + covered.without_distances == 0, "{covered:?}");
}

#[test]
#[ignore = "needs the reference folder"]
fn reference_lists_match_the_small_games_and_up_to_nine_pieces() {
    let folder = reference_folder();
    assert_eq!(rule_sets(&folder).len(), 13);
    for flags in rule_sets(&folder) {
        let is_small = rules_of(&flags).men_of(trilha::Colour::White) <= 5;
        let directory = freshly_solved(&format!("{flags} {}", if is_small { "" } else { "--pieces 9" }));
        let covered = compare_lists(&folder, directory.path(), &flags);
        let has_its_tables = if is_small { covered.tables >= 31 } else { covered.tables == 10 };
        assert!(has_its_tables && covered.positions > 0 && covered.without_distances == 0, "{covered:?}");
    }
}

#[test]
#[ignore = "needs the reference folder"]
fn reference_values_and_plies_of_malom_match_up_to_nine_pieces() {
    let directory = freshly_solved("--rules classic --depth dtm --pieces 9");
    let covered = compare_with_malom(directory.path(), "nine", "classic");
    assert!(covered.tables == 3 && covered.positions > 2000 && covered.without_distances == 0, "{covered:?}");
}

#[test]
#[ignore = "needs the reference folder"]
fn reference_values_and_plies_of_lasker_match_up_to_five_men_against_four() {
    let directory = freshly_solved("--rules lasker --men 5,4 --depth dtm");
    let of_malom = compare_with_malom(directory.path(), "lasker", "lasker");
    assert!(of_malom.tables >= 189 && of_malom.positions >= 2951, "{of_malom:?}");
    let of_the_trial = compare_lasker_tables(&reference_folder(), directory.path());
    assert!(of_the_trial.tables > 150, "{of_the_trial:?}");
    assert_eq!(of_malom.without_distances + of_the_trial.without_distances, 0);
}

/// Compares whichever games are solved, and their distances as far as they are solved.
#[test]
#[ignore = "needs the reference folder, and solved games in TRILHA_TABLES"]
fn whole_game_tables_match_the_reference() {
    let folder = reference_folder();
    let directory = whole_game_tables();
    let mut covered: Vec<Covered> =
        rule_sets(&folder).iter().map(|flags| compare_lists(&folder, &directory, flags)).collect();
    covered.push(compare_lasker_tables(&folder, &directory));
    for (variant, preset) in
        [("nine", "classic"), ("morabaraba", "twelve --limit none"), ("lasker", "lasker")]
    {
        covered.push(compare_with_malom(&directory, variant, preset));
    }
    assert!(covered.iter().any(|covered| covered.positions > 0), "nothing is solved in TRILHA_TABLES");
    published_results_hold(&directory);
}

/// Compares the class counts of the sliding tables with at most so many pieces, and counts those tables.
fn compare_class_counts(directory: &Path, most_pieces: u8) -> usize {
    let mut published = rows(&reference_folder(), "class_counts.csv");
    published.retain(|row| Table::named(&row["table"]).on_board() <= most_pieces);
    for row in &published {
        let line = format!("stats --rules classic --classes --json --table {}", row["table"]);
        let table = &json(&mut command(directory, &line))["tables"][0];
        for value in ["wins", "draws", "losses"] {
            assert_eq!(table["classes"][value].as_u64(), number(row, value), "{value} in {row:?}");
        }
        if table["fingerprints"].get("dtm").is_some() {
            // The list has 0 where there is no win or no loss.
            for kind in ["win", "loss"] {
                let plies = table[format!("longest_dtm_{kind}")].as_u64().unwrap_or(0);
                assert_eq!(Some(plies), number(row, &format!("longest_{kind}")), "{kind} in {row:?}");
            }
        }
    }
    published.len()
}

#[test]
#[ignore = "needs the reference folder"]
fn reference_class_counts_match_up_to_nine_pieces() {
    let directory = freshly_solved("--rules classic --depth dtm --pieces 9");
    assert_eq!(compare_class_counts(directory.path(), 9), 10);
}

/// The longest DTM is compared too, where that is solved.
#[test]
#[ignore = "needs the reference folder, and the sliding tables of classic in TRILHA_TABLES"]
fn whole_game_class_counts_match_the_reference() {
    assert_eq!(compare_class_counts(&whole_game_tables(), 18), 49);
}

/// Gasser's for nine men, and Gévay and Danner's for the others, where those games are solved.
fn published_results_hold(directory: &Path) {
    let whole = |preset: &str| {
        let comparison = Comparison::new(directory, &format!("--rules {preset}"));
        let start = Position::start(comparison.tablebase.rules());
        comparison.solved.contains_key(&Table::of(&start)).then_some(comparison)
    };
    if let Some(classic) = whole("classic") {
        assert_eq!(first_moves(&classic.tablebase, Value::Draw).len(), 24);
        assert_eq!(classic.solved[&Table::named("8v7")]["longest_win"], 187);
        eprintln!("classic: every first move draws, and the longest win of 8v7 has DTZ 187");
    }
    if let Some(morabaraba) = whole("twelve --limit none") {
        let winning = first_moves(&morabaraba.tablebase, Value::Win);
        assert_eq!(winning.join(" "), "a7 g7 b6 f6 c5 e5 c3 e3 b2 f2 a1 g1");
        let dtm = assert_wins_in(&morabaraba, Position::start(morabaraba.tablebase.rules()), 49);
        eprintln!("twelve with no limit: White wins by a corner, DTM {dtm:?}");
    }
    if let Some(lasker) = whole("lasker") {
        assert_eq!(first_moves(&lasker.tablebase, Value::Draw).len(), 24);
        assert_eq!(lasker.solved.len(), 3600);
        let after_d7_f6 = Position::parse(".W...B.................. w 9 9", Rules::LASKER).unwrap();
        let dtm = assert_wins_in(&lasker, after_d7_f6, 107);
        eprintln!("lasker: every first move draws, and White wins after d7 f6, DTM {dtm:?}");
    }
}

/// Those with this value, in reading order.
fn first_moves(tablebase: &Tablebase, wanted: Value) -> Vec<String> {
    let mut moves: Vec<_> =
        tablebase.move_values(&Position::start(tablebase.rules())).map(Result::unwrap).collect();
    moves.sort();
    moves.into_iter().filter(|&(_, value)| value == wanted).map(|(played, _)| played.to_string()).collect()
}

/// Gives the DTM, if it is solved.
fn assert_wins_in(comparison: &Comparison, position: Position, plies: u16) -> Option<u16> {
    let verdict = comparison.tablebase.probe(&position).unwrap();
    let dtm = comparison.has(Table::of(&position), Distance::Dtm).then_some(plies);
    assert_eq!((verdict.value, verdict.dtm), (Value::Win, dtm));
    dtm
}
