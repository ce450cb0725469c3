//! The tablebases that are open, of which there are few whatever rules requests ask for.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::{Result, Rules, Tablebase};

/// How many tablebases stay open besides the server's own.
const OTHERS: usize = 4;

pub struct Shelf {
    directory: PathBuf,
    own: Arc<Tablebase>,
    /// The most recently used first.
    others: Mutex<VecDeque<Arc<Tablebase>>>,
}

impl Shelf {
    pub fn open(directory: PathBuf, rules: Rules) -> Result<Shelf> {
        let own = Arc::new(Tablebase::open(&directory, rules)?);
        Ok(Shelf { directory, own, others: Mutex::default() })
    }

    pub fn directory(&self) -> &Path {
        &self.directory
    }

    /// The rules that the server was started with.
    pub fn rules(&self) -> Rules {
        self.own.rules()
    }

    pub fn tablebase(&self, rules: Rules) -> Result<Arc<Tablebase>> {
        if rules == self.rules() {
            return Ok(self.own.clone());
        }
        let mut others = self.others.lock().unwrap_or_else(PoisonError::into_inner);
        let place = others.iter().position(|open| open.rules() == rules);
        let tablebase = match place.and_then(|place| others.remove(place)) {
            Some(open) => open,
            None => Arc::new(Tablebase::open(&self.directory, rules)?),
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
        let shelf = Shelf::open(directory.path().to_owned(), Rules::TRILHA).unwrap();
        let open =
            |limit| Arc::downgrade(&shelf.tablebase(Rules::TRILHA.with_limit(Some(limit)).unwrap()).unwrap());
        let (own, favourite) = (open(50), open(1000));
        let passing: Vec<_> = (1..40).map(|limit| (open(limit), open(1000)).0).collect();
        assert!(own.upgrade().is_some() && favourite.upgrade().is_some());
        assert_eq!(passing.iter().filter_map(|tablebase| tablebase.upgrade()).count(), OTHERS - 1);
    }
}
