//! The claims and strategies of The Generalized Matcher Game, as checks.
