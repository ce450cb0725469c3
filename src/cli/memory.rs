//! Memory budgets, as people write and read them.

const MIB: u64 = 1 << 20;
const GIB: u64 = 1 << 30;

/// Reads a size such as `1500M`, `2G` or `1.5GiB`. Every unit is binary.
pub fn parse_size(text: &str) -> Result<u64, String> {
    let binary = parse_size::Config::new().with_binary();
    binary.parse_size(text).map_err(|_| "expected a size such as 1500M or 2G".to_owned())
}

pub fn human_memory(bytes: u64) -> String {
    if bytes < GIB {
        format!("{} MiB", bytes.div_ceil(MIB))
    } else {
        format!("{:.2} GiB", bytes as f64 / GIB as f64)
    }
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
        for text in ["", "G", "-1G", "2X", "nan", "2GG", "2é"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }
}
