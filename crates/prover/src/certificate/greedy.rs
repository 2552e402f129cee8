//! Bounds on a connected piece that a greedy search finds. Their rules need no other step.

use matcher_checker::{Rule, Side};
use matcher_core::Pattern;
use matcher_graph::{Bits, Graph};

pub(super) fn bound<const W: usize>(graph: &Graph, pattern: &Pattern, piece: Bits<W>, side: Side) -> (i64, Rule) {
    // Working inwards from the far ends is the best order on a tree.
    let mut vertices = Vec::with_capacity(piece.len());
    vertices.extend(piece.first());
    let mut unseen = piece - Bits::single(vertices[0]);
    for index in 0..piece.len() {
        let fresh = graph.neighbourhood(vertices[index]) & unseen;
        vertices.extend(fresh);
        unseen -= fresh;
    }
    vertices.reverse();
    if side == Side::AtLeast {
        let copies = apart(graph, pattern, piece, &vertices);
        return ((copies.len() / pattern.order()) as i64, Rule::Apart(copies));
    }
    let mut smallest = pattern.cover::<W>(graph, vertices.iter().copied());
    let degree = |vertex: &usize| (graph.neighbourhood(*vertex) & piece).len();
    if vertices.iter().map(degree).sum::<usize>() >= 2 * vertices.len() {
        vertices.sort_by_cached_key(degree);
        smallest = std::cmp::min_by_key(smallest, pattern.cover(graph, vertices.into_iter()), |cover| cover.len());
    }
    (smallest.len() as i64, Rule::Cover(smallest.iter().map(|vertex| vertex as u16).collect()))
}

/// Takes each copy as `vertices` complete it, and rules out what is near it.
fn apart<const W: usize>(graph: &Graph, pattern: &Pattern, piece: Bits<W>, vertices: &[usize]) -> Vec<u16> {
    let (mut kept, mut allowed, mut copies, mut images) = (Bits::EMPTY, piece, Vec::new(), Vec::new());
    for &vertex in vertices {
        if !allowed.contains(vertex) {
            continue;
        }
        kept.insert(vertex);
        let part = graph.component_of(vertex, kept);
        if has_copy(graph, pattern, part) && embed(graph, pattern, part, None, &mut images) {
            let mut near: Bits<W> = images.iter().copied().collect();
            (1..pattern.order()).for_each(|_| near |= graph.around(near) & piece);
            (kept, allowed) = (kept - near, allowed - near);
            copies.extend(images.drain(..).map(|image| image as u16));
        }
    }
    copies
}

/// Whether a connected piece holds a copy. It must if it is large enough for K2 or P3.
pub(super) fn has_copy<const W: usize>(graph: &Graph, pattern: &Pattern, piece: Bits<W>) -> bool {
    piece.len() >= pattern.order()
        && (pattern.graph().size() <= 2 || piece.iter().any(|vertex| pattern.is_opening(graph, piece, vertex)))
}

/// Extends `images` to a map of the pattern into `free` that takes a root to `opening`, if one is given.
pub(super) fn embed<const W: usize>(
    graph: &Graph,
    pattern: &Pattern,
    free: Bits<W>,
    opening: Option<usize>,
    images: &mut Vec<usize>,
) -> bool {
    if images.len() == pattern.order() {
        return opening.is_none_or(|opening| pattern.roots().iter().any(|&root| images[root] == opening));
    }
    let placed = pattern.graph().neighbours(images.len()).filter_map(|earlier| images.get(earlier));
    for image in placed.fold(free, |set, &image| set & graph.neighbourhood(image)) {
        images.push(image);
        if embed(graph, pattern, free - Bits::single(image), opening, images) {
            return true;
        }
        images.pop();
    }
    false
}
