//! Strategies on the rook graph. Its rows are `0..m` and `m..2m`, and a cross-edge joins `i` to `m + i`.

use itertools::Itertools;
use matcher_graph::VertexSet;

use super::Situation;
use super::situation::or_else;

fn rows(at: &Situation) -> [VertexSet; 2] {
    let top = VertexSet::below(at.m);
    [at.remaining & top, at.remaining - top]
}

fn row_of(at: &Situation, vertex: usize) -> VertexSet {
    rows(at)[vertex / at.m]
}

/// The remaining vertices that have lost their cross-edge.
fn unmatched(at: &Situation) -> VertexSet {
    at.remaining.iter().filter(|vertex| !at.remaining.contains((vertex + at.m) % (2 * at.m))).collect()
}

/// Sorts the columns. No strategy here tells one column from another but by what remains of it.
pub(super) fn sort_columns(at: &Situation) -> VertexSet {
    let columns = (0..at.m).map(|column| [column, at.m + column].map(|vertex| at.remaining.contains(vertex))).sorted();
    let vertices =
        |(column, left): (usize, [bool; 2])| (0..2).filter(move |&row| left[row]).map(move |row| row * at.m + column);
    columns.enumerate().flat_map(vertices).collect()
}

pub(super) fn stay_in_the_row(at: &Situation, opening: usize) -> Vec<VertexSet> {
    at.replies_where(opening, |reply| reply.is_subset(row_of(at, opening)))
}

/// Opens in the row that a cross-edge has left two over a multiple of 3, if there is one, and avoids cross-edges.
pub(super) fn avoid_cross_edges(at: &Situation) -> Vec<usize> {
    let row = rows(at).into_iter().find(|row| row.len() % 3 == 2).unwrap_or(at.remaining);
    or_else((row & unmatched(at)).iter().collect(), || row.iter().collect())
}

pub(super) fn avoid_cross_edges_until_the_last_round(at: &Situation) -> Vec<usize> {
    if at.remaining.len() == 3 { at.openings() } else { avoid_cross_edges(at) }
}

/// Takes the rows from (m, m) to (m − 1, m − 2), and then by turns from (y, y − 1) to (y − 1, y − 3) and from
/// (x, x − 2) to (x − 2, x − 3), until at (4, 2) one reply ends the game.
fn keep_the_rows_uneven(at: &Situation, opening: usize, clear_the_unmatched: bool) -> Vec<VertexSet> {
    let own = row_of(at, opening);
    let (other, unmatched) = (at.remaining - own, unmatched(at));
    let across = |reply: VertexSet| (reply & other).len();
    let described = at.replies_where(opening, |reply| match own.len() as isize - other.len() as isize {
        _ if at.remaining.len() == 6 => at.pattern.openings(at.graph, at.remaining - reply).is_empty(),
        0 => across(reply) > 0,
        1 => across(reply) == 0 && reply.intersects(unmatched),
        -1 => across(reply) == 1,
        2 => across(reply) == 0 && (!clear_the_unmatched || unmatched.is_subset(reply)),
        _ => across(reply) == 2 && reply.intersects(unmatched),
    });
    // The proof relies on the smaller row keeping all its cross-edges. Once that fails it says no more.
    let smaller = if own.len() < other.len() { own } else { other };
    let on_course = !unmatched.intersects(smaller) && unmatched.len() <= 2;
    if on_course { described } else { or_else(described, || at.replies(opening)) }
}

pub(super) fn take_any_three(at: &Situation, opening: usize) -> Vec<VertexSet> {
    keep_the_rows_uneven(at, opening, false)
}

pub(super) fn take_both_unmatched(at: &Situation, opening: usize) -> Vec<VertexSet> {
    keep_the_rows_uneven(at, opening, true)
}
