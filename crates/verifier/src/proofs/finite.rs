//! Claims that finitely many graphs settle.

use itertools::{Itertools, chain};
use matcher_checker::Statement;
use matcher_core::{Budget, Named};
use matcher_families::{Family, Sizing, rook};
use matcher_graph::{Graph, VertexSet};
use matcher_prover::{ProveError, certify};

use super::Lemma;
use crate::claims::properties::is_two_and_one;
use crate::{Case, Check, Property, Term, Test, Verdict};

/// The value of each of some games on each of some graphs.
#[derive(Clone, PartialEq)]
pub(super) struct Values {
    graphs: Vec<Graph>,
    games: Vec<Named>,
}

pub(super) fn lemma(check: &Check, family: Family) -> Option<Lemma> {
    match (check.when?.property, check.tests) {
        (Property::Order(_, orders), _) if family.sizing() == Sizing::Order => {
            let orders = (orders.first..=orders.last?).step_by(orders.step);
            let classes: Vec<_> = orders.map(|order| family.at(order)).try_collect().ok()?;
            on_graphs(check, classes.into_iter().flat_map(|class| class.with_forests().members()).collect())
        }
        (Property::M(_, sizes), [Test::Has(Property::LeavesTwoAndOne)]) => {
            (family == Family::Rook && sizes.first % 3 == 0 && sizes.step % 3 == 0).then_some(Lemma::RookResidue)
        }
        _ => None,
    }
}

/// The values that a check reads on these graphs.
pub(super) fn on_graphs(check: &Check, graphs: Vec<Graph>) -> Option<Lemma> {
    let compared = check.tests.iter().filter_map(|test| match test {
        Test::Above(Term::Value(game)) | Test::Below(Term::Value(game)) => Some(*game),
        _ => None,
    });
    Some(Lemma::Values(Values { graphs, games: chain([check.game()?], compared).collect() }))
}

impl Values {
    pub fn certify(&self, budget: &Budget) -> Result<Vec<Statement>, ProveError> {
        let pairs = self.graphs.iter().cartesian_product(&self.games);
        pairs.map(|(graph, game)| Ok(certify(graph, game.game(), budget)?.check()?)).collect()
    }

    /// Whether the check holds on every graph, with the values that were certified.
    pub fn imply(&self, certified: &[Statement], check: &Check, budget: &Budget) -> bool {
        let mut certified = certified.iter();
        self.graphs.iter().all(|graph| {
            let mut case = Case::new(graph, 0, budget);
            let agrees = |&game: &Named| match certified.next() {
                Some(&Statement::Value { value, .. }) => case.value(game) == Ok(value.into()),
                _ => false,
            };
            self.games.iter().all(agrees) && check.judge(&mut case).verdict == Verdict::Holds
        })
    }
}

/// When 3 divides m, a maximal packing leaves a multiple of 3 vertices, with no P3 among them. Any 3 or 6 of those lie in
/// six columns at most, and so induce the same graph as some vertices of the same rows at m = 6. This tries all such.
pub(super) fn rook_residue() -> Option<&'static str> {
    let (graph, p3) = (rook(6), &Named::UnrootedMax.game().pattern);
    let sets = [3, 6].into_iter().flat_map(|size| (0..graph.order()).combinations(size)).map(VertexSet::from_iter);
    let is_true = sets.filter(|&set| p3.openings(&graph, set).is_empty()).all(|set| is_two_and_one(set, 6));
    is_true
        .then_some("any 3 or 6 vertices of the rook graph hold a P3, unless they are 2 of one row and 1 of the other")
}
