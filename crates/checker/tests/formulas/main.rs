//! Formulas, and the proofs of them.

mod formula;
