//! Class proofs: a table that gives a game's value on every graph of a family, and the theorems that follow from it.
//!
//! `docs/class-proofs.md` specifies the format, and shows why acceptance implies the statement.

mod closure;
mod copies;
mod effort;
mod family;
mod grammar;
mod leads;
mod linear;
mod proof;
mod property;
mod replies;
mod rounds;
mod table;
mod theorem;

use std::sync::Arc;

pub use effort::Effort;
pub use family::{FINISH, Family, JOIN, START};
pub use grammar::{Case, Grammar, Part, Rule, Term};
pub use linear::{Adder, Form, Quantity};
pub use proof::{ClassProof, ClassStatement, Scored};
pub use property::Property;
pub use table::{Measure, Table};
pub use theorem::Theorem;

/// Why a class proof, or one of its tables, proves nothing.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Flaw {
    #[error("{0}")]
    Malformed(&'static str),
    #[error("the game {0:?} is not a pattern")]
    BadGame(String),
    #[error("a table is wrong on the graph {}, or one round later", .0.graph6)]
    WrongTable(Witness),
    #[error("a theorem is false of the graph {}", .0.graph6)]
    FalseTheorem(Witness),
    #[error("a theorem needs a table of {0}, and there is none")]
    NoTable(Scored),
    #[error("the check is over its limit of time or memory")]
    TooHard,
    #[error("the check was stopped")]
    Stopped,
}

/// A position that shows a flaw.
#[derive(Debug, PartialEq, Eq)]
pub struct Witness {
    /// The graph on the vertices that are left.
    pub graph6: String,
    /// How it is built.
    pub term: Arc<Term>,
}
