//! Tells a torn tail of our own from a user's additions.
//!
//! A crash leaves rows that no entry covers. They are ours only if the sweep now makes the same rows again, so they
//! stay where they are until it has.

use std::collections::VecDeque;

use matcher_output::{Column, Layout};

/// How an empty cell looks in CSV and in JSON, with the byte before it.
const EMPTY_CELLS: [&[u8]; 3] = [b",,", b",\n", b":null"];

/// The lines of a tail that are yet to be made again. The last may be torn.
#[derive(Clone)]
pub struct Tail(VecDeque<Vec<u8>>);

impl Tail {
    /// The tail `bytes`, which were written in `layout`, for comparing with rows that have `columns`. `None` if they
    /// cannot be rows.
    pub fn new(bytes: &[u8], layout: &Layout, columns: &[Column]) -> Option<Self> {
        if layout.format.is_laid_out() || *layout == Layout::new(layout.format, columns) {
            return Some(Self(lines(bytes).map(Vec::from).collect()));
        }
        let (whole, torn) = bytes.split_at(bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1));
        let converted = layout.convert(whole, layout.format, columns).ok()?;
        // Only the first cell of a torn row is sure to be the same in both layouts.
        let torn = torn.split_inclusive(|&byte| byte == b',').next();
        Some(Self(lines(&converted).chain(torn).map(Vec::from).collect()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Crosses off the lines that `rows` make again; false if one differs. Unless the rows are `final_rows`, which any
    /// run would make alike, they need agree only up to their first empty cell.
    pub fn cross_off(&mut self, rows: &[u8], final_rows: bool) -> bool {
        lines(rows).all(|new| self.0.pop_front().is_none_or(|old| is_same_row(&old, new, final_rows)))
    }
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n')
}

/// A row that ran out of time has an empty cell where a finished one has the answer, and may differ from there on.
fn is_same_row(old: &[u8], new: &[u8], is_final: bool) -> bool {
    let same = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let is_empty_at =
        |row: &[u8], at: usize| EMPTY_CELLS.iter().any(|cell| row[at..].iter().zip(*cell).all(|(a, b)| a == b));
    let was_unfinished = same > 0 && same < old.len() && is_empty_at(old, same - 1);
    same == old.len() || was_unfinished || (!is_final && (0..same).any(|at| is_empty_at(new, at)))
}
