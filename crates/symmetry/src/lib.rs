//! Canonical forms and orbits of graphs.
