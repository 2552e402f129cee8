//! Strategies that protect a maximum packing, or damage it.
//!
//! The spine of a comb or a caterpillar and the clique of a double corona are the vertices `0..m`. A comb's tooth `i`
//! goes on through `m + i`.

use itertools::Itertools;
use matcher_graph::VertexSet;

use super::Situation;
use super::situation::or_else;

fn breaking_at_most(at: &Situation, opening: usize, most: usize) -> Vec<VertexSet> {
    // Each intact copy goes by its first vertex.
    let homes = (0..at.graph.order()).map(|vertex| at.home(vertex).and_then(|copy| copy.first())).collect_vec();
    at.replies_where(opening, |reply| {
        reply.iter().filter_map(|vertex| homes[vertex]).collect::<VertexSet>().len() <= most
    })
}

pub(super) fn use_a_neighbour_in_the_copy(at: &Situation, opening: usize) -> Vec<VertexSet> {
    let wanted = at.home(opening).map(|&home| home & at.near(opening));
    at.replies_where(opening, |reply| wanted.is_none_or(|wanted| reply.intersects(wanted)))
}

pub(super) fn break_two_copies_at_most(at: &Situation, opening: usize) -> Vec<VertexSet> {
    breaking_at_most(at, opening, 2)
}

pub(super) fn break_one_copy_at_most(at: &Situation, opening: usize) -> Vec<VertexSet> {
    at.home(opening).map_or_else(|| breaking_at_most(at, opening, 1), |&home| vec![home])
}

fn spine(at: &Situation) -> VertexSet {
    at.remaining & VertexSet::below(at.m)
}

/// Opens a `wanted` tooth of the comb: on the spine for a star, next to it for a stripe. A lone tooth is just a P3.
fn open_a_tooth(at: &Situation, wanted: impl Fn(usize) -> bool) -> Vec<usize> {
    let offset = if at.pattern.name() == "star" { 0 } else { at.m };
    let teeth = spine(at).iter().filter(|&tooth| at.near(tooth).intersects(spine(at)) && wanted(tooth));
    or_else(teeth.map(|tooth| offset + tooth).collect(), || at.openings())
}

pub(super) fn open_any_tooth(at: &Situation) -> Vec<usize> {
    open_a_tooth(at, |_| true)
}

pub(super) fn open_an_end_tooth(at: &Situation) -> Vec<usize> {
    open_a_tooth(at, |tooth| (at.near(tooth) & spine(at)).len() == 1)
}

/// A vertex that remains of the clique still has both its leaves, so only their number matters.
pub(super) fn sort_the_clique(at: &Situation) -> VertexSet {
    VertexSet::below(spine(at).len())
}

pub(super) fn take_most_of_the_clique(at: &Situation, opening: usize) -> Vec<VertexSet> {
    at.replies(opening).into_iter().max_set_by_key(|&reply| (reply & spine(at)).len())
}

pub(super) fn open_a_leaf_of_the_corona(at: &Situation) -> Vec<usize> {
    at.openings_where(|vertex| vertex >= at.m)
}

pub(super) fn leave_even_paths(at: &Situation, opening: usize) -> Vec<VertexSet> {
    let pairs = or_else(at.replies_where(opening, |reply| (reply & spine(at)).len() == 2), || at.replies(opening));
    let odd_paths =
        |&reply: &VertexSet| at.graph.components(spine(at) - reply).filter(|path| path.len() % 2 == 1).count();
    pairs.into_iter().min_set_by_key(odd_paths)
}

pub(super) fn open_the_last_vertex(at: &Situation) -> Vec<usize> {
    vec![at.graph.order() - 1]
}
