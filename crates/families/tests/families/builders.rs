use matcher_families::{Class, Family, FamilyList, Size};
use matcher_graph::Graph;
use matcher_symmetry::isomorphism;

fn member(name: &str) -> Graph {
    name.parse::<FamilyList>().unwrap().members().next().unwrap().1
}

#[test]
fn families_meet_where_they_should() {
    for names in [
        &["complete:4", "wheel:3", "moebius:2", "path-power:4x9", "cycle-power:4x2"][..],
        &["hypercube:3", "prism:4", "petersen:4x1", "cylinder:2x4", "cycle:4 x path:2", "path:2 x path:2 x path:2"],
        &["hypercube:4", "torus:4x4"],
        &["complete-bipartite:3x3", "moebius:3"],
        &["fan:4", "path-power:5x2"],
        &["friendship:1", "cycle:3"],
        &["binary-tree:1", "path:3"],
        &["petersen:7x2", "petersen:7x3"],
    ] {
        assert!(names.iter().all(|name| isomorphism(&member(name), &member(names[0])).is_some()), "{names:?}");
    }
    assert!(isomorphism(&member("petersen:5x2"), &Graph::from_graph6("IheA@GUAo").unwrap()).is_some());
}

#[test]
fn members_have_the_stated_order_and_are_recognised() {
    let sizes = (0..8).flat_map(|a| (0..6).map(move |b| Size::Sides(a, b)).chain([Size::M(a), Size::Order(a)]));
    for class in sizes.flat_map(|size| Family::ALL.map(|family| Class::new(family, size))).flatten() {
        if let Some(graph) = class.only_member() {
            assert_eq!(graph.order(), class.order(), "{class}");
            assert!(class.family().contains(&graph), "{class}");
        }
    }
}
