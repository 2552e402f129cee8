//! Guesses the score of a position from the degrees in it, to choose between openings. No answer depends on the guess.

use matcher_graph::Bits;

use super::board::Board;
use super::split::Split;
use crate::rules::Shape;

/// For star/max, star/min, stripe/max and stripe/min, the weight of each count in [`Board::estimate`]. They are a
/// least-squares fit to the values of positions of 11 to 19 vertices in grids and random graphs. Other games use stripe's.
const WEIGHTS: [[i32; 16]; 4] = [
    [15, 66, 98, 105, -5, -38, 40, 88, -156, 16, 13, 3, 91, -58, -42, 9],
    [14, 18, 79, 87, -3, 31, 18, 50, -64, 21, 18, 6, 18, 23, 24, 35],
    [25, 74, 102, 103, -9, -49, 52, 43, -290, 6, 15, 2, 166, -3, -51, 12],
    [19, 18, 74, 78, 5, 22, 12, 2, -118, 20, 21, 9, 62, 14, 7, 4],
];
/// The worth of a vertex that a round will take.
const PER_VERTEX: i32 = 100;

impl<const W: usize> Board<W> {
    /// High where the initiator will do well.
    #[inline(always)]
    pub(super) fn estimate(&self, split: &Split<W>) -> i32 {
        let left = split.largest | split.others;
        let (mut by_degree, mut ends) = ([Bits::EMPTY; 5], 0);
        for vertex in left {
            let degree = self.degree(vertex, left);
            by_degree[degree.min(4)].insert(vertex);
            ends += degree;
        }
        let [_, leaves, links, threes, hubs] = by_degree;
        let beside = |set| <[_; 2]>::from(self.around_twice(set)).map(|around| around & left);
        let [by_leaf, by_leaves] = beside(leaves);
        let [by_link, by_links] = beside(links);
        // A stalk is a vertex of degree 2 that bears a leaf.
        let stalks = links & by_leaf;
        let [by_stalk, by_stalks] = beside(stalks);
        let pieces = usize::from(!split.largest.is_empty()) + usize::from(!split.others.is_empty());
        #[rustfmt::skip]
        let counts = [
            leaves.len(), links.len(), threes.len(), hubs.len(), ends / 2, pieces,
            by_leaf.len(), by_leaves.len(), stalks.len(),
            by_link.len(), by_links.len(), (by_link & links).len(),
            by_stalk.len(), by_stalks.len(), (by_stalk & by_leaf).len(), (by_stalk & links).len(),
        ];
        let is_star = matches!(self.shape, Shape::Path { end: false, .. });
        let weights = WEIGHTS[2 * usize::from(!is_star) + usize::from(!self.max_initiates())];
        let to_come: i32 = counts.into_iter().zip(weights).map(|(count, weight)| count as i32 * weight).sum();
        self.round.signum() * to_come + split.settled * PER_VERTEX * self.copy_len as i32 / self.points
    }
}
