//! What every pass needs.

use crate::error::Result;
use crate::game::Rules;
use crate::kernels::Kernel;
use crate::solve::profile::Stopwatch;
use crate::stop::Stop;
use crate::tiles::{Layout, Plane, Pool};

/// The rules, the kernel and the memory of a solve. The passes are its methods.
pub struct Workspace {
    pub rules: Rules,
    pub kernel: Kernel,
    pub planes: Pool,
    /// Apart from the planes, so that they come back at the size they had.
    pub(super) sheets: Pool,
    pub stopwatch: Stopwatch,
    stop: Stop,
}

impl Workspace {
    /// Setting `stop` ends the passes with [`Error::Interrupted`].
    pub fn new(rules: Rules, kernel: Kernel, stop: Stop) -> Workspace {
        Workspace {
            rules,
            kernel,
            planes: Pool::default(),
            sheets: Pool::default(),
            stopwatch: Stopwatch::default(),
            stop,
        }
    }

    /// A plane whose bits are left over from its last use, until a sweep has written them.
    pub fn plane(&self, layout: &'static Layout, width: usize) -> Result<Plane> {
        self.check_stop()?;
        Plane::unwritten(&self.planes, layout, width)
    }

    pub(super) fn check_stop(&self) -> Result<()> {
        // Relaxed: the flag guards no other data.
        self.stop.check()
    }
}
