//! The claims and strategies of *The Generalized Matcher Game*, as checks.
//!
//! [`CLAIMS`] and [`STRATEGIES`] are the two tables. A [`Request`] chooses from one and becomes a [`Plan`], a
//! [`Verification`] runs the plan on the sweep engine, and its [`Row`]s add up to a [`Summary`] for each claim.
//! A claim of your own is checked in the same way, or a graph at a time:
//!
//! ```
//! use matcher_core::Budget;
//! use matcher_verifier::{Check, Facts, Named, Test, Verdict};
//!
//! let check = Check::of(Named::StripeMax, &[Test::Perfect]);
//! let (grid, budget) = (matcher_families::grid(3, 4), Budget::default());
//! assert_eq!(check.judge(&mut Facts::new(&grid, 4, &budget)).verdict, Verdict::Refuted);
//! ```

mod claims;
mod facts;
mod plan;
mod proofs;
mod results;
mod strategies;
mod verification;

pub use claims::{CLAIMS, Check, Claim, Condition, Finding, Formula, Over, Property, Subject, Term, Test};
pub use facts::{Facts, Named};
pub use plan::{Plan, PlanError, Request, Sizes};
pub use results::{COLUMNS, Exhibit, Row, Summary, Tally, Verdict, text};
pub use strategies::{Gap, Goal, Moves, Position, STRATEGIES, Strategy};
pub use verification::{Origin, Verification};
