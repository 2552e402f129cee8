//! What the machine, its administrator and its scheduler allow this process.

use std::num::NonZero;
use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs, thread};

use itertools::Itertools;
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// What was [`unmapped`] before the work began.
pub(super) static ADDRESS_SPACE: LazyLock<Option<usize>> = LazyLock::new(unmapped);

/// The least of all limits on memory.
pub(super) static MEMORY: LazyLock<usize> = LazyLock::new(|| {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()));
    let limits =
        [system.ok().map(|system| system.total_memory()), cgroup_limit(read), slurm_limit(|name| env::var(name).ok())];
    // Even a run on one thread may need a second, to read its input.
    let beside_stacks = ADDRESS_SPACE.map(|space| space.saturating_sub(2 * super::threads::stack_bytes()));
    saturated(limits.into_iter().flatten().fold(u64::MAX, u64::min)).min(beside_stacks.unwrap_or(usize::MAX))
});

/// The bytes that the process may still map, used or not; `None` if there is no limit.
pub(super) fn unmapped() -> Option<usize> {
    address_space_left(read).map(saturated)
}

/// The cores that the process may use. A cluster may grant fewer than it lets the process see.
pub(super) fn cores() -> usize {
    let granted = positive(env::var("SLURM_CPUS_PER_TASK").ok()).map_or(usize::MAX, saturated);
    thread::available_parallelism().map_or(1, NonZero::get).min(granted)
}

fn read(path: &Path) -> Option<String> {
    fs::read_to_string(path).ok()
}

fn positive(text: Option<String>) -> Option<u64> {
    text?.parse().ok().filter(|&number| number > 0)
}

fn saturated(number: u64) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}

/// The tightest limit on the process's control group or any group above it, in version 1 or 2.
fn cgroup_limit(read: impl Fn(&Path) -> Option<String>) -> Option<u64> {
    let groups = read(Path::new("/proc/self/cgroup"))?;
    let limit_of_line = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (mount, files): (_, &[_]) = match controllers {
            "" => ("/sys/fs/cgroup", &["memory.max", "memory.high"]),
            "memory" => ("/sys/fs/cgroup/memory", &["memory.limit_in_bytes"]),
            _ => return None,
        };
        let limit = |(group, file)| read(&Path::new(mount).join(group).join(file))?.trim().parse::<u64>().ok();
        Path::new(group).ancestors().cartesian_product(files).filter_map(limit).min()
    };
    groups.lines().filter_map(limit_of_line).min()
}

/// What `ulimit -v` and `ulimit -d` leave, beside what the process has mapped already.
fn address_space_left(read: impl Fn(&Path) -> Option<String>) -> Option<u64> {
    let number = |text: &str, name: &str| -> Option<u64> {
        text.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
    };
    let limits = read(Path::new("/proc/self/limits"))?;
    let left = |(limit, used)| {
        let limit = number(&limits, limit)?;
        let kibibytes = read(Path::new("/proc/self/status")).and_then(|status| number(&status, used));
        Some(limit.saturating_sub(kibibytes.unwrap_or(0) << 10))
    };
    [("Max address space", "VmSize:"), ("Max data size", "VmData:")].into_iter().filter_map(left).min()
}

/// A cluster may enforce a job's memory by polling, with no control group. Slurm counts in MiB, and 0 is no limit.
fn slurm_limit(variable: impl Fn(&str) -> Option<String>) -> Option<u64> {
    let number = |name| positive(variable(name));
    let cpus = number("SLURM_CPUS_ON_NODE").or_else(|| number("SLURM_CPUS_PER_TASK")).unwrap_or(1);
    let by_cpu = number("SLURM_MEM_PER_CPU").map(|each| each.saturating_mul(cpus));
    Some(number("SLURM_MEM_PER_NODE").into_iter().chain(by_cpu).min()?.saturating_mul(1 << 20))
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
    fn the_throttling_limit_counts() {
        let files = [
            ("/proc/self/cgroup", "0::/job\n"),
            ("/sys/fs/cgroup/job/memory.max", "5000\n"),
            ("/sys/fs/cgroup/job/memory.high", "3000\n"),
        ];
        assert_eq!(cgroup_limit(|path| lookup(&files, path)), Some(3000));
    }

    #[test]
    fn the_tighter_soft_limit_counts_less_what_is_mapped() {
        let left = |space: &str, data: &str| {
            let limits =
                format!("Max data size  {data}  unlimited  bytes\nMax address space  {space}  unlimited  bytes");
            let files = [("/proc/self/limits", &*limits), ("/proc/self/status", "VmSize:\t 2 kB\nVmData:\t 1 kB\n")];
            address_space_left(|path| lookup(&files, path))
        };
        assert_eq!(left("8192", "unlimited"), Some(6144));
        assert_eq!(left("8192", "4096"), Some(3072));
        assert_eq!(left("unlimited", "unlimited"), None);
    }

    #[test]
    fn slurm_gives_memory_by_node_or_by_cpu() {
        let limit = |variables: &[(&str, &str)]| slurm_limit(|name| lookup(variables, name));
        assert_eq!(limit(&[("SLURM_MEM_PER_NODE", "300")]), Some(300 << 20));
        assert_eq!(limit(&[("SLURM_MEM_PER_CPU", "100"), ("SLURM_CPUS_ON_NODE", "4")]), Some(400 << 20));
        assert_eq!(limit(&[("SLURM_MEM_PER_NODE", "300"), ("SLURM_MEM_PER_CPU", "100")]), Some(100 << 20));
        assert_eq!(limit(&[("SLURM_MEM_PER_NODE", "0")]), None);
    }
}
