//! Minimizer's first reply on a maximal outerplanar graph, which must spoil it.

use matcher_graph::VertexSet;

use super::Situation;
use super::situation::set;

/// A chord lies in two triangles, and an edge of the outer cycle in one.
fn is_chord(at: &Situation, u: usize, v: usize) -> bool {
    (at.near(u) & at.near(v)).len() == 2
}

/// Takes a chord at the opening, and a next vertex round the outer cycle from the chord's near or far end: on a side
/// whose order 3 divides, if there is one.
fn cut_along_a_chord(at: &Situation, opening: usize, from_far_end: bool) -> Vec<VertexSet> {
    let mut replies = Vec::new();
    for far in at.near(opening).iter().filter(|&far| is_chord(at, opening, far)) {
        let end = if from_far_end { far } else { opening };
        let rest = at.remaining - set([opening, far]);
        let side = at.graph.components(rest).find(|side| side.len() % 3 == 0).unwrap_or(rest);
        let thirds = (at.near(end) & side).iter().filter(|&third| !is_chord(at, end, third));
        replies.extend(thirds.map(|third| set([opening, far, third])));
    }
    replies
}

pub(super) fn spoil_with_a_star(at: &Situation, opening: usize) -> Vec<VertexSet> {
    cut_along_a_chord(at, opening, false)
}

pub(super) fn spoil_with_a_stripe(at: &Situation, opening: usize) -> Vec<VertexSet> {
    let near = at.near(opening);
    if near.len() > 2 {
        return cut_along_a_chord(at, opening, true);
    }
    let opposite = near.iter().fold(at.remaining - set([opening]), |common, next| common & at.near(next));
    near.iter().map(|next| set([opening, next]) | opposite).filter(|&reply| at.spoils(reply)).collect()
}
