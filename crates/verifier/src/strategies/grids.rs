//! Strategies on grids. The vertex in row `i` and column `j`, both from 0, is `i * m + j`.

use itertools::{Itertools, chain, iproduct};
use matcher_graph::VertexSet;

use super::Situation;
use super::situation::{or_else, set};

/// The next of a fixed list of openings, each a row and a column.
fn follow(at: &Situation, mut script: impl Iterator<Item = (usize, usize)>) -> Vec<usize> {
    script.nth(at.rounds()).map(|(row, column)| row * at.m + column).into_iter().collect()
}

/// The top left corner of each 2×2 block; then, if a column is left over, its bottom vertex.
pub(super) fn open_block_corners(at: &Situation) -> Vec<usize> {
    let corners = iproduct!(0..at.graph.order() / at.m / 2, 0..at.m / 2).map(|(i, j)| (2 * i, 2 * j));
    follow(at, corners.chain((at.m % 2 == 1).then_some((1, at.m - 1))))
}

/// The column outside the 2×2 blocks, which slides two to the left whenever it is opened. Even m has none.
fn floating_column(at: &Situation) -> Option<usize> {
    (at.m % 2 == 1).then(|| (at.m - 1).saturating_sub(2 * at.memory))
}

pub(super) fn count_slides(at: &Situation, opening: usize, _: VertexSet) -> usize {
    at.memory + usize::from(floating_column(at) == Some(opening % at.m))
}

/// The opening's column, and its neighbour in its block or, from the floating column, to the left.
pub(super) fn stay_in_the_block(at: &Situation, opening: usize) -> Vec<VertexSet> {
    let column = opening % at.m;
    let goes_left = match floating_column(at) {
        Some(floating) if column >= floating => (column - floating).is_multiple_of(2),
        _ => column % 2 == 1,
    };
    if goes_left && column == 0 {
        return Vec::new();
    }
    vec![set([column, at.m + column, if goes_left { opening - 1 } else { opening + 1 }])]
}

pub(super) fn stay_in_the_block_or_go_right(at: &Situation, opening: usize) -> Vec<VertexSet> {
    let (column, mut replies) = (opening % at.m, stay_in_the_block(at, opening));
    if floating_column(at) != Some(column) {
        return replies;
    }
    replies.retain(|reply| reply.is_subset(at.remaining));
    or_else(replies, || vec![set([column, at.m + column, opening + 1])])
}

/// Each round uses up two columns: open at the top of the next, or below a horizontal stripe that has reached it.
pub(super) fn open_at_the_left(at: &Situation) -> Vec<usize> {
    let column = 2 * at.rounds();
    let corner = if at.remaining.contains(column) { column } else { at.m + column - 1 };
    (column < at.m).then_some(corner).into_iter().collect()
}

pub(super) fn open_at_the_left_or_anywhere(at: &Situation) -> Vec<usize> {
    let (mut chosen, legal) = (open_at_the_left(at), at.openings());
    if at.rounds() == at.m / 2 {
        chosen.retain(|opening| legal.contains(opening));
        return or_else(chosen, || legal);
    }
    chosen
}

/// Takes a whole column of the given parity, counting from 1 as the paper does.
pub(super) fn take_a_column<const PARITY: usize>(at: &Situation, opening: usize) -> Vec<VertexSet> {
    let holds_a_column =
        |reply: VertexSet| reply.iter().any(|top| top < at.m && (top + 1) % 2 == PARITY && reply.contains(top + at.m));
    at.replies_where(opening, holds_a_column)
}

/// Three rows and an even number of columns from `first` on: rightwards along the bottom, then back along the top,
/// where after the corner each opening is `shift` columns left of where it belongs.
fn there_and_back(at: &Situation, first: usize, shift: usize) -> Vec<(usize, usize)> {
    let bottom = (first..at.m).step_by(2).map(|column| (2, column));
    let top = (first + 1..at.m - 1).step_by(2).rev().map(|column| (0, column - shift));
    chain!(bottom, [(0, at.m - 1)], top).collect()
}

pub(super) fn return_on_odd_columns(at: &Situation) -> Vec<usize> {
    follow(at, there_and_back(at, 0, 1).into_iter())
}

pub(super) fn return_on_even_columns(at: &Situation) -> Vec<usize> {
    follow(at, there_and_back(at, 0, 0).into_iter())
}

const TOP_CORNER: usize = 1;
const BOTTOM_CORNER: usize = 2;

/// Which corners of the first column the first reply took.
pub(super) fn note_the_first_reply(at: &Situation, _: usize, reply: VertexSet) -> usize {
    let corners = usize::from(reply.contains(0)) * TOP_CORNER + usize::from(reply.contains(2 * at.m)) * BOTTOM_CORNER;
    if at.rounds() == 0 { corners } else { at.memory }
}

/// Three rows and odd m: the middle of the first column, rightwards along one outer row, then along the other.
fn open_the_middle_first(at: &Situation, leftwards: bool) -> Vec<usize> {
    let rest = match at.memory {
        TOP_CORNER | BOTTOM_CORNER => {
            let row = if at.memory == BOTTOM_CORNER { 0 } else { 2 };
            let mut second = (2..at.m).step_by(2).map(|column| (2 - row, column)).collect_vec();
            if leftwards {
                second.reverse();
            }
            (1..at.m).step_by(2).map(|column| (row, column)).chain(second).collect()
        }
        _ => there_and_back(at, 1, 0),
    };
    follow(at, chain!([(1, 0)], rest))
}

pub(super) fn finish_rightwards(at: &Situation) -> Vec<usize> {
    open_the_middle_first(at, false)
}

pub(super) fn finish_leftwards(at: &Situation) -> Vec<usize> {
    open_the_middle_first(at, true)
}
