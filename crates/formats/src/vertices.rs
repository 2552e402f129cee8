//! Reads the vertices that a user names: in a list, in a line of play, or with their places on the page.

use crate::builder::{composed, number, quoted};
use crate::{ReadError, vertex_label};

/// The vertices in a list such as `0,1,5` or `Ann "New York"`, where vertex `v` is called `names[v]`.
///
/// ```
/// let names = ["a", "New York", "(0, 1)"].map(String::from);
/// assert_eq!(matcher_formats::read_vertices("(0, 1),New York a", &names), Ok(vec![2, 1, 0]));
/// ```
pub fn read_vertices(text: &str, names: &[String]) -> Result<Vec<usize>, String> {
    let text = composed(text);
    match take_vertices(&text, names) {
        (vertices, "") => Ok(vertices),
        (_, rest) => Err(unknown(rest)),
    }
}

/// The opening and the copy of each round, in a line of play as `solve` prints it: `5: 0 5 6; 2: 1 2 3`.
pub fn read_rounds(text: &str, names: &[String]) -> Result<Vec<(usize, Vec<usize>)>, String> {
    let (text, mut rounds) = (composed(text), Vec::new());
    let mut rest = text.trim();
    while !rest.is_empty() {
        let (opening, after) = take_vertices(rest, names);
        let (copy, after) = match (&opening[..], after.strip_prefix(':')) {
            ([_], Some(after)) => take_vertices(after, names),
            _ if !after.is_empty() && !after.starts_with([':', ';']) => return Err(unknown(after)),
            _ => return Err("write each round as its opening, a colon and its copy, as in `5: 0 5 6; 2: 1 2 3`".into()),
        };
        rounds.push((opening[0], copy));
        rest = after.strip_prefix(';').or(after.is_empty().then_some("")).ok_or_else(|| unknown(after))?.trim();
    }
    Ok(rounds)
}

/// The place of each vertex, from lines of `NAME X Y` or `NAME,X,Y` under an optional header.
pub fn read_positions(text: &str, names: &[String]) -> Result<Vec<[f64; 2]>, ReadError> {
    let (text, mut positions) = (composed(text.trim_start_matches('\u{feff}')), vec![None; names.len()]);
    let is_gap = |c: char| c.is_whitespace() || ",;".contains(c);
    let lines = (1..).zip(text.lines().map(|line| line.trim_matches(is_gap)));
    for (index, (line, text)) in lines.filter(|(_, text)| !text.is_empty() && !text.starts_with('#')).enumerate() {
        let (vertex, rest) = take_vertex(text, names).map_or((None, text), |(vertex, rest)| (Some(vertex), rest));
        // Where commas do not part the columns, they are decimal.
        let rest = if rest.contains([';', '\t']) { rest.replace(',', ".") } else { rest.to_owned() };
        let words: Vec<_> = rest.split(is_gap).filter(|word| !word.is_empty()).collect();
        let place = words.iter().map(|word| number(word.trim_matches('"'))).collect::<Option<Vec<_>>>();
        let cause = match (vertex, place.as_deref()) {
            (Some(vertex), Some(&[x, y])) if positions[vertex].replace([x, y]).is_none() => continue,
            (Some(vertex), Some([_, _])) => format!("vertex {} is placed twice", quoted(&names[vertex])),
            _ if index == 0
                && (words == ["1"] || words == ["0", "1"] || words.iter().all(|word| number(word).is_none())) =>
            {
                continue;
            }
            (Some(_), _) => "expected a vertex, its x and its y".to_owned(),
            (None, _) => unknown(text),
        };
        return Err(ReadError::at(line, cause));
    }
    let missing = |name: &String| ReadError::whole(format!("vertex {} has no position", quoted(name)));
    positions.into_iter().zip(names).map(|(position, name)| position.ok_or_else(|| missing(name))).collect()
}

/// The vertices that `text` starts with, and the rest.
fn take_vertices<'a>(mut text: &'a str, names: &[String]) -> (Vec<usize>, &'a str) {
    let mut vertices = Vec::new();
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        let Some((vertex, rest)) = take_vertex(text, names) else { return (vertices, text) };
        vertices.push(vertex);
        text = rest;
    }
}

/// The longest name that `text` starts with, since a name may hold the spaces and commas that also part names.
fn take_vertex<'a>(text: &'a str, names: &[String]) -> Option<(usize, &'a str)> {
    let after = |name: &String| {
        let in_quotes = || text.strip_prefix('"')?.strip_prefix(name.as_str())?.strip_prefix('"');
        let labelled = || text.starts_with('"').then(|| text.strip_prefix(&*vertex_label(name)))?;
        let rest =
            text.strip_prefix(name.as_str()).filter(|_| !name.is_empty()).or_else(in_quotes).or_else(labelled)?;
        rest.chars().next().is_none_or(|next| next.is_whitespace() || ",;:".contains(next)).then_some(rest)
    };
    names
        .iter()
        .enumerate()
        .filter_map(|(vertex, name)| Some((vertex, after(name)?)))
        .min_by_key(|(_, rest)| rest.len())
}

fn unknown(text: &str) -> String {
    let word =
        text.split([' ', '\t', ',', ';', ':']).find(|word| !word.is_empty()).filter(|word| text.starts_with(word));
    format!("the graph has no vertex {}", quoted(word.unwrap_or(text)))
}
