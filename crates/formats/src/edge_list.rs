//! One edge a line: two names, then perhaps a weight or networkx's `{…}`.

use std::io::Read;

use crate::builder::number;
use crate::edges::{Edges, is_attributes};
use crate::lines::Lines;
use crate::words::{LISTS, TUPLE, inside, name, spaced_fields, words};
use crate::{ReadError, ReadOptions, Record};

pub(crate) fn read(lines: &mut Lines<impl Read>, options: ReadOptions) -> Result<Option<Record>, ReadError> {
    let mut edges = Edges::default();
    while let Some((line, text)) = lines.next_heeding(Some(options))? {
        let is_header = edges.is_empty() && options.header == Some(true);
        let mut add = |row: Vec<&str>| edges.add(line, &cells(&row, options)?);
        let added = match is_header {
            true => edges.add(line, &words(text).unwrap_or_else(|_| vec![text])),
            false => rows(text).and_then(|rows| rows.into_iter().try_for_each(&mut add)),
        };
        added.map_err(|cause| ReadError::at(line, cause))?;
    }
    edges.finish(options, false)
}

/// The words of each edge on a line. Only a list, such as `[(0, 1), (1, 2)]`, has several.
fn rows(line: &str) -> Result<Vec<Vec<&str>>, String> {
    let row = match (spaced_fields(line), words(line)) {
        (Some(_), Ok(words)) if words.len() == 3 && number(words[2]).is_some() => {
            return Err("a tab and a space both part the words; use one kind, or put the names in double quotes".into());
        }
        (Some(fields), Ok(words)) if words.len() > 3 || !words.iter().any(|word| is_attributes(word)) => fields,
        (Some(fields), Err(_)) => fields,
        (_, words) => words?,
    };
    let any_brackets = |word| inside(word, &[TUPLE]).or(inside(word, &LISTS));
    let [only] = row[..] else { return Ok(if row.is_empty() { Vec::new() } else { vec![row] }) };
    let Some(parts) = any_brackets(only).map(words).transpose()? else { return Ok(vec![row]) };
    match parts.iter().map(|part| any_brackets(part)).collect::<Option<Vec<_>>>() {
        Some(edges) if inside(only, &LISTS).is_some() => edges.into_iter().map(words).collect(),
        _ => Ok(vec![parts]),
    }
}

/// The two names, and whatever follows them.
fn cells<'a>(words: &[&'a str], options: ReadOptions) -> Result<Vec<&'a str>, String> {
    let (ends, rest) = match *words {
        [u, "--" | "-" | "<->" | "–" | "—" | "\\[UndirectedEdge]", v, ref rest @ ..] => ([u, v], rest),
        [u, "->" | "<-" | "\\[DirectedEdge]", v, ref rest @ ..] => options.allow_arcs().map(|()| ([u, v], rest))?,
        // Sage's label for an edge that has none.
        [u, v, "None"] => ([u, v], &[][..]),
        [u, v, ref rest @ ..] => ([u, v], rest),
        _ => return Ok(words.to_vec()),
    };
    Ok([&[name(ends[0])?, name(ends[1])?], rest].concat())
}
