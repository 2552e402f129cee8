//! Packing numbers against brute force, the reference values and closed forms.

mod brute_force;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use brute_force::{extremes, holds_copy};
use fastrand::Rng;
use itertools::Itertools;
use matcher_core::{Budget, Pattern, Unfinished, maximum_packing, packing_number, smallest_maximal_packing};
use matcher_families::{Family, caterpillar, comb, complete, cycle, double_corona, grid, path, rook};
use matcher_graph::Graph;

fn pattern(name: &str) -> Pattern {
    name.parse().unwrap()
}

/// μ, from a packing whose copies have been checked.
fn most(graph: &Graph, pattern: &Pattern) -> usize {
    let packing = maximum_packing(graph, pattern, &Budget::default()).unwrap();
    assert!(packing.iter().flatten().all_unique(), "{graph:?} {pattern}");
    assert!(packing.iter().all(|copy| holds_copy(graph, copy, pattern)), "{graph:?} {pattern}");
    packing.len()
}

fn fewest(graph: &Graph, pattern: &Pattern) -> usize {
    smallest_maximal_packing(graph, pattern, &Budget::default()).unwrap()
}

fn random_graph(rng: &mut Rng, order: usize, mean_degree: f64) -> Graph {
    Graph::from_edges(
        order,
        (0..order).array_combinations().map(|[u, v]| (u, v)).filter(|_| rng.f64() * (order as f64) < mean_degree),
    )
}

fn random_tree(rng: &mut Rng, order: usize) -> Graph {
    shuffled(&Graph::from_edges(order, (1..order).map(|v| (rng.usize(..v), v))), rng)
}

fn shuffled(graph: &Graph, rng: &mut Rng) -> Graph {
    let mut order = (0..graph.order()).collect_vec();
    rng.shuffle(&mut order);
    graph.induced(&order)
}

fn complete_bipartite(left: usize, right: usize) -> Graph {
    Graph::from_edges(left + right, (0..left).cartesian_product(left..left + right))
}

#[test]
fn reference_values_agree() {
    let rows = include_str!("../data/reference-values.csv").lines().skip(1).map(|row| row.split(',').collect_vec());
    assert_eq!(rows.clone().count(), 257);
    for row in rows {
        let graph = Graph::from_graph6(row[0]).unwrap();
        let number = |pattern| packing_number(&graph, &pattern, &Budget::default()).unwrap().to_string();
        assert_eq!([number(Pattern::star()), number(Pattern::edge())], [row[2], row[10]], "{graph:?}");
    }
}

#[test]
fn all_small_connected_graphs_match_brute_force() {
    let patterns = ["edge", "stripe", "k3", "claw", "p4", "c4"].map(pattern);
    for graph in (1..=7).flat_map(|order| Family::Connected.at(order).unwrap().members()) {
        for pattern in &patterns {
            assert_eq!(
                (most(&graph, pattern), fewest(&graph, pattern)),
                extremes(&graph, pattern),
                "{graph:?} {pattern}"
            );
        }
    }
}

#[test]
fn random_graphs_and_trees_match_brute_force() {
    let paw = Pattern::new(Graph::from_edges(4, [(0, 1), (1, 2), (2, 0), (2, 3)]), &[3]).unwrap();
    let patterns = ["edge", "star", "star", "k3", "claw", "p4", "c4", "p5"].map(pattern);
    let mut rng = Rng::with_seed(1);
    for (round, pattern) in patterns.iter().chain([&paw]).cycle().take(360).enumerate() {
        let (order, mean_degree) = (rng.usize(0..=16), 1.0 + 4.0 * rng.f64());
        let graph =
            if round % 4 == 0 { random_tree(&mut rng, order) } else { random_graph(&mut rng, order, mean_degree) };
        assert_eq!((most(&graph, pattern), fewest(&graph, pattern)), extremes(&graph, pattern), "{graph:?} {pattern}");
    }
}

#[test]
fn graphs_full_of_twins_match_brute_force() {
    let mut rng = Rng::with_seed(5);
    for pattern in ["star", "claw", "k3", "c4"].map(pattern).iter().cycle().take(60) {
        let kinds = (0..14).map(|_| rng.usize(..6).min(rng.usize(..6))).collect_vec();
        let joined = (0..36).map(|_| rng.u8(..3) == 0).collect_vec();
        let is_edge = |&(u, v): &(usize, usize)| joined[6 * kinds[u].min(kinds[v]) + kinds[u].max(kinds[v])];
        let graph = Graph::from_edges(14, (0..14).array_combinations().map(|[u, v]| (u, v)).filter(is_edge));
        assert_eq!((most(&graph, pattern), fewest(&graph, pattern)), extremes(&graph, pattern), "{graph:?} {pattern}");
    }
}

#[test]
fn labels_do_not_matter_on_larger_graphs() {
    let mut rng = Rng::with_seed(2);
    for pattern in ["edge", "star", "k3", "claw", "p4"].map(pattern).iter().cycle().take(60) {
        let (order, mean_degree) = (rng.usize(40..90), 2.0 + rng.f64());
        let graph = random_graph(&mut rng, order, mean_degree);
        assert_eq!(most(&graph, pattern), most(&shuffled(&graph, &mut rng), pattern), "{graph:?} {pattern}");
    }
}

#[test]
fn large_families_have_their_packing_numbers() {
    let (mut rng, p3) = (Rng::with_seed(3), Pattern::star());
    let corona = |m| Graph::from_edges(2 * m, complete(m).edges().chain((0..m).map(|v| (v, m + v))));
    for (graph, expected) in [
        (grid(20, 21), 140),
        (grid(2, 300), 200),
        (rook(60), 40),
        (double_corona(&complete(100)), 100),
        (caterpillar(341), 341),
        (comb(341), 341),
        (cycle(1024), 341),
        (corona(41), 20),
        (complete_bipartite(10, 100), 10),
        (complete_bipartite(30, 300), 30),
    ] {
        assert_eq!(most(&shuffled(&graph, &mut rng), &p3), expected, "order {}", graph.order());
    }
    assert_eq!(most(&shuffled(&grid(31, 31), &mut rng), &Pattern::edge()), 480);
    assert_eq!(most(&grid(9, 11), &pattern("c4")), 20);
}

#[test]
fn large_families_have_their_smallest_maximal_packings() {
    let p3 = Pattern::star();
    // A copy and the two vertices beyond it take up five places on a path.
    assert_eq!(fewest(&path(1022), &p3), 204);
    assert_eq!(fewest(&shuffled(&caterpillar(341), &mut Rng::with_seed(6)), &p3), 114);
    assert_eq!(fewest(&cycle(61), &p3), 13);
    assert_eq!(fewest(&path(1024), &Pattern::edge()), 341);
    assert_eq!(fewest(&double_corona(&complete(19)), &p3), 7);
    assert_eq!(fewest(&rook(15), &p3), 9);
    assert_eq!(fewest(&complete(40), &p3), 13);
    assert_eq!(fewest(&complete_bipartite(15, 20), &p3), 8);
}

#[test]
fn a_spent_budget_gives_true_bounds() {
    let budget = Budget::default().with_stop_flag(Arc::new(AtomicBool::new(true)));
    let (mut rng, claw, mut unfinished) = (Rng::with_seed(4), Pattern::claw(), [0, 0]);
    for _ in 0..40 {
        let graph = random_graph(&mut rng, 24, 3.0);
        let hurried = [packing_number(&graph, &claw, &budget), smallest_maximal_packing(&graph, &claw, &budget)];
        for ((result, exact), count) in
            hurried.into_iter().zip([most(&graph, &claw), fewest(&graph, &claw)]).zip(&mut unfinished)
        {
            *count += usize::from(result.is_err());
            let range = result.map_or_else(|Unfinished(bounds)| bounds.lower..=bounds.upper, |value| value..=value);
            assert!(range.contains(&exact), "{graph:?}");
        }
    }
    assert!(unfinished.iter().all(|&count| count > 0));
}

#[test]
fn a_deadline_ends_the_search_for_a_single_copy() {
    let (graph, odd_cycle) = (complete_bipartite(200, 200), pattern("c7"));
    let budget = Budget::default().with_timeout(Duration::from_millis(20));
    assert!(packing_number(&graph, &odd_cycle, &budget).is_err());
    assert!(smallest_maximal_packing(&graph, &odd_cycle, &budget).is_err());
}
