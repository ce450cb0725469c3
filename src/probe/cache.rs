//! The open tablebases of one directory, of which there are few whatever rules are asked for.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use super::Tablebase;
use crate::error::Result;
use crate::game::Rules;

/// How many tablebases stay open besides the main one.
const OTHERS: usize = 6;

/// A cache of tablebases by their rules. It serves any number of threads.
pub struct Tablebases {
    main: Arc<Tablebase>,
    /// The most recently used first.
    others: Mutex<VecDeque<Arc<Tablebase>>>,
}

impl Tablebases {
    /// A cache for a directory. The tablebase of these rules is the main one, which stays open.
    pub fn open(directory: impl AsRef<Path>, rules: Rules) -> Result<Tablebases> {
        let main = Arc::new(Tablebase::open(directory, rules)?);
        Ok(Tablebases { main, others: Mutex::default() })
    }

    pub fn directory(&self) -> &Path {
        self.main.directory()
    }

    /// The tablebase of the rules that the cache was opened with.
    pub fn main(&self) -> &Arc<Tablebase> {
        &self.main
    }

    /// The tablebase of any rules. Like [`Tablebase::open`], this succeeds without any tables.
    pub fn get(&self, rules: Rules) -> Result<Arc<Tablebase>> {
        if rules == self.main.rules() {
            return Ok(self.main.clone());
        }
        let mut others = self.others.lock().unwrap_or_else(PoisonError::into_inner);
        let place = others.iter().position(|open| open.rules() == rules);
        let tablebase = match place.and_then(|place| others.remove(place)) {
            Some(open) => open,
            None => Arc::new(Tablebase::open(self.directory(), rules)?),
        };
        others.push_front(tablebase.clone());
        others.truncate(OTHERS);
        Ok(tablebase)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_most_recently_used_stay_open() {
        let directory = tempfile::tempdir().unwrap();
        let cache = Tablebases::open(&directory, Rules::TRILHA).unwrap();
        let open =
            |limit| Arc::downgrade(&cache.get(Rules::TRILHA.with_limit(Some(limit)).unwrap()).unwrap());
        let main = open(50);
        let favourite = open(1000);
        let mut passing = Vec::new();
        for limit in 1..40 {
            passing.push(open(limit));
            open(1000);
        }
        assert!(main.upgrade().is_some() && favourite.upgrade().is_some());
        assert_eq!(passing.iter().filter_map(|tablebase| tablebase.upgrade()).count(), OTHERS - 1);
    }
}
