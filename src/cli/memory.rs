//! Memory budgets: reading one, and finding what the machine has to spare.

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// Reads a size such as `1500M`, `2G` or `1.5GiB`. Every unit is binary.
pub fn parse_size(text: &str) -> Result<u64, String> {
    let (number, unit) =
        text.split_at(text.find(|letter: char| letter.is_alphabetic()).unwrap_or(text.len()));
    let unit = unit.to_ascii_lowercase();
    let power = ["", "k", "m", "g", "t"]
        .iter()
        .position(|prefix| ["", "b", "ib"].iter().any(|suffix| unit == format!("{prefix}{suffix}")));
    match (number.trim().parse::<f64>(), power) {
        (Ok(number), Some(power)) if number >= 0.0 => Ok((number * 1024f64.powi(power as i32)) as u64),
        _ => Err("expected a size such as 1500M or 2G".to_owned()),
    }
}

pub fn human_memory(bytes: u64) -> String {
    if bytes < 1 << 30 {
        format!("{} MiB", bytes.div_ceil(1 << 20))
    } else {
        format!("{:.2} GiB", bytes as f64 / f64::from(1 << 30))
    }
}

/// The smaller of `cap` and what is free, on the machine and in its container.
pub fn default_budget(cap: u64) -> u64 {
    let Ok(mut system) = System::new() else { return cap };
    system.refresh_memory();
    let own = sysinfo::get_current_pid().ok();
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(own.as_slice()),
        false,
        ProcessRefreshKind::nothing(),
    );
    let groups = [system.cgroup_limits(), own.and_then(|pid| system.process(pid)?.cgroup_limits())];
    // A group's cached files give way when memory is wanted, so only its own pages count as taken.
    let in_groups = groups.into_iter().flatten().map(|group| group.total_memory.saturating_sub(group.rss));
    in_groups.chain([system.available_memory()]).filter(|&free| free > 0).fold(cap, u64::min)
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
