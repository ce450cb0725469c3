//! The manual's transcripts, and the help that the binary gives.

use std::path::{Path, PathBuf};

use crate::support::{repository, stdout, trilha};

/// The README and the manual.
pub fn pages() -> impl Iterator<Item = PathBuf> {
    let manual = repository("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    manual.chain([repository("README.md")]).filter(|page| page.is_file())
}

/// Those that `--help` lists.
pub fn commands() -> Vec<String> {
    let help = stdout(&mut trilha(Path::new("."), &["--help"]));
    let groups = help.lines().take_while(|line| !line.starts_with("Options"));
    groups.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).map(str::to_owned).collect()
}

/// Each page starts with no tables. `TRYCMD=overwrite` rewrites the transcripts.
#[test]
fn the_transcripts_are_what_the_commands_print() {
    let mut checked = 0;
    for page in pages() {
        if std::fs::read_to_string(&page).unwrap().contains("```console") {
            let tables = tempfile::tempdir().unwrap();
            let cases = trycmd::TestCases::new();
            cases.register_bin("trilha", Path::new(env!("CARGO_BIN_EXE_trilha")));
            cases.env("TRILHA_TABLES", tables.path().to_str().unwrap()).case(&page).run();
            checked += 1;
        }
    }
    assert!(checked >= 5, "only {checked} pages have transcripts");
}

#[test]
fn every_command_has_an_example_and_completions() {
    let tables = tempfile::tempdir().unwrap();
    let commands = commands();
    assert_eq!(commands.len(), 16, "{commands:?}");
    let completions = stdout(&mut trilha(tables.path(), &["completions", "fish"]));
    for command in commands {
        let help = stdout(&mut trilha(tables.path(), &[&command, "--help"]));
        let examples = help.split_once("Example").unwrap_or_else(|| panic!("{command} has no example")).1;
        assert!(examples.contains(&format!("trilha {command}")), "{examples}");
        assert!(completions.contains(&format!("-a \"{command}\"")), "{command}");
    }
}

#[test]
fn the_version_names_the_kernel() {
    let tables = tempfile::tempdir().unwrap();
    let version = stdout(trilha(tables.path(), &["--version"]).env("TRILHA_KERNEL", "portable"));
    assert_eq!(version, format!("trilha {} (portable kernel)\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn only_the_long_help_lists_the_rule_options() {
    let help = |flag| stdout(&mut trilha(Path::new("."), &["stats", flag]));
    assert!(help("-h").contains("--rules") && !help("-h").contains("--fly-at"));
    assert!(help("--help").contains("--fly-at"));
}
