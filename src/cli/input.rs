//! Opens the file that a command reads.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::Error;

/// Opens a file, or stdin for `-`. A path that leads to no file is bad input.
pub fn open(path: &Path) -> crate::Result<Box<dyn Read + Send>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    let refuse = |cause: &dyn std::fmt::Display| Error::Invalid(format!("cannot read {path:?}: {cause}"));
    if path.is_dir() {
        return Err(refuse(&"it is a directory"));
    }
    Ok(Box::new(File::open(path).map_err(|cause| refuse(&cause))?))
}
