//! The threads and the memory that there are for a solve.

use std::fs;
use std::path::Path;

use rayon::{ThreadPool, ThreadPoolBuilder};
use sysinfo::System;

use crate::error::{Result, Shortage};

/// A working thread's blocks and lists, and what the allocator keeps for it.
const BYTES_FOR_WORKING_THREAD: u64 = 6 << 20;
/// The stack and the queues of a thread that only sleeps.
const BYTES_FOR_IDLE_THREAD: u64 = 96 << 10;

/// A solve has a pool of its own, since its caller waits for it, and may be the current pool's only thread.
#[derive(Clone, Copy)]
pub struct Threads {
    pub working: usize,
    /// Those of the current pool.
    pub idle: usize,
}

impl Threads {
    /// As many as the current pool has, but no more than the cores: the others would only be in the way.
    pub fn current() -> Threads {
        let idle = rayon::current_num_threads();
        Threads { working: std::thread::available_parallelism().map_or(idle, usize::from).min(idle), idle }
    }

    pub fn memory(self) -> u64 {
        self.working as u64 * BYTES_FOR_WORKING_THREAD + self.idle as u64 * BYTES_FOR_IDLE_THREAD
    }

    pub fn start(self) -> Result<ThreadPool> {
        let pool = ThreadPoolBuilder::new().num_threads(self.working).build();
        pool.map_err(|cause| {
            Shortage::MemoryRefused { bytes: self.memory(), cause: cause.to_string() }.into()
        })
    }
}

/// The bytes that are free, both on the machine and in our container. `u64::MAX` if nothing tells.
pub fn free_memory() -> u64 {
    let own_groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let in_groups = free_in_control_groups(Path::new("/sys/fs/cgroup"), &own_groups);
    free_on_machine().into_iter().chain(in_groups).min().unwrap_or(u64::MAX)
}

fn free_on_machine() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let mut free = system.available_memory();
    if cfg!(target_os = "macos") {
        // There, that also counts the pages that other programs are working with.
        free = free.min(system.total_memory().saturating_sub(system.used_memory()));
    }
    // A system that cannot tell says 0.
    (free > 0).then_some(free)
}

/// The least that Linux leaves to any of the control groups that we are in, or to their parents.
/// `own_groups` has lines of `number:controllers:path`. `sysinfo` does not read `memory.high`.
fn free_in_control_groups(root: &Path, own_groups: &str) -> Option<u64> {
    let free_along = |line: &str| {
        let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
        let has_memory = controllers.is_empty() || controllers.split(',').any(|name| name == "memory");
        let groups = Path::new(path.trim_start_matches('/')).ancestors().filter(|_| has_memory);
        groups.filter_map(|group| free_in_group(&root.join(controllers).join(group))).min()
    };
    own_groups.lines().filter_map(free_along).min()
}

/// With the names of both versions of control groups.
fn free_in_group(folder: &Path) -> Option<u64> {
    let read = |name: &str| fs::read_to_string(folder.join(name)).ok();
    // Above `memory.high` a group is throttled to a crawl. No limit is written as `max`.
    let limits = ["memory.max", "memory.high", "memory.limit_in_bytes"];
    let limit: u64 = limits.into_iter().filter_map(|name| read(name)?.trim().parse().ok()).min()?;
    // Cached files give way when memory is wanted, so they do not count as taken.
    let taken = |line: &str| match line.split_once(' ')? {
        ("anon" | "shmem" | "total_rss", bytes) => bytes.parse::<u64>().ok(),
        _ => None,
    };
    Some(limit.saturating_sub(read("memory.stat").unwrap_or_default().lines().filter_map(taken).sum()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn free_among(files: &[(&str, &str)], own_groups: &str) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        free_in_control_groups(root.path(), own_groups)
    }

    #[test]
    fn the_tightest_group_decides_by_its_own_limit_and_use() {
        let ours = [
            ("a/b/memory.max", "max\n"),
            ("a/b/memory.high", "1000\n"),
            ("a/b/memory.stat", "anon 100\nfile 800\nanon_thp 50\n"),
        ];
        assert_eq!(free_among(&ours, "0::/a/b\n"), Some(900));
        assert_eq!(free_among(&ours[..1], "0::/a/b\n"), None);
        for (used, free) in [("anon 4700\n", 300), ("anon 5001\n", 0)] {
            let parent = [("a/memory.max", "5000\n"), ("a/memory.stat", used)];
            assert_eq!(free_among(&[&ours[..], &parent].concat(), "0::/a/b\n"), Some(free));
        }
    }

    #[test]
    fn a_container_of_the_first_version_sees_its_group_as_the_root() {
        let files =
            [("memory/memory.limit_in_bytes", "700\n"), ("memory/memory.stat", "rss 5\ntotal_rss 200\n")];
        assert_eq!(free_among(&files, "5:pids:/x\n4:memory:/docker/abc\n"), Some(500));
    }
}
