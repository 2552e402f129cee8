//! The members of a family, as rows.
