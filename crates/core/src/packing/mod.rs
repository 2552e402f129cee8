//! Packings of disjoint copies of a pattern, found without playing any game.

use matcher_graph::{Bits, Graph, with_width};
use rustc_hash::FxHashMap;

use crate::{Bounds, Budget, Pattern, Unfinished};

/// The packing number μ: the most disjoint copies of the pattern. The roots do not matter.
pub fn packing_number(graph: &Graph, pattern: &Pattern, budget: &Budget) -> Result<usize, Unfinished> {
    Ok(maximum_packing(graph, pattern, budget)?.len())
}

/// A largest set of disjoint copies of the pattern, each as its vertices in increasing order.
pub fn maximum_packing(graph: &Graph, pattern: &Pattern, budget: &Budget) -> Result<Vec<Vec<usize>>, Unfinished> {
    extreme(graph, pattern, budget, true)
}

/// The fewest disjoint copies of the pattern that leave no copy among the other vertices.
pub fn smallest_maximal_packing(graph: &Graph, pattern: &Pattern, budget: &Budget) -> Result<usize, Unfinished> {
    Ok(extreme(graph, pattern, budget, false)?.len())
}

fn extreme(graph: &Graph, pattern: &Pattern, budget: &Budget, most: bool) -> Result<Vec<Vec<usize>>, Unfinished> {
    let pattern = &pattern.rooted_anywhere();
    with_width!(graph.order(), W => {
        let mut search = Search::<W> { graph, pattern, budget, most, known: FxHashMap::default() };
        let copies = search.best(Bits::below(graph.order()));
        copies.map(|copies| copies.into_iter().map(|copy| copy.iter().collect()).collect())
    })
    .ok_or(Unfinished(Bounds { lower: 0, upper: graph.order() / pattern.order() }))
}

struct Search<'a, const W: usize> {
    graph: &'a Graph,
    pattern: &'a Pattern,
    budget: &'a Budget,
    most: bool,
    known: FxHashMap<Bits<W>, Vec<Bits<W>>>,
}

impl<const W: usize> Search<'_, W> {
    fn best(&mut self, within: Bits<W>) -> Option<Vec<Bits<W>>> {
        let (graph, pattern, mut copies) = (self.graph, self.pattern, Vec::new());
        for piece in graph.components(pattern.openings(graph, within)) {
            if !self.known.contains_key(&piece) {
                let best = self.best_in_piece(piece)?;
                self.known.insert(piece, best);
            }
            copies.extend(&self.known[&piece]);
        }
        Some(copies)
    }

    /// A maximal packing meets every copy, so it is enough to try the copies that meet one.
    fn best_in_piece(&mut self, piece: Bits<W>) -> Option<Vec<Bits<W>>> {
        let (graph, pattern) = (self.graph, self.pattern);
        let lowest = piece.iter().min_by_key(|&vertex| (graph.neighbourhood(vertex) & piece).len())?;
        let mut best: Option<Vec<_>> = None;
        for copy in pattern.replies(graph, piece, lowest)[0].iter().flat_map(|v| pattern.replies(graph, piece, v)) {
            if self.budget.is_spent() {
                return None;
            }
            let copies = [self.best(piece - copy)?, vec![copy]].concat();
            if self.most && copies.len() == piece.len() / pattern.order() {
                return Some(copies);
            }
            best = best.filter(|best| (best.len() >= copies.len()) == self.most).or(Some(copies));
        }
        best
    }
}
