//! Conjectures about all trees, as a researcher types them.
//!
//! ```
//! use matcher_workbench::conjecture::{Side, best_bound};
//!
//! let bound = best_bound("star_max - stripe_max", Side::AtMost, &Default::default())?;
//! assert_eq!(bound.to_string(), "star_max - stripe_max ≤ 1/9 n + 0");
//! # Ok::<(), matcher_workbench::conjecture::Error>(())
//! ```

use std::fmt;

use matcher_core::{Budget, Pattern};
use matcher_explore::{Condition, Linear, Measure, NotLinear, Number, ParseError, Relation};
use matcher_graph::Graph;
pub use matcher_prover::Side;
pub use matcher_prover::classes::{Decision, Growth, Proof};
use matcher_prover::classes::{Form, Quantity, Theorem, maximise, value_of, whole_form};
use matcher_prover::{ProveError, classes};

/// Why a conjecture was not decided.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error(transparent)]
    Syntax(#[from] ParseError),
    #[error(transparent)]
    NotLinear(#[from] NotLinear),
    #[error("on all trees at once, only stars such as K2, P3 and the claw can be packed, and {0} is not one")]
    NotAStar(String),
    #[error(transparent)]
    Prove(#[from] ProveError),
}

/// Proves a linear inequality or equation for every tree, or refutes it.
pub fn decide(text: &str, budget: &Budget) -> Result<Decision, Error> {
    let (linear, relation) = text.parse::<Condition>()?.linear()?;
    let sign = if matches!(relation, Relation::Less | Relation::AtMost) { -1 } else { 1 };
    let (mut form, _) = form(&linear, sign)?;
    if matches!(relation, Relation::Less | Relation::Greater) {
        // The form is a whole number.
        form.constant -= 1;
    }
    let theorem = if relation == Relation::Equal { Theorem::Equation(form) } else { Theorem::Inequality(form) };
    Ok(classes::decide(theorem, budget)?)
}

/// The best bound on a quantity over all trees that is linear in their order n. It prints as `leaves ≤ 1 n + 0`.
#[derive(Clone, Debug)]
pub struct Bound {
    /// The quantity, as it was typed.
    pub quantity: String,
    /// The direction of the bound.
    pub side: Side,
    /// The best slope.
    pub slope: Number,
    /// The best constant that goes with it.
    pub constant: Number,
    /// A smallest tree that meets the bound.
    pub extreme: Graph,
    /// Trees on which the quantity grows by the slope.
    pub growth: Growth,
    /// The proof of the bound.
    pub proof: Proof,
}

/// Finds and proves the best bound on one side of a linear quantity.
pub fn best_bound(text: &str, side: Side, budget: &Budget) -> Result<Bound, Error> {
    let sign = if side == Side::AtMost { 1 } else { -1 };
    let (form, scale) = form(&text.parse::<matcher_explore::Quantity>()?.linear()?, sign)?;
    let classes::Maximum { slope, constant, extreme, growth, proof } = maximise(&form, budget)?;
    let (slope, constant) = (slope / (sign * scale), constant / (sign * scale));
    Ok(Bound { quantity: text.trim().to_owned(), side, slope, constant, extreme, growth, proof })
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { quantity, slope, constant, .. } = self;
        let relation = if self.side == Side::AtMost { '≤' } else { '≥' };
        let (sign, size) = if *constant < 0.into() { ('-', -constant) } else { ('+', *constant) };
        write!(f, "{quantity} {relation} {slope} n {sign} {size}")
    }
}

/// `sign` times `linear`, with whole coefficients, and what it was multiplied by to get them.
fn form(linear: &Linear, sign: i64) -> Result<(Form, i64), Error> {
    let term = |&(measure, coefficient): &(Measure, Number)| {
        let quantity = match measure {
            Measure::Order => Quantity::Order,
            Measure::Leaves => Quantity::Leaves,
            Measure::Packing(pattern) => Quantity::Packing(leaves_of_star(pattern)?),
            Measure::Value(game) => value_of(game),
        };
        Ok((quantity, coefficient))
    };
    let (mut form, scale) = whole_form(linear.terms.iter().map(term).collect::<Result<_, Error>>()?, linear.constant)?;
    form.terms.iter_mut().map(|term| &mut term.1).chain([&mut form.constant]).for_each(|number| *number *= sign as i32);
    Ok((form, scale))
}

fn leaves_of_star(pattern: &Pattern) -> Result<u8, Error> {
    let (graph, leaves) = (pattern.graph(), pattern.order() - 1);
    let is_star = graph.size() == leaves && (0..=leaves).any(|vertex| graph.degree(vertex) == leaves);
    if is_star { Ok(leaves as u8) } else { Err(Error::NotAStar(pattern.to_string())) }
}
