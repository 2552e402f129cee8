//! `--with`.

use std::fmt;
use std::str::FromStr;

use matcher_explore::{Quantity, Variable};
use matcher_families::nearest_name;

/// A column that is computed only on request. It reads and prints as `--with` takes it.
#[derive(Clone, Debug)]
pub enum Extra {
    /// The member's name, such as `prism:7`.
    Name,
    /// Something about each of several moves.
    List(List),
    /// A variable or an expression, under a heading.
    Quantity(String, Quantity),
}

/// A column that lists moves or deletions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    /// The initiator's best first vertices.
    Openings,
    /// A whole game of best play.
    Line,
    /// The value of every legal opening.
    Moves,
    /// The change in value when each edge is deleted.
    EdgeDeltas,
    /// The change in value when each vertex is deleted.
    VertexDeltas,
}

const NAMED: [Extra; 6] = [
    Extra::Name,
    Extra::List(List::Openings),
    Extra::List(List::Line),
    Extra::List(List::Moves),
    Extra::List(List::EdgeDeltas),
    Extra::List(List::VertexDeltas),
];

impl Extra {
    /// The columns in `text`, which are separated by the commas that are outside brackets.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, String> {
        let mut depth = 0;
        let items = text.split(|character| {
            depth += i32::from(character == '(') - i32::from(character == ')');
            character == ',' && depth == 0
        });
        items.map(str::parse).collect()
    }

    /// The column's heading.
    pub fn heading(&self) -> &str {
        match self {
            Self::Name => "name",
            Self::List(List::Openings) => "openings",
            Self::List(List::Line) => "line",
            Self::List(List::Moves) => "moves",
            Self::List(List::EdgeDeltas) => "edge_deltas",
            Self::List(List::VertexDeltas) => "vertex_deltas",
            Self::Quantity(heading, _) => heading,
        }
    }

    pub(super) fn variables(&self) -> impl Iterator<Item = Variable> {
        let quantity = if let Self::Quantity(_, quantity) = self { Some(quantity) } else { None };
        quantity.into_iter().flat_map(Quantity::variables)
    }
}

impl FromStr for Extra {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let (typed, named) = (typed.trim(), NAMED);
        let word = typed.replace('-', "_");
        if let Some(extra) = named.iter().find(|extra| word.eq_ignore_ascii_case(extra.heading())) {
            return Ok(extra.clone());
        }
        let is_word = |text: &str| !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || c == '_');
        let (heading, expression) = match (typed.split_once('='), typed.parse::<Variable>()) {
            (Some((name, rest)), _) if is_word(name.trim()) && !rest.starts_with('=') => (name.trim(), rest.trim()),
            (_, Ok(variable)) => (variable.name(), variable.name()),
            _ => (typed, typed),
        };
        expression.parse().map(|quantity| Self::Quantity(heading.to_owned(), quantity)).map_err(|error| {
            match nearest_name(&word, named.iter().map(Self::heading)) {
                Some(near) => format!("unknown column `{typed}`; did you mean `{near}`?"),
                None => error.to_string(),
            }
        })
    }
}

impl fmt::Display for Extra {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Quantity(heading, quantity) if *heading != quantity.to_string() => write!(f, "{heading}={quantity}"),
            _ => f.pad(self.heading()),
        }
    }
}
