//! Games whose tables lie in several folders, some of which other games use too.

use std::fs;

use serde_json::json;

use crate::support::{failure, json, solved, stdout, trilha};
use crate::tables::{ages, command, contents, copied, set_aside};

const LASKER: &str = "--rules lasker --men 3";
const SHARED: &str = "plain-flying-no-limit";
const OWN: &str = "plain-flying-no-limit+place-or-move";

#[test]
fn a_game_uses_the_tables_that_another_has_solved_and_names_all_its_folders() {
    let copy = copied(&solved("--men 3 --limit none"));
    let folders = json!([SHARED, OWN].map(|name| copy.path().join(name)));
    let before = ages(copy.path());
    let summary = json(&mut command(copy.path(), &format!("solve --json {LASKER}")));
    assert_eq!(summary["solved"], 15);
    assert_eq!(summary["directories"], folders);
    let after = ages(copy.path());
    assert!(before.iter().all(|(file, age)| after[file] == *age));

    let report = json(&mut command(copy.path(), &format!("verify --json {LASKER}")));
    assert_eq!(report["complete"], true);
    assert_eq!(report["directories"], folders);
    let text = stdout(&mut command(copy.path(), &format!("verify {LASKER}")));
    assert!(text.contains("DTZ in 16 of 16"), "{text}");
    assert_eq!(json(&mut command(copy.path(), "verify --json --men 3 --limit none"))["complete"], true);
}

#[test]
fn a_repair_reaches_every_folder() {
    let copy = copied(&solved(LASKER));
    let shared = copy.path().join(SHARED);
    let own = copy.path().join(OWN);
    fs::write(shared.join("3v3.dtz"), b"").unwrap();
    fs::write(own.join("2+1v2+1.wdl"), b"").unwrap();
    fs::rename(own.join("1+2v3+0.dtz"), own.join("renamed.dtz")).unwrap();
    // The name is that of a table of `classic`, but the values are not.
    fs::copy(own.join("1+2v1+2.wdl"), shared.join("1+2v1+2.wdl")).unwrap();
    assert!(failure(&mut command(copy.path(), "stats --rules classic"), 4).contains(SHARED));
    let faults = failure(&mut command(copy.path(), &format!("verify --quiet {LASKER}")), 4);
    assert_eq!(faults.lines().count(), 4, "{faults}");

    stdout(&mut command(copy.path(), &format!("solve --repair {LASKER}")));
    assert_eq!(contents(copy.path()), contents(&solved(LASKER)));
    assert!(set_aside(copy.path(), SHARED).join("1+2v1+2.wdl").exists());
}

#[test]
fn the_command_that_an_error_advises_makes_the_missing_table() {
    for rules in [LASKER, "--men 3,4", "--men 3 --no-flying --blocked draw --endgame-limit 9"] {
        let directory = tempfile::tempdir().unwrap();
        let query = || command(directory.path(), &format!("query start --no-solve {rules}"));
        let message = failure(&mut query(), 3);
        let advice: Vec<&str> = message.split('`').nth(1).unwrap().split(' ').collect();
        assert_eq!(advice[0], "trilha");
        stdout(&mut trilha(directory.path(), &advice[1..]));
        stdout(&mut query());
    }
}

#[test]
fn the_jobs_of_the_plan_write_the_files_of_one_solve() {
    for flags in [LASKER, "--men 3,4", "--men 3 --no-flying --blocked draw --limit none --depth dtm"] {
        let directory = tempfile::tempdir().unwrap();
        let run = |line: &str| command(directory.path(), &format!("{line} {flags}"));
        let jobs = || json(&mut run("plan --json"))["jobs"].as_array().unwrap().clone();
        let mut done = Vec::new();
        for job in jobs() {
            assert!(job["dependencies"].as_array().unwrap().iter().all(|name| done.contains(name)), "{job}");
            assert!(job["done"] == false && job["disk"].as_u64() > Some(0), "{job}");
            stdout(&mut run(&format!("solve --job {}", job["name"].as_str().unwrap())));
            done.push(job["name"].clone());
        }
        assert!(jobs().iter().all(|job| job["done"] == true));
        assert_eq!(contents(directory.path()), contents(&solved(flags)), "{flags}");
    }
}
