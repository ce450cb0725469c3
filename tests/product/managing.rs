//! `trilha tables`: listing, removing and copying games that share files.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{failure, json, repository, solved, stdout};
use crate::tables::{DEFAULT_RULES, ages, command, contents, copied, files, rules_of};

const CLASSIC: &str = "--rules classic --men 3";
const LASKER: &str = "--rules lasker --men 3";

/// A directory with what each of these solves makes.
fn directory_with(solves: &[&str]) -> TempDir {
    let directory = copied(&solved(solves[0]));
    for flags in &solves[1..] {
        stdout(&mut command(directory.path(), &format!("solve {flags}")));
    }
    directory
}

fn games(tables: &Path) -> Vec<Value> {
    json(&mut command(tables, "tables --json"))["games"].as_array().unwrap().clone()
}

fn digest(tables: &Path, flags: &str) -> Value {
    let game = games(tables).into_iter().find(|game| game["rules"] == rules_of(flags).to_string());
    game.unwrap_or_else(|| panic!("{flags} is not listed"))["digest"].clone()
}

fn remove(tables: &Path, flags: &str) -> Value {
    json(&mut command(tables, &format!("tables remove --yes --json {flags}")))
}

fn copy(from: &Path, to: &Path, flags: &str) -> std::process::Command {
    let mut copy = command(from, &format!("tables copy --json {flags}"));
    copy.arg(to);
    copy
}

fn flip_a_bit(file: &Path) {
    let mut bytes = fs::read(file).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    fs::write(file, bytes).unwrap();
}

#[test]
fn each_game_is_listed_once_with_flags_that_select_it() {
    let solves = ["--men 4", LASKER, "--men 3,5 --no-flying", "--men 4 --endgame-limit 6", "--men 3"];
    let directory = directory_with(&solves);
    let games = games(directory.path());
    let mut listed: Vec<_> = games.iter().map(|game| rules_of(game["flags"].as_str().unwrap())).collect();
    for flags in solves {
        listed.remove(listed.iter().position(|&rules| rules == rules_of(flags)).expect(flags));
    }
    assert_eq!(listed, []);
    for game in games {
        let flags = game["flags"].as_str().unwrap();
        let report = json(&mut command(directory.path(), &format!("verify --json {flags}")));
        assert_eq!([&game["tables"], &game["bytes"]], [&game["of"], &report["bytes"]], "{flags}");
        assert_eq!(report["complete"], true);
    }
    let size = |file| directory.path().join(file).metadata().unwrap().len();
    let on_disk: u64 = files(directory.path()).into_iter().map(size).sum();
    assert_eq!(json(&mut command(directory.path(), "tables --json"))["bytes"], on_disk);
}

#[test]
fn a_part_is_listed_as_one_and_nothing_as_nothing() {
    let part = &games(&solved("--pieces 7"))[..];
    assert_eq!(
        json!([part.len(), part[0]["flags"], part[0]["tables"], part[0]["of"]]),
        json!([1, "", 3, 546])
    );
    let empty = tempfile::tempdir().unwrap();
    assert!(games(&empty.path().join("absent")).is_empty());
    assert_eq!(remove(empty.path(), "")["files"], 0);
    assert!(failure(&mut copy(empty.path(), &empty.path().join("copy"), ""), 3).contains("trilha solve"));
}

#[test]
fn the_digest_is_as_the_format_specifies() {
    let tables = solved("--men 3");
    let mut lines = Vec::new();
    for table in json(&mut command(&tables, "stats --men 3 --json"))["tables"].as_array().unwrap() {
        for (stream, fingerprint) in table["fingerprints"].as_object().unwrap() {
            let [name, fingerprint] = [&table["name"], fingerprint].map(|text| text.as_str().unwrap());
            lines.push(format!("{DEFAULT_RULES}/{name}.{stream} {fingerprint}\n"));
        }
    }
    lines.sort();
    let expected = format!("{:016x}", xxhash_rust::xxh3::xxh3_64(lines.concat().as_bytes()));
    assert_eq!(digest(&tables, "--men 3"), expected);
    assert_eq!(digest(&repository("tests/fixtures/v1"), "--men 3"), expected);
}

#[test]
fn the_digest_tells_depths_apart_but_not_what_other_games_add() {
    let at = |depth| digest(&solved(&format!("--men 3 --limit none --depth {depth}")), CLASSIC);
    let [none, dtz, dtm] = ["none", "dtz", "dtm"].map(at);
    assert!(none != dtz && dtz != dtm && none != dtm);
    let shared = directory_with(&[LASKER, "--men 3 --limit none --depth dtm"]);
    assert_eq!(digest(shared.path(), CLASSIC), dtm);
    assert_eq!(digest(shared.path(), LASKER), digest(&solved(LASKER), LASKER));
}

#[test]
fn removing_a_game_leaves_exactly_the_other() {
    for pair in [[LASKER, CLASSIC], ["--men 4", "--men 4 --unprotected-mills"], ["--men 4", "--men 3,5"]] {
        for [gone, kept] in [pair, [pair[1], pair[0]]] {
            let directory = directory_with(&[kept, gone]);
            let removal = remove(directory.path(), gone);
            assert_eq!(contents(directory.path()), contents(&solved(kept)), "{gone} beside {kept}");
            assert_eq!(rules_of(removal["kept_for"][0].as_str().unwrap()), rules_of(kept));
            remove(directory.path(), kept);
            assert_eq!(directory.path().read_dir().unwrap().count(), 0);
        }
    }
}

#[test]
fn a_game_that_was_solved_for_its_own_sake_outlives_a_larger_one() {
    for solves in [["--pieces 6", "--men 3", "--men 4"], ["--pieces 6", "--men 4", "--men 3"]] {
        let directory = directory_with(&solves);
        assert_eq!(remove(directory.path(), "--men 4")["kept_for"], json!(["--men 3"]));
        assert_eq!(contents(directory.path()), contents(&solved("--men 3")));
    }
}

#[test]
fn nothing_is_removed_without_a_yes_or_for_a_game_that_is_not_listed() {
    let directory = directory_with(&["--men 4"]);
    let before = contents(directory.path());
    let told = stdout(&mut command(directory.path(), "tables remove --men 4"));
    assert!(told.contains(&format!("With --yes, this removes {} files", before.len())), "{told}");
    for flags in ["--men 3", "", "--men 4 --blocked draw"] {
        assert_eq!(remove(directory.path(), flags)["kept_for"], json!(["--men 4"]));
    }
    assert_eq!(contents(directory.path()), before);
    // An option that changes no table of the game does not make it another.
    assert_eq!(remove(directory.path(), "--men 4 --full-board loss")["files"], before.len());
}

#[test]
fn a_removal_takes_our_tables_even_if_damaged_and_nothing_else() {
    let directory = directory_with(&["--men 3"]);
    let folder = directory.path().join(DEFAULT_RULES);
    let mut newer = fs::read(folder.join("2+1v2+1.wdl")).unwrap();
    newer[8] = 99;
    fs::write(folder.join("2+1v2+1.wdl"), newer).unwrap();
    fs::copy(folder.join("3v3.wdl"), folder.join("1+2v1+2.wdl")).unwrap();
    fs::copy(folder.join("3v3.wdl"), folder.join("3v3.wdl.backup")).unwrap();
    let own = ["notes.txt", ".notes.partial", "1+2v2+1.wdl", "9v9.wdl", "0+9v0+9.wdl"];
    for name in own {
        fs::write(folder.join(name), "somebody's own words").unwrap();
    }
    fs::write(folder.join(".3v3.wdl.x7Rq2c.partial"), "").unwrap();
    fs::write(folder.join("3v3.dtz"), "").unwrap();
    flip_a_bit(&folder.join("3v3.wdl"));
    assert_eq!(digest(directory.path(), "--men 3"), Value::Null);

    assert_eq!(remove(directory.path(), "--men 3")["foreign"].as_array().unwrap().len(), 3);
    let mut expected = [&own[..], &["2+1v2+1.wdl", "1+2v1+2.wdl", "3v3.wdl.backup"]].concat();
    expected.sort();
    let left: Vec<_> =
        files(directory.path()).into_iter().map(|file| file.file_name().unwrap().to_owned()).collect();
    assert_eq!(left, expected);
}

/// Each solve is held at its first report, from which a removal is tried.
#[test]
#[cfg(unix)]
fn nothing_is_removed_that_a_running_solve_needs() {
    let directory = directory_with(&[CLASSIC, "--men 3"]);
    let assert_refused = || {
        let mut remove = command(directory.path(), &format!("tables remove --yes {CLASSIC}"));
        assert!(failure(&mut remove, 1).contains("nothing was removed"));
    };
    let solver = || trilha::Solver::new(directory.path(), rules_of(LASKER));

    let mut tried = 0;
    let one_table = solver().table("3v3").unwrap();
    one_table.run_with(|_| assert_refused()).unwrap();

    // This one starts while another has the folder, and outlives it.
    let mut other = fs::File::open(directory.path().join("plain-flying-no-limit")).ok();
    other.iter().for_each(|folder| folder.lock().unwrap());
    let beside_another = |_| {
        other = None;
        assert_refused();
        tried += 1;
    };
    one_table.run_with(beside_another).unwrap();
    assert_eq!(tried, 1);

    let other_folders_are_free = |progress| {
        if matches!(progress, trilha::Progress::Planned(_)) {
            assert_refused();
            assert_eq!(remove(directory.path(), "--men 3")["removed"], true);
        }
    };
    solver().run_with(other_folders_are_free).unwrap();
    assert_eq!(games(directory.path()).len(), 2);
    assert_eq!(remove(directory.path(), CLASSIC)["removed"], true);
}

#[test]
fn a_copy_has_just_the_game_and_goes_on_from_what_is_there() {
    let source = directory_with(&[LASKER, CLASSIC]);
    let target = tempfile::tempdir().unwrap();
    let expected = contents(&solved(LASKER));
    let first = json(&mut copy(source.path(), target.path(), LASKER));
    assert_eq!(contents(target.path()), expected);
    assert_eq!(first["files"], expected.len());
    assert_eq!(first["game"]["digest"], digest(source.path(), LASKER));

    let shared = target.path().join("plain-flying-no-limit");
    fs::rename(shared.join("3v3.wdl"), shared.join(".3v3.wdl.x7Rq2c.partial")).unwrap();
    flip_a_bit(&shared.join("3v3.dtz"));
    assert_eq!(json(&mut copy(source.path(), target.path(), LASKER))["files"], 2);
    assert_eq!(contents(target.path()), expected);

    let before = ages(target.path());
    for from in [source.path(), target.path()] {
        assert_eq!(json(&mut copy(from, target.path(), LASKER))["already_there"], expected.len());
    }
    assert_eq!(ages(target.path()), before);
}

#[test]
fn a_copy_spreads_no_damage_and_writes_over_nothing_foreign() {
    let file = Path::new(DEFAULT_RULES).join("3v3.wdl");
    let damaged = directory_with(&["--men 3"]);
    flip_a_bit(&damaged.path().join(&file));
    let target = tempfile::tempdir().unwrap();
    assert!(failure(&mut copy(damaged.path(), target.path(), "--men 3"), 4).contains("--repair"));
    assert!(files(target.path()).is_empty());

    let of_other_rules = fs::read(solved(CLASSIC).join("plain-flying-no-limit/3v3.wdl")).unwrap();
    for foreign in [&b"somebody's own words"[..], &of_other_rules] {
        fs::write(target.path().join(&file), foreign).unwrap();
        assert!(
            failure(&mut copy(&solved("--men 3"), target.path(), "--men 3"), 4).contains("sets it aside")
        );
        assert!(fs::read(target.path().join(&file)).unwrap() == foreign);
    }
}

#[test]
fn a_game_that_lies_within_another_can_be_removed_first() {
    let directory = directory_with(&["--men 4", "--men 3"]);
    let tables = directory.path();
    assert_eq!(games(tables).len(), 2);
    let removal = remove(tables, "--men 3");
    assert_eq!((&removal["removed"], &removal["files"]), (&json!(true), &json!(0)));
    assert_eq!(games(tables).len(), 1);
    remove(tables, "--men 4");
    assert!(games(tables).is_empty());
}
