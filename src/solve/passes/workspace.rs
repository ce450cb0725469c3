//! What every pass needs.

use crate::error::Result;
use crate::game::Rules;
use crate::kernels::Kernel;
use crate::stop::Stop;
use crate::tiles::{Layout, Plane, Pool};

/// The rules, the kernel and the memory of a solve. The passes are its methods.
pub struct Workspace {
    pub rules: Rules,
    pub kernel: Kernel,
    pub pool: Pool,
    pub stop: Stop,
}

impl Workspace {
    pub fn new(rules: Rules, kernel: Kernel, stop: Stop) -> Workspace {
        Workspace { rules, kernel, pool: Pool::default(), stop }
    }

    /// A plane whose bits are left over from its last use, until a sweep has written them.
    pub fn plane(&self, layout: &'static Layout, width: usize) -> Result<Plane> {
        self.stop.check()?;
        Plane::unwritten(&self.pool, layout, width)
    }
}
