//! Finds tables of classes, and the theorems about trees and MOPs that follow from them.
//!
//! ```
//! use matcher_checker::Initiator::{Max, Min};
//! use matcher_prover::classes::{Decision, Form, Quantity, Theorem, decide};
//!
//! let stripe = |initiator| Quantity::Value("stripe".into(), initiator);
//! let form = Form { terms: vec![(stripe(Max), 1), (stripe(Min), -1)], constant: 0 };
//! let Decision::Proved(proof) = decide(Theorem::Inequality(form), &Default::default())? else { panic!() };
//! assert_eq!(proof.statement.to_string(), "every tree has stripe/min ≤ stripe/max");
//! # Ok::<(), matcher_prover::ProveError>(())
//! ```

mod census;
mod learn;
mod linear;
mod models;
mod oracle;
mod proof;
mod records;
mod surrounding;

pub use census::Census;
pub(crate) use learn::within;
pub use learn::{Unlearned, learn};
pub use linear::{Decision, Growth, Maximum, decide, maximise, value_of, whole_form};
pub use matcher_checker::classes::{ClassProof, ClassStatement, Family, Form, Measure, Property, Quantity, Theorem};
pub use models::{Model, models};
pub use proof::{Proof, prove, prove_table, shipped_table};
