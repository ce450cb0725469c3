//! The same rules give the same bytes, however they are solved.

use std::path::Path;

use crate::support::{failure, json, solved, stdout};
use crate::tables::{ages, command, contents, copied, files, freshly_solved};

const WITH_DTM: &str = "--men 4 --limit none --depth dtm";

/// The kernels that this processor can run.
fn available_kernels() -> Vec<&'static str> {
    let runs = |kernel: &&str| {
        stdout(command(Path::new("unused"), "--version").env("TRILHA_KERNEL", kernel)).contains(kernel)
    };
    ["avx512", "avx2", "neon", "portable"].into_iter().filter(runs).collect()
}

#[test]
fn every_kernel_and_thread_count_writes_the_same_files() {
    assert!(available_kernels().contains(&"portable"));
    for flags in [WITH_DTM, "--men 4 --diagonals --no-flying --limit 12"] {
        let expected = contents(&solved(flags));
        let kernels = available_kernels().into_iter().cycle();
        for (kernel, threads) in kernels.zip([1, 3, 2, 7]) {
            let directory = tempfile::tempdir().unwrap();
            let line = format!("solve {flags} --json --threads {threads}");
            let summary = json(command(directory.path(), &line).env("TRILHA_KERNEL", kernel));
            assert!(summary["kernel"] == kernel && summary["threads"] == threads, "{summary}");
            assert_eq!(contents(directory.path()), expected, "{kernel}, {threads} threads");
        }
    }
}

#[test]
fn the_jobs_of_the_plan_write_the_same_files_even_if_run_twice() {
    let directory = tempfile::tempdir().unwrap();
    let run = |line: &str| command(directory.path(), &format!("{line} {WITH_DTM}"));
    assert!(failure(&mut run("solve --job 4v4"), 3).contains("is missing"));
    let mut waiting = json(&mut run("plan --json"))["jobs"].as_array().unwrap().clone();
    let mut done = Vec::new();
    let mut random = fastrand::Rng::with_seed(8);
    while !waiting.is_empty() {
        random.shuffle(&mut waiting);
        let is_ready = |job: &serde_json::Value| {
            job["dependencies"].as_array().unwrap().iter().all(|name| done.contains(name))
        };
        let name = waiting.remove(waiting.iter().position(is_ready).unwrap())["name"].take();
        let job = format!("solve --job {}", name.as_str().unwrap());
        std::thread::scope(|scope| {
            for _ in 0..2 {
                scope.spawn(|| stdout(&mut run(&job)));
            }
        });
        done.push(name);
    }
    assert_eq!(contents(directory.path()), contents(&solved(WITH_DTM)));
}

#[test]
fn more_depth_later_keeps_what_is_there_and_ends_with_the_same_files() {
    let directory = freshly_solved("--men 4 --limit none --depth none");
    for depth in ["dtz", "dtm"] {
        let before = ages(directory.path());
        stdout(&mut command(directory.path(), &format!("solve --men 4 --limit none --depth {depth}")));
        let after = ages(directory.path());
        assert!(after.len() > before.len() && before.iter().all(|(file, age)| after[file] == *age));
    }
    assert_eq!(contents(directory.path()), contents(&solved(WITH_DTM)));
}

/// The budget in MiB that a refusal names.
fn least_budget(directory: &Path, flags: &str) -> u64 {
    let refusal = failure(&mut command(directory, &format!("solve {flags} --memory 1M")), 1);
    let least =
        refusal.split_once("(--memory ").unwrap().1.trim_end().trim_end_matches("M)").parse().unwrap();
    failure(&mut command(directory, &format!("solve {flags} --dry-run --memory {}M", least - 1)), 1);
    least
}

#[test]
fn the_least_budget_that_a_refusal_names_will_do() {
    let directory = tempfile::tempdir().unwrap();
    let least = least_budget(directory.path(), WITH_DTM);
    assert_eq!(directory.path().read_dir().unwrap().count(), 0);
    stdout(&mut command(directory.path(), &format!("solve {WITH_DTM} --memory {least}M")));
    assert_eq!(contents(directory.path()), contents(&solved(WITH_DTM)));
}

#[test]
#[cfg(target_os = "linux")]
fn the_least_budget_holds_for_any_number_of_threads() {
    for threads in [2, 256, 1024] {
        let directory = tempfile::tempdir().unwrap();
        let flags = format!("--men 5 --threads {threads}");
        let least = least_budget(directory.path(), &flags);
        let mut solve = command(directory.path(), &format!("solve {flags} --quiet --memory {least}M"));
        let mut solve = solve.stdout(std::process::Stdio::null()).spawn().unwrap();
        let mut peak_kib = 0;
        while solve.try_wait().unwrap().is_none() {
            let status = std::fs::read_to_string(format!("/proc/{}/status", solve.id())).unwrap();
            let peak =
                status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB"));
            peak_kib = peak.map_or(peak_kib, |kib| kib.parse().unwrap());
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        assert!(solve.wait().unwrap().success());
        assert!((1..=least << 10).contains(&peak_kib), "{threads} threads: {peak_kib} KiB of {least} MiB");
    }
}

/// Six men are the fewest with derived tables, which a tight budget sends to temporary files. The
/// sliding tables are solved first, as they need more memory than all the placing ones together.
fn six_men_are_the_same_in_the_least_memory(flags: &str) {
    let roomy = freshly_solved(&format!("{flags} --pieces 12"));
    let tight = copied(roomy.path());
    let least = least_budget(tight.path(), flags);
    let forecast = json(&mut command(roomy.path(), &format!("solve {flags} --dry-run --json --memory 8G")));
    assert!(forecast["memory"].as_u64().unwrap() > least << 20, "nothing would be evicted");
    stdout(&mut command(roomy.path(), &format!("solve {flags} --memory 8G")));
    stdout(&mut command(tight.path(), &format!("solve {flags} --memory {least}M")));
    assert_eq!(contents(tight.path()), contents(roomy.path()));

    // This stored table leads to two plies of derived ones, so a repair has to make those again.
    let victim = files(tight.path()).into_iter().find(|file| file.ends_with("4+2v5+1.wdl")).unwrap();
    std::fs::write(tight.path().join(victim), b"").unwrap();
    stdout(&mut command(tight.path(), &format!("solve {flags} --repair")));
    assert_eq!(contents(tight.path()), contents(roomy.path()));
    let rules = flags.split("--depth").next().unwrap();
    let line = format!("verify {rules} --json --deep --sample 20000 --table 4+2v5+1 --table 5+1v6+0");
    let deep = &json(&mut command(tight.path(), &line))["deep"];
    assert!(deep["positions"] == 20_000 && deep["sampled"] == 1 && deep["derived"] == 1, "{deep}");
}

#[test]
fn evicting_and_spilling_values_changes_no_file() {
    six_men_are_the_same_in_the_least_memory("--men 6 --limit 3");
}

#[test]
#[ignore = "takes a minute and 1.5 GiB"]
fn evicting_and_spilling_dtm_changes_no_file() {
    six_men_are_the_same_in_the_least_memory("--men 6 --limit none --depth dtm");
}
