//! Streams of graph6 and sparse6 lines, as nauty's tools write them.

use std::io::Read;

use matcher_graph::{Graph, Graph6Error, graph6, sparse6};

use crate::lines::Lines;
use crate::{ReadError, ReadOptions, Record};

/// The next graph, still encoded. `previous` holds the last one, which an incremental line changes.
#[inline]
pub(crate) fn next_record(
    lines: &mut Lines<impl Read>,
    previous: &mut Option<Record>,
    options: ReadOptions,
) -> Result<Option<Record>, ReadError> {
    while let Some((line, text)) = lines.next()? {
        let record = match text {
            [b'?'..=b'~', ..] => Record::encoded(line, text),
            [b':', ..] => if_whole(Record::encoded(line, text), lines)?,
            _ => match other_record(line, text, previous, options)? {
                None => continue,
                Some((record, true)) => if_whole(record, lines)?,
                Some((record, false)) => record,
            },
        };
        *previous = Some(record.clone());
        return Ok(Some(record));
    }
    Ok(None)
}

/// What is left of a sparse6 line that was cut short is often a graph too.
#[inline]
fn if_whole(record: Record, lines: &Lines<impl Read>) -> Result<Record, ReadError> {
    let cause = "this sparse6 line has no line end and may be cut short; if it is whole, add one";
    if lines.was_whole() { Ok(record) } else { Err(ReadError::at(record.line(), cause)) }
}

/// The graph on a line that is more than one plain string, if any, and whether it is in sparse6.
fn other_record(
    line: usize,
    text: &[u8],
    previous: &mut Option<Record>,
    options: ReadOptions,
) -> Result<Option<(Record, bool)>, ReadError> {
    let text = without_headers(text).map_err(|cause| ReadError::at(line, cause))?;
    let record = match text {
        [] | [b'#', ..] => return Ok(None),
        [b';', changes @ ..] => {
            let missing = || ReadError::at(line, "an incremental sparse6 line with no graph before it");
            let before = previous.take().ok_or_else(missing)?.decode()?.graph;
            let graph = sparse6::apply_changes(before, changes).map_err(|cause| ReadError::at(line, cause))?;
            Record::new(line, graph, None)
        }
        [b'&', matrix @ ..] => {
            let graph = options.allow_arcs().and_then(|()| digraph6(matrix).map_err(|error| error.to_string()));
            Record::new(line, graph.map_err(|cause| ReadError::at(line, cause))?, None)
        }
        _ => Record::encoded(line, text),
    };
    Ok(Some((record, matches!(text, [b':' | b';', ..]))))
}

/// The order, then the whole matrix row by row. Each arc becomes an edge.
fn digraph6(text: &[u8]) -> Result<Graph, Graph6Error> {
    let (order, body) = graph6::check_bytes(text).and_then(|()| graph6::split_order(text))?;
    if body.len() != (order * order).div_ceil(6) {
        let expected = 1 + text.len() - body.len() + (order * order).div_ceil(6);
        return Err(Graph6Error::Length { order, expected, found: 1 + text.len() });
    }
    let arcs = (0..order * order).filter(|bit| (body[bit / 6] - b'?') >> (5 - bit % 6) & 1 == 1);
    let arcs = arcs.map(|bit| (bit / order, bit % order));
    arcs.clone()
        .find(|(u, v)| u == v)
        .map_or_else(|| Ok(Graph::from_edges(order, arcs)), |(v, _)| Err(Graph6Error::Loop(v)))
}

/// Whether `buffered` starts with a whole line that holds a graph.
#[inline]
pub(crate) fn starts_with_record(buffered: &[u8]) -> bool {
    matches!(buffered.first(), Some(b':' | b';' | b'?'..=b'~')) && buffered.contains(&b'\n')
}

/// What a line holds besides headers and nauty's status messages.
#[inline]
fn without_headers(mut text: &[u8]) -> Result<&[u8], String> {
    while text.starts_with(b">>") {
        text = match [">>graph6<<", ">>sparse6<<", ">>digraph6<<"]
            .iter()
            .find_map(|header| text.strip_prefix(header.as_bytes()))
        {
            Some(rest) => rest,
            None if text.starts_with(b">>planar_code") => return Err("this is planar_code; run plantri with -g".into()),
            None => return Err("the header is neither >>graph6<< nor >>sparse6<<".into()),
        };
    }
    match text {
        [b'>', b'E', b' ', message @ ..] => Err(format!("the generator failed: {}", message.escape_ascii())),
        [b'>', b'A'..=b'Z', b' ', ..] => Ok(&[]),
        _ => Ok(text),
    }
}
