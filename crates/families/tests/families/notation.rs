use matcher_families::{Family, Selection};

#[test]
fn selections_read_as_typed_and_print_in_normal_form() {
    for (typed, printed, count) in [
        ("grid2:12", "grid2:12", 1),
        ("tree:3..6", "tree:3..6", 12),
        (" Tree : 3 ..= 6 ", "tree:3..6", 12),
        ("grid:4X5", "grid:4x5", 1),
        ("grid:2..3×4..6", "grid:2..3x4..6", 6),
        ("double_corona:341", "double-corona:341", 1),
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
        ("forest-d:4..5", "multiples of 3"),
    ] {
        let message = typed.parse::<Selection>().unwrap_err().to_string();
        assert!(message.contains(cause), "{typed}: {message}");
    }
    assert!("tree:6".parse::<Selection>().unwrap().with_forests().is_err());
}
