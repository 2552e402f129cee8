use std::collections::BTreeSet;

use itertools::Itertools;
use matcher_families::{Class, Family, Forest, NUMBERING_VERSION, Selection, Sizing, outer_cycle, path};
use matcher_graph::Graph;
use matcher_symmetry::canonical_form;

use crate::members;

/// The isomorphism classes of the members, none of which may come twice.
fn forms(class: Class) -> BTreeSet<Graph> {
    let mut forms = BTreeSet::new();
    for graph in class.members() {
        assert_eq!(graph.order(), class.order());
        assert!(class.family().contains(&graph) && forms.insert(canonical_form(&graph)), "{class}: {graph:?}");
    }
    forms
}

#[test]
fn counts_are_the_published_ones() {
    for (family, counts) in [
        (Family::Tree, [1, 6, 47, 551, 7741]),
        (Family::Mop, [1, 3, 27, 733, 24_834]),
        (Family::ForestD, [1, 1, 1, 2, 3]),
        (Family::ForestE, [1, 2, 9, 49, 330]),
        (Family::ForestF, [1, 2, 8, 42, 261]),
    ] {
        assert_eq!([3, 6, 9, 12, 15].map(|order| forms(family.at(order).unwrap()).len()), counts, "{family}");
    }
    let connected = (1..=8).map(|order| forms(Family::Connected.at(order).unwrap()).len());
    assert_eq!(connected.collect_vec(), [1, 1, 2, 6, 21, 112, 853, 11_117]);
}

#[test]
fn formulas_agree_with_the_lists() {
    for selection in ["tree:1..19", "mop:3..16", "connected:1..9", "grid:1..3x1..3", "rook:1..3"] {
        for class in selection.parse::<Selection>().unwrap().classes() {
            assert_eq!(class.count(), Some(class.members().count() as u64), "{class}");
        }
    }
    let count = |family: Family, order| family.at(order).unwrap().count().unwrap();
    assert_eq!(count(Family::Connected, 10), 11_716_571);
    assert_eq!(count(Family::Connected, 12), 164_059_830_476);
    assert_eq!(count(Family::Tree, 27), 751_065_460);
    assert_eq!(count(Family::Mop, 18), 983_244);
}

#[test]
fn every_size_in_range_yields_members() {
    for family in Family::ALL.into_iter().filter(|&family| family.sizing() != Sizing::Sides) {
        let largest = family.size_range().rfind(|size| family.forest().is_none() || size % 3 == 0).unwrap();
        let class = family.at(largest).unwrap();
        assert!(class.count() != Some(0) && family.contains(&class.members().next().unwrap()), "{class}");
    }
}

/// Adds a P3 to `old` in every way that the definition of the family allows.
fn extensions(forest: Forest, old: &Graph) -> Vec<Graph> {
    let new = old.order();
    let (sources, step) = match forest {
        Forest::D => (vec![new + 1], 3),
        Forest::E => (vec![new, new + 2], 1),
        Forest::F => (vec![new], 1),
    };
    let mut graphs = vec![old.disjoint_union(&path(3))];
    for component in old.components(old.vertices()) {
        // Centres are 1 modulo 3.
        let targets = component.iter().filter(|vertex| vertex % step == 1 % step);
        for (mut graph, (target, &source)) in
            graphs.clone().into_iter().cartesian_product(targets.cartesian_product(&sources))
        {
            graph.add_edge(target, source);
            graphs.push(graph);
        }
    }
    graphs
}

#[test]
fn forest_families_are_what_their_definitions_build() {
    for family in [Family::ForestD, Family::ForestE, Family::ForestF] {
        let (forest, mut built) = (family.forest().unwrap(), vec![Graph::default()]);
        for order in [3, 6, 9, 12, 15, 18] {
            built = built.iter().flat_map(|old| extensions(forest, old)).unique_by(canonical_form).collect();
            let class = family.at(order).unwrap();
            let trees: BTreeSet<_> = built.iter().filter(|graph| graph.is_tree()).map(canonical_form).collect();
            assert!(forms(class.with_forests()) == built.iter().map(canonical_form).collect(), "{class}");
            assert!(forms(class) == trees, "{class}");
            let recognised = Family::Tree.at(order).unwrap().members().filter(|tree| forest.contains(tree));
            assert_eq!(recognised.count(), trees.len(), "{class}");
        }
    }
}

#[test]
fn members_are_numbered_as_documented() {
    let edges = |selection| members(selection).exactly_one().ok().unwrap().edges().collect_vec();
    assert_eq!(members("grid2:3").chain(members("grid:2x3")).map(|grid| grid.to_graph6()).collect_vec(), ["EkSg"; 2]);
    assert_eq!(edges("grid3:1"), edges("path:3"));
    assert_eq!(edges("cycle:4"), [(0, 1), (0, 3), (1, 2), (2, 3)]);
    assert_eq!(edges("rook:3"), [(0, 1), (0, 2), (0, 3), (1, 2), (1, 4), (2, 5), (3, 4), (3, 5), (4, 5)]);
    assert_eq!(edges("comb:2"), [(0, 1), (0, 2), (1, 3), (2, 4), (3, 5)]);
    assert_eq!(edges("caterpillar:3"), [(0, 1), (0, 3), (0, 4), (1, 2), (1, 5), (1, 6), (2, 7), (2, 8)]);
    assert_eq!(edges("double-corona:3").len(), 9);
    assert!(members("mop:3..10").all(|mop| outer_cycle(&mop) == Some((0..mop.order()).collect())));
}

/// Shards and resumed sweeps refer to members by position. If this fails, raise the version and store the new hash.
#[test]
fn the_numbering_is_the_one_that_its_version_names() {
    let mut text = String::new();
    for typed in ["tree:1..16", "mop:3..14", "connected:1..8", "forest-d:3..18", "forest-e:3..18", "forest-f:3..18"] {
        let selection: Selection = typed.parse().unwrap();
        for chunk in selection.clone().with_forests().unwrap_or(selection).chunks() {
            text += &(chunk.into_iter().map(|graph| graph.to_graph6()).join(" ") + "\n");
        }
    }
    let hash = text.bytes().fold(0u64, |hash, byte| hash.wrapping_mul(1_000_003).wrapping_add(byte.into()));
    assert_eq!((NUMBERING_VERSION, hash), (1, 7_362_185_423_630_474_795));
}
