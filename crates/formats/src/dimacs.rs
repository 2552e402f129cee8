//! DIMACS and PACE: `p KIND ORDER SIZE`, then `e U V` or just `U V` for each edge, with vertices numbered from 1.

use std::io::Read;

use crate::builder::{Builder, number, numbered, whole};
use crate::lines::Lines;
use crate::{ReadError, ReadOptions, Record};

struct Problem {
    builder: Builder,
    line: usize,
    promised: usize,
    listed: usize,
}

pub(crate) fn read(lines: &mut Lines<impl Read>, options: ReadOptions) -> Result<Option<Record>, ReadError> {
    let mut problem = None;
    while let Some((line, bytes)) = lines.next()? {
        // Comments in old benchmark files are in all sorts of encodings.
        let text = String::from_utf8_lossy(bytes).to_ascii_lowercase();
        if problem.is_some() && text.starts_with("p ") {
            lines.again();
            break;
        }
        add_line(&mut problem, line, &text, options).map_err(|cause| ReadError::at(line, cause))?;
    }
    let Some(Problem { builder, line, promised, listed }) = problem else { return Ok(None) };
    let record = builder.finish(line);
    // Files in use count each edge once or from both ends, however they list them.
    if ![listed, 2 * listed, record.decode()?.graph.size()].contains(&promised) {
        return Err(ReadError::at(line, format!("the `p` line promises {promised} edges, and {listed} follow")));
    }
    Ok(Some(record))
}

fn add_line(problem: &mut Option<Problem>, line: usize, text: &str, options: ReadOptions) -> Result<(), String> {
    match (&text.split_whitespace().collect::<Vec<_>>()[..], problem) {
        _ if text.contains('\r') => Err("a carriage return is within the line; save the file with LF line ends".into()),
        // Besides comments, the format has weights, coordinates and parameters.
        ([] | ["n" | "d" | "v" | "x", ..], _) => Ok(()),
        _ if text.starts_with(['c', '#', '%']) => Ok(()),
        (["p", kind, order, size], problem @ None) => {
            match *kind {
                "edge" | "edges" | "col" | "tw" | "td" | "tdp" | "tww" | "cep" | "vc" | "ds" => {}
                "sp" | "max" | "min" => options.allow_arcs()?,
                _ => return Err("this kind of problem is not known to be a graph; if it is, write `p edge`".into()),
            }
            *problem = Some(Problem { builder: numbered(whole(order)?, 1)?, line, promised: whole(size)?, listed: 0 });
            Ok(())
        }
        (_, None) => Err("expected `p edge ORDER SIZE`".into()),
        (words, Some(Problem { builder, listed, .. })) => {
            let (u, v) = match *words {
                ["a", u, v, ..] => options.allow_arcs().map(|()| (u, v))?,
                ["e", u, v, weight] if number(weight).is_some() => (u, v),
                ["e", u, v] | [u, v] => (u, v),
                _ => return Err("expected `e U V`, or `U V`".into()),
            };
            *listed += 1;
            builder.join(builder.at(whole(u)?, 1)?, builder.at(whole(v)?, 1)?)
        }
    }
}
