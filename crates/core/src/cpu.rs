//! Instructions that a portable build cannot assume, chosen at run time.

/// Runs `work` with the processor's bit-counting and vector instructions, where it has them.
///
/// Only code that is inlined into `work` gains, so mark the closure and what it calls `#[inline(always)]`.
#[inline(always)]
pub(crate) fn accelerated<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::is_x86_feature_detected as has;

        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_features<R>(work: impl FnOnce() -> R) -> R {
            work()
        }

        if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt") {
            // SAFETY: the processor has every feature that the function enables.
            return unsafe { with_features(work) };
        }
    }
    portable(work)
}

#[inline(never)]
fn portable<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Starts loading `item` into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes no memory.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

/// Asks Linux for huge pages, which spare a table that is read at random most of its page faults and TLB misses.
pub(crate) fn advise_huge_pages<T>(memory: &mut [T]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = memory.as_mut_ptr().cast::<u8>();
        let skip = start.align_offset(HUGE_PAGE);
        if let Some(length) = size_of_val(memory).checked_sub(skip).filter(|&length| length >= HUGE_PAGE) {
            // SAFETY: the range lies within `memory`, and this advice does not change its contents.
            unsafe { libc::madvise(start.add(skip).cast(), length - length % HUGE_PAGE, libc::MADV_HUGEPAGE) };
        }
    }
    #[cfg(not(target_os = "linux"))]
    let _ = memory;
}

/// The bits of `word` that `mask` selects, packed together from bit 0.
#[inline(always)]
pub(crate) fn extract(word: u64, mask: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if std::arch::is_x86_feature_detected!("bmi2") {
        // SAFETY: the processor has BMI2.
        return unsafe { std::arch::x86_64::_pext_u64(word, mask) };
    }
    extract_portably(word, mask)
}

#[inline(never)]
fn extract_portably(word: u64, mask: u64) -> u64 {
    let packed_place = |bit: usize| (mask & ((1 << bit) - 1)).count_ones();
    matcher_graph::Bits([word & mask]).iter().map(|bit| 1 << packed_place(bit)).sum()
}

#[test]
fn both_ways_of_extracting_bits_agree() {
    for extract in [extract, extract_portably] {
        assert_eq!(extract(0b1011_0110, 0b1111_0010), 0b1_0111);
        assert_eq!(extract(1 << 63 | 1, !2), 1 << 62 | 1);
    }
}
