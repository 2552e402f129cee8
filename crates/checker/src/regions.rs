//! Lower bounds on a P3 game that Minimizer initiates, from regions that Maximizer defends one by one.
//!
//! Maximizer answers within the opening's region whenever a copy lies there. Each region is then a small game of its
//! own, in which Minimizer may also take whatever a copy across a cut could take. It is solved by plain minimax.

use std::cell::RefCell;
use std::iter::once;

use foldhash::HashMap;
use matcher_graph::{Bits, Graph};

/// The most vertices in a region.
pub const MAX_REGION: usize = 24;

/// The worth of regions, in one game.
pub struct Regions<const W: usize> {
    /// Whether a P3 may be rooted at its centre, and at an end.
    centre: bool,
    end: bool,
    graph: Graph,
    /// By a connected set and its exposed vertices.
    known: RefCell<HashMap<(Bits<W>, Bits<W>), i64>>,
}

impl<const W: usize> Regions<W> {
    /// `None` unless the game is `star`, `stripe` or `unrooted`.
    pub fn new(graph: &Graph, game: &str) -> Option<Self> {
        let (centre, end) = (matches!(game, "star" | "unrooted"), matches!(game, "stripe" | "unrooted"));
        (centre || end).then(|| Self { centre, end, graph: graph.clone(), known: RefCell::default() })
    }

    /// The points in a round. One that crosses a cut is an exit from one region, worth 1, and a visit to another.
    pub fn round(&self) -> i64 {
        if self.end { 3 } else { 2 }
    }

    /// How many rounds a position must last, if its regions are worth `points` in all.
    pub fn rounds(&self, points: i64) -> i64 {
        (points + self.round() - 1) / self.round()
    }

    /// The worth of a `region`, whose vertices are exposed if they have a neighbour in the rest of `position`.
    pub fn worth(&self, region: Bits<W>, position: Bits<W>) -> i64 {
        let is_exposed = |&vertex: &usize| self.graph.neighbourhood(vertex).intersects(position - region);
        self.sum(region, region.iter().filter(is_exposed).collect())
    }

    /// How many parts of regions have been solved and kept.
    pub fn parts_known(&self) -> usize {
        self.known.borrow().len()
    }

    fn sum(&self, left: Bits<W>, exposed: Bits<W>) -> i64 {
        let worth = |part: Bits<W>| {
            let known = self.known.borrow().get(&(part, part & exposed)).copied();
            known.unwrap_or_else(|| self.play(part, part & exposed))
        };
        self.graph.components(left).filter(|part| part.len() >= 3).map(worth).sum()
    }

    /// Minimizer's best move in a connected `part`.
    fn play(&self, part: Bits<W>, exposed: Bits<W>) -> i64 {
        let beside = |vertex| self.graph.neighbourhood::<W>(vertex) & part;
        let mut least = i64::MAX;
        // A move takes one of some sets, and Maximizer says which.
        let mut weigh = |points: i64, choices: &mut dyn Iterator<Item = Bits<W>>| {
            let mut results = choices.map(|taken| points + self.sum(part - taken, exposed));
            least = results.try_fold(0, |most, result| (result < least).then_some(result.max(most))).unwrap_or(least);
        };
        for vertex in part {
            let (alone, neighbours) = (Bits::single(vertex), beside(vertex));
            let pair = |next| alone | Bits::single(next);
            let thirds = |next| {
                let around = if self.centre { neighbours & Bits::below(next) } else { Bits::EMPTY };
                if self.end { around | (beside(next) - alone) } else { around }
            };
            if exposed.contains(vertex) {
                weigh(self.round() - 1, &mut once(alone));
                if self.end {
                    weigh(self.round() - 1, &mut neighbours.iter().map(pair));
                }
            }
            if neighbours.iter().any(|next| !thirds(next).is_empty()) {
                let replies = |next| thirds(next).iter().map(move |third| pair(next) | Bits::single(third));
                weigh(self.round(), &mut neighbours.iter().flat_map(replies));
            } else if exposed.intersects(if self.end { alone | neighbours } else { alone }) {
                weigh(1, &mut once(alone | neighbours));
            }
        }
        self.known.borrow_mut().insert((part, exposed), least);
        least
    }
}
