//! Tests of the generators, the recognisers and the `NAME:SIZE` notation.

mod builders;
mod enumerators;
mod notation;
mod recognisers;

use fastrand::Rng;
use matcher_families::Selection;
use matcher_graph::Graph;

fn members(selection: &str) -> impl Iterator<Item = Graph> + use<> {
    selection.parse::<Selection>().unwrap().members()
}

fn shuffled(graph: &Graph, rng: &mut Rng) -> Graph {
    let mut order: Vec<_> = (0..graph.order()).collect();
    rng.shuffle(&mut order);
    graph.induced(&order)
}
