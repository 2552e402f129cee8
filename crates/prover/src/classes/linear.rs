//! Decides linear conjectures for all trees, and finds the best linear bounds.

use std::fmt;

use itertools::Itertools;
use matcher_checker::Rejection;
use matcher_checker::classes::{Adder, Effort, Family, Form, Quantity, Table, Theorem};
use matcher_core::{Budget, Game};
use matcher_graph::{Graph, MAX_ORDER};
use num_rational::Ratio;

use super::proof::{Proof, checked, tables_for};
use super::records::{Outcome, Records};
use crate::{ProveError, initiator_of, spelled};

/// Whether a conjecture holds for every tree.
#[derive(Clone, Debug)]
pub enum Decision {
    /// It does.
    Proved(Proof),
    /// It fails on this tree, and on none with fewer vertices.
    Refuted(Graph),
    /// It fails on all large members of this family, but a smallest counterexample is too large to find.
    RefutedLate(Growth),
}

/// The best bound of the form `slope · order + constant`.
#[derive(Clone, Debug)]
pub struct Maximum {
    /// The least slope for which some constant gives a bound.
    pub slope: Ratio<i64>,
    /// The least constant that goes with it.
    pub constant: Ratio<i64>,
    /// A smallest tree that meets the bound.
    pub extreme: Graph,
    /// Trees on which the form grows by the slope.
    pub growth: Growth,
    /// The proof of the bound.
    pub proof: Proof,
}

/// A family of trees, each rooted at vertex 0. The next is a new copy of `piece`, with the last one's root glued to `at`.
#[derive(Clone, Debug)]
pub struct Growth {
    /// The first member.
    pub seed: Graph,
    /// What each step adds.
    pub piece: Graph,
    /// A vertex of the piece.
    pub at: usize,
}

impl Growth {
    /// The members, as long as they fit in a graph.
    pub fn members(&self) -> impl Iterator<Item = Graph> {
        std::iter::successors(Some(self.seed.clone()), |last| {
            let order = self.piece.order() + last.order() - 1;
            let label = |vertex| if vertex == 0 { self.at } else { self.piece.order() + vertex - 1 };
            let edges = self.piece.edges().chain(last.edges().map(|(u, v)| (label(u), label(v))));
            (order <= MAX_ORDER).then(|| Graph::from_edges(order, edges))
        })
    }
}

impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (first, piece) = (self.members().take(3).map(|tree| tree.to_graph6()).join(" "), self.piece.to_graph6());
        write!(f, "{first} … (glue vertex 0 of each to vertex {} of {piece} for the next)", self.at)
    }
}

/// Proves an [inequality](Theorem::Inequality) or an [equation](Theorem::Equation) for every tree, or refutes it.
pub fn decide(theorem: Theorem, budget: &Budget) -> Result<Decision, ProveError> {
    let (form, negations): (_, &[bool]) = match &theorem {
        Theorem::Inequality(form) => (form, &[true]),
        Theorem::Equation(form) => (form, &[true, false]),
        _ => return Err(ProveError::OutOfRange("only an inequality or an equation can be decided")),
    };
    let tables = tables_for(Family::Tree, std::slice::from_ref(&theorem), budget)?;
    let (mut counterexamples, mut late) = (Vec::new(), None);
    for &is_negated in negations {
        let excess = adder(form, is_negated, &tables)?;
        let mut records = Records::new(&excess, 0.into());
        match records.find(|records, record| records.value(record) > 0, budget)? {
            Outcome::Found(record) => counterexamples.push(records.tree(record, None).0),
            Outcome::Complete => {}
            Outcome::CutShort => {
                let (slope, growth, _) = best_slope(&excess, budget)?;
                late = late.or((slope > 0.into()).then_some(growth));
            }
        }
    }
    Ok(match (counterexamples.into_iter().min_by_key(Graph::order), late) {
        (Some(tree), _) => Decision::Refuted(tree),
        (None, Some(growth)) => Decision::RefutedLate(growth),
        (None, None) => Decision::Proved(checked(Family::Tree, tables, vec![theorem], budget)?),
    })
}

/// The best upper bound on `form` that is linear in the order.
pub fn maximise(form: &Form, budget: &Budget) -> Result<Maximum, ProveError> {
    let tables = tables_for(Family::Tree, &[Theorem::Inequality(form.clone())], budget)?;
    let adder = adder(form, false, &tables)?;
    let (slope, growth, records) = best_slope(&adder, budget)?;
    let rest = |record: usize| -slope * records.all[record].order as i64 + records.value(record);
    let best = (0..records.all.len()).rev().max_by_key(|&record| rest(record)).expect("a lone vertex is a record");
    let (constant, extreme) = (rest(best), records.tree(best, None).0);

    let is_order = |term: &&(Quantity, i32)| term.0 == Quantity::Order;
    let per_vertex = slope - form.terms.iter().filter(is_order).map(|term| i64::from(term.1)).sum::<i64>();
    let others =
        form.terms.iter().filter(|term| !is_order(term)).map(|term| (term.0.clone(), (-i64::from(term.1)).into()));
    let slack =
        whole_form(others.chain([(Quantity::Order, per_vertex)]).collect(), constant - i64::from(form.constant))?.0;
    let proof = checked(Family::Tree, tables, vec![Theorem::Inequality(slack)], budget)?;
    Ok(Maximum { slope, constant, extreme, growth, proof })
}

/// The quantity that is the value of `game`.
pub fn value_of(game: &Game) -> Quantity {
    Quantity::Value(spelled(&game.pattern), initiator_of(game))
}

/// A form with rational coefficients as one with whole ones, and the least positive whole number that it is multiplied by.
pub fn whole_form(terms: Vec<(Quantity, Ratio<i64>)>, constant: Ratio<i64>) -> Result<(Form, i64), ProveError> {
    let too_large = || ProveError::OutOfRange("over a common denominator, each coefficient must be under 2^30");
    let whole = |number: i128| (number.abs() < 1 << 30).then_some(number as i32).ok_or_else(too_large);
    let widen =
        |scale: i32, number: Ratio<i64>| whole(num_integer::lcm(i128::from(scale), i128::from(*number.denom())));
    let scale = terms.iter().map(|term| term.1).chain([constant]).try_fold(1, widen)?;
    let scaled =
        |number: Ratio<i64>| whole(i128::from(*number.numer()) * i128::from(i64::from(scale) / number.denom()));
    let terms = terms.into_iter().filter(|term| term.1 != 0.into());
    let terms = terms.map(|(quantity, number)| scaled(number).map(|number| (quantity, number))).try_collect()?;
    Ok((Form { terms, constant: scaled(constant)? }, scale.into()))
}

fn adder(form: &Form, is_negated: bool, tables: &[Table]) -> Result<Adder, Rejection> {
    Ok(Adder::new(form, is_negated, tables, &Effort::default())?)
}

/// Raises the slope to that of any piece that beats it when repeated, until there is none. The records are then few.
fn best_slope<'a>(adder: &'a Adder, budget: &Budget) -> Result<(Ratio<i64>, Growth, Records<'a>), ProveError> {
    // No gain is as low as this, so some piece beats it.
    let (mut slope, mut growth) = (Ratio::from(-1 << 46), None);
    loop {
        let mut records = Records::new(adder, slope);
        let outcome = records.find(|records, record| records.repeated_in(record).is_some(), budget)?;
        let outer = match (outcome, growth) {
            (Outcome::Found(outer), _) => outer,
            (Outcome::Complete, Some(growth)) => return Ok((slope, growth, records)),
            _ => return Err(ProveError::NotFound("the trees that come near the bound are too many to search".into())),
        };
        let inner = records.repeated_in(outer).expect("it was found for that");
        let (piece, at) = records.tree(outer, Some(inner));
        slope = Ratio::new(records.all[outer].gains - records.all[inner].gains, piece.order() as i64 - 1);
        growth = Some(Growth { seed: records.tree(inner, None).0, piece, at });
    }
}
