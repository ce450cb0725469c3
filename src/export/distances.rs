//! How many positions of a table have each distance. No header holds that, so the table is read whole.

use serde::Serialize;

use super::board_key::BoardKey;
use super::tables::load_whole;
use crate::error::Result;
use crate::game::{Depth, Table, Value};
use crate::parallel;
use crate::solve::WholeTable;
use crate::storage::Store;

/// The arrangements that have one distance.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct DistanceCount {
    pub plies: u16,
    pub wins: u64,
    pub losses: u64,
}

/// Indexed by the plies. It is serialised as the [`counts`](Self::counts).
#[derive(Clone, Debug, Default)]
pub struct Distribution(Vec<DistanceCount>);

impl Distribution {
    /// The distances that occur, shortest first.
    pub fn counts(&self) -> impl Iterator<Item = &DistanceCount> {
        self.0.iter().filter(|count| count.wins + count.losses > 0)
    }

    fn at(&mut self, plies: u16) -> &mut DistanceCount {
        while self.0.len() <= usize::from(plies) {
            self.0.push(DistanceCount { plies: self.0.len() as u16, wins: 0, losses: 0 });
        }
        &mut self.0[usize::from(plies)]
    }

    fn add(&mut self, value: Value, distance: Option<u16>, arrangements: u64) {
        match (value, distance) {
            (Value::Win, Some(plies)) => self.at(plies).wins += arrangements,
            (Value::Loss, Some(plies)) => self.at(plies).losses += arrangements,
            _ => {}
        }
    }

    fn merge(&mut self, other: &Distribution) {
        for count in other.counts() {
            self.at(count.plies).wins += count.wins;
            self.at(count.plies).losses += count.losses;
        }
    }
}

impl Serialize for Distribution {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.counts())
    }
}

/// A table's distributions. Each is `None` if the table lacks that distance.
#[derive(Clone, Debug, Default)]
pub struct Distributions {
    pub dtz: Option<Distribution>,
    pub dtm: Option<Distribution>,
}

impl Distributions {
    pub fn count(store: &Store, table: Table) -> Result<Distributions> {
        let depth = store.depth(table).unwrap_or(Depth::None);
        if depth == Depth::None {
            return Ok(Distributions::default());
        }
        let whole = load_whole(store, table, depth)?;
        let mut total = DistanceTally::default();
        for tally in parallel::map(0..whole.parts(), |part| DistanceTally::of_part(&whole, part)) {
            total.dtz.merge(&tally.dtz);
            total.dtm.merge(&tally.dtm);
        }
        Ok(Distributions {
            dtz: table.is_cyclic(store.rules()).then_some(total.dtz),
            dtm: (depth == Depth::Dtm).then_some(total.dtm),
        })
    }
}

#[derive(Default)]
struct DistanceTally {
    dtz: Distribution,
    dtm: Distribution,
}

impl DistanceTally {
    fn of_part(whole: &WholeTable, part: usize) -> DistanceTally {
        let mut tally = DistanceTally::default();
        whole.for_each_class(part, |pieces, verdict| {
            if verdict.value != Value::Draw {
                let arrangements = BoardKey::class_size(&BoardKey::images(pieces)).into();
                tally.dtz.add(verdict.value, verdict.dtz, arrangements);
                tally.dtm.add(verdict.value, verdict.dtm, arrangements);
            }
        });
        tally
    }
}
