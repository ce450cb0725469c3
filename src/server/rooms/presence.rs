//! Which players have their room open. A page that shows a room asks for it again and again.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::{Seat, Secret};

/// Longer than a request may wait for a change, so that a waiting player is not taken for gone.
const ABSENCE: Duration = Duration::from_secs(super::LONGEST_WAIT.as_secs() + 5);

/// When each seat was last heard from, by the name of its room.
#[derive(Default)]
pub struct Presence(Mutex<HashMap<(String, Seat), Instant>>);

impl Presence {
    /// Notes that a player is there, and says whether the other one is.
    pub fn meets(&self, room: &Secret, seat: Seat) -> bool {
        let mut heard = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        heard.retain(|_, last| last.elapsed() < ABSENCE);
        heard.insert((room.to_string(), seat), Instant::now());
        heard.contains_key(&(room.to_string(), !seat))
    }
}
