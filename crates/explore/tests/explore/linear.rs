//! Linear forms.

use itertools::Itertools;
use matcher_explore::{Condition, Linear, Measure, Quantity, Relation};

fn spell(form: &Linear) -> String {
    let terms = form.terms.iter().map(|(measure, coefficient)| match measure {
        Measure::Order => format!("{coefficient} n"),
        Measure::Leaves => format!("{coefficient} l"),
        Measure::Packing(pattern) => format!("{coefficient} {pattern}"),
        Measure::Value(game) => format!("{coefficient} {game}"),
    });
    terms.chain([form.constant.to_string()]).join(", ")
}

#[test]
fn like_terms_are_gathered() {
    for (source, expected) in [
        ("star_max - stripe_max", "1 star/max, -1 stripe/max, 0"),
        ("-(order - 2 * leaves + 1) / 4", "-1/4 n, 1/2 l, -1/4"),
        ("packing + 0.5 * packing(p3) + ceil(7/2)^2", "3/2 p3, 16"),
        ("(order - order) * leaves + edge_min * 2 - packing(edge)", "2 edge/min, -1 edge, 0"),
    ] {
        assert_eq!(spell(&source.parse::<Quantity>().unwrap().linear().unwrap()), expected, "{source}");
    }
    let (form, relation) = "stripe_min + 1 <= stripe_max".parse::<Condition>().unwrap().linear().unwrap();
    assert_eq!((spell(&form).as_str(), relation), ("1 stripe/min, -1 stripe/max, 1", Relation::AtMost));
}

#[test]
fn what_is_not_linear_is_refused_with_its_cause() {
    for (source, cause) in [
        ("order * leaves > 1", "multiplies"),
        ("star_max / packing >= 1/2", "divides by a variable"),
        ("star_max >= ceil(packing / 2)", "ceiling"),
        ("order / 0 > 1", "by zero"),
        ("order % 3 == 0", "remainder"),
        ("min(order, 3) > 1", "`min`"),
        ("girth > 3", "`girth`"),
        ("value > 3", "names no game"),
        ("order != 3", "`!=`"),
        ("1 < order < 3", "chain"),
        ("tree and order > 1", "one inequality"),
        ("edge_max <= packing", "`packing(edge)`"),
        ("2^62 * order * 4 > 1", "overflows"),
    ] {
        let message = source.parse::<Condition>().unwrap().linear().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
