//! What the table files a result under.

use matcher_graph::Bits;
use xxhash_rust::xxh3::xxh3_128_with_seed;

use crate::cpu::extract;
use crate::search::score::Score;

/// An exact description of something, or a 128-bit hash of one. Zero marks an empty slot.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::search) struct Key(pub(super) [u64; 2]);

/// What a hashed key describes.
pub(in crate::search) enum Subject {
    Piece,
    Class,
    Gadget,
    Simulation,
    Failure,
}

impl Key {
    #[inline(always)]
    pub(in crate::search) fn of_plain<const W: usize>(vertices: Bits<W>) -> Self {
        if W <= 2 { Self(vertices.resize().0) } else { Self::hashed(Subject::Piece, &[vertices.0]) }
    }

    /// For `vertices` of a graph of this `order`, some of which are `exposed`.
    #[inline(always)]
    pub(in crate::search) fn of_region<const W: usize>(vertices: Bits<W>, exposed: Bits<W>, order: usize) -> Self {
        let exposed = exposed & vertices;
        match W {
            1 if order + vertices.len() <= 64 => {
                Self([vertices.0[0] | extract(exposed.0[0], vertices.0[0]) << order, 0])
            }
            1 => Self([vertices.0[0], exposed.0[0]]),
            _ => Self::hashed(Subject::Piece, &[vertices.0, exposed.0]),
        }
    }

    #[inline(always)]
    pub(in crate::search) fn of_bits(bits: u128) -> Self {
        Self([bits as u64, (bits >> 64) as u64])
    }

    #[inline(never)]
    pub(in crate::search) fn hashed<const W: usize>(subject: Subject, description: &[[u64; W]]) -> Self {
        let Self([low, high]) = Self::of_bits(xxh3_128_with_seed(bytemuck::cast_slice(description), subject as u64));
        Self([low, high.max(1)])
    }

    /// The key for the most width at which [widening](crate::search::widening) has failed to reach `target` on this key's piece.
    #[inline(always)]
    pub(in crate::search) fn failing(self, target: Score) -> Self {
        Self::hashed(Subject::Failure, &[self.0, [target as u64, 0]])
    }

    /// Whether it is one word, and so describes at most 64 vertices exactly.
    #[inline(always)]
    pub(super) fn is_short(self) -> bool {
        self.0[1] == 0
    }

    /// Well-mixed high bits, for choosing a slot. No two short keys have the same.
    #[inline(always)]
    pub(in crate::search) fn scatter(self) -> u64 {
        let word = self.0[0] ^ self.0[1].wrapping_mul(0xD6E8_FEB8_6659_FD93).rotate_left(32);
        (word ^ word >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }
}
