//! Why a name or a size selects no graphs.

use matcher_graph::MAX_ORDER;

use crate::table::Rule;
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
    #[error("{0}:{1} is too small: {least}", least = least(*.0))]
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
    /// The largest member of this product has too many vertices.
    #[error("{0} is too large: a graph has at most {MAX_ORDER} vertices")]
    ProductTooLarge(String),
    /// The size in a series is not written as this family's sizes are.
    #[error("`{1}` does not give one graph for each m; write {example}", example = series_example(*.0))]
    SeriesSyntax(Family, String),
    /// A series has no size that varies.
    #[error("{0} is one graph; leave a size out or write it as m, as in prism or cylinder:3xm")]
    NoVariable(String),
    /// A series was asked of a family that lists many graphs.
    #[error("{0} has many members of each order, not one for each m")]
    ManyMembers(Family),
}

fn suggest(nearest: Option<Family>) -> String {
    let names = Family::ALL.map(Family::name).join(", ");
    nearest.map_or(String::new(), |family| format!("did you mean `{family}`? ")) + "the families are " + &names
}

fn example(family: Family) -> String {
    match family.rule() {
        Rule::M(..) => format!("an m or a range of them, as in {family}:6 or {family}:3..6"),
        Rule::Sides(words, ..) => words.to_owned(),
        Rule::Order(..) | Rule::Listed(..) => format!("an order or a range of them, as in {family}:9 or {family}:3..9"),
    }
}

fn series_example(family: Family) -> String {
    match family.sizing() {
        Sizing::Sides => format!("one of the two sizes as m, as in {family}:mx3 or {family}:3xm"),
        _ => format!("just {family}"),
    }
}

fn least(family: Family) -> String {
    match family.rule() {
        Rule::Sides(..) => format!("{family} needs {}", example(family)),
        _ => format!("the sizes of {family} start at {}", family.size_range().start()),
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
