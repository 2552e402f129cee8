//! Finds tables of classes, and the theorems about trees and MOPs that follow from them.

mod learn;
mod surrounding;

pub use learn::{Unlearned, learn};

/// The checker knows five patterns by name, and the others by their graphs and roots.
fn spelled(pattern: &matcher_core::Pattern) -> String {
    match pattern.name() {
        name @ ("star" | "stripe" | "unrooted" | "edge" | "claw") => name.to_owned(),
        _ => format!(
            "{}:{}",
            pattern.graph().to_graph6(),
            pattern.roots().iter().map(usize::to_string).collect::<Vec<_>>().join("+")
        ),
    }
}
