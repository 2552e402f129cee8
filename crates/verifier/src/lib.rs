//! The claims and strategies of *The Generalized Matcher Game*, as checks.
//!
//! [`CLAIMS`] and [`STRATEGIES`] are the two tables. A [`Request`] chooses from one and becomes a [`Plan`], a
//! [`Verification`] runs the plan on the sweep engine, and its [`Row`]s add up to a [`Summary`] for each claim.
//! [`verify`] does all that, and prints nothing:
//!
//! ```
//! use matcher_verifier::{CLAIMS, Request, Verdict, verify};
//!
//! let request = Request { claims: vec!["claw-gap".into()], prove: true, ..Request::default() };
//! let summaries = verify(CLAIMS, &request, &matcher_sweep::Options::default(), |_| Ok(()))?;
//! assert_eq!((summaries[0].verdict, summaries[0].rows[0].value), (Verdict::Proved, Some(1)));
//! # Ok::<(), matcher_verifier::VerifyError>(())
//! ```
//!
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
    CLAIMS, Check, Claim, Condition, Finding, Floor, Over, Progression, Property, Subject, Term, Test, Vertex,
};
use matcher_sweep::{Event, Options};
pub use plan::{Plan, PlanError, Request, Sizes};
pub use results::{COLUMNS, Row, SummarizeError, Summary, Totals, Verdict, summarize, text};
pub use strategies::{Exchange, Failure, Gap, Goal, Moves, STRATEGIES, Situation, Strategy, Trial};
pub use verification::{Origin, Verification, budget_for};

/// Why [`verify`] gave no results.
#[derive(Debug, thiserror::Error)]
pub enum VerifyError {
    /// The request asks for nothing that can be checked.
    #[error(transparent)]
    Plan(#[from] PlanError),
    /// The sweep was stopped, or `listen` failed.
    #[error(transparent)]
    Sweep(#[from] matcher_sweep::Error),
}

/// Checks the claims of `table` that `request` chooses on the members of their families, and gives a summary of each,
/// with its rows. Of the `options`, only the limits and the stop flag count. `listen` hears of the sweep's progress.
pub fn verify(
    table: &'static [Claim],
    request: &Request,
    options: &Options,
    listen: impl FnMut(Event) -> std::io::Result<()>,
) -> Result<Vec<Summary>, VerifyError> {
    let verification = Verification::new(request.plan(table)?, table.iter(), options)?;
    Ok(verification.summaries(&matcher_sweep::stream(&verification, verification.source(), options, listen)?))
}

/// The claims, and then the strategies.
pub fn every_claim() -> impl Iterator<Item = &'static Claim> + Clone {
    CLAIMS.iter().chain(STRATEGIES)
}
