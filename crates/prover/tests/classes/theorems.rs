//! Theorems about perfection: the true ones are proved, and each false one is rejected with a real counterexample.

use itertools::iproduct;
use matcher_checker::Initiator::{Max, Min};
use matcher_checker::classes::Flaw;
use matcher_checker::{Initiator, Rejection};
use matcher_core::{Budget, Facts, Game, Graph, Solver, Techniques};
use matcher_families::{Forest, triangle_partition};
use matcher_prover::ProveError;
use matcher_prover::classes::{Family, Property, Theorem, prove};

use crate::searched;

const GAMES: [(&str, Initiator); 4] = [("star", Max), ("star", Min), ("stripe", Max), ("stripe", Min)];

fn counterexample(family: Family, theorem: Theorem) -> Option<Graph> {
    match prove(family, &[theorem], &Budget::default()) {
        Ok(_) => None,
        Err(ProveError::Rejected(Rejection::Classes(Flaw::FalseTheorem(witness)))) => {
            Graph::from_graph6(&witness.graph6).ok()
        }
        Err(error) => panic!("{error}"),
    }
}

fn has(property: Property, graph: &Graph) -> bool {
    match property {
        Property::D => Forest::D.contains(graph),
        Property::E => Forest::E.contains(graph),
        Property::F => Forest::F.contains(graph),
        Property::OrderThree => graph.order() == 3,
        Property::TrianglesOrOrderSix => graph.order() == 6 || triangle_partition(graph).is_some(),
    }
}

#[test]
fn each_game_has_its_own_perfect_members() {
    use Property::{D, E, F, OrderThree, TrianglesOrOrderSix};
    let trees =
        iproduct!(GAMES.into_iter().zip([E, D, F, OrderThree]), [D, E, F, OrderThree]).map(|case| (Family::Tree, case));
    let mops = iproduct!(
        [(GAMES[1], TrianglesOrOrderSix), (GAMES[3], TrianglesOrOrderSix)],
        [OrderThree, TrianglesOrOrderSix]
    );
    let stripe = ((GAMES[2], OrderThree), OrderThree);
    for (family, (((name, initiator), right), exactly)) in
        trees.chain(mops.chain([stripe]).map(|case| (Family::Mop, case)))
    {
        let found = counterexample(family, Theorem::Perfect { game: name.into(), initiator, exactly });
        assert_eq!(found.is_none(), exactly == right, "{name}/{initiator} and {exactly:?}");
        if let Some(graph) = found {
            let value = searched(&graph, &format!("{name}/{initiator}").parse().unwrap());
            assert_ne!(3 * value == graph.order() as i64, has(exactly, &graph), "{graph:?}");
        }
    }
}

#[test]
fn winning_openings_avoid_just_what_they_must() {
    let (budget, mut proved) = (Budget::default(), Vec::new());
    for ((name, initiator), roots) in iproduct!(GAMES, ["A_:0", "Bg:1", "Cs:0", "Cs:1", "Ch:0"]) {
        let theorem = Theorem::Openings { game: name.into(), initiator, never_root_of: roots.into() };
        let Some(graph) = counterexample(Family::Tree, theorem) else {
            proved.push(format!("{name}/{initiator} {roots}"));
            continue;
        };
        let [game, other] =
            [format!("{name}/{initiator}"), format!("{roots}/max")].map(|game| game.parse::<Game>().unwrap());
        let mut facts = Facts::new(&graph, &budget).with_techniques(Techniques::NO_THEOREMS);
        let roots = Solver::new(&graph, &other, &budget).openings(graph.vertices()).unwrap();
        assert!(facts.is_perfect(&game).unwrap());
        assert!(roots.into_iter().any(|root| facts.is_winning_opening(&game, root).unwrap()), "{game} on {graph:?}");
    }
    let stripes = |initiator| ["Bg:1", "Cs:0", "Cs:1", "Ch:0"].map(|roots| format!("stripe/{initiator} {roots}"));
    assert_eq!(proved, [&["star/max Cs:0".to_owned()], &stripes(Max)[..3], &stripes(Min)].concat());
}
