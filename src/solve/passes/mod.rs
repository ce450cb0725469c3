//! Solving one table, or one sliding pair, in memory from the tables that its moves lead to.

mod dense;
mod front;
mod mate;
mod moves;
mod placing;
mod reach;
mod removal;
mod seed;
mod side;
mod sliding;
mod sparse;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Error, Result};
use crate::game::{Rules, Table};
use crate::kernels::Kernel;
use crate::tiles::{Layout, Plane, Pool};

/// Fetches a table when a pass needs it. The pass lets go of it as soon as it can.
pub type Fetch<'a, T> = &'a mut dyn FnMut(Table) -> Result<Arc<T>>;

/// What every pass needs.
pub struct Engine {
    pub rules: Rules,
    pub kernel: Kernel,
    pub planes: Pool,
    /// Apart from the planes, so that they come back at the size they had.
    sheets: Pool,
    stop: Arc<AtomicBool>,
}

impl Engine {
    pub fn new(rules: Rules, kernel: Kernel, stop: Arc<AtomicBool>) -> Engine {
        Engine { rules, kernel, planes: Pool::default(), sheets: Pool::default(), stop }
    }

    pub fn plane(&self, layout: &'static Layout, width: usize) -> Result<Plane> {
        self.check_stop()?;
        Plane::unwritten(&self.planes, layout, width)
    }

    fn check_stop(&self) -> Result<()> {
        // Relaxed: the flag guards no other data.
        if self.stop.load(Ordering::Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
    }
}
