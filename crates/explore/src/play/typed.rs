//! What the person typed.

use matcher_graph::VertexSet;

use crate::diagram::printable;

pub enum Typed {
    Nothing,
    Help,
    Board,
    Moves,
    Hint,
    Undo,
    Quit,
    Vertices(VertexSet),
    /// The first word that is not understood.
    Unknown(String),
}

impl Typed {
    /// A vertex's name comes before a command of the same spelling.
    pub fn read(line: &str, names: &[String]) -> Self {
        let word = match vertices(line.trim(), names) {
            Ok(VertexSet::EMPTY) => return Self::Nothing,
            Ok(vertices) => return Self::Vertices(vertices),
            Err(word) => word,
        };
        match line.trim().trim_start_matches(':').to_lowercase().as_str() {
            "help" | "?" => Self::Help,
            "board" | "b" => Self::Board,
            "moves" | "m" => Self::Moves,
            "hint" | "hints" | "h" => Self::Hint,
            "undo" | "u" => Self::Undo,
            "quit" | "exit" | "q" => Self::Quit,
            _ => Self::Unknown(printable(word)),
        }
    }
}

/// Reads the longest name again and again, since a name may hold the spaces and commas that also part names.
fn vertices<'a>(mut rest: &'a str, names: &[String]) -> Result<VertexSet, &'a str> {
    let parts = |letter: char| letter.is_whitespace() || ",;-{}()[]".contains(letter);
    let mut found = VertexSet::EMPTY;
    while !rest.is_empty() {
        let starts_with =
            |name: &str| rest.strip_prefix(name).is_some_and(|after| after.chars().next().is_none_or(parts));
        match (0..names.len()).filter(|&vertex| starts_with(&names[vertex])).max_by_key(|&vertex| names[vertex].len()) {
            Some(vertex) => {
                found.insert(vertex);
                rest = &rest[names[vertex].len()..];
                rest = rest.strip_prefix(parts).unwrap_or(rest);
            }
            // A hyphen parts names only straight after one, so that -1 is not read as 1.
            None => match rest.strip_prefix(|letter| parts(letter) && letter != '-') {
                Some(after) => rest = after,
                None => return Err(rest.split_whitespace().next().unwrap_or(rest)),
            },
        }
    }
    Ok(found)
}
