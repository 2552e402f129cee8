//! A small graph network that guesses which openings are best. It only orders moves, so no value depends on it.
//!
//! Each vertex starts with a signal that gives its degree. Each layer mixes a vertex's signal with the sum of its
//! neighbours'. The first channel of the last signal is the vertex's *merit*: the higher, the likelier a best opening.

use std::fmt;
use std::sync::OnceLock;

use matcher_graph::Bits;

/// The numbers in a signal.
pub const CHANNELS: usize = 16;
/// The layers of a network, which is how far it sees from a vertex.
pub const LAYERS: usize = 4;
/// What a layer lets through of a negative number.
pub const LEAK: f32 = 0.125;

/// What the network knows about one vertex at one layer.
pub type Signal = [f32; CHANNELS];

/// For each channel of a vertex's own signal and then of its neighbours' sum, what it adds to the next signal.
pub type Layer = [[Signal; CHANNELS]; 2];

/// The weights for one game.
#[derive(Clone, Default)]
pub struct Network {
    /// The first signal of a vertex of degree 1, 2, 3 and so on.
    pub by_degree: [Signal; CHANNELS],
    /// The layers, in order.
    pub layers: [Layer; LAYERS],
}

/// The working of a network on one graph, with the vertices renumbered from 0.
#[derive(Default)]
pub struct Trace {
    /// Each edge, once.
    pub edges: Vec<(usize, usize)>,
    /// The row of [`Network::by_degree`] for each vertex.
    pub rows: Vec<usize>,
    /// Before each layer and after the last, each vertex's signal and the sum of its neighbours'.
    pub signals: [Vec<[Signal; 2]>; LAYERS + 1],
}

impl Trace {
    /// The merit of each vertex, in increasing order of vertex.
    pub fn merits(&self) -> impl Iterator<Item = f32> {
        self.signals[LAYERS].iter().map(|[own, _]| own[0] - own[1])
    }
}

/// `sum += scale * signal`.
#[inline(always)]
pub fn add_scaled(sum: &mut Signal, scale: f32, signal: &Signal) {
    for channel in 0..CHANNELS {
        sum[channel] += scale * signal[channel];
    }
}

impl Network {
    /// The network for P3 that may be rooted at its `centre`, at an `end` or at either, if that game has one.
    pub fn trained(centre: bool, end: bool, max_initiates: bool) -> Option<&'static Self> {
        static NETWORKS: [OnceLock<Network>; 5] = [const { OnceLock::new() }; _];
        let (index, weights) = match (centre, end, max_initiates) {
            (true, false, true) => (0, include_str!("../weights/star-max.txt")),
            (true, false, false) => (1, include_str!("../weights/star-min.txt")),
            (false, true, true) => (2, include_str!("../weights/stripe-max.txt")),
            (false, true, false) => (3, include_str!("../weights/stripe-min.txt")),
            (true, true, true) => (4, include_str!("../weights/unrooted-max.txt")),
            _ => return None,
        };
        Some(NETWORKS[index].get_or_init(|| Self::parse(weights)))
    }

    /// Reads what [`Display`](fmt::Display) wrote.
    fn parse(text: &str) -> Self {
        let mut network = Self::default();
        let mut numbers = text.split_whitespace().flat_map(str::parse);
        network.weights().for_each(|weight| *weight = numbers.next().expect("the file has every weight"));
        network
    }

    /// Every weight.
    pub fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        self.by_degree.iter_mut().chain(self.layers.as_flattened_mut().as_flattened_mut()).flatten()
    }

    /// Runs the network on the subgraph on `vertices`.
    #[inline(always)]
    pub fn run<const W: usize>(&self, neighbours: impl Fn(usize) -> Bits<W>, vertices: Bits<W>, trace: &mut Trace) {
        let Trace { edges, rows, signals } = trace;
        edges.clear();
        rows.clear();
        for (index, vertex) in vertices.iter().enumerate() {
            let near = neighbours(vertex) & vertices;
            rows.push(near.len().clamp(1, CHANNELS) - 1);
            for other in near & Bits::below(vertex) {
                edges.push((index, (vertices & Bits::below(other)).len()));
            }
        }
        signals.iter_mut().for_each(Vec::clear);
        for &row in rows.iter() {
            signals[0].push([self.by_degree[row], [0.0; CHANNELS]]);
        }
        for (depth, layer) in self.layers.iter().enumerate() {
            let (before, after) = signals.split_at_mut(depth + 1);
            let (before, after) = (&mut before[depth], &mut after[0]);
            for &(one, other) in edges.iter() {
                let (from_one, from_other) = (before[one][0], before[other][0]);
                add_scaled(&mut before[one][1], 1.0, &from_other);
                add_scaled(&mut before[other][1], 1.0, &from_one);
            }
            for [own, around] in before.iter() {
                let mut sums = [[0.0; CHANNELS]; 2];
                for channel in 0..CHANNELS {
                    add_scaled(&mut sums[0], own[channel], &layer[0][channel]);
                    add_scaled(&mut sums[1], around[channel], &layer[1][channel]);
                }
                let mut next = [0.0; CHANNELS];
                for channel in 0..CHANNELS {
                    let sum = sums[0][channel] + sums[1][channel];
                    next[channel] = if sum > LEAK * sum { sum } else { LEAK * sum };
                }
                after.push([next, [0.0; CHANNELS]]);
            }
        }
    }
}

impl fmt::Display for Network {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (index, weight) in self.clone().weights().enumerate() {
            write!(out, "{weight:.3}{}", if (index + 1) % CHANNELS == 0 { "\n" } else { " " })?;
        }
        Ok(())
    }
}

#[test]
fn each_network_tells_vertices_apart_whatever_their_labels() {
    use matcher_graph::Graph;

    let edges = [(0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (2, 6), (1, 6)];
    let (graph, mirror) = (Graph::from_edges(7, edges), Graph::from_edges(7, edges.map(|(u, v)| (6 - u, 6 - v))));
    let games =
        [(true, false, true), (true, false, false), (false, true, true), (false, true, false), (true, true, true)];
    for (centre, end, max_initiates) in games {
        let network = Network::trained(centre, end, max_initiates).unwrap();
        let merits = |graph: &Graph| {
            let mut trace = Trace::default();
            network.run(|vertex| graph.neighbourhood::<1>(vertex), Bits::below(7), &mut trace);
            trace.merits().collect::<Vec<_>>()
        };
        let (merits, mirrored) = (merits(&graph), merits(&mirror));
        assert!(merits.iter().zip(mirrored.iter().rev()).all(|(one, other)| (one - other).abs() < 1e-3));
        assert!(merits.iter().any(|merit| (merit - merits[0]).abs() > 0.5));
    }
}
