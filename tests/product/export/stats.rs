//! The summary of `stats`, its examples, `--classes` and `--distances`.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::rows::{images, read_csv, rows};
use super::{SMALL_GAME, export_from, small_tables};
use crate::support::{json, solved, stdout, trilha};
use crate::tables::command;

fn stats(flags: &str) -> Value {
    let mut command = trilha(small_tables(), &["stats", "--json"]);
    json(command.args(SMALL_GAME.split(' ')).args(flags.split(' ')))["tables"][0].take()
}

#[test]
fn the_distribution_counts_every_arrangement_at_its_distance() {
    let mut wins_and_losses: BTreeMap<u16, [u64; 2]> = BTreeMap::new();
    for row in rows("--table 2+1v2+1 --all-symmetries --value win,loss") {
        wins_and_losses.entry(row[6].parse().unwrap()).or_default()[usize::from(row[4] == "loss")] += 1;
    }
    let entry =
        |(plies, [wins, losses]): (u16, [u64; 2])| json!({"plies": plies, "wins": wins, "losses": losses});
    let placing = stats("--table 2+1v2+1 --distances");
    assert_eq!(placing["dtm_distribution"], wins_and_losses.into_iter().map(entry).collect::<Value>());
    assert_eq!(placing.get("dtz_distribution"), Some(&Value::Null));
}

#[test]
fn the_distribution_adds_up_to_the_tables_counts() {
    let sliding = stats("--table 3v3 --distances");
    let counts = sliding["dtz_distribution"].as_array().unwrap();
    for kind in ["wins", "losses"] {
        assert_eq!(sliding[kind], counts.iter().map(|count| count[kind].as_u64().unwrap()).sum::<u64>());
    }
    assert_eq!(counts.last().unwrap()["plies"], sliding["longest_loss"]);
    assert_eq!(stats("--table 3v3").get("dtz_distribution"), None);
}

#[test]
fn classes_are_the_arrangements_that_are_their_own_least_image() {
    for table in ["0+3v0+3", "1+2v2+1", "2+1v2+1"] {
        let mut least = rows(&format!("--table {table} --all-symmetries"));
        least.retain(|row| images(&row[0]).first() == Some(&row[0]));
        let count = |value: &str| least.iter().filter(|row| row[4] == value).count();
        let expected = json!({"wins": count("win"), "draws": count("draw"), "losses": count("loss")});
        assert_eq!(stats(&format!("--table {table} --classes"))["classes"], expected);
    }
    assert_eq!(stats("--table 3v3").get("classes"), None);
}

#[test]
fn the_summary_adds_up_the_tables_and_names_their_longest_wins() {
    let stats = json(&mut command(small_tables(), &format!("stats --json --classes {SMALL_GAME}")));
    let summary = &stats["summary"];
    let column = |path: &str| {
        let cells = stats["tables"].as_array().unwrap().iter().map(|table| table.pointer(path).unwrap());
        cells.filter_map(Value::as_u64).collect::<Vec<u64>>()
    };
    for path in ["/wins", "/draws", "/losses", "/bytes", "/classes/wins", "/classes/draws", "/classes/losses"]
    {
        assert_eq!(*summary.pointer(path).unwrap(), column(path).iter().sum::<u64>(), "{path}");
    }
    for longest in ["longest_win", "longest_dtm_win"] {
        assert_eq!(summary[longest]["plies"].as_u64(), column(&format!("/{longest}")).into_iter().max());
    }
}

#[test]
fn the_summary_says_where_a_limit_caps_the_wins() {
    // The longest distance with three men is 26.
    for (flags, capped_by) in
        [("--men 3 --limit 7", json!([7])), ("--men 3", json!([])), ("--men 4 --endgame-limit 6", json!([6]))]
    {
        let stats = |more: &str| command(&solved(flags), &format!("stats {flags} {more}"));
        assert_eq!(json(&mut stats("--json"))["summary"]["capped_by"], capped_by);
        assert_eq!(stdout(&mut stats("")).contains("caps the distances"), capped_by != json!([]));
    }
}

#[test]
fn each_example_is_a_row_of_the_folded_export() {
    let mut examples = 0;
    for flags in [SMALL_GAME, "--men 3,4 --limit none"] {
        let tables = solved(&format!("{flags} --depth dtm"));
        for table in
            json(&mut command(&tables, &format!("stats --json {flags}")))["tables"].as_array().unwrap()
        {
            let Some(example) = table["longest_dtm_win_position"].as_str() else { continue };
            let name = table["name"].as_str().unwrap();
            let selection = format!("{flags} --table {name} --dtm {}", table["longest_dtm_win"]);
            let rows = read_csv(&stdout(&mut export_from(&tables, &selection)));
            assert!(rows.iter().any(|row| row[..4].join(" ") == example), "{selection}");
            examples += 1;
        }
    }
    assert!(examples > 5);
}
