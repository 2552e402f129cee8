use matcher_families::{Family, FamilyList, Selection, Series, cartesian_product, cycle, nearest_name, path};

#[test]
fn selections_read_as_typed_and_print_in_normal_form() {
    for (typed, printed, count) in [
        ("grid2:12", "grid2:12", 1),
        ("tree:3..6", "tree:3..6", 12),
        (" Tree : 3 ..= 6 ", "tree:3..6", 12),
        ("grid:4X5", "grid:4x5", 1),
        ("grid:2..3×4..6", "grid:2..3x4..6", 6),
        ("double_corona:341", "double-corona:341", 1),
        ("petersen:3..7x1..3", "petersen:3..7x1..3", 9),
        ("forest-e:4..7", "forest-e:4..7", 2),
    ] {
        let selection: Selection = typed.parse().unwrap();
        assert_eq!((selection.to_string().as_str(), selection.members().count()), (printed, count));
    }
    assert!(Family::ALL.iter().all(|family| family.name().parse() == Ok(*family)));
}

#[test]
fn errors_name_the_cause() {
    for (typed, cause) in [
        ("trees:5", "did you mean `tree`?"),
        ("catapillar:5", "did you mean `caterpillar`?"),
        ("zzz:5", "`zzz`; the families are grid2, "),
        ("tree", "as in tree:9"),
        ("tree:-1", "not `-1`"),
        ("tree:3..", "not `3..`"),
        ("grid:4", "rows and columns"),
        ("grid2:2x3", "an m or a range"),
        ("tree:9..3", "9..3 is empty"),
        ("mop:2", "start at 3"),
        ("grid:0x3", "too small"),
        ("grid2:513", "m is at most 512"),
        ("grid:33x32", "at most 1024 vertices"),
        ("grid:4294967296x4294967296", "too large"),
        ("path:1..18446744073709551615", "too large"),
        ("connected:13", "up to order 12"),
        ("petersen", "as in petersen:5x2"),
        ("petersen:6x3", "1 ≤ k < n/2"),
        ("petersen:513x1..600", "too large"),
        ("torus:2..4x5", "3 or more rows"),
        ("hypercube:11", "m is at most 10"),
        ("binary-tree:1000", "m is at most 9"),
        ("path-power:9x1..99999999999", "too large"),
        ("mobius:5", "did you mean `moebius`?"),
        ("bipartite:3x3", "did you mean `complete-bipartite`?"),
        ("cycle:3..400 x path:3", "cycle:3..400 x path:3 is too large"),
        ("cycle x path:2", "cycle needs an order"),
        ("wheel:3,5", "not `3,5`"),
        ("forest-d:4..5", "multiples of 3"),
    ] {
        let message = typed.parse::<FamilyList>().unwrap_err().to_string();
        assert!(message.contains(cause), "{typed}: {message}");
    }
    assert!("tree:6".parse::<Selection>().unwrap().with_forests().is_err());
}

#[test]
fn lists_name_their_members() {
    for (typed, names) in [
        ("grid:2 x 3", &["grid:2x3"][..]),
        ("cycle:3..4 x path:2", &["cycle:3 x path:2", "cycle:4 x path:2"]),
        ("grid:2x2×path:2Xpath:1..2", &["grid:2x2 x path:2 x path:1", "grid:2x2 x path:2 x path:2"]),
        ("prism:7,tree:4 □ path:2", &["prism:7", "tree:4 x path:2", "tree:4 x path:2"]),
    ] {
        let list: FamilyList = typed.parse().unwrap();
        assert_eq!(list.members().map(|(name, _)| name.to_string()).collect::<Vec<_>>(), names);
        assert_eq!(list.count(), Some(names.len() as u64));
        assert_eq!(list.to_string().parse(), Ok(list));
    }
}

#[test]
fn a_series_has_a_member_for_each_m() {
    for (typed, printed, least, at_seven) in [
        ("prism", "prism", 3, "prism:7"),
        ("Path:n", "path", 1, "path:7"),
        ("path-power:mx2", "path-power:mx2", 1, "path-power:7x2"),
        ("cylinder:3x", "cylinder:3xm", 3, "cylinder:3x7"),
        ("petersen:mx2", "petersen:mx2", 5, "petersen:7x2"),
        ("cycle x path:2", "cycle x path:2", 3, "cycle:7 x path:2"),
        ("grid:2xm x path:2", "grid:2xm x path:2", 1, "grid:2x7 x path:2"),
    ] {
        let series: Series = typed.parse().unwrap();
        assert_eq!((&*series.to_string(), series.least(), &*series.name(7)), (printed, least, at_seven));
        assert_eq!(series.at(7).unwrap(), at_seven.parse::<FamilyList>().unwrap().members().next().unwrap().1);
    }
    for (typed, cause) in [("prism:7", "one graph"), ("tree", "many"), ("grid", "grid:3xm"), ("torus:2xm", "3 or more")]
    {
        assert!(typed.parse::<Series>().unwrap_err().to_string().contains(cause), "{typed}");
    }
    let series = |list: &str| list.parse::<FamilyList>().unwrap().series();
    let (prisms, sizes) = series("cycle:3..5 x path:2").unwrap();
    assert_eq!((prisms.at(4), sizes), (Ok(cartesian_product(&cycle(4), &path(2))), vec![3, 4, 5]));
    assert_eq!(series("petersen:3..6x2").unwrap().1, [5, 6]);
    assert!(
        ["grid:2..3x2..3", "tree:3..9", "prism:3", "path:2..5, cycle:3..5"].into_iter().all(|l| series(l).is_none())
    );
}

#[test]
fn only_near_names_are_suggested() {
    let names = ["tree", "order", "star_max", "n"];
    for (typed, near) in [("tere", Some("tree")), ("STAR", Some("star_max")), ("petersen", None), ("k", None)] {
        assert_eq!(nearest_name(typed, names), near);
    }
}
