//! Strategies on trees and forests.

use itertools::Itertools;
use matcher_families::Forest;
use matcher_graph::VertexSet;

use super::Situation;
use super::situation::{or_else, set};

fn inner_neighbours(at: &Situation, vertex: usize) -> usize {
    at.near(vertex).iter().filter(|&next| at.near(next).len() > 1).count()
}

pub(super) fn open_an_outer_branch(at: &Situation) -> Vec<usize> {
    at.openings_where(|vertex| inner_neighbours(at, vertex) <= 1)
}

pub(super) fn open_a_leaf(at: &Situation) -> Vec<usize> {
    at.openings_where(|vertex| at.near(vertex).len() == 1)
}

pub(super) fn strand_leaves(at: &Situation) -> Vec<usize> {
    at.remaining.iter().filter(|&vertex| at.near(vertex).len() > 1 && inner_neighbours(at, vertex) == 1).collect()
}

pub(super) fn strand_leaves_or_open_the_star(at: &Situation) -> Vec<usize> {
    or_else(strand_leaves(at), || at.openings())
}

pub(super) fn take_the_two_leaves(at: &Situation, opening: usize) -> Vec<VertexSet> {
    vec![at.near(opening).iter().filter(|&next| at.graph.degree(next) == 1).chain([opening]).collect()]
}

/// Whether the P3 `last` can have been the last one added to a forest of the class.
fn came_last(at: &Situation, class: Forest, last: VertexSet) -> bool {
    last == at.remaining || class.contains(&at.graph.induced(&(at.remaining - last).iter().collect_vec()))
}

pub(super) fn open_the_last_centre(at: &Situation) -> Vec<usize> {
    at.openings_where(|centre| at.near(centre).len() == 2 && came_last(at, Forest::E, at.near(centre) | set([centre])))
}

pub(super) fn open_the_last_free_end(at: &Situation) -> Vec<usize> {
    let is_last = |centre| at.near(centre).len() == 2 && came_last(at, Forest::F, at.near(centre) | set([centre]));
    at.openings_where(|end| at.near(end).len() == 1 && at.near(end).iter().all(is_last))
}

/// A tree has one perfect packing at most, and no star at the end of one of its copies belongs to it.
pub(super) fn open_the_end_of_a_copy(at: &Situation) -> Vec<usize> {
    let is_an_end = |vertex| (at.near(vertex) & at.packed_with[vertex]).len() == 1;
    or_else(at.openings_where(is_an_end), || at.openings())
}

/// Spoils the tree at once unless the reply is forced.
pub(super) fn spoil_unless_forced(at: &Situation, opening: usize) -> Vec<VertexSet> {
    let replies = at.replies(opening);
    if replies.len() == 1 { replies } else { replies.into_iter().filter(|&reply| at.spoils(reply)).collect() }
}
