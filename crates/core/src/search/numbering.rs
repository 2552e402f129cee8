//! Numbers the vertices from one end of the graph to the other, with few edges across each place.
//!
//! The initiator prefers low numbers, so lines of play eat the graph from one end, and differ only along a short front.

use matcher_graph::Bits;

use super::board::Board;
use super::isomorphism::from_end_to_end;

/// Every vertex, one component after another.
pub(super) fn sweep_order<const W: usize>(board: &Board<W>) -> Vec<usize> {
    let (mut order, mut left) = (Vec::with_capacity(board.order), board.vertices());
    while let Some(piece) = board.take_piece(&mut left, board.vertices()) {
        let by_distance = from_end_to_end(board, piece);
        // With Maximizer initiating, this order itself gave the shorter proofs in races.
        if board.max_initiates() {
            order.extend(by_distance);
            continue;
        }
        let (mut done, mut places) = (Bits::EMPTY, vec![0; board.order]);
        by_distance.iter().enumerate().for_each(|(place, &vertex)| places[vertex] = place);
        let mut frontier = Bits::single(by_distance[0]);
        // The next vertex is the neighbour that leaves the fewest edges across.
        let rank = |vertex, done| {
            (board.degree(vertex, piece) as isize - 2 * board.degree(vertex, done) as isize, places[vertex])
        };
        while let Some(vertex) = frontier.iter().min_by_key(|&vertex| rank(vertex, done)) {
            order.push(vertex);
            done.insert(vertex);
            frontier = (frontier | board.neighbours(vertex)) - done;
        }
    }
    order
}
