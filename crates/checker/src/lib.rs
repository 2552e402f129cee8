//! Checks certificates of a game's value on one graph, and proofs for every member of a family.
//!
//! This crate is all that a referee has to trust, with the vertex sets, graphs and graph6 reader of `matcher-graph`.
//! It cannot see the solver, and has its own implementation of the rules. `docs/certificates.md` specifies the
//! formats and shows why acceptance implies the statement.
//!
//! ```
//! let file = r#"{"format": "matcher-certificate/1", "graph6": "Bg", "game": "star", "initiator": "max",
//!                "value": 1, "at_least": [], "at_most": []}"#;
//! assert_eq!(matcher_checker::check(file.as_bytes())?.to_string(), "star/max = 1 on Bg");
//! # Ok::<(), matcher_checker::Rejection>(())
//! ```

mod blocks;
mod certificate;
pub mod classes;
mod family;
mod file;
mod formula;
mod json;
mod regions;
mod rejection;
mod rules;
mod shape;
mod statement;
mod strip;

use serde::Deserialize;

pub use blocks::{BlockProof, Blocks};
pub use certificate::{Certificate, Rule, Step};
use classes::ClassProof;
pub use family::{
    Columns, Construction, CountGame, CountTable, Evidence, FamilyBounds, FormulaProof, Layout, Stranding,
    StrandingProof,
};
pub use file::{read_file, read_text};
pub use formula::Formula;
pub use regions::{MAX_REGION, Regions};
pub use rejection::{Fault, Rejection};
pub use statement::{Initiator, Side, Statement, StripBound};
pub use strip::{StripProof, grid};

/// The size of the largest file that is checked.
pub const MAX_BYTES: u64 = 1 << 30;

/// Checks the text of a certificate or a proof, and returns what it proves.
pub fn check(file: &[u8]) -> Result<Statement, Rejection> {
    #[derive(Deserialize)]
    #[serde(expecting = "a certificate or a proof")]
    struct Header {
        format: String,
    }

    if file.len() as u64 > MAX_BYTES {
        return Err(Rejection::TooLarge);
    }
    let Header { format } = serde_json::from_slice(file)?;
    match format.as_str() {
        known if Certificate::FORMATS.contains(&known) => json::read::<Certificate>(file)?.check(),
        StripProof::FORMAT => json::read::<StripProof>(file)?.check().map(Statement::Strip),
        BlockProof::FORMAT => json::read::<BlockProof>(file)?.check().map(Statement::Strip),
        FormulaProof::FORMAT => json::read::<FormulaProof>(file)?.check().map(Statement::Family),
        ClassProof::FORMAT => Ok(Statement::Classes(json::read::<ClassProof>(file)?.check()?)),
        _ => Err(Rejection::UnknownFormat(format)),
    }
}
