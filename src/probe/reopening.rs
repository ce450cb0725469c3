//! Opens the files afresh once a damaged one has been repaired.
//!
//! A repair puts a new file in the old one's place, which a mapping of the old one never notices.
//! Other threads may still be reading that mapping, so it cannot simply be dropped. Instead a new
//! set of [`MappedFiles`] takes over. The first set needs no lock, and lasts as long as the tablebase;
//! later ones are counted, and go with their last reader.

use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use super::files::MappedFiles;
use crate::error::{Error, Result};
use crate::storage::Store;

pub struct ReopeningFiles {
    first: MappedFiles,
    /// Unset until a repair has been noticed.
    latest: OnceLock<RwLock<Arc<MappedFiles>>>,
}

impl ReopeningFiles {
    pub fn new(store: Store) -> ReopeningFiles {
        ReopeningFiles { first: MappedFiles::new(store), latest: OnceLock::new() }
    }

    pub fn store(&self) -> &Store {
        &self.first.store
    }

    /// Asks a question of the files, and again of new ones if it meets damage that has been repaired.
    #[inline]
    pub fn read<T>(&self, mut question: impl FnMut(&MappedFiles) -> Result<T>) -> Result<T> {
        let mut later = self.latest();
        loop {
            let files = later.as_deref().unwrap_or(&self.first);
            match question(files) {
                Err(Error::Damaged(damage)) if files.is_outdated(&damage.path) => later = Some(self.reopen()),
                answer => return answer,
            }
        }
    }

    #[inline]
    fn latest(&self) -> Option<Arc<MappedFiles>> {
        Some(self.latest.get()?.read().unwrap_or_else(PoisonError::into_inner).clone())
    }

    #[cold]
    fn reopen(&self) -> Arc<MappedFiles> {
        let fresh = Arc::new(MappedFiles::new(self.store().clone()));
        let latest = self.latest.get_or_init(|| RwLock::new(fresh.clone()));
        *latest.write().unwrap_or_else(PoisonError::into_inner) = fresh.clone();
        fresh
    }
}
