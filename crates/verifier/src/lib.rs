//! The claims and strategies of *The Generalized Matcher Game*, as checks.
//!
//! [`CLAIMS`] and [`STRATEGIES`] are the two tables. A [`Request`] chooses from one and becomes a [`Plan`], a
//! [`Verification`] runs the plan on the sweep engine, and its [`Row`]s add up to a [`Summary`] for each claim.
//! A claim of your own is checked in the same way, or a graph at a time:
//!
//! ```
//! use matcher_core::{Budget, Named};
//! use matcher_verifier::{Case, Check, Test, Verdict};
//!
//! let check = Check::of(Named::StripeMax, &[Test::Perfect]);
//! let (grid, budget) = (matcher_families::grid(3, 4), Budget::default());
//! assert_eq!(check.judge(&mut Case::new(&grid, 4, &budget)).verdict, Verdict::Refuted);
//! ```

mod case;
mod claims;
mod plan;
mod proofs;
mod results;
mod strategies;
mod verification;

pub use case::Case;
pub use claims::{
    CLAIMS, Check, Claim, Condition, Finding, Formula, Over, Progression, Property, Subject, Term, Test, Vertex,
};
pub use plan::{Plan, PlanError, Request, Sizes};
pub use results::{COLUMNS, Row, SummarizeError, Summary, Totals, Verdict, summarize, text};
pub use strategies::{Exchange, Failure, Gap, Goal, Moves, STRATEGIES, Situation, Strategy, Trial};
pub use verification::{Origin, Verification, budget_for};

/// The claims, and then the strategies.
pub fn every_claim() -> impl Iterator<Item = &'static Claim> + Clone {
    CLAIMS.iter().chain(STRATEGIES)
}
