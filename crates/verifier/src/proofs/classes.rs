//! From theorems about every tree or every MOP to a claim about those families.

use matcher_checker::Initiator;
use matcher_core::{Named, Player};
use matcher_families::{Family, Forest};
use matcher_prover::classes::{self, Form, Quantity, Theorem, value_of};

use super::Lemma;
use crate::{Check, Progression, Property, Term, Test, Vertex};

/// Theorems that together imply every test of a check, if a class proof can state them.
pub(super) fn lemma(check: &Check, family: Family) -> Option<Lemma> {
    let graphs = match family {
        Family::Mop => classes::Family::Mop,
        _ if family == Family::Tree || family.forest().is_some() => classes::Family::Tree,
        _ => return None,
    };
    let (game, when) = (check.game()?, check.when.map(|when| when.property));
    let theorems: Option<Vec<_>> = check.tests.iter().map(|test| theorems(test, game, when, family)).collect();
    // The theorems say more than a check that is only about some of the graphs.
    let is_the_claim = when.is_none() && family.forest().is_none();
    Some(Lemma::Classes { graphs, theorems: theorems?.concat(), is_the_claim })
}

/// A side condition only weakens a test, so it is read just where the theorem has an exception.
///
/// The value and μ are sums over components, and a forest is in D, E or F when each of its trees is. So what is proved of
/// trees in those terms carries over to the forest families, and what is said of the order does not.
fn theorems(test: &Test, named: Named, when: Option<Property>, family: Family) -> Option<Vec<Theorem>> {
    let game = || named.game().pattern.to_string();
    let initiator = if named.game().initiator == Player::Max { Initiator::Max } else { Initiator::Min };
    let perfect_iff = |exactly| vec![Theorem::Perfect { game: game(), initiator, exactly }];
    let never_root_of =
        |pattern: &str| Theorem::Openings { game: game(), initiator, never_root_of: pattern.to_owned() };
    let (is_mop, is_connected) = (family == Family::Mop, family.forest().is_none());
    Some(match (*test, when) {
        // The value is a whole number, so rounding up is free.
        (Test::AtLeast(Term::MuOver(divisor)), _) if !is_mop => {
            let terms = vec![(value_of(named.game()), divisor.try_into().ok()?), (Quantity::MU, -1)];
            vec![Theorem::Inequality(Form { terms, constant: 0 })]
        }
        (Test::PerfectIff(Property::In(forests)), _) if !is_mop => perfect_iff(described(forests)),
        (Test::Perfect, _) => perfect_iff(described(family.forest()?)),
        (Test::PerfectIff(Property::Order(_, orders)), _) if is_connected && orders == Progression::only(3) => {
            perfect_iff(classes::Property::OrderThree)
        }
        (Test::Imperfect, Some(Property::Order(_, orders))) if is_connected && !orders.contains(3) => {
            perfect_iff(classes::Property::OrderThree)
        }
        (Test::PerfectIff(Property::SplitsIntoTriangles), Some(Property::OrderIsNot(6))) if is_mop => {
            perfect_iff(classes::Property::TrianglesOrOrderSix)
        }
        // The centre of a star has two neighbours, and no third unless it is the centre of a claw.
        (Test::WinningOpenings(Vertex::OfDegreeTwo), _) if game() == "star" => vec![never_root_of(CLAW_CENTRE)],
        // The end of a stripe that is the centre of no P3 is a leaf. Its neighbour has a second neighbour, and no third
        // unless the leaf is a claw's.
        (Test::WinningOpenings(Vertex::EndOfATail), _) if game() == "stripe" => {
            vec![never_root_of(P3_CENTRE), never_root_of(CLAW_LEAF)]
        }
        _ => return None,
    })
}

const P3_CENTRE: &str = "Bg:1";
const CLAW_CENTRE: &str = "Cs:0";
const CLAW_LEAF: &str = "Cs:1";

fn described(forests: Forest) -> classes::Property {
    match forests {
        Forest::D => classes::Property::D,
        Forest::E => classes::Property::E,
        Forest::F => classes::Property::F,
    }
}
