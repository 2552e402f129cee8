//! The rules of the game: which vertex sets are copies of a pattern, and where they are rooted.

use std::collections::BTreeSet;

use matcher_graph::{Bits, Graph};

use crate::Rejection;

const MAX_PATTERN_ORDER: usize = 8;

/// A connected graph with roots. A position's value is a sum over its components only because this is connected.
pub(crate) struct Pattern {
    order: usize,
    edges: Vec<(usize, usize)>,
    pub roots: Vec<usize>,
    /// For each root, the pattern renumbered outwards from that root, which becomes 0.
    pub from_roots: Vec<Graph>,
}

impl Pattern {
    /// Reads a name, or a graph6 string, a colon, and roots joined by `+`.
    pub fn parse(game: &str) -> Option<Self> {
        let spelled = match game {
            "star" => "Bg:1", // the path 0–1–2
            "stripe" => "Bg:0+2",
            "unrooted" => "Bg:0+1+2",
            "edge" => "A_:0+1",
            "claw" => "Cs:0+1+2+3", // 0 joined to 1, 2 and 3
            _ => game,
        };
        let (graph6, roots) = spelled.split_once(':')?;
        let graph = read_graph6(graph6).ok()?;
        let digit = |root: &str| root.parse().ok().filter(|_| root.len() == 1);
        let roots: Vec<usize> = roots.split('+').map(digit).collect::<Option<_>>()?;
        let is_pattern = (2..=MAX_PATTERN_ORDER).contains(&graph.order()) && graph.is_connected();
        if !is_pattern || !roots.is_sorted_by(|a, b| a < b) || roots.iter().any(|&root| root >= graph.order()) {
            return None;
        }
        let mut from_roots: Vec<_> = roots.iter().map(|&root| renumbered_from(&graph, root)).collect();
        from_roots.sort();
        from_roots.dedup();
        Some(Self { order: graph.order(), edges: graph.edges().collect(), roots, from_roots })
    }

    /// [`Pattern::parse`], with the reason to reject.
    pub fn read(game: &str) -> Result<Self, Rejection> {
        Self::parse(game).ok_or_else(|| Rejection::BadGame(game.to_owned()))
    }

    pub fn order(&self) -> usize {
        self.order
    }

    /// The copy that sends the pattern's vertex `i` to `images[i]`, if that is a copy within `position`.
    pub fn copy_at<const W: usize>(&self, graph: &Graph, position: Bits<W>, images: &[u16]) -> Option<Bits<W>> {
        let copy = distinct_members(position, images).filter(|copy| copy.len() == self.order())?;
        self.edges.iter().all(|&(u, v)| graph.has_edge(images[u].into(), images[v].into())).then_some(copy)
    }

    /// The first legal reply to `opening` that passes `test`.
    pub fn find_reply<const W: usize>(
        &self,
        graph: &Graph,
        position: Bits<W>,
        opening: usize,
        mut test: impl FnMut(Bits<W>) -> bool,
    ) -> Option<Bits<W>> {
        if !position.contains(opening) {
            return None;
        }
        let mut images = [opening; MAX_PATTERN_ORDER];
        self.from_roots.iter().find_map(|pattern| extend(pattern, graph, position, &mut images, 1, &mut test))
    }

    /// The vertex sets of the legal replies to `opening`, each once.
    pub fn replies<const W: usize>(&self, graph: &Graph, position: Bits<W>, opening: usize) -> Vec<Bits<W>> {
        let mut replies = BTreeSet::new();
        self.find_reply(graph, position, opening, |reply| {
            replies.insert(reply.0);
            false
        });
        replies.into_iter().map(Bits).collect()
    }

    pub fn is_opening<const W: usize>(&self, graph: &Graph, position: Bits<W>, vertex: usize) -> bool {
        self.find_reply(graph, position, vertex, |_| true).is_some()
    }

    pub fn has_copy<const W: usize>(&self, graph: &Graph, position: Bits<W>) -> bool {
        position.len() >= self.order() && position.iter().any(|vertex| self.is_opening(graph, position, vertex))
    }
}

/// What the commands call a game: `p4`, `c4`, `k4` or `s4` for a path, cycle, clique or star that is rooted anywhere.
pub(crate) fn short_name(game: &str) -> String {
    let named = game.split_once(':').and_then(|(graph6, roots)| {
        let graph = read_graph6(graph6).ok().filter(|graph| graph.order() == roots.split('+').count())?;
        let (order, size) = (graph.order(), graph.size());
        match (0..order).map(|vertex| graph.degree(vertex)).max()? {
            ..=2 => Some(format!("{}{order}", if size < order { 'p' } else { 'c' })),
            degree if degree == size => Some(format!("s{size}")),
            _ => (2 * size == order * (order - 1)).then(|| format!("k{order}")),
        }
    });
    named.unwrap_or_else(|| game.to_owned())
}

/// A graph has one spelling in graph6, and no other is allowed: no sparse6, header or stray padding.
pub(crate) fn read_graph6(text: &str) -> Result<Graph, Rejection> {
    let graph = Graph::from_graph6(text)?;
    if graph.to_graph6() == text { Ok(graph) } else { Err(Rejection::OutOfRange("a graph must be in plain graph6")) }
}

/// `vertices` as a set, if they are distinct members of `within`.
pub(crate) fn distinct_members<const W: usize>(within: Bits<W>, vertices: &[u16]) -> Option<Bits<W>> {
    vertices.iter().map(|&vertex| usize::from(vertex)).try_fold(Bits::EMPTY, |set, vertex| {
        (within.contains(vertex) && !set.contains(vertex)).then(|| set | Bits::single(vertex))
    })
}

fn renumbered_from(pattern: &Graph, root: usize) -> Graph {
    let mut order = vec![root];
    while let Some(next) = order.iter().flat_map(|&u| pattern.neighbours(u)).find(|v| !order.contains(v)) {
        order.push(next);
    }
    pattern.induced(&order)
}

/// Given the images of the pattern's vertices below `next`, tries every way to place the others.
fn extend<const W: usize>(
    pattern: &Graph,
    graph: &Graph,
    position: Bits<W>,
    images: &mut [usize],
    next: usize,
    test: &mut impl FnMut(Bits<W>) -> bool,
) -> Option<Bits<W>> {
    let used: Bits<W> = images[..next].iter().copied().collect();
    if next == pattern.order() {
        return test(used).then_some(used);
    }
    let others = |u, v| pattern.neighbourhood::<1>(u) - Bits::single(v);
    let mut candidates = position - used;
    for (earlier, &image) in images[..next].iter().enumerate() {
        if pattern.has_edge(earlier, next) {
            candidates &= graph.neighbourhood(image);
        }
        // Swapping the images of twins gives the same copy, so twins other than the root go in increasing order.
        if earlier > 0 && others(earlier, next) == others(next, earlier) {
            candidates -= Bits::below(image);
        }
    }
    candidates.iter().find_map(|image| {
        images[next] = image;
        extend(pattern, graph, position, images, next + 1, test)
    })
}
