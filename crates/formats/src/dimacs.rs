//! DIMACS: `p edge ORDER SIZE`, then `e U V` for each edge, with vertices numbered from 1.

use std::io::Read;

use super::builder::{Builder, DIRECTED, numbered, quoted};
use super::lines::Lines;
use super::{ReadError, Record};

struct Problem {
    builder: Builder,
    line: usize,
    promised: usize,
    listed: usize,
}

pub(super) fn read(lines: &mut Lines<impl Read>) -> Result<Option<Record>, ReadError> {
    let mut problem = None;
    while let Some((line, bytes)) = lines.next()? {
        // Comments in old benchmark files are in all sorts of encodings.
        let text = String::from_utf8_lossy(bytes).to_ascii_lowercase();
        add_line(&mut problem, line, &text).map_err(|cause| ReadError::at(line, cause))?;
    }
    let Some(Problem { builder, line, promised, listed }) = problem else { return Ok(None) };
    let record = builder.finish(line);
    // Files in use count each edge once or from both ends, however they list them.
    if ![listed, 2 * listed, record.decode()?.graph.size()].contains(&promised) {
        return Err(ReadError::at(line, format!("the `p` line promises {promised} edges, and {listed} follow")));
    }
    Ok(Some(record))
}

fn add_line(problem: &mut Option<Problem>, line: usize, text: &str) -> Result<(), String> {
    let whole = |word: &str| word.parse::<usize>().map_err(|_| format!("{} is not a whole number", quoted(word)));
    match (&text.split_whitespace().take(5).collect::<Vec<_>>()[..], problem) {
        (["a", ..] | ["p", "sp" | "max" | "min", ..], _) => Err(DIRECTED.into()),
        (["p", "edge" | "edges" | "col", order, size], problem @ None) => {
            *problem = Some(Problem { builder: numbered(whole(order)?, 1)?, line, promised: whole(size)?, listed: 0 });
            Ok(())
        }
        (["p", ..], Some(_)) => Err("a second `p` line; a DIMACS file holds one graph".into()),
        (["e", u, v] | ["e", u, v, _], Some(Problem { builder, listed, .. })) => {
            let order = builder.order();
            let vertex = |word| match whole(word)? {
                number if (1..=order).contains(&number) => Ok(number - 1),
                number => Err(format!("vertex {number} is out of range: the vertices are 1 to {order}")),
            };
            *listed += 1;
            builder.join(vertex(u)?, vertex(v)?)
        }
        ([] | ["n", ..], _) => Ok(()),
        _ if text.starts_with(['c', '#', '%']) => Ok(()),
        (_, None) => Err("expected `p edge ORDER SIZE`".into()),
        (_, Some(_)) => Err("expected `e U V`".into()),
    }
}
