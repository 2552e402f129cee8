//! Expressions and hunts, through the public API.

mod expressions;
