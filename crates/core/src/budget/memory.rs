//! Accounts for the memory in tables, and finds how much the process may use.

use std::path::Path;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{env, fs};

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

static RESERVED: AtomicUsize = AtomicUsize::new(0);

/// The other half is left for the rest of the process and the machine.
static DEFAULT_CAP: LazyLock<usize> = LazyLock::new(|| {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()));
    let read = |path: &Path| fs::read_to_string(path).ok();
    let limits = [cgroup_limit(read), address_space_limit(read), slurm_limit(|name| env::var(name).ok())];
    (limits.into_iter().flatten().fold(system.total_memory(), u64::min) / 2).try_into().unwrap_or(usize::MAX)
});

/// Small jobs stay below this, and so never pay for reading the system's limits.
const ALWAYS_AVAILABLE: usize = 4 << 20;

/// Bytes that count against the cap until this is dropped.
#[derive(Default)]
pub(crate) struct Reservation(usize);

impl Reservation {
    pub(super) fn new(least: usize, most: usize, cap: Option<usize>) -> Option<Self> {
        let mut bytes = 0;
        let take = |reserved: usize| {
            let cap =
                cap.unwrap_or_else(|| if reserved + most <= ALWAYS_AVAILABLE { usize::MAX } else { *DEFAULT_CAP });
            bytes = most.min(cap.saturating_sub(reserved));
            (bytes >= least).then_some(reserved + bytes)
        };
        RESERVED.try_update(Relaxed, Relaxed, take).ok().map(|_| Self(bytes))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.0
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        if self.0 > 0 {
            RESERVED.fetch_sub(self.0, Relaxed);
        }
    }
}

/// The tightest limit on the process's control group or any group above it, in version 1 or 2.
fn cgroup_limit(read: impl Fn(&Path) -> Option<String>) -> Option<u64> {
    let groups = read(Path::new("/proc/self/cgroup"))?;
    let limit_of_line = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (mount, file) = match controllers {
            "" => ("/sys/fs/cgroup", "memory.max"),
            "memory" => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes"),
            _ => return None,
        };
        let limit = |group| read(&Path::new(mount).join(group).join(file))?.trim().parse::<u64>().ok();
        Path::new(group).ancestors().filter_map(limit).min()
    };
    groups.lines().filter_map(limit_of_line).min()
}

/// What `ulimit -v` sets.
fn address_space_limit(read: impl Fn(&Path) -> Option<String>) -> Option<u64> {
    let limits = read(Path::new("/proc/self/limits"))?;
    limits.lines().find_map(|line| line.strip_prefix("Max address space"))?.split_whitespace().next()?.parse().ok()
}

/// A cluster may enforce a job's memory by polling, with no control group. Slurm counts in MiB, and 0 is no limit.
fn slurm_limit(variable: impl Fn(&str) -> Option<String>) -> Option<u64> {
    let number = |name| variable(name)?.parse::<u64>().ok().filter(|&number| number > 0);
    let by_cpu = || Some(number("SLURM_MEM_PER_CPU")?.saturating_mul(number("SLURM_CPUS_ON_NODE").unwrap_or(1)));
    Some(number("SLURM_MEM_PER_NODE").or_else(by_cpu)?.saturating_mul(1 << 20))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lookup(entries: &[(&str, &str)], name: impl AsRef<Path>) -> Option<String> {
        entries.iter().find(|(key, _)| Path::new(key) == name.as_ref()).map(|(_, value)| (*value).to_owned())
    }

    #[test]
    fn a_parent_control_group_limits_its_children() {
        let files = [
            ("/proc/self/cgroup", "0::/job/step\n"),
            ("/sys/fs/cgroup/job/step/memory.max", "max\n"),
            ("/sys/fs/cgroup/job/memory.max", "5000\n"),
            ("/sys/fs/cgroup/memory.max", "9000\n"),
        ];
        assert_eq!(cgroup_limit(|path| lookup(&files, path)), Some(5000));
    }

    #[test]
    fn a_container_sees_its_version_1_limit_at_the_mount() {
        let files = [
            ("/proc/self/cgroup", "5:cpu,cpuacct:/docker/a\n4:memory:/docker/a\n"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "7000\n"),
        ];
        assert_eq!(cgroup_limit(|path| lookup(&files, path)), Some(7000));
    }

    #[test]
    fn the_soft_address_space_limit_counts() {
        let limit = |line| address_space_limit(|path| lookup(&[("/proc/self/limits", line)], path));
        assert_eq!(limit("Max address space    4096    unlimited    bytes\n"), Some(4096));
        assert_eq!(limit("Max address space    unlimited    unlimited    bytes\n"), None);
    }

    #[test]
    fn slurm_gives_memory_by_node_or_by_cpu() {
        let limit = |variables: &[(&str, &str)]| slurm_limit(|name| lookup(variables, name));
        assert_eq!(limit(&[("SLURM_MEM_PER_NODE", "300")]), Some(300 << 20));
        assert_eq!(limit(&[("SLURM_MEM_PER_CPU", "100"), ("SLURM_CPUS_ON_NODE", "4")]), Some(400 << 20));
        assert_eq!(limit(&[("SLURM_MEM_PER_NODE", "0")]), None);
    }
}
