//! Pieces of a strip, and the finitely many shapes that stand for pieces of every length.
//!
//! A piece is its columns from left to right, each a number with bit `r` set if row `r` remains:
//!
//! ```text
//! row 0   ● ● ● ● ● ●
//! row 1   · ● ● ● ● ●      is written 137777
//! row 2   · · ● ● ● ●
//! ```
//!
//! A *run* is a maximal stretch of columns that repeats with the proof's period, and whose columns have no holes.
//! A piece's *shape* is what is left when whole periods are cut from its runs for as long as they stay `long`.

use std::ops::Range;

pub(crate) type Piece = Vec<u8>;

pub(crate) const MAX_COLUMNS: usize = 64;
const MAX_LONG_RUNS: usize = 2;
/// An opening and all its replies lie within this many consecutive columns.
const REACH: usize = 5;

/// The parameters that say which pieces share a shape.
pub(crate) struct Shapes {
    pub rows: usize,
    pub period: usize,
    pub long: usize,
}

impl Shapes {
    /// The shape of a piece, reflected to whichever of its four images comes first.
    pub fn normal_form(&self, piece: &[u8]) -> Piece {
        let mut shape = piece.to_vec();
        for run in self.long_runs(piece).into_iter().rev() {
            let surplus = (run.len() - self.long) / self.period * self.period;
            shape.drain(run.start..run.start + surplus);
        }
        let flipped: Piece = shape.iter().map(|column| column.reverse_bits() >> (8 - self.rows)).collect();
        let mirror = |piece: &Piece| piece.iter().rev().copied().collect::<Piece>();
        mirror(&shape).min(mirror(&flipped)).min(flipped).min(shape)
    }

    /// The pieces of this shape on which the induction step has to be checked; `None` if they exceed the limits.
    ///
    /// In a run of `enough` columns or more, any opening leaves `long + period` columns untouched on one side of it,
    /// and a period more or less there changes no shape. So the step on shorter runs implies the step on all.
    pub fn instances(&self, shape: &[u8]) -> Option<Vec<Piece>> {
        let enough = 2 * (self.long + self.period) + REACH - 1;
        let runs = self.long_runs(shape);
        if runs.len() > MAX_LONG_RUNS {
            return None;
        }
        let mut instances = vec![shape.to_vec()];
        for run in runs.into_iter().rev() {
            let block = &shape[run.start..][..self.period];
            for piece in std::mem::take(&mut instances) {
                for length in (run.len()..enough).step_by(self.period) {
                    let extra = block.repeat((length - run.len()) / self.period);
                    instances.push([&piece[..run.start], &extra, &piece[run.start..]].concat());
                }
            }
        }
        instances.iter().all(|piece| piece.len() <= MAX_COLUMNS).then_some(instances)
    }

    /// The runs of at least `long` columns, from left to right.
    fn long_runs(&self, piece: &[u8]) -> Vec<Range<usize>> {
        let repeats = |i: usize| piece.get(i + self.period) == Some(&piece[i]) && is_solid(piece[i]);
        let (mut runs, mut start) = (Vec::new(), 0);
        for end in (0..piece.len()).filter(|&i| !repeats(i)) {
            let run = start..end + self.period;
            if run.len() >= self.long {
                runs.push(run);
            }
            start = end + 1;
        }
        runs
    }
}

/// Whether a column's vertices are in consecutive rows: exactly one has no vertex above it.
fn is_solid(column: u8) -> bool {
    (column & !(column << 1)).count_ones() == 1
}
