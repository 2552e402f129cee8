//! Linear forms in the numbers of a tree, and their bounds over all trees.

use std::fmt;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::closure::{Question, search};
use super::{Case, Effort, FINISH, Family, Flaw, JOIN, Measure, START, Scored, Table};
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

/// Adds up the terms of a form, less its constant, in one pass over the way that a tree is built.
pub struct Tally<'a>(Vec<(&'a Quantity, Option<&'a Table>, i64)>);

/// The state of a packing in which a star has taken the root. Any other state counts the root's free children.
const TAKEN: u16 = u16::MAX;

impl<'a> Tally<'a> {
    /// The tally of `form`. The `tables` must be of trees, and must have passed their check.
    pub fn new(form: &'a Form, tables: &'a [Table]) -> Result<Self, Flaw> {
        let is_star = |(quantity, _): &(_, _)| !matches!(quantity, Quantity::Packing(0 | 8..));
        if form.terms.len() > 32 || !form.terms.iter().all(is_star) {
            return Err(Flaw::Malformed("a form has at most 32 terms, and packs stars of 1 to 7 leaves"));
        }
        let term = |(quantity, coefficient): &'a (Quantity, i32)| {
            Ok((quantity, quantity.scored().map(|scored| scored.among(tables)).transpose()?, i64::from(*coefficient)))
        };
        form.terms.iter().map(term).collect::<Result<_, _>>().map(Self)
    }

    /// The state and the gain when a rule of [`Family::Tree`] is applied to parts in these states.
    pub fn step(&self, rule: usize, parts: [Option<&[u16]>; 2]) -> (Vec<u16>, i64) {
        let grammar = Family::Tree.grammar();
        let (case, mut sum) = (grammar.case(rule, grammar.rules()[rule].all()), 0);
        let states = self.0.iter().enumerate().map(|(index, &(quantity, table, coefficient))| {
            let [root, child] = parts.map(|states| states.map_or(0, |states| states[index]));
            let (state, gain) = match (table, quantity, rule) {
                (Some(table), ..) => table.after(case, [root, child]),
                (_, _, START) => (0, 0),
                (_, Quantity::Order, _) => (0, 1),
                // The state is the root's degree, up to 2.
                (_, Quantity::Leaves, JOIN) => (2.min(root + 1), i32::from(child == 0)),
                (_, Quantity::Leaves, _) => (0, i32::from(root == 1)),
                // A star is taken as soon as there is one. Only through the root can another use the vertices below.
                (_, &Quantity::Packing(leaves), JOIN) if root != TAKEN && child != TAKEN => {
                    if root.max(child) + 1 == u16::from(leaves) { (TAKEN, 1) } else { (root + 1, 0) }
                }
                _ => (root, 0),
            };
            sum += coefficient * i64::from(gain);
            state
        });
        (states.collect(), sum)
    }
}

impl Form {
    /// Checks that `sign` times the form is at least 0 on every tree.
    pub(super) fn check(&self, sign: i64, tables: &[Table], effort: &Effort) -> Result<(), Flaw> {
        let (tally, constant) = (Tally::new(self, tables)?, self.constant.into());
        let question = Negative { tally, constant, sign, states: Vec::new(), numbers: HashMap::default() };
        search(question, Family::Tree.grammar(), Family::Tree.grammar().whole_cases(), effort)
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

/// Is the form, times `sign`, negative on some tree? A summary is the number of a state, and the sum so far.
struct Negative<'a> {
    tally: Tally<'a>,
    constant: i64,
    sign: i64,
    states: Vec<Vec<u16>>,
    numbers: HashMap<Vec<u16>, usize>,
}

impl Question for Negative<'_> {
    type Summary = (usize, i64);

    fn build(&mut self, case: &Case, parts: [Option<&(usize, i64)>; 2]) -> Result<Vec<(usize, i64)>, Flaw> {
        let (state, gain) = self.tally.step(case.rule, parts.map(|part| part.map(|part| &self.states[part.0][..])));
        // Only small parts are built on, so this has under 2¹⁴ gains, each under 2⁴⁴.
        let sum = self.sign * gain + parts.iter().flatten().map(|part| part.1).sum::<i64>();
        if case.rule == FINISH && sum + self.sign * self.constant >= 0 {
            return Ok(Vec::new());
        }
        let number = *self.numbers.entry(state).or_insert_with_key(|state| {
            self.states.push(state.clone());
            self.states.len() - 1
        });
        Ok(vec![(number, sum)])
    }

    fn group(&self, summary: &(usize, i64)) -> Option<usize> {
        Some(summary.0)
    }

    fn covers(&self, a: &(usize, i64), b: &(usize, i64)) -> Result<bool, Flaw> {
        Ok(a.1 <= b.1)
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
