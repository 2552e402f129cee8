//! Writes files without losing any.
