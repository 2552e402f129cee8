//! What can be said of a position without playing it out.

use matcher_checker::{Rule, Side};
use matcher_core::Pattern;
use matcher_graph::{Bits, Graph};

/// A graph and a pattern.
pub(super) struct Board<'a, const W: usize> {
    pub graph: &'a Graph,
    pub pattern: &'a Pattern,
    pub neighbours: Vec<Bits<W>>,
    is_short_path: bool,
}

impl<'a, const W: usize> Board<'a, W> {
    pub fn new(graph: &'a Graph, pattern: &'a Pattern) -> Self {
        let neighbours = (0..graph.order()).map(|vertex| graph.neighbourhood(vertex)).collect();
        Self { graph, pattern, neighbours, is_short_path: pattern.graph().size() <= 2 }
    }

    /// The bound that the checker gives a connected piece that has no step.
    pub fn plain_bound(&self, piece: Bits<W>, side: Side) -> i64 {
        match side {
            Side::AtLeast => self.has_copy(piece).into(),
            Side::AtMost => (piece.len() / self.pattern.order()) as i64,
        }
    }

    /// A bound on a connected piece that a greedy search finds, and its rule, which needs no other step.
    pub fn greedy_bound(&self, piece: Bits<W>, side: Side) -> (i64, Rule) {
        // Working inwards from the far ends is the best order on a tree.
        let mut vertices = Vec::with_capacity(piece.len());
        vertices.extend(piece.first());
        let mut unseen = piece - Bits::single(vertices[0]);
        for index in 0..piece.len() {
            let fresh = self.neighbours[vertices[index]] & unseen;
            vertices.extend(fresh);
            unseen -= fresh;
        }
        vertices.reverse();
        if side == Side::AtLeast {
            let copies = self.apart(piece, &vertices);
            return ((copies.len() / self.pattern.order()) as i64, Rule::Apart(copies));
        }
        let mut cover = self.cover(&vertices);
        let degree = |vertex: &usize| (self.neighbours[*vertex] & piece).len();
        let has_cycle = vertices.iter().map(degree).sum::<usize>() >= 2 * vertices.len();
        if has_cycle {
            vertices.sort_by_cached_key(degree);
            cover = std::cmp::min_by_key(cover, self.cover(&vertices), Vec::len);
        }
        (cover.len() as i64, Rule::Cover(cover))
    }

    /// The vertices that would complete a copy with those kept before them.
    fn cover(&self, vertices: &[usize]) -> Vec<u16> {
        let (mut kept, mut cover) = (Bits::EMPTY, Vec::with_capacity(vertices.len()));
        for &vertex in vertices {
            if self.has_copy(self.spread(Bits::single(vertex), kept, |_| false)) {
                cover.push(vertex as u16);
            } else {
                kept.insert(vertex);
            }
        }
        cover
    }

    /// Takes each copy as `vertices` complete it, and rules out what is near it.
    fn apart(&self, piece: Bits<W>, vertices: &[usize]) -> Vec<u16> {
        let (mut kept, mut allowed, mut copies, mut images) = (Bits::EMPTY, piece, Vec::new(), Vec::new());
        for &vertex in vertices {
            if !allowed.contains(vertex) {
                continue;
            }
            kept.insert(vertex);
            let part = self.spread(Bits::single(vertex), kept, |_| false);
            if self.has_copy(part) && self.embed(part, None, &mut images) {
                let mut near: Bits<W> = images.iter().copied().collect();
                (1..self.pattern.order()).for_each(|_| near |= self.around(near) & piece);
                (kept, allowed) = (kept - near, allowed - near);
                copies.extend(images.drain(..).map(|image| image as u16));
            }
        }
        copies
    }

    /// Extends `images` to a map of the pattern into `free` that takes a root to `opening`, if one is given.
    pub fn embed(&self, free: Bits<W>, opening: Option<usize>, images: &mut Vec<usize>) -> bool {
        if images.len() == self.pattern.order() {
            return opening.is_none_or(|opening| self.pattern.roots().iter().any(|&root| images[root] == opening));
        }
        let placed = self.pattern.graph().neighbours(images.len()).filter_map(|earlier| images.get(earlier));
        for image in placed.fold(free, |set, &image| set & self.neighbours[image]) {
            images.push(image);
            if self.embed(free - Bits::single(image), opening, images) {
                return true;
            }
            images.pop();
        }
        false
    }

    /// The components of `left`, each of which holds a vertex of `border`. The last is found without a search.
    pub fn split(&self, mut left: Bits<W>, mut border: Bits<W>) -> impl Iterator<Item = Bits<W>> {
        std::iter::from_fn(move || {
            let part = self.spread(Bits::single(border.first()?), left, |part| border.is_subset(part));
            let part = if border.is_subset(part) { left } else { part };
            (left, border) = (left - part, border - part);
            Some(part)
        })
    }

    /// Grows `part` through `within`, until it can grow no more or is `enough`.
    fn spread(&self, mut part: Bits<W>, within: Bits<W>, enough: impl Fn(Bits<W>) -> bool) -> Bits<W> {
        let mut frontier = part;
        while !frontier.is_empty() && !enough(part) {
            frontier = (self.around(frontier) & within) - part;
            part |= frontier;
        }
        part
    }

    pub fn around(&self, set: Bits<W>) -> Bits<W> {
        set.iter().fold(Bits::EMPTY, |around, vertex| around | self.neighbours[vertex])
    }

    /// Whether a connected piece holds a copy. It must if it is large enough for K2 or P3.
    fn has_copy(&self, piece: Bits<W>) -> bool {
        piece.len() >= self.pattern.order()
            && (self.is_short_path || piece.iter().any(|vertex| self.pattern.is_opening(self.graph, piece, vertex)))
    }
}
