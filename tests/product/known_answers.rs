//! The tables against answers from other solvers.
//!
//! A few of those are in `data/reference`. The `reference` tests need the full lists, from the
//! folder that `TRILHA_REFERENCE` names.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use trilha::internal::{Longest, Store, Stream, Summary, Table};
use trilha::{Colour, Move, Point, Position, Rules, Tablebase, Value};

use crate::support::{reference_folder, repository};
use crate::tables::{freshly_solved, rules_of, whole_game_tables};

type Row = HashMap<String, String>;

fn rows(folder: &Path, file: &str) -> Vec<Row> {
    let mut reader =
        csv::Reader::from_path(folder.join(file)).unwrap_or_else(|error| panic!("{file}: {error}"));
    reader.deserialize().map(Result::unwrap).collect()
}

fn rule_sets(folder: &Path) -> BTreeSet<String> {
    rows(folder, "tables.csv").into_iter().map(|row| row["rules"].clone()).collect()
}

fn number<T: std::str::FromStr>(row: &Row, column: &str) -> Option<T> {
    let text = &row[column];
    (!text.is_empty()).then(|| text.parse().unwrap_or_else(|_| panic!("{column} in {row:?}")))
}

fn table_in(row: &Row, columns: [&str; 4]) -> Table {
    let [mover, opponent, mover_hand, opponent_hand] = columns.map(|column| number(row, column).unwrap());
    Table { mover, opponent, mover_hand, opponent_hand }
}

/// How many rows were compared.
#[derive(Debug, Default, PartialEq)]
struct Covered {
    tables: usize,
    positions: usize,
    /// Those of them whose distances are solved too.
    with_distances: usize,
    /// The rows about tables that are not solved.
    left_out: usize,
}

/// Compares the rows about whichever tables of one set of rules are solved.
struct Comparison {
    store: Store,
    tablebase: Tablebase,
    covered: Covered,
}

impl Comparison {
    fn new(directory: &Path, rules: Rules) -> Comparison {
        let tablebase = Tablebase::open(directory, rules).unwrap();
        Comparison { store: Store::new(directory, rules), tablebase, covered: Covered::default() }
    }

    /// `stream` has the distance of the columns `longest_win` and `longest_loss`.
    fn table(&mut self, row: &Row, table: Table, count_columns: [&str; 3], stream: Stream) {
        if !self.store.has(table, Stream::Values) {
            return self.covered.left_out += 1;
        }
        let Summary { stats, mates, .. } = Summary::read(&self.store, table).unwrap();
        assert_eq!(
            [stats.wins, stats.draws, stats.losses],
            count_columns.map(|column| number::<u64>(row, column).unwrap()),
            "{row:?}"
        );
        if let Some(stats) = if stream == Stream::Dtm { mates } else { Some(stats) } {
            let longest = [stats.longest_win, stats.longest_loss]
                .map(|longest| longest.map(|Longest { plies, .. }| plies));
            assert_eq!(longest, ["longest_win", "longest_loss"].map(|column| number(row, column)), "{row:?}");
            self.covered.with_distances += 1;
        }
        self.covered.tables += 1;
    }

    /// `stream` has the distance of `column`.
    fn position(&mut self, row: &Row, column: &str, stream: Stream) {
        let text = ["board", "turn", "white_in_hand", "black_in_hand"].map(|column| &*row[column]).join(" ");
        let position = Position::parse(&text, self.store.rules()).unwrap();
        let on_board =
            |colour: Colour| Point::all().filter(|&point| position.at(point) == Some(colour)).count() as u8;
        let sides = [position.turn(), !position.turn()];
        let ([mover, opponent], [mover_hand, opponent_hand]) =
            (sides.map(on_board), sides.map(|side| position.in_hand(side)));
        let table = Table { mover, opponent, mover_hand, opponent_hand };
        if !self.store.has(table, Stream::Values) {
            return self.covered.left_out += 1;
        }
        let verdict = self.tablebase.probe(&position).unwrap();
        assert_eq!(verdict.value.to_string(), row["value"], "{row:?}");
        if self.store.has(table, stream) || stream == Stream::Dtz && !table.is_sliding() {
            assert_eq!(
                if stream == Stream::Dtm { verdict.dtm } else { verdict.dtz },
                number(row, column),
                "{row:?}"
            );
            self.covered.with_distances += 1;
        }
        self.covered.positions += 1;
    }
}

/// `tables.csv` and `positions.csv`, whose distance is DTZ.
fn compare_lists(folder: &Path, directory: &Path, flags: &str) -> Covered {
    let mut comparison = Comparison::new(directory, rules_of(flags));
    let rows = |file: &str| rows(folder, file).into_iter().filter(|row| row["rules"] == flags);
    for row in rows("tables.csv") {
        let table = table_in(&row, ["mover", "opponent", "mover_hand", "opponent_hand"]);
        comparison.table(&row, table, ["wins", "draws", "losses"], Stream::Dtz);
    }
    rows("positions.csv").for_each(|row| comparison.position(&row, "dtz", Stream::Dtz));
    eprintln!("{flags}: {:?}", comparison.covered);
    comparison.covered
}

/// The lists made from Malom's databases, whose distance is DTM.
fn compare_with_malom(directory: &Path, variant: &str, rules: Rules) -> Covered {
    let mut comparison = Comparison::new(directory, rules);
    let rows = |list: &str| {
        rows(&reference_folder(), &format!("malom_{list}.csv"))
            .into_iter()
            .filter(|row| row["variant"] == variant)
    };
    for row in rows("sector_stats") {
        let table = table_in(&row, ["mover_on_board", "other_on_board", "mover_in_hand", "other_in_hand"]);
        comparison.table(&row, table, ["all_wins", "all_draws", "all_losses"], Stream::Dtm);
    }
    for row in ["endgames", "placing", "puzzles", "puzzle_lines", "morabaraba"].into_iter().flat_map(rows) {
        comparison.position(&row, "plies", Stream::Dtm);
    }
    eprintln!("Malom, {variant}: {:?}", comparison.covered);
    comparison.covered
}

#[test]
fn four_men_have_their_known_answers() {
    let folder = repository("data/reference");
    assert_eq!(rule_sets(&folder).len(), 2);
    for flags in rule_sets(&folder) {
        let covered = compare_lists(&folder, freshly_solved(&flags).path(), &flags);
        assert!(covered.tables == 31 && covered.positions > 200, "{covered:?}");
        assert_eq!(covered.with_distances, covered.tables + covered.positions);
    }
}

#[test]
#[ignore = "needs the reference folder"]
fn reference_lists_match_the_small_games_and_up_to_nine_pieces() {
    let folder = reference_folder();
    assert_eq!(rule_sets(&folder).len(), 13);
    for flags in rule_sets(&folder) {
        let is_small = rules_of(&flags).men() <= 5;
        let directory = freshly_solved(&format!("{flags} {}", if is_small { "" } else { "--pieces 9" }));
        let covered = compare_lists(&folder, directory.path(), &flags);
        assert!(
            covered.positions > 0 && if is_small { covered.tables >= 31 } else { covered.tables == 10 },
            "{covered:?}"
        );
        assert_eq!(covered.with_distances, covered.tables + covered.positions);
    }
}

#[test]
#[ignore = "needs the reference folder"]
fn reference_values_and_plies_of_malom_match_up_to_nine_pieces() {
    let directory = freshly_solved("--rules classic --depth dtm --pieces 9");
    let covered = compare_with_malom(directory.path(), "nine", Rules::CLASSIC);
    assert!(covered.tables == 3 && covered.positions > 2000, "{covered:?}");
    assert_eq!(covered.with_distances, covered.tables + covered.positions);
}

#[test]
#[ignore = "needs the reference folder, and solved games in TRILHA_TABLES"]
fn whole_game_tables_match_the_reference() {
    let (folder, directory) = (reference_folder(), whole_game_tables());
    let mut covered: Vec<Covered> =
        rule_sets(&folder).iter().map(|flags| compare_lists(&folder, &directory, flags)).collect();
    for (variant, rules) in [("nine", Rules::CLASSIC), ("morabaraba", Rules::MORABARABA)] {
        covered.push(compare_with_malom(&directory, variant, rules));
    }
    assert!(covered.iter().any(|covered| covered.positions > 0), "nothing is solved in TRILHA_TABLES");
    published_results_hold(&directory);
}

/// Gasser's for nine men, and Gévay and Danner's for Morabaraba, where those games are solved.
fn published_results_hold(directory: &Path) {
    let whole = |rules: Rules| {
        let store = Store::new(directory, rules);
        store
            .has(Table::start(rules), Stream::Values)
            .then(|| (store, Tablebase::open(directory, rules).unwrap()))
    };
    if let Some((store, tablebase)) = whole(Rules::CLASSIC) {
        assert_eq!(tablebase.value(&Position::start(Rules::CLASSIC)).unwrap(), Value::Draw);
        assert_eq!(
            Summary::read(&store, Table::sliding(8, 7)).unwrap().stats.longest_win.unwrap().plies,
            187
        );
        eprintln!("classic: the start is a draw, and the longest win of 8v7 has DTZ 187");
    }
    if let Some((store, tablebase)) = whole(Rules::MORABARABA) {
        let start = Position::start(Rules::MORABARABA);
        let wins = |played: &Move| tablebase.value(&start.play(*played).unwrap()).unwrap() == Value::Loss;
        let winning: Vec<String> =
            start.legal_moves().into_iter().filter(wins).map(|played| played.to_string()).collect();
        assert_eq!(winning.join(" "), "a7 g7 b6 f6 c5 e5 c3 e3 b2 f2 a1 g1");
        let verdict = tablebase.probe(&start).unwrap();
        let dtm = store.has(Table::start(Rules::MORABARABA), Stream::Dtm).then_some(49);
        assert_eq!((verdict.value, verdict.dtm), (Value::Win, dtm));
        eprintln!("morabaraba: White wins by a corner, DTM {dtm:?}");
    }
}
