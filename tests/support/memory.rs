//! What Linux says of a process's memory. Elsewhere it is unknown.

/// `field` is `VmRSS` for the present size, or `VmHWM` for the peak.
pub fn megabytes(process: u32, field: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().nth(1))?;
    Some(kilobytes.parse::<f64>().ok()? / 1024.0)
}
