//! Runs the binary, and solves the small games that tests share.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// `trilha` with the given arguments, on the given table directory.
pub fn trilha(tables: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_trilha"));
    command.args(arguments).env("TRILHA_TABLES", tables).env_remove("TRILHA_KERNEL");
    command
}

/// The stdout of a command that must succeed.
pub fn stdout(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success(), "{command:?} gave {status}: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

/// The stdout of a command that must succeed, as JSON.
pub fn json(command: &mut Command) -> serde_json::Value {
    serde_json::from_str(&stdout(command)).unwrap()
}

/// The stderr of a command that must fail with `code`.
pub fn failure(command: &mut Command, code: i32) -> String {
    let output = command.output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(code), "{command:?}: {stderr}");
    stderr
}

/// A directory that holds exactly what `trilha solve FLAGS` makes, shared between tests and made
/// anew for each build. Tests must not change it: queries on it take `--no-solve`.
pub fn solved(flags: &str) -> PathBuf {
    let built = Path::new(env!("CARGO_BIN_EXE_trilha")).metadata().unwrap().modified().unwrap();
    let build = built.duration_since(std::time::UNIX_EPOCH).unwrap().as_millis().to_string();
    let all_builds = Path::new(env!("CARGO_TARGET_TMPDIR")).join("solved");
    for old in all_builds.read_dir().into_iter().flatten().flatten() {
        if old.file_name() != *build {
            // Another test may be removing it too.
            let _ = std::fs::remove_dir_all(old.path());
        }
    }
    let directory = all_builds.join(build).join(flags.replace(' ', "_"));
    stdout(trilha(&directory, &["solve", "--quiet"]).args(flags.split_whitespace()));
    directory
}

/// A file of the repository, from its root.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Other solvers' results, which are not part of the repository.
pub fn reference_folder() -> PathBuf {
    std::env::var_os("TRILHA_REFERENCE").map_or_else(|| repository("../shared/reference"), PathBuf::from)
}
