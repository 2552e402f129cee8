//! Why a name or a size selects no graphs.

use matcher_graph::MAX_ORDER;

use crate::{Family, Size, Sizing};

/// Why a name or a size selects no graphs.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FamilyError {
    /// No family has this name.
    #[error("unknown family `{typed}`; {}", suggest(*nearest))]
    UnknownName {
        /// The name as it was given.
        typed: String,
        /// The family with the most similar name, if any is close.
        nearest: Option<Family>,
    },
    /// The size is missing, or is not written as this family's sizes are.
    #[error("{family} needs {}{}", example(*family), if typed.is_empty() { String::new() } else { format!(", not `{typed}`") })]
    Syntax {
        /// The family.
        family: Family,
        /// The size as it was given.
        typed: String,
    },
    /// A range ends before it starts.
    #[error("the range {0}..{1} is empty; put the smaller size first")]
    EmptyRange(usize, usize),
    /// The family has no member this small.
    #[error("{0}:{1} is too small: the sizes of {0} start at {least}", least = .0.size_range().start())]
    TooSmall(Family, Size),
    /// The members would be too large, or too many to list.
    #[error("{0}:{1} is too large: {limit}", limit = limit(*.0))]
    TooLarge(Family, Size),
    /// None of the orders asked of a forest family is a multiple of 3.
    #[error("{0} has members only at orders that are multiples of 3")]
    NoMembers(Family),
    /// Forests were asked of a family that has none to add.
    #[error("only forest-d, forest-e and forest-f have disconnected members, and {0} does not")]
    NoForests(Family),
}

fn suggest(nearest: Option<Family>) -> String {
    let names = Family::ALL.map(Family::name).join(", ");
    nearest.map_or(String::new(), |family| format!("did you mean `{family}`? ")) + "the families are " + &names
}

fn example(family: Family) -> String {
    match family.sizing() {
        Sizing::M => format!("an m or a range of them, as in {family}:6 or {family}:2..6"),
        Sizing::Sides => format!("rows and columns, as in {family}:4x5 or {family}:4x4..8"),
        Sizing::Order => format!("an order or a range of them, as in {family}:9 or {family}:3..9"),
    }
}

fn limit(family: Family) -> String {
    let most = *family.size_range().end();
    match family.sizing() {
        Sizing::M => format!("a graph has at most {MAX_ORDER} vertices, so m is at most {most}"),
        Sizing::Order if most < MAX_ORDER => format!("{family} is listed up to order {most}"),
        _ => format!("a graph has at most {MAX_ORDER} vertices"),
    }
}
