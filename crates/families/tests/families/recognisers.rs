use fastrand::Rng;
use itertools::Itertools;
use matcher_families::{Family, Forest, Size, comb, cycle, grid, outer_cycle, path, triangle_partition};
use matcher_graph::{Graph, VertexSet};

use crate::{members, shuffled};

#[test]
fn the_trees_that_narrow_readings_miss_are_members() {
    for (graph6, expected) in [("HhI?GCA", [true, false]), ("Ei_G", [true, true]), ("Hi_GS?@", [true, true])] {
        let tree = Graph::from_graph6(graph6).unwrap();
        assert_eq!([Forest::E.contains(&tree), Forest::F.contains(&tree)], expected, "{graph6}");
    }
}

#[test]
fn graphs_with_cycles_or_strays_are_in_no_forest_family() {
    let strays =
        [Graph::default(), Graph::edgeless(3), path(4).disjoint_union(&path(2)), path(3).disjoint_union(&cycle(3))];
    for graph in members("connected:6").filter(|graph| !graph.is_tree()).chain(strays) {
        assert!([Forest::D, Forest::E, Forest::F].iter().all(|forest| !forest.contains(&graph)), "{graph:?}");
    }
}

#[test]
fn constructions_follow_the_definitions() {
    let mut rng = Rng::with_seed(1);
    for (family, barred) in [(Family::ForestD, &[0, 2][..]), (Family::ForestE, &[1]), (Family::ForestF, &[1, 2])] {
        for graph in family.at(15).unwrap().with_forests().members().map(|graph| shuffled(&graph, &mut rng)) {
            let mut old = VertexSet::EMPTY;
            for path in family.forest().unwrap().construction(&graph).unwrap() {
                assert!(graph.has_edge(path[0], path[1]) && graph.has_edge(path[1], path[2]));
                assert!(barred.iter().all(|&place| !graph.neighbourhood(path[place]).intersects(old)), "{graph:?}");
                old |= path.into_iter().collect();
            }
            assert_eq!(old, graph.vertices());
        }
    }
}

#[test]
fn exactly_the_mops_have_an_outer_cycle() {
    let found = |order| Family::Connected.at(order).unwrap().members().filter_map(|graph| outer_cycle(&graph)).count();
    assert_eq!((1..=8).map(found).collect_vec(), [0, 0, 1, 1, 1, 3, 4, 12]);
    let mut rng = Rng::with_seed(2);
    for mop in members("mop:11").map(|mop| shuffled(&mop, &mut rng)) {
        let relabelled = mop.induced(&outer_cycle(&mop).unwrap());
        assert!(cycle(11).edges().all(|(u, v)| relabelled.has_edge(u, v)), "{mop:?}");
    }
}

#[test]
fn families_sized_by_m_are_recognised_under_any_labels() {
    let mut rng = Rng::with_seed(3);
    let families =
        [Family::Grid2, Family::Grid3, Family::Rook, Family::DoubleCorona, Family::Caterpillar, Family::Comb];
    for (source, family) in families.into_iter().cartesian_product(families) {
        let graph = shuffled(&source.at(6).unwrap().members().next().unwrap(), &mut rng);
        assert_eq!(family.recognise(&graph), (source == family).then_some(Size::M(6)));
    }
    assert_eq!(Family::Grid.recognise(&shuffled(&grid(6, 4), &mut rng)), Some(Size::Sides(4, 6)));
    assert_eq!(Family::Path.recognise(&comb(2)), Some(Size::Order(6)));
    assert!(Family::ALL.iter().all(|family| !family.contains(&Graph::default())));
}

#[test]
fn triangle_partitions_match_brute_force() {
    fn exists(graph: &Graph, mut left: VertexSet) -> bool {
        let Some(first) = left.pop_first() else { return true };
        let mut pairs = (graph.neighbourhood(first) & left).iter().array_combinations();
        pairs.any(|[a, b]| graph.has_edge(a, b) && exists(graph, left - [a, b].into_iter().collect()))
    }
    let mut rng = Rng::with_seed(4);
    for mop in members("mop:3..12").map(|mop| shuffled(&mop, &mut rng)) {
        let partition = triangle_partition(&mop);
        assert_eq!(partition.is_some(), exists(&mop, mop.vertices()), "{mop:?}");
        if let Some(triangles) = partition {
            assert!(triangles.iter().all(|triangle| mop.induced(triangle).size() == 3));
            assert!(triangles.concat().into_iter().sorted().eq(0..mop.order()));
        }
    }
}
