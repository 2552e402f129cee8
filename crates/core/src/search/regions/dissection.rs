//! Cuts the graph in two across few edges, then each half, and so on.
//!
//! Every position is cut in the same places, so that the same regions keep coming up. Any cuts are sound.

use matcher_graph::Bits;

use crate::search::board::Board;

/// One side of each cut, each before the cuts that divide its two halves.
pub(super) fn dissect<const W: usize>(board: &Board<W>, least_len: usize) -> Vec<Bits<W>> {
    let (mut parts, mut sides) = (std::collections::VecDeque::from([board.vertices()]), Vec::new());
    while let Some(part) = parts.pop_front() {
        if part.len() >= least_len {
            // Small parts can afford more attempts.
            let seeds = part.iter().step_by((part.len().pow(2) / 600).max(2));
            let (_, side) = seeds.map(|seed| bisect(board, part, seed)).min().expect("the part has a vertex");
            sides.push(side);
            parts.extend([side, part - side]);
        }
    }
    sides
}

/// Grows a side from `seed`, then improves it while it can, in the manner of Fiduccia and Mattheyses.
fn bisect<const W: usize>(board: &Board<W>, part: Bits<W>, seed: usize) -> (usize, Bits<W>) {
    let mut best = pass(board, part, Bits::single(seed), part - Bits::single(seed));
    loop {
        let next = pass(board, part, best.1, part);
        if next.0 >= best.0 {
            return best;
        }
        best = next;
    }
}

/// Moves each `movable` vertex across once, always the one that cuts the fewest edges, and returns the best side seen.
fn pass<const W: usize>(board: &Board<W>, part: Bits<W>, mut side: Bits<W>, mut movable: Bits<W>) -> (usize, Bits<W>) {
    let len = part.len();
    let mut edges: usize = side.iter().map(|vertex| board.degree(vertex, part - side)).sum();
    let mut frontier = (board.around(side) - side) | (board.around(part - side) & side);
    let mut best = (usize::MAX, side);
    loop {
        let smaller = side.len().min(len - side.len());
        if 4 * smaller >= len {
            best = best.min((((edges + 1) << 16) / smaller, side));
        }
        let edges_after = |vertex| {
            let own = if side.contains(vertex) { side } else { part - side };
            edges + board.degree(vertex, own) - board.degree(vertex, part - own)
        };
        let candidates = if frontier.intersects(movable) { frontier & movable } else { movable };
        let Some((after, vertex)) = candidates.iter().map(|vertex| (edges_after(vertex), vertex)).min() else {
            return best;
        };
        edges = after;
        side ^= Bits::single(vertex);
        movable.remove(vertex);
        frontier |= board.neighbours(vertex);
    }
}
