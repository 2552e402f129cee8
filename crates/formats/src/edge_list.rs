//! One edge a line: two names, then perhaps a weight or networkx's `{…}`.

use std::io::Read;

use super::builder::{Builder, DIRECTED, number, quoted};
use super::lines::Lines;
use super::table::edge_columns;
use super::words::words;
use super::{ReadError, Record};

pub(super) fn read(lines: &mut Lines<impl Read>) -> Result<Option<Record>, ReadError> {
    let (mut builder, mut first, mut count) = (Builder::default(), None, 0);
    while let Some((line, text)) = lines.next_content()? {
        let at = |cause| ReadError::at(line, cause);
        let words = words(text).map_err(at)?;
        if words.is_empty() || (first.is_none() && edge_columns(&words) == Some((0, 1))) {
            continue;
        }
        let (u, v, weighted) = edge(&words).map_err(at)?;
        let &mut (first_line, first_weighted) = first.get_or_insert((line, weighted));
        if weighted != first_weighted {
            return Err(at(format!(
                "only one of this line and line {first_line} has a third number; \
                 give every edge a weight or none, or read the file as adjlist"
            )));
        }
        builder.join_named(u, v).map_err(at)?;
        count += 1;
    }
    let Some((line, _)) = first else { return Ok(None) };
    check_first_edge(&builder, count - 1).map_err(|cause| ReadError::at(line, cause))?;
    Ok(Some(builder.finish(line)))
}

/// The ends of an edge, and whether it has a weight.
fn edge<'a>(words: &[&'a str]) -> Result<(&'a str, &'a str, bool), String> {
    match *words {
        [_, "->" | "<-", _, ..] => Err(DIRECTED.into()),
        [u, v] | [u, "--" | "-", v] => Ok((u, v, false)),
        [u, v, attributes] if attributes.starts_with('{') => Ok((u, v, false)),
        [u, v, weight] if number(weight).is_some() => Ok((u, v, true)),
        [only] => Err(format!("an edge needs two vertices, and {} is one; adjlist can list it alone", quoted(only))),
        _ => Err("an edge is two vertices and at most a weight; put a name with spaces in double quotes".into()),
    }
}

/// Refuses a first line that would read as an edge but is more likely a title or a count of vertices and edges.
fn check_first_edge(builder: &Builder, later_edges: usize) -> Result<(), String> {
    let numbers: Vec<_> = (0..builder.order()).map(|vertex| number(builder.name(vertex))).collect();
    let kind = match numbers[..] {
        [None, None, ref rest @ ..] if !rest.is_empty() && !rest.contains(&None) && is_apart(builder) => "a title",
        [Some(order), Some(size), ref rest @ ..]
            if size == later_edges as f64
                && rest.iter().all(|name| name.is_some_and(|name| name < order))
                && [order, order + 1.0].contains(&((numbers.len() - usize::from(size > order)) as f64)) =>
        {
            "a count of vertices and edges"
        }
        _ => return Ok(()),
    };
    Err(format!("this may be {kind} or an edge; put `#` before it, or move the edge further down"))
}

/// Whether the first edge meets no other, and there are others.
pub(super) fn is_apart(builder: &Builder) -> bool {
    builder.order() > 2 && builder.arcs().all(|(u, v)| (u < 2) == (v < 2))
}
