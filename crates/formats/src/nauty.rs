//! Streams of graph6 and sparse6 lines, as nauty's tools write them.

use std::io::Read;

use super::lines::Lines;
use super::reader::Body;
use super::{ReadError, Record};
use matcher_graph::sparse6;

/// The next graph, still encoded. `previous` holds the last one, which an incremental line changes.
#[inline]
pub(super) fn next_record(
    lines: &mut Lines<impl Read>,
    previous: &mut Option<Record>,
) -> Result<Option<Record>, ReadError> {
    while let Some((line, text)) = lines.next()? {
        let record = match without_headers(text).map_err(|cause| ReadError::at(line, cause))? {
            [] | [b'#', ..] => continue,
            [b';', changes @ ..] => {
                let missing = || ReadError::at(line, "an incremental sparse6 line with no graph before it");
                let before = previous.take().ok_or_else(missing)?.decode()?.graph;
                let graph = sparse6::apply_changes(before, changes).map_err(|cause| ReadError::at(line, cause))?;
                Record { line, body: Body::Decoded(graph, None) }
            }
            text => Record::encoded(line, text),
        };
        *previous = Some(record.clone());
        return Ok(Some(record));
    }
    Ok(None)
}

/// Whether `buffered` starts with a whole line that holds a graph.
#[inline]
pub(super) fn starts_with_record(buffered: &[u8]) -> bool {
    matches!(buffered.first(), Some(b':' | b';' | b'?'..=b'~')) && buffered.contains(&b'\n')
}

/// What a line holds besides headers and nauty's status messages.
#[inline]
fn without_headers(mut text: &[u8]) -> Result<&[u8], String> {
    while text.starts_with(b">>") {
        text = match text.strip_prefix(b">>graph6<<").or(text.strip_prefix(b">>sparse6<<")) {
            Some(rest) => rest,
            None if text.starts_with(b">>digraph6") => return Err(matcher_graph::Graph6Error::Directed.to_string()),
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
