//! Assembles the report on a run of the verifier.
