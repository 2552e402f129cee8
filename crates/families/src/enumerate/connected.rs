//! Connected graphs, by McKay's canonical augmentation.
//!
//! Every graph has one *parent*: itself less a vertex of least degree, with ties broken in a way that isomorphisms
//! respect. A graph's children come from joining a new vertex to one set from each orbit of vertex sets, and keeping
//! the result if the new vertex is one that it would lose. Ancestors may be disconnected. A run is the connected
//! grandchildren of one graph.

use std::iter;

use matcher_graph::{Bits, Graph};
use matcher_symmetry::Symmetry;

use super::Stream;

/// There are 1.6 × 10¹¹ connected graphs of this order.
pub const MAX_ORDER: usize = 12;

type Set = Bits<1>;

#[derive(Clone, Debug)]
pub struct Run {
    order: usize,
    ancestor: Graph,
}

pub fn runs(order: usize) -> impl Iterator<Item = Run> {
    descendants(Graph::default(), order.saturating_sub(2)).map(move |ancestor| Run { order, ancestor })
}

impl Run {
    pub fn graphs(self) -> impl Iterator<Item = Graph> {
        descendants(self.ancestor, self.order - 1).flat_map(|parent| children(&parent, true))
    }
}

fn descendants(ancestor: Graph, order: usize) -> Stream<Graph> {
    if ancestor.order() == order {
        return Box::new(iter::once(ancestor));
    }
    Box::new(descendants(ancestor, order - 1).flat_map(|parent| children(&parent, false)))
}

fn children(graph: &Graph, connected: bool) -> impl Iterator<Item = Graph> + use<> {
    let (parent, order) = (Parent::new(graph), graph.order());
    let components: Vec<_> = graph.components(Set::below(order)).filter(|_| connected).collect();
    let generators = Symmetry::of(graph).generators;
    let (mut seen, mut orbit, mut kept) = (Bits::<{ (1 << MAX_ORDER) / 128 }>::EMPTY, Vec::new(), Vec::new());
    parent.for_each_least_degree_set(|set| {
        let connects = || components.iter().all(|component| component.intersects(set));
        if seen.contains(set.0[0] as usize) || !connects() || !parent.would_lose_new_vertex(set) {
            return;
        }
        kept.push(set);
        orbit.push(set);
        while let Some(set) = orbit.pop() {
            for generator in &generators {
                let image: Set = set.iter().map(|vertex| generator[vertex]).collect();
                if !seen.contains(image.0[0] as usize) {
                    seen.insert(image.0[0] as usize);
                    orbit.push(image);
                }
            }
        }
    });
    kept.into_iter().map(move |set| parent.child(set))
}

struct Parent {
    /// The graph with the new vertex, not yet joined to anything.
    grown: Graph,
    new: usize,
    rows: [Set; MAX_ORDER],
    degrees: [usize; MAX_ORDER],
    of_degree: [Set; MAX_ORDER],
}

impl Parent {
    fn new(graph: &Graph) -> Self {
        let (mut rows, mut degrees, mut of_degree) = ([Set::EMPTY; MAX_ORDER], [0; MAX_ORDER], [Set::EMPTY; MAX_ORDER]);
        for vertex in 0..graph.order() {
            (rows[vertex], degrees[vertex]) = (graph.neighbourhood(vertex), graph.degree(vertex));
            of_degree[degrees[vertex]].insert(vertex);
        }
        Self {
            grown: Graph::from_edges(graph.order() + 1, graph.edges()),
            new: graph.order(),
            rows,
            degrees,
            of_degree,
        }
    }

    fn child(&self, set: Set) -> Graph {
        let mut child = self.grown.clone();
        set.iter().for_each(|vertex| child.add_edge(vertex, self.new));
        child
    }

    /// Visits the neighbourhoods that would give the new vertex the least degree.
    fn for_each_least_degree_set(&self, mut visit: impl FnMut(Set)) {
        fn subsets(chosen: Set, mut free: Set, more: usize, visit: &mut impl FnMut(Set)) {
            if more == 0 {
                return visit(chosen);
            }
            while let Some(vertex) = free.pop_first() {
                subsets(chosen | Set::single(vertex), free, more - 1, visit);
            }
        }
        let (all, least) = (Set::below(self.new), self.degrees[..self.new].iter().copied().min().unwrap_or(0));
        (0..=least).for_each(|degree| subsets(Set::EMPTY, all, degree, &mut visit));
        let lowest = self.of_degree[least];
        if let Some(more) = (least + 1).checked_sub(lowest.len()) {
            subsets(lowest, all - lowest, more, &mut visit);
        }
    }

    /// Whether the new vertex, joined to `set`, is in the orbit that the child loses to give its parent.
    /// The vertices of least degree are whittled down by ever dearer invariants, most often by the first.
    fn would_lose_new_vertex(&self, set: Set) -> bool {
        let (new, degree) = (self.new, set.len());
        let raised = degree.checked_sub(1).map_or(Set::EMPTY, |lower| self.of_degree[lower]);
        let mut rivals = raised | (self.of_degree[degree] - set);
        if rivals.is_empty() {
            return true;
        }
        let (mut rows, mut colours) = (self.rows, self.degrees.map(|degree| mix(degree as u64)));
        for vertex in set {
            rows[vertex].insert(new);
            colours[vertex] = mix(self.degrees[vertex] as u64 + 1);
        }
        (rows[new], colours[new]) = (set, mix(degree as u64));
        for round in 0..3 {
            let score = |vertex: usize| rows[vertex].iter().fold(0u64, |sum, other| sum.wrapping_add(colours[other]));
            let ours = score(new);
            for rival in rivals {
                match score(rival).cmp(&ours) {
                    std::cmp::Ordering::Greater => return false,
                    std::cmp::Ordering::Less => rivals.remove(rival),
                    std::cmp::Ordering::Equal => {}
                }
            }
            // A twin of the new vertex is in its orbit.
            if rivals.iter().all(|rival| rows[rival] - Set::single(new) == set - Set::single(rival)) {
                return true;
            }
            if round < 2 {
                colours = std::array::from_fn(|vertex| mix(score(vertex).wrapping_add(colours[vertex] >> 1)));
            }
        }
        rivals.insert(new);
        let Symmetry { canonical_order, orbits, .. } = Symmetry::of(&self.child(set));
        canonical_order
            .into_iter()
            .find(|&vertex| rivals.contains(vertex))
            .is_some_and(|lost| orbits[lost] == orbits[new])
    }
}

fn mix(value: u64) -> u64 {
    let spread = value.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (spread ^ spread >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

/// Counts all graphs by Burnside's lemma, and undoes the Euler transform that builds them from connected ones.
pub fn count(order: usize) -> u64 {
    let factorial = |n: usize| (1..=n as u128).product::<u128>();
    let graphs: Vec<u128> =
        (0..=order).map(|n| fixed_graphs(&mut Vec::new(), n, factorial(n)) / factorial(n)).collect();
    let (mut divisor_sums, mut connected) = (vec![0; order + 1], vec![0; order + 1]);
    for n in 1..=order {
        divisor_sums[n] = n as u128 * graphs[n] - (1..n).map(|k| divisor_sums[k] * graphs[n - k]).sum::<u128>();
        let smaller: u128 = (1..n).filter(|d| n % d == 0).map(|d| d as u128 * connected[d]).sum();
        connected[n] = (divisor_sums[n] - smaller) / n as u128;
    }
    connected[order] as u64
}

/// Sums the labelled graphs fixed by each permutation whose longest cycles are `cycles`, with `left` points in others.
/// `ways` is n! divided by the symmetries of `cycles`.
fn fixed_graphs(cycles: &mut Vec<usize>, left: usize, ways: u128) -> u128 {
    if left == 0 {
        return ways;
    }
    let gcd = |a: usize, b: usize| (1..=a).rfind(|&d| a.is_multiple_of(d) && b.is_multiple_of(d)).unwrap_or(1);
    let lengths = 1..=left.min(cycles.last().copied().unwrap_or(left));
    let with_cycle = |length: usize| {
        let edge_orbits = length / 2 + cycles.iter().map(|&other| gcd(length, other)).sum::<usize>();
        cycles.push(length);
        let repeats = cycles.iter().filter(|&&other| other == length).count();
        let fixed = fixed_graphs(cycles, left - length, ways / (length * repeats) as u128);
        cycles.pop();
        fixed << edge_orbits
    };
    lengths.map(with_cycle).sum()
}
