//! The class proof of the specification, and each reason to reject a change to it.

use matcher_checker::classes::{ClassProof, Effort, Family, Flaw, Grammar, Part, Rule, Table};
use matcher_checker::{Rejection, check};
use serde_json::{Value, json};

const FILE: &str = include_str!("class-proof-1.json");

/// The verdict on the file, once these of its values are replaced.
fn with(changes: &[(&str, Value)]) -> Result<String, Rejection> {
    let mut file: Value = serde_json::from_str(FILE).unwrap();
    changes.iter().for_each(|(pointer, value)| *file.pointer_mut(pointer).unwrap() = value.clone());
    check(file.to_string().as_bytes()).map(|statement| statement.to_string())
}

#[track_caller]
fn flaw(pointer: &str, value: Value) -> Flaw {
    match with(&[(pointer, value)]) {
        Err(Rejection::Classes(flaw)) => flaw,
        verdict => panic!("{pointer}: {verdict:?}"),
    }
}

fn part(pointer: &str) -> Value {
    serde_json::from_str::<Value>(FILE).unwrap().pointer(pointer).unwrap().clone()
}

#[test]
fn a_stored_proof_is_accepted() {
    assert_eq!(check(FILE.as_bytes()).unwrap().to_string(), "every tree has edge/max = μ(K2)");
    assert_eq!(
        with(&[("/theorems", json!([]))]).unwrap(),
        "a table of 2 classes gives the value of edge/max on every tree"
    );
}

#[test]
fn a_table_must_have_the_shape_of_its_grammar() {
    for (pointer, value) in [
        ("/family", json!("mop")),
        ("/tables/0/classes", json!([])),
        ("/tables/0/classes", json!([2, 1, 2])),
        ("/tables/0/classes", json!([1, 0, 2])),
        ("/tables/0/classes", json!([1, 1, 3])),
        ("/tables/0/classes", json!([1, 1, 4097])),
        ("/tables/0/steps", json!([])),
        ("/tables/0/steps/5", json!([[1, 1]])),
        ("/tables/0/steps/5/0/0", json!(2)),
        ("/tables/0/steps/7/0/0", json!(1)),
        ("/tables/0/measure", json!("perfect")),
    ] {
        assert!(matches!(flaw(pointer, value), Flaw::Malformed(_)), "{pointer}");
    }
    assert!(matches!(flaw("/tables/0/game", json!("p2")), Flaw::BadGame(_)));
    assert!(matches!(with(&[("/tables/0/steps/5/0/1", json!(128))]), Err(Rejection::Malformed(_))));
}

#[test]
fn no_gain_can_be_changed() {
    for (case, steps) in part("/tables/0/steps").as_array().unwrap().iter().enumerate() {
        for (step, pair) in steps.as_array().unwrap().iter().enumerate() {
            for gain in [-128, -1, 0, 1, 2, 127].into_iter().filter(|&gain| pair[1] != gain) {
                let flaw = flaw(&format!("/tables/0/steps/{case}/{step}/1"), json!(gain));
                assert!(matches!(flaw, Flaw::WrongTable(_) | Flaw::TooHard), "case {case}, step {step}: {flaw}");
            }
        }
    }
}

#[test]
fn a_rejection_names_a_graph() {
    assert_eq!(
        flaw("/tables/0/game", json!("star")).to_string(),
        "a table is wrong on the graph A_, or one round later"
    );
    assert_eq!(
        flaw("/theorems/0/equation/terms/1/0", json!("leaves")).to_string(),
        "a theorem is false of the graph A_"
    );
}

#[test]
fn a_theorem_needs_its_table_and_its_family() {
    assert!(matches!(flaw("/tables", json!([])), Flaw::NoTable(_)));
    assert!(matches!(flaw("/tables/0/initiator", json!("min")), Flaw::NoTable(_)));
    assert!(matches!(flaw("/theorems/0", json!("peeling")), Flaw::NoTable(_)));
    let triangles = json!({"perfect": {"game": "edge", "initiator": "max", "exactly": "triangles_or_order_six"}});
    assert!(matches!(flaw("/theorems/0", triangles), Flaw::Malformed(_)));
    let order = json!([{"inequality": {"terms": [["order", 1]], "constant": -1}}]);
    let about = |family| with(&[("/family", json!(family)), ("/tables", json!([])), ("/theorems", order.clone())]);
    assert_eq!(about("tree").unwrap(), "every tree has 1 ≤ n");
    assert!(matches!(about("mop"), Err(Rejection::Classes(Flaw::Malformed(_)))));
}

#[test]
fn the_limits_of_a_file_are_exact() {
    let inequality = |terms: Value, constant: i32| json!({"inequality": {"terms": terms, "constant": constant}});
    for (count, is_allowed) in [(32, true), (33, false)] {
        assert_eq!(with(&[("/tables", json!(vec![part("/tables/0"); count]))]).is_ok(), is_allowed);
        assert_eq!(with(&[("/theorems", json!(vec![part("/theorems/0"); count]))]).is_ok(), is_allowed);
        let terms = json!(vec![json!(["order", i32::MAX]); count]);
        assert_eq!(with(&[("/theorems/0", inequality(terms, i32::MIN))]).is_ok(), is_allowed);
    }
    for (leaves, is_allowed) in [(0, false), (1, true), (7, true), (8, false)] {
        assert_eq!(with(&[("/theorems/0", inequality(json!([[{"packing": leaves}, 1]]), 0))]).is_ok(), is_allowed);
    }
    assert!(with(&[("/tables", json!([])), ("/theorems", json!([]))]).is_err());
    assert!(matches!(flaw("/theorems/0", inequality(json!([["order", i32::MIN]]), i32::MAX)), Flaw::FalseTheorem(_)));
    // The counterexample is too large to find, and that must not pass for a proof.
    assert_eq!(flaw("/theorems/0", inequality(json!([["order", -1]]), i32::MAX)), Flaw::TooHard);
}

#[test]
fn a_stopped_check_proves_nothing() {
    let mut proof: ClassProof = serde_json::from_str(FILE).unwrap();
    let counts = [1, 1, 1024];
    let size = |parts: &[usize]| parts.iter().map(|&kind| usize::from(counts[kind])).product();
    let steps = Family::Tree.grammar().cases().iter().map(|case| vec![(0, 0); size(&case.parts)]).collect();
    proof.tables[0] = Table { classes: counts.to_vec(), steps, ..proof.tables[0].clone() };
    assert_eq!(proof.check_within(&Effort::until(&|_| true)), Err(Flaw::Stopped));
}

#[test]
fn a_grammar_keeps_to_its_limits() {
    let at = |sort, at: &[usize]| Part { sort, at: at.to_vec() };
    let rule = Rule { sort: 1, order: 3, edges: vec![(0, 2)], parts: vec![at(1, &[2, 1])] };
    let is_grammar = |terminals: &[usize], rule: &Rule| Grammar::new(terminals.to_vec(), vec![rule.clone()]).is_ok();
    assert!(is_grammar(&[0, 2], &rule) && is_grammar(&[0, 2], &Rule { order: 12, ..rule.clone() }));
    assert!([&[][..], &[0], &[1, 2], &[0, 3], &[0, 2, 13]].iter().all(|terminals| !is_grammar(terminals, &rule)));
    let orders = [1, 13].map(|order| Rule { order, ..rule.clone() });
    let edges = [(0, 1), (2, 2), (0, 3)].map(|edge| Rule { edges: vec![edge], ..rule.clone() });
    let parts =
        [vec![at(0, &[])], vec![at(1, &[2, 2])], vec![at(1, &[2, 3])], vec![at(1, &[2])], vec![at(1, &[2, 1]); 3]];
    for wrong in orders.into_iter().chain(edges).chain(parts.map(|parts| Rule { parts, ..rule.clone() })) {
        assert!(!is_grammar(&[0, 2], &wrong), "{wrong:?}");
    }
}
