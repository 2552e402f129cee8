//! CSV and TSV: a table of edges or an adjacency matrix, told apart by its first rows.

mod layout;
mod rows;

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

pub(super) use self::layout::edge_columns;
use self::layout::{Layout, has_corner, layout};
use self::rows::{Row, rows};
use super::builder::{Builder, DIRECTED, check_order, number, numbered, quoted};
use super::edge_list::is_apart;
use super::matrix::Matrix;
use super::{ReadError, Record};

/// How many rows decide the separator and the layout.
const SAMPLE: usize = 50;

pub(super) fn read(text: &str) -> Result<Option<Record>, ReadError> {
    let sample = |separator| rows(text, separator).take(SAMPLE);
    let fit = |&separator: &u8| {
        let has_header = sample(separator).any(|row| edge_columns(&row.cells(0)).is_some());
        (has_header, sample(separator).filter(|row| row.width() > 1).count())
    };
    // Of equal fits the last wins, since names and decimals hold commas more often than they hold the others.
    let separator = b",|;\t".iter().copied().max_by_key(fit).unwrap_or(b',');
    let sample: Vec<Row> = sample(separator).collect();
    let Some(first) = sample.first() else { return Ok(None) };

    let header = sample.iter().position(|row| edge_columns(&row.cells(0)).is_some());
    let is_title =
        |row: &Row| sample.len() > 2 && row.filled() < 2 && row.cells(0).iter().all(|cell| number(cell).is_none());
    let titles = header.unwrap_or_else(|| sample.iter().position(|row| !is_title(row)).unwrap_or(0));
    let margins = sample[titles..].iter().filter_map(|row| row.cells(0).iter().position(|cell| !cell.is_empty()));
    let margin = margins.min().unwrap_or(0);
    let top: Vec<Vec<&str>> = sample[titles..].iter().map(|row| row.cells(margin)).collect();
    let (start, head) = (sample[titles].line, without_blank_end(&top[0], 0));

    let rows = rows(text, separator).skip(titles);
    match layout(head, &top[1..]) {
        Layout::Edges { header: false, .. } if titles > 0 => Err(ReadError::at(
            first.line,
            "this may be a title or a lone vertex; put the header `source,target` under a title",
        )),
        Layout::Edges { header: true, .. } if top.len() == 1 => return Ok(None),
        Layout::Edges { ends, header } => read_edges(rows, margin, ends, header.then_some(&top[0]), start),
        Layout::Matrix { header, labels } => {
            let columns = if header { &head[usize::from(labels && has_corner(head, &top[1..]))..] } else { head };
            let vertices = if header { named(columns) } else { numbered(columns.len(), 0) };
            let mut matrix = Matrix::new(vertices.map_err(|cause| ReadError::at(start, cause))?, start);
            for row in rows.skip(header.into()) {
                let cells = row.cells(margin);
                let (label, entries) = cells.split_at(usize::from(labels).min(cells.len()));
                matrix.add_row(row.line, label.first().copied(), without_blank_end(entries, columns.len()))?;
            }
            matrix.finish()
        }
    }
    .map(Some)
}

fn read_edges(
    rows: impl Iterator<Item = Row>,
    margin: usize,
    (u, v): (usize, usize),
    header: Option<&[&str]>,
    start: usize,
) -> Result<Record, ReadError> {
    let kind = header.and_then(|header| header.iter().position(|cell| cell.eq_ignore_ascii_case("type")));
    let mut builder = Builder::default();
    for row in rows {
        let cells = row.cells(margin);
        let cells = without_blank_end(&cells, 0);
        let cell = |column: usize| cells.get(column).copied().unwrap_or("");
        let outcome = match (header, cell(u), cell(v)) {
            (Some(header), ..) if without_blank_end(header, 0) == cells => Ok(()),
            (_, "", lone) | (_, lone, "") => Err(format!(
                "an edge needs two vertices, and this row has {}",
                match lone {
                    "" => "none".into(),
                    _ => format!("only {}; a matrix can hold a vertex with no edge", quoted(lone)),
                }
            )),
            (Some(header), ..) if cells.len() > header.len() => Err("this row has more cells than the header".into()),
            (None, ..)
                if cells.len() > 3 || !cells[2..].iter().all(|weight| number(&weight.replace(',', ".")).is_some()) =>
            {
                Err("which two columns hold the vertices? Head them `source` and `target`".into())
            }
            _ if kind.is_some_and(|kind| cell(kind).eq_ignore_ascii_case("directed")) => Err(DIRECTED.into()),
            (_, u, v) if u.contains(['\n', '\r']) || v.contains(['\n', '\r']) => {
                Err("a name runs over the end of the line; is a quote never closed?".into())
            }
            (_, u, v) => builder.join_named(u, v),
        };
        outcome.map_err(|cause| ReadError::at(row.line, cause))?;
    }
    if header.is_none() && is_apart(&builder) && (0..2).all(|end| number(builder.name(end)).is_none()) {
        return Err(ReadError::at(start, "this may be a header or an edge; start with the header `source,target`"));
    }
    check_spellings(&builder).map(|()| builder.finish(start))
}

/// Refuses words that differ only in case or a full stop: in a typed table they may well be one vertex. `a` and `A` are two.
fn check_spellings(builder: &Builder) -> Result<(), ReadError> {
    let mut seen = HashMap::new();
    for name in (0..builder.order()).map(|vertex| builder.name(vertex)) {
        let word = name.trim_end_matches('.').nfkc().collect::<String>().to_lowercase();
        if word.chars().filter(|character| character.is_alphabetic()).count() > 2
            && let Some(other) = seen.insert(word, name)
        {
            let (one, other) = (quoted(other), quoted(name));
            return Err(ReadError::whole(format!(
                "{one} and {other} may be one vertex or two; spell them alike, or further apart"
            )));
        }
    }
    Ok(())
}

fn named(columns: &[&str]) -> Result<Builder, String> {
    check_order(columns.len())?;
    let mut builder = Builder::default();
    columns.iter().try_for_each(|name| builder.declare(name).map(drop))?;
    Ok(builder)
}

/// Drops empty cells from the end, but keeps the first `least`.
fn without_blank_end<'r, 'c>(mut cells: &'r [&'c str], least: usize) -> &'r [&'c str] {
    while cells.len() > least
        && let [rest @ .., ""] = cells
    {
        cells = rest;
    }
    cells
}
