use fastrand::Rng;
use itertools::Itertools;
use matcher_families::{FamilyList, grid};

use super::*;
use crate::geometry::least;

fn shuffled(graph: &Graph, rng: &mut Rng) -> Graph {
    let mut labels = (0..graph.order()).collect_vec();
    rng.shuffle(&mut labels);
    graph.induced(&labels)
}

fn members(families: &str) -> impl Iterator<Item = Graph> {
    families.parse::<FamilyList>().unwrap().members().map(|(_, graph)| graph)
}

fn count_distinct(values: impl Iterator<Item = f64>) -> usize {
    values.map(|value| (value * 1e3).round() as i64).unique().count()
}

fn random_tree(order: usize, rng: &mut Rng) -> Graph {
    Graph::from_edges(order, (1..order).map(|v| (rng.usize(..v), v)))
}

fn random_mop(order: usize, rng: &mut Rng) -> Graph {
    let (mut graph, mut boundary) = (Graph::from_edges(order, [(0, 1)]), vec![0, 1]);
    for ear in 2..order {
        let side = rng.usize(1..boundary.len());
        boundary[side - 1..=side].iter().for_each(|&end| graph.add_edge(ear, end));
        boundary.insert(side, ear);
    }
    graph
}

fn crossings(layout: &Layout) -> usize {
    let pieces =
        layout.edges.iter().flat_map(|(_, curve)| (0..=8).map(|i| curve.at(f64::from(i) / 8.0)).tuple_windows());
    let parts = |(a, b): (Point, Point), (c, d): (Point, Point)| {
        let normal = (b - a).normal();
        normal.dot(c - a) * normal.dot(d - a) < -1e-12
    };
    pieces.collect_vec().into_iter().array_combinations().filter(|&[a, b]| parts(a, b) && parts(b, a)).count()
}

/// Vertices stand apart, and no edge comes within a vertex's radius of one that is not on it.
fn assert_legible(graph: &Graph) -> Layout {
    let layout = Layout::of(graph);
    assert_eq!(layout.edges.iter().map(|(ends, _)| *ends).collect_vec(), graph.edges().collect_vec());
    let closest = least(layout.vertices.iter().array_combinations().map(|[&a, &b]| (a - b).length()));
    assert!(closest > SPACING - 1e-6, "{graph:?}: vertices {closest} apart");
    for (&((u, v), curve), w) in layout.edges.iter().cartesian_product(0..graph.order()) {
        assert_eq!((curve.from, curve.to), (layout.vertices[u], layout.vertices[v]));
        assert!(w == u || w == v || curve.distance(layout.vertices[w]) > 0.2, "{graph:?}: {u}-{v} touches {w}");
    }
    layout
}

#[test]
fn grids_are_found_under_any_labelling() {
    let mut rng = Rng::with_seed(1);
    for (rows, columns) in (2..7).cartesian_product(2..7) {
        let plain = grid(rows, columns);
        assert_eq!(grid_rows(&plain).unwrap(), (0..rows * columns).collect_vec().chunks(columns).collect_vec());
        let layout = assert_legible(&shuffled(&plain, &mut rng));
        assert!(layout.edges.iter().all(|(_, curve)| (curve.to - curve.from).length() == 1.0));
    }
}

#[test]
fn a_grid_with_two_edges_crossed_over_is_no_grid() {
    let mut graph = grid(4, 4);
    [(5, 6), (9, 10)].into_iter().for_each(|(u, v)| graph.remove_edge(u, v));
    [(5, 10), (6, 9)].into_iter().for_each(|(u, v)| graph.add_edge(u, v));
    assert_eq!(grid_rows(&graph), None);
}

#[test]
fn forests_and_mops_are_drawn_without_crossings() {
    let mut rng = Rng::with_seed(2);
    for order in 3..50 {
        let forest = random_tree(order, &mut rng).disjoint_union(&random_tree(order / 3, &mut rng));
        for graph in [forest, random_mop(order, &mut rng)] {
            assert_eq!(crossings(&assert_legible(&shuffled(&graph, &mut rng))), 0, "{graph:?}");
        }
    }
}

#[test]
fn a_mop_stands_on_a_circle() {
    let mut rng = Rng::with_seed(3);
    let layout = Layout::of_connected(&shuffled(&random_mop(17, &mut rng), &mut rng));
    assert!(layout.vertices.iter().all(|at| (at.length() - layout.vertices[0].length()).abs() < 1e-9));
}

#[test]
fn a_graph_with_a_cut_vertex_is_no_polygon() {
    for graph6 in ["D{O", "D{C", "D{c"] {
        assert!(polygon::outerplanar(&Graph::from_graph6(graph6).unwrap()).is_none(), "{graph6}");
    }
}

#[test]
fn rook_graphs_have_two_rows_and_coronas_two_rings() {
    let mut rng = Rng::with_seed(4);
    for m in 4..15 {
        let clique = (0..m).array_combinations().map(|[u, v]| (u, v));
        let rook = clique.clone().flat_map(|(u, v)| [(u, v), (u + m, v + m)]).chain((0..m).map(|v| (v, v + m)));
        let layout = assert_legible(&shuffled(&Graph::from_edges(2 * m, rook), &mut rng));
        assert_eq!(layout.vertices.iter().map(|at| at.y.to_bits()).unique().count(), 2);

        let corona =
            shuffled(&Graph::from_edges(3 * m, clique.chain((m..3 * m).map(|leaf| (leaf % m, leaf)))), &mut rng);
        assert_legible(&corona);
        assert_eq!(count_distinct(Layout::of_connected(&corona).vertices.iter().map(|at| at.length())), 2);
    }
}

#[test]
fn small_random_graphs_are_legible() {
    let mut rng = Rng::with_seed(5);
    for (order, percent) in (0..12).cartesian_product([15, 25, 35, 50, 70]) {
        assert_legible(&Graph::from_edges(
            order,
            (0..order).array_combinations().map(|[u, v]| (u, v)).filter(|_| rng.u8(..100) < percent),
        ));
    }
}

#[test]
fn prisms_and_wheels_stand_on_circles_with_no_crossing() {
    let mut rng = Rng::with_seed(6);
    for graph in members("prism:4..16, wheel:3..16, wheel:28, friendship:3..7").map(|graph| shuffled(&graph, &mut rng))
    {
        assert_eq!(crossings(&assert_legible(&graph)), 0, "{graph:?}");
        assert_eq!(count_distinct(Layout::of_connected(&graph).vertices.iter().map(|at| at.length())), 2, "{graph:?}");
    }
    for graph in members("prism:105, wheel:210, cylinder:3..4x3..6") {
        assert_eq!(Layout::of(&shuffled(&graph, &mut rng)).clutter(0.2), 0, "{graph:?}");
    }
}

#[test]
fn the_petersen_graph_is_a_star_in_a_pentagon() {
    let mut rng = Rng::with_seed(7);
    for _ in 0..10 {
        let layout = Layout::of_connected(&shuffled(&matcher_families::petersen(5, 2), &mut rng));
        assert_eq!((count_distinct(layout.vertices.iter().map(|at| at.length())), layout.clutter(0.3)), (2, 5));
    }
}

#[test]
fn complete_bipartite_graphs_have_two_rows() {
    let mut rng = Rng::with_seed(8);
    for graph in members("complete-bipartite:2..6x3..9") {
        assert_eq!(count_distinct(assert_legible(&shuffled(&graph, &mut rng)).vertices.iter().map(|at| at.y)), 2);
    }
}

#[test]
fn trees_of_sixty_vertices_fit_the_page() {
    let mut rng = Rng::with_seed(9);
    // A parent from among the first few makes a bushy tree, and from among the last few a long one.
    for (early, late) in [1, 2, 3, 6, 20, 60].into_iter().cartesian_product([1, 2, 4, 60]) {
        for share in [0.0, 0.3, 0.6, 1.0] {
            let mut parent = |v: usize| {
                if rng.f64() < share { rng.usize(..v.min(early)) } else { rng.usize(v.saturating_sub(late)..v) }
            };
            let tree = Graph::from_edges(60, (1..60).map(|v| (parent(v), v)));
            let layout = assert_legible(&tree);
            assert!(layout.overflow() <= 1.0 && crossings(&layout) == 0, "{tree:?}");
        }
    }
}
