//! Linear forms in the numbers of a tree, and their bounds over all trees.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::closure::{Question, search};
use super::leads::Leads;
use super::{Case, Effort, FINISH, Family, Flaw, JOIN, Measure, Scored, Table};
use crate::Initiator;

/// A number that a tree has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quantity {
    /// The number of vertices.
    Order,
    /// The number of vertices of degree 1.
    Leaves,
    /// The most disjoint copies of the star with this many leaves: 1 for K2, 2 for P3 and 3 for the claw.
    Packing(u8),
    /// The value of the game with this pattern and initiator.
    Value(String, Initiator),
}

impl Quantity {
    /// The packing number of P3.
    pub const MU: Self = Self::Packing(2);

    /// The table that it needs, if any.
    pub fn scored(&self) -> Option<Scored> {
        let Self::Value(game, initiator) = self else { return None };
        Some(Scored { game: game.clone(), initiator: *initiator, measure: Measure::Value })
    }

    /// A table that gives it on trees with no vertex missing.
    fn table(&self, tables: &[Table]) -> Result<Table, Flaw> {
        Ok(match *self {
            Self::Value(ref game, initiator) => {
                Scored { game: game.clone(), initiator, measure: Measure::Value }.among(tables)?.clone()
            }
            Self::Order => tree_table(1, |_, _| (0, 1), |_| 1),
            // The class is the root's degree, up to 2.
            Self::Leaves => {
                tree_table(3, |root, child| (2.min(root + 1), (child == 0).into()), |root| (root == 1).into())
            }
            // A star is taken as soon as there is one, since only through the root can another use the vertices below.
            // The class is the root's number of free children, which reaches `leaves` when the root is taken.
            Self::Packing(leaves @ 1..=7) => {
                let taken = u16::from(leaves);
                let join = |root: u16, child| match taken - root.max(child) {
                    0 => (root, 0),
                    1 => (taken, 1),
                    _ => (root + 1, 0),
                };
                tree_table(taken + 1, join, |_| 0)
            }
            Self::Packing(_) => return Err(Flaw::Malformed("only stars of 1 to 7 leaves can be packed")),
        })
    }
}

/// A sum of multiples of quantities, and a constant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Form {
    /// Each quantity and its coefficient.
    pub terms: Vec<(Quantity, i32)>,
    /// The constant.
    pub constant: i32,
}

/// The table of trees that starts in class 0, and has these steps when no vertex is missing.
fn tree_table(count: u16, join: impl Fn(u16, u16) -> (u16, i8), finish: impl Fn(u16) -> i8) -> Table {
    let steps = |case: &Case| match (case.rule, case.present) {
        (JOIN, 0b11) => (0..count * count).map(|pair| join(pair / count, pair % count)).collect(),
        (JOIN, 0b01) => (0..count).map(|root| (root, 0)).collect(),
        (JOIN, 0b10) | (FINISH, 0b1) => (0..count).map(|root| (0, finish(root))).collect(),
        _ => vec![(0, 0)],
    };
    let grammar = Family::Tree.grammar();
    Table {
        classes: vec![1, 1, count],
        steps: grammar.cases().iter().map(steps).collect(),
        ..Table::blank("", grammar)
    }
}

/// Adds up a form in one pass over the way that a tree is built. A part's *state* is its class for each term.
pub struct Adder {
    terms: Vec<(Table, Leads, i64)>,
    constant: i64,
}

/// The kind of a rooted tree that has its root.
const ROOTED: u16 = 2;

impl Adder {
    /// The adder of `form`, or of its negative. The `tables` must be of trees, and must have passed their check.
    pub fn new(form: &Form, is_negated: bool, tables: &[Table], effort: &Effort) -> Result<Self, Flaw> {
        if form.terms.len() > 32 {
            return Err(Flaw::Malformed("a form has at most 32 terms"));
        }
        let signed = |number: i32| if is_negated { -i64::from(number) } else { number.into() };
        let term = |(quantity, coefficient): &(Quantity, i32)| {
            let (table, coefficient) = (quantity.table(tables)?, signed(*coefficient));
            let leads = Leads::new(&table, Family::Tree.grammar(), coefficient.signum() as i32, effort)?;
            Ok((table, leads, coefficient))
        };
        Ok(Self { terms: form.terms.iter().map(term).collect::<Result<_, Flaw>>()?, constant: signed(form.constant) })
    }

    /// The state and the gain when a rule of [`Family::Tree`] is applied to parts in these states. The last gain
    /// includes the constant.
    pub fn step(&self, rule: usize, parts: &[&[u16]]) -> (Vec<u16>, i64) {
        let grammar = Family::Tree.grammar();
        let case = grammar.case(rule, grammar.rules()[rule].all());
        let mut sum = if rule == FINISH { self.constant } else { 0 };
        let classes = self.terms.iter().enumerate().map(|(index, (table, _, coefficient))| {
            let (class, gain) = table.after(case, parts.iter().map(|state| state[index]));
            sum += coefficient * i64::from(gain);
            class
        });
        (classes.collect(), sum)
    }

    /// A bound on how much more any surrounding adds to state `a` than to state `b`.
    pub fn lead(&self, a: &[u16], b: &[u16]) -> Option<i64> {
        let terms = self.terms.iter().zip(a.iter().zip(b));
        terms.map(|((_, leads, times), (&a, &b))| Some(times.abs() * i64::from(leads.of(ROOTED, a, b)?))).sum()
    }
}

impl Form {
    /// Checks that the form, or its negative, is at least 0 on every tree.
    pub(super) fn check(&self, is_negated: bool, tables: &[Table], effort: &Effort) -> Result<(), Flaw> {
        let (adder, grammar) = (Adder::new(self, is_negated, tables, effort)?, Family::Tree.grammar());
        search(Negative(adder, effort), grammar, grammar.whole_cases(), effort)
    }

    /// The terms of one sign, without it.
    pub(super) fn side(&self, sign: i32) -> String {
        let terms = self.terms.iter().filter(|term| term.1.signum() == sign).map(|(quantity, times)| {
            if times.unsigned_abs() == 1 {
                quantity.to_string()
            } else {
                format!("{} {quantity}", times.unsigned_abs())
            }
        });
        let constant = (self.constant.signum() == sign).then(|| self.constant.unsigned_abs().to_string());
        terms.chain(constant).reduce(|sum, term| format!("{sum} + {term}")).unwrap_or_else(|| "0".to_owned())
    }
}

/// Is the form negative on some tree? A summary is a state and the sum so far.
struct Negative<'a>(Adder, &'a Effort<'a>);

impl Question for Negative<'_> {
    type Summary = (Vec<u16>, i64);

    fn build(&mut self, case: &Case, parts: [Option<&Self::Summary>; 2]) -> Result<Vec<Self::Summary>, Flaw> {
        self.1.spend(self.0.terms.len())?;
        let (state, gain) =
            self.0.step(case.rule, &parts.map(|part| part.map_or(&[][..], |part| &part.0))[..case.parts.len()]);
        // Only small parts are built on, so this has under 2¹⁴ gains, each under 2⁴⁴.
        let sum = gain + parts.iter().flatten().map(|part| part.1).sum::<i64>();
        Ok(if case.rule == FINISH && sum >= 0 { Vec::new() } else { vec![(state, sum)] })
    }

    fn group(&self, _: &Self::Summary) -> Option<usize> {
        Some(0)
    }

    fn covers(&self, a: &Self::Summary, b: &Self::Summary) -> Result<bool, Flaw> {
        self.1.spend(1 + a.0.len() / 4).map(|()| self.0.lead(&a.0, &b.0).is_some_and(|lead| a.1 + lead <= b.1))
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Order => f.write_str("n"),
            Self::Leaves => f.write_str("leaves"),
            Self::Packing(1) => f.write_str("μ(K2)"),
            Self::Packing(2) => f.write_str("μ"),
            Self::Packing(leaves) => write!(f, "μ(K1,{leaves})"),
            Self::Value(game, initiator) => write!(f, "{game}/{initiator}"),
        }
    }
}
