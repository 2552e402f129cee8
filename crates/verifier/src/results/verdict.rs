//! The outcomes of checking a claim.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The outcome for one graph, one order or one claim. The verdict on several is the greatest of theirs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// No graph here meets the hypothesis.
    #[default]
    NotApplicable,
    /// True on every graph checked.
    Holds,
    /// No finite sweep can decide it.
    NeedsProof,
    /// Checked proofs imply the whole claim, for every size.
    Proved,
    /// False as printed, and the corrected claim holds.
    Erratum,
    /// A strategy fails in a known way, and its repair, if there is one, passes.
    Gap,
    /// Out of time or memory, or cut short.
    Unfinished,
    /// A counterexample, a rejected proof, or a known erratum or gap that no longer shows.
    Refuted,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::NotApplicable => "not-applicable",
            Self::Holds => "holds",
            Self::NeedsProof => "needs-proof",
            Self::Proved => "proved",
            Self::Erratum => "erratum",
            Self::Gap => "gap",
            Self::Unfinished => "unfinished",
            Self::Refuted => "refuted",
        })
    }
}
