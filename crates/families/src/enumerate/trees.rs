//! Trees, each rooted at its centroid and written as its [weights](rooted).
//!
//! A tree with one centroid is a rooted tree whose branches have under half of the vertices. A tree with two is a
//! pair of rooted trees of equal order. A run finds its first and last tree from their ranks, and steps down from one
//! to the other in place.

use std::iter;
use std::ops::Range;

use matcher_graph::Graph;

use super::{ranges, rooted};

/// There are 4 × 10¹⁴ trees of this order.
pub const MAX_ORDER: usize = 40;

#[derive(Clone, Debug)]
pub struct Run {
    order: usize,
    centroids: usize,
    /// Counted from the greatest weights down.
    ranks: Range<u64>,
}

pub fn count(order: usize) -> u64 {
    count_with(order, 1) + count_with(order, 2)
}

fn count_with(order: usize, centroids: usize) -> u64 {
    match (centroids, order % 2) {
        (1, _) => rooted::count(order - 1, (order - 1) / 2),
        (_, 0) => pairs(rooted::count(order / 2 - 1, order / 2 - 1)),
        _ => 0,
    }
}

/// The unordered pairs of `kinds` things, repeats allowed.
fn pairs(kinds: u64) -> u64 {
    kinds * (kinds + 1) / 2
}

pub fn runs(order: usize, length: u64) -> impl Iterator<Item = Run> {
    let runs =
        move |centroids| ranges(count_with(order, centroids), length).map(move |ranks| Run { order, centroids, ranks });
    runs(2).chain(runs(1))
}

impl Run {
    pub fn graphs(self) -> impl Iterator<Item = Graph> {
        self.graphs_without(|_| None)
    }

    /// The trees that can be partitioned into P3s, found without visiting most of the others.
    pub fn tileable_graphs(self) -> impl Iterator<Item = Graph> {
        self.graphs_without(Tree::first_untileable)
    }

    /// `flaw` names a vertex whose weight, with those before it, rules a tree out.
    fn graphs_without(self, flaw: impl Fn(&Tree) -> Option<usize>) -> impl Iterator<Item = Graph> {
        let (mut tree, last) = (self.tree(self.ranks.start), self.tree(self.ranks.end - 1).weights);
        let mut more = true;
        iter::from_fn(move || {
            while more {
                let flaw = flaw(&tree);
                let graph = flaw.is_none().then(|| tree.graph());
                more = tree.step_down(flaw.unwrap_or(tree.order - 1)) && tree.weights >= last;
                if graph.is_some() {
                    return graph;
                }
            }
            None
        })
    }

    fn tree(&self, rank_from_top: u64) -> Tree {
        let Self { order, centroids, .. } = *self;
        let rank = count_with(order, centroids) - 1 - rank_from_top;
        let mut tree = Tree { order, weights: [0; MAX_ORDER], parents: [ROOT; MAX_ORDER] };
        if centroids == 1 {
            rooted::unrank_tree(&mut tree.weights[..order], rank);
        } else {
            let greater = ((8 * rank + 1).isqrt() - 1) / 2;
            rooted::unrank_tree(&mut tree.weights[..order / 2], greater);
            rooted::unrank_tree(&mut tree.weights[order / 2..order], rank - pairs(greater));
        }
        for vertex in 0..order {
            let descendants = vertex + 1..tree.end(vertex);
            tree.parents[descendants].fill(vertex as u8);
        }
        tree
    }
}

/// The parent of a centroid.
const ROOT: u8 = u8::MAX;

struct Tree {
    order: usize,
    weights: [u8; MAX_ORDER],
    parents: [u8; MAX_ORDER],
}

impl Tree {
    fn graph(&self) -> Graph {
        let parent = |vertex: usize| if self.parents[vertex] == ROOT { 0 } else { self.parents[vertex].into() };
        Graph::from_edges(self.order, (1..self.order).map(|vertex| (parent(vertex), vertex)))
    }

    /// The first vertex after the subtree at `vertex`.
    fn end(&self, vertex: usize) -> usize {
        vertex + usize::from(self.weights[vertex])
    }

    /// Moves to the greatest tree whose weights up to `last` are less than ours, if there is one.
    fn step_down(&mut self, last: usize) -> bool {
        let Some(mut elder) = (1..=last).rfind(|&vertex| self.weights[vertex] > 1 && self.parents[vertex] != ROOT)
        else {
            return false;
        };
        self.write_path(elder, self.end(elder) - 1, self.parents[elder]);
        // Each later sibling is as great as it may be: a copy of its elder, or a path where there is no room for that.
        while self.end(elder) < self.order {
            let (next, parent) = (self.end(elder), self.parents[elder]);
            let end = if parent == ROOT { self.order } else { self.end(parent.into()) };
            let weight = self.weights[elder];
            if next == end {
                elder = parent.into();
                continue;
            } else if next + usize::from(weight) > end {
                self.write_path(next, end, parent);
            } else {
                for vertex in elder..next {
                    let copy = vertex + usize::from(weight);
                    self.weights[copy] = self.weights[vertex];
                    self.parents[copy] = if vertex == elder { parent } else { self.parents[vertex] + weight };
                }
            }
            elder = next;
        }
        true
    }

    fn write_path(&mut self, start: usize, end: usize, mut parent: u8) {
        for vertex in start..end {
            (self.weights[vertex], self.parents[vertex]) = ((end - vertex) as u8, parent);
            parent = vertex as u8;
        }
    }

    /// In a partition into P3s, each subtree hands its weight modulo 3 up to its parent's P3. This finds the first
    /// vertex that hands up more than the parent has room for.
    fn first_untileable(&self) -> Option<usize> {
        let mut handed = [0; MAX_ORDER];
        (1..self.order).filter(|&vertex| self.parents[vertex] != ROOT).find(|&vertex| {
            let parent = usize::from(self.parents[vertex]);
            handed[parent] += self.weights[vertex] % 3;
            handed[parent] > (self.weights[parent] - 1) % 3
        })
    }
}
