//! Memory budgets: reading one, and finding what the machine has to spare.

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

const MIB: u64 = 1 << 20;
const GIB: u64 = 1 << 30;

/// Reads a size such as `1500M`, `2G` or `1.5GiB`. Every unit is binary.
pub fn parse_size(text: &str) -> Result<u64, String> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let number = number.trim().parse::<f64>().ok().filter(|&number| number >= 0.0);
    match (number, bytes_in(unit)) {
        (Some(number), Some(bytes)) => Ok((number * bytes as f64) as u64),
        _ => Err("expected a size such as 1500M or 2G".to_owned()),
    }
}

fn bytes_in(unit: &str) -> Option<u64> {
    match unit.to_ascii_lowercase().as_str() {
        "" | "b" | "ib" => Some(1),
        "k" | "kb" | "kib" => Some(1 << 10),
        "m" | "mb" | "mib" => Some(MIB),
        "g" | "gb" | "gib" => Some(GIB),
        "t" | "tb" | "tib" => Some(1 << 40),
        _ => None,
    }
}

pub fn human_memory(bytes: u64) -> String {
    if bytes < GIB {
        format!("{} MiB", bytes.div_ceil(MIB))
    } else {
        format!("{:.2} GiB", bytes as f64 / GIB as f64)
    }
}

/// The bytes that are free, both on the machine and in our container. `u64::MAX` if nothing tells.
pub fn free_memory() -> u64 {
    let Ok(mut system) = System::new() else { return u64::MAX };
    system.refresh_memory();
    let mut figures = free_in_control_groups(&mut system);
    figures.push(free_on_machine(&system));
    // A system that cannot tell says 0.
    figures.into_iter().filter(|&free| free > 0).min().unwrap_or(u64::MAX)
}

fn free_on_machine(system: &System) -> u64 {
    if cfg!(target_os = "macos") {
        // There, `available_memory` also counts the pages that other programs are working with.
        system.available_memory().min(system.total_memory().saturating_sub(system.used_memory()))
    } else {
        system.available_memory()
    }
}

/// What Linux leaves to the container's group, and to the group of this process.
fn free_in_control_groups(system: &mut System) -> Vec<u64> {
    let own = sysinfo::get_current_pid().ok();
    let just_ours = ProcessesToUpdate::Some(own.as_slice());
    system.refresh_processes_specifics(just_ours, false, ProcessRefreshKind::nothing());
    let groups = [system.cgroup_limits(), own.and_then(|pid| system.process(pid)?.cgroup_limits())];
    // A group's cached files give way when memory is wanted, so only its own pages count as taken.
    groups.into_iter().flatten().map(|group| group.total_memory.saturating_sub(group.rss)).collect()
}

#[cfg(test)]
mod tests {
    use super::parse_size;

    #[test]
    fn sizes_have_binary_units() {
        for (text, bytes) in
            [("2G", 2 << 30), ("1.5GiB", 3 << 29), ("300mb", 300 << 20), ("64 k", 65536), ("7", 7)]
        {
            assert_eq!(parse_size(text), Ok(bytes), "{text}");
        }
        for text in ["", "G", "-1G", "2X", "nan", "1e3", "2GG", "2é"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }
}
