//! `trilha._native`: the crate's API in plain values, which the Python files beside it dress up.
//!
//! `trilha/_native.pyi` lists what is here, with its types.

mod actions;
mod arrays;
mod errors;
mod game;
mod records;
mod rows;
mod solve;
mod tablebase;
mod threads;

// The GIL guards the pool of `threads` across a fork, and keeps two threads out of one `Game`.
#[pyo3::pymodule(gil_used = true)]
mod _native {
    use std::ffi::OsString;
    use std::io::{self, Write};
    use std::path::PathBuf;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::game::{Game, Position, Rules, point_names};
    #[pymodule_export]
    use super::records::{Record, read_games};
    #[pymodule_export]
    use super::solve::Solver;
    #[pymodule_export]
    use super::tablebase::Tablebase;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        let code = py.detach(|| trilha::run_command(arguments));
        // A Rust program does this as it ends. Nobody is left to tell if the stream is closed.
        let _ = io::stdout().flush();
        code
    }

    #[pyfunction]
    fn data_directory() -> Option<PathBuf> {
        dirs::data_local_dir()
    }
}
