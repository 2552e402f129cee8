//! The text of nauty's showg and listg: a heading, then adjacency lists, a matrix (`-a`, `-A`) or edges (`-e`).

use std::io::Read;

use crate::builder::{Builder, numbered, whole};
use crate::lines::Lines;
use crate::matrix::{Matrix, cells};
use crate::{ReadError, ReadOptions, Record};

/// The order in `Graph 1, order 5.`, or in the `5` that `-q` leaves of it.
pub(crate) fn heading(line: &str) -> Option<usize> {
    match line.strip_prefix("Graph ") {
        Some(rest) => rest.split_once(", order ")?.1.strip_suffix('.')?.parse().ok(),
        // A row of a matrix, such as `010`, starts with its zero diagonal.
        None => line.parse().ok().filter(|_| !line.starts_with('0')),
    }
}

pub(crate) fn read(lines: &mut Lines<impl Read>, options: ReadOptions) -> Result<Option<Record>, ReadError> {
    let Some((start, text)) = lines.next_content()? else { return Ok(None) };
    let order = heading(text);
    if order.is_none() {
        lines.again();
    }
    let at = |cause| ReadError::at(start, cause);
    let body = lines.next_content()?.map_or(String::new(), |(_, text)| text.to_owned());
    let counts = body.split_whitespace().map(whole).collect::<Result<Vec<_>, _>>().unwrap_or_default();
    let builder = match (order, &counts[..]) {
        (_, &[vertices, size]) if order.is_none_or(|order| order == vertices) => {
            read_edges(lines, vertices, size, start)?
        }
        (None, _) => return Err(at("expected a heading such as `Graph 1, order 5.`".to_owned())),
        (Some(order), _) => {
            lines.again();
            match body.split_once(':') {
                Some((first, _)) if order > 0 => {
                    read_lists(lines, order, whole(first.trim()).map_err(at)?, start, options)?
                }
                // `-t` writes only what is above the diagonal, which for one vertex is nothing.
                _ if order == 1 && body != "0" => numbered(1, 0).map_err(at)?,
                _ => {
                    let is_triangle = cells(&body).len() + 1 == order;
                    return Matrix::new(numbered(order, 0).map_err(at)?, start)
                        .read_rows(lines, is_triangle, options)
                        .map(Some);
                }
            }
        }
    };
    Ok(Some(builder.finish(start)))
}

/// `V : U U;` for each vertex from `first` up, over any number of lines.
fn read_lists(
    lines: &mut Lines<impl Read>,
    order: usize,
    first: usize,
    start: usize,
    options: ReadOptions,
) -> Result<Builder, ReadError> {
    let mut builder = numbered(order, first).map_err(|cause| ReadError::at(start, cause))?;
    let (mut vertex, mut is_open) = (0, false);
    while vertex < order {
        let (line, text) = lines.next_content()?.ok_or_else(|| ReadError::at(start, CUT_SHORT))?;
        let mut add = || {
            let list = match text.split_once(':') {
                Some((head, list)) if !is_open && whole(head.trim()) == Ok(first + vertex) => list,
                None if is_open => text,
                _ => return Err(format!("expected `{} : …;`", first + vertex)),
            };
            let mut neighbours = list.strip_suffix(';').unwrap_or(list).split_whitespace();
            neighbours.try_for_each(|word| builder.join(vertex, builder.at(whole(word)?, first)?))
        };
        add().map_err(|cause| ReadError::at(line, cause))?;
        is_open = !text.ends_with(';');
        vertex += usize::from(!is_open);
    }
    // `-t` lists each edge from its lower end only.
    if builder.arcs().any(|(u, v)| u > v) {
        builder.check_symmetric("list", options, |_| start)?;
    }
    Ok(builder)
}

/// `size` pairs, over any number of lines. `-o` may have moved the first vertex from 0.
fn read_edges(lines: &mut Lines<impl Read>, order: usize, size: usize, start: usize) -> Result<Builder, ReadError> {
    let mut ends = Vec::new();
    while ends.len() / 2 < size.min(1 << 20) {
        let (line, text) = lines.next_content()?.ok_or_else(|| ReadError::at(start, CUT_SHORT))?;
        for word in text.split_whitespace() {
            ends.push(whole(word).map_err(|cause| ReadError::at(line, cause))?);
        }
        if ends.len() % 2 == 1 || ends.len() / 2 > size {
            return Err(ReadError::at(line, format!("expected {size} pairs of vertices in all")));
        }
    }
    let first = ends.iter().max().map_or(0, |last| last.saturating_sub(order.saturating_sub(1)));
    let joined = numbered(order, first).and_then(|mut builder| {
        ends.chunks(2).try_for_each(|edge| builder.join(builder.at(edge[0], first)?, builder.at(edge[1], first)?))?;
        Ok(builder)
    });
    joined.map_err(|cause| ReadError::at(start, cause))
}

const CUT_SHORT: &str = "the file ends within this graph";
