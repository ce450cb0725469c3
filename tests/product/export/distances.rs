//! `stats --distances`.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::rows::rows;
use super::{SMALL_GAME, small_tables};
use crate::support::{json, trilha};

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
