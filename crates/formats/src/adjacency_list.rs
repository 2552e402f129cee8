//! A line for each vertex, with its neighbours.
//!
//! networkx writes `0 1 2`, each edge once and one graph a file. House of Graphs writes `1: 2 3`, each edge from
//! both ends, and an empty line between graphs.

use std::io::Read;

use super::builder::{Builder, DIRECTED, quoted};
use super::lines::{Lines, is_comment};
use super::words::words;
use super::{ReadError, Record};

pub(super) fn read(lines: &mut Lines<impl Read>) -> Result<Option<Record>, ReadError> {
    let Some((start, text)) = lines.next_content()? else { return Ok(None) };
    let has_colons = split_at_colon(text).is_some();
    let (mut builder, mut own_lines) = (Builder::default(), Vec::new());
    let mut add = |line, text: &str| {
        let words = match split_at_colon(text) {
            Some((head, neighbours)) if has_colons => [vec![head], words(neighbours)?].concat(),
            None if !has_colons => words(text)?,
            _ => return Err(format!("only one of this line and line {start} has a colon after its vertex")),
        };
        let Some((head, neighbours)) = words.split_first() else { return Ok(()) };
        if neighbours.contains(&"->") {
            return Err(DIRECTED.into());
        }
        let vertex = builder.vertex(head)?;
        own_lines.resize(builder.order(), None);
        if own_lines[vertex].replace(line).is_some() && has_colons {
            return Err(format!("vertex {} has a second line; put an empty line between graphs", quoted(head)));
        }
        neighbours.iter().try_for_each(|name| builder.vertex(name).and_then(|other| builder.join(vertex, other)))
    };
    add(start, text).map_err(|cause| ReadError::at(start, cause))?;
    while let Some((line, text)) = lines.next_text()? {
        if text.is_empty() && has_colons {
            break;
        } else if !is_comment(text) {
            add(line, text).map_err(|cause| ReadError::at(line, cause))?;
        }
    }
    if has_colons && let Some((u, v)) = builder.one_way_arc() {
        let (from, to) = (quoted(builder.name(u)), quoted(builder.name(v)));
        let cause = format!("{from} lists {to}, but {to} does not list {from} before the graph ends; {DIRECTED}");
        return Err(ReadError::at(own_lines[u].unwrap_or(start), cause));
    }
    Ok(Some(builder.finish(start)))
}

/// The vertex and the neighbours in `1: 2 3`. A name such as `dbr:Paris` has no such colon.
fn split_at_colon(line: &str) -> Option<(&str, &str)> {
    let (head, neighbours) = line.split_once(':')?;
    let ends_head = neighbours.chars().next().is_none_or(char::is_whitespace)
        || (head.trim_end().parse::<u64>().is_ok() && !neighbours.contains(':'));
    match words(head).ok()?[..] {
        [head] if ends_head && !line.starts_with('#') => Some((head, neighbours)),
        _ => None,
    }
}
