//! Each invariant against its definition.

use itertools::Itertools;
use matcher_core::{Budget, Game, Player, Solver, oracle};
use matcher_explore::{INFINITE, Scope, edge_deltas, vertex_deltas};
use matcher_families::cartesian_product;
use matcher_graph::Graph;

fn random_graphs() -> impl Iterator<Item = Graph> {
    let mut rng = fastrand::Rng::with_seed(3);
    (0..300).map(move |index| {
        let (order, share) = (index % 10, rng.u8(1..8));
        Graph::from_edges(order, (0..order).array_combinations().map(|[u, v]| (u, v)).filter(|_| rng.u8(..10) < share))
    })
}

fn distance(graph: &Graph, from: usize, to: usize) -> usize {
    let mut reached = vec![from];
    for steps in 0..graph.order() {
        if reached.contains(&to) {
            return steps;
        }
        reached = reached.iter().flat_map(|&vertex| graph.neighbours(vertex)).unique().collect();
    }
    INFINITE
}

fn without_edge(graph: &Graph, edge: (usize, usize)) -> Graph {
    Graph::from_edges(graph.order(), graph.edges().filter(|&other| other != edge))
}

fn without_vertex(graph: &Graph, vertex: usize) -> Graph {
    graph.induced(&(0..graph.order()).filter(|&other| other != vertex).collect_vec())
}

#[test]
fn invariants_meet_their_definitions() {
    let (budget, game) = (Budget::default(), Game::new("star".parse().unwrap(), Player::Max));
    for graph in random_graphs() {
        let mut scope = Scope::new(&graph, &budget);
        let mut get = |name: &str| scope.get(name.parse().unwrap(), &game).unwrap();
        let cycles = graph.edges().map(|(u, v)| INFINITE.min(1 + distance(&without_edge(&graph, (u, v)), u, v)));
        let girth = cycles.min().unwrap_or(INFINITE);
        let diameter = (0..graph.order()).array_combinations().map(|[u, v]| distance(&graph, u, v)).max();
        let is_claw = |[a, b, c]: [usize; 3]| !graph.has_edge(a, b) && !graph.has_edge(a, c) && !graph.has_edge(b, c);
        let has_claw = (0..graph.order()).any(|centre| graph.neighbours(centre).array_combinations().any(is_claw));
        assert_eq!((get("girth"), get("diameter")), (girth, diameter.unwrap_or(0)), "{graph:?}");
        assert_eq!((get("triangle_free") == 1, get("claw_free") == 1), (girth > 3, !has_claw), "{graph:?}");
        assert_eq!(get("matching"), get("packing(edge)"), "{graph:?}");
        assert_eq!(get("regular") == 1, get("min_degree") == get("max_degree"), "{graph:?}");
        assert_eq!(get("perfect") == 1, 3 * oracle::value(&graph, &game) == graph.order(), "{graph:?}");
    }
}

#[test]
fn deltas_are_the_changes_in_value() {
    // The grid is large enough for its symmetry to be used.
    let path = |order| Graph::from_edges(order, (0..order).tuple_windows());
    let (budget, mut critical) = (Budget::default(), [0, 0]);
    let graphs = random_graphs().chain([cartesian_product(&path(3), &path(6))]).collect_vec();
    for (graph, name) in graphs.iter().cartesian_product(["star", "stripe", "p4"]) {
        let game = Game::new(name.parse().unwrap(), Player::Max);
        let value = |graph: &Graph| Solver::new(graph, &game, &budget).value().unwrap() as isize;
        let edges = graph.edges().map(|edge| (edge, value(&without_edge(graph, edge)) - value(graph))).collect_vec();
        let vertices = (0..graph.order()).map(|v| value(&without_vertex(graph, v)) - value(graph)).collect_vec();
        let expected = [edges.iter().all(|&(_, delta)| delta != 0), !vertices.contains(&0)];

        let mut scope = Scope::new(graph, &budget);
        assert_eq!(edge_deltas(&mut scope, &game), Ok(edges), "{game} on {graph:?}");
        assert_eq!(vertex_deltas(&mut scope, &game), Ok(vertices), "{game} on {graph:?}");
        for (index, variable) in ["edge_critical", "vertex_critical"].into_iter().enumerate() {
            assert_eq!(scope.get(variable.parse().unwrap(), &game), Ok(expected[index].into()));
            critical[index] += usize::from(expected[index] && graph.size() > 0);
        }
    }
    assert!(critical[0] > 0 && critical[1] > 0);
}
