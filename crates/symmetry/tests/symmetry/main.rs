//! Canonical forms and groups against brute force, known group orders and relabelling.

use std::collections::HashSet;

use fastrand::Rng;
use itertools::Itertools;
use matcher_graph::Graph;
use matcher_symmetry::{Symmetry, canonical_form, isomorphism};

fn graph_where(order: usize, mut joined: impl FnMut(usize, usize) -> bool) -> Graph {
    Graph::from_edges(order, (0..order).array_combinations().map(|[u, v]| (u, v)).filter(|&(u, v)| joined(u, v)))
}

fn all_labelled(order: usize) -> impl Iterator<Item = Graph> {
    let pairs = order * order.saturating_sub(1) / 2;
    (0..1u32 << pairs).map(move |bits| graph_where(order, |u, v| bits >> (v * (v - 1) / 2 + u) & 1 == 1))
}

fn shuffled(graph: &Graph, rng: &mut Rng) -> Graph {
    let mut order = (0..graph.order()).collect_vec();
    rng.shuffle(&mut order);
    graph.induced(&order)
}

fn generated_group(graph: &Graph) -> HashSet<Vec<usize>> {
    let generators = Symmetry::of(graph).generators;
    let (mut group, mut pending) = (HashSet::new(), vec![(0..graph.order()).collect_vec()]);
    while let Some(element) = pending.pop() {
        if group.insert(element.clone()) {
            pending.extend(generators.iter().map(|generator| element.iter().map(|&v| generator[v]).collect()));
        }
    }
    group
}

fn rook_4x4() -> Graph {
    graph_where(16, |u, v| u / 4 == v / 4 || u % 4 == v % 4)
}

/// Strongly regular with the same parameters as the 4×4 rook's graph.
fn shrikhande() -> Graph {
    let steps = [(0, 1), (0, 3), (1, 0), (3, 0), (1, 1), (3, 3)];
    graph_where(16, |u, v| steps.contains(&((v / 4 + 4 - u / 4) % 4, (v % 4 + 4 - u % 4) % 4)))
}

#[test]
fn labelled_graphs_fall_into_the_known_number_of_classes() {
    let classes = |order| all_labelled(order).map(|graph| canonical_form(&graph)).unique().count();
    assert_eq!((0..=6).map(classes).collect_vec(), [1, 1, 2, 4, 11, 34, 156]);
}

#[test]
fn generators_and_orbits_match_brute_force() {
    let mut rng = Rng::with_seed(1);
    for graph in all_labelled(6).map(|graph| canonical_form(&graph)).unique() {
        let graph = shuffled(&graph, &mut rng);
        let group: HashSet<_> = (0..6).permutations(6).filter(|order| graph.induced(order) == graph).collect();
        let orbits = (0..6).map(|v| group.iter().map(|element| element[v]).min().unwrap()).collect_vec();
        assert_eq!((generated_group(&graph), Symmetry::of(&graph).orbits), (group, orbits), "{graph:?}");
    }
}

#[test]
fn regular_graphs_have_their_known_groups() {
    let petersen = Graph::from_graph6("IheA@GUAo").unwrap();
    let cube = graph_where(16, |u, v| (u ^ v).is_power_of_two());
    let paley = graph_where(17, |u, v| (1..17).any(|root| root * root % 17 == v - u));
    let mut rng = Rng::with_seed(2);
    for (graph, order) in [(petersen, 120), (cube, 384), (paley, 136), (rook_4x4(), 1152), (shrikhande(), 192)] {
        for _ in 0..10 {
            assert_eq!(generated_group(&shuffled(&graph, &mut rng)).len(), order, "{graph:?}");
        }
    }
}

#[test]
fn graphs_that_refinement_confuses_are_told_apart() {
    assert_eq!(isomorphism(&rook_4x4(), &shrikhande()), None);
    let mut rng = Rng::with_seed(3);
    let both = rook_4x4().disjoint_union(&shrikhande());
    let complement = graph_where(32, |u, v| !both.has_edge(u, v));
    assert_eq!(Symmetry::of(&shuffled(&complement, &mut rng)).orbits.into_iter().unique().count(), 2);
    assert!((0..20).map(|_| canonical_form(&shuffled(&complement, &mut rng))).all_equal());
}

#[test]
fn cones_over_cycles_have_one_form_each() {
    let mut rng = Rng::with_seed(4);
    for count in [5; 100].into_iter().chain([40]) {
        let cycle = |length: usize| Graph::from_edges(length, (0..length).circular_tuple_windows());
        let lengths = (0..count).map(|_| rng.usize(3..7)).collect_vec();
        let cycles = lengths.iter().fold(Graph::edgeless(1), |graph, &length| graph.disjoint_union(&cycle(length)));
        let cone = graph_where(cycles.order(), |u, v| u == 0 || cycles.has_edge(u, v));
        let other = shuffled(&cone, &mut rng);
        assert_eq!(canonical_form(&cone), canonical_form(&other), "{cone:?}");
        assert_eq!(Symmetry::of(&other).orbits.iter().unique().count(), 1 + lengths.iter().unique().count());
    }
}

#[test]
fn the_largest_graphs_are_mapped_onto_their_relabellings() {
    let mut rng = Rng::with_seed(5);
    for graph in [
        graph_where(1024, |_, _| false),
        graph_where(1024, |u, _| u == 0),
        graph_where(1024, |u, v| v == u + 1),
        graph_where(1023, |u, v| u == (v - 1) / 2),
        graph_where(1024, |u, v| v == u + 32 || (v == u + 1 && v % 32 > 0)),
        graph_where(300, |_, _| true),
        graph_where(300, |u, v| u / 150 == v / 150 || v == u + 150),
        graph_where(300, |_, _| rng.bool()),
    ] {
        let other = shuffled(&graph, &mut rng);
        let map = isomorphism(&graph, &other).unwrap();
        assert!(other.induced(&map) == graph);
    }
}

#[test]
fn colours_are_kept_by_the_group_and_by_the_canonical_order() {
    let mut rng = Rng::with_seed(7);
    let form = |graph: &Graph, colours: &[usize]| {
        let order = Symmetry::of_coloured(graph, colours).canonical_order;
        (graph.induced(&order), order.iter().map(|&vertex| colours[vertex]).collect_vec())
    };
    for graph in all_labelled(6).step_by(97) {
        let colours = (0..6).map(|_| rng.usize(..5) / 2).collect_vec();
        let recoloured = |order: &[usize]| order.iter().map(|&vertex| colours[vertex]).collect_vec();
        let keeps = |order: &Vec<usize>| recoloured(order) == colours && graph.induced(order) == graph;
        let group = (0..6).permutations(6).filter(keeps).collect_vec();
        let orbits = (0..6).map(|v| group.iter().map(|element| element[v]).min().unwrap()).collect_vec();
        assert_eq!(Symmetry::of_coloured(&graph, &colours).orbits, orbits, "{graph:?} {colours:?}");

        let mut order = (0..6).collect_vec();
        rng.shuffle(&mut order);
        assert_eq!(form(&graph.induced(&order), &recoloured(&order)), form(&graph, &colours));
        assert!(form(&graph, &colours).1.is_sorted());
    }
}

#[test]
fn a_search_that_is_stopped_gives_nothing() {
    let asked = std::cell::Cell::new(0);
    assert!(Symmetry::unless_stopped(&shrikhande(), &[], &|| asked.replace(asked.get() + 1) >= 2).is_none());
    assert!(asked.get() < 8);
}
