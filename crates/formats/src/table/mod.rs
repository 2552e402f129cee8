//! CSV and TSV: a table of edges or an adjacency matrix, told apart by its first rows.

mod layout;
mod rows;

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use self::layout::{Layout, has_corner, layout, may_be_indexed};
use self::rows::{Row, rows};
use crate::builder::{Builder, check_order, number, numbered, quoted};
use crate::edges::{Edges, end_columns};
use crate::matrix::Matrix;
use crate::{ReadError, ReadOptions, Record};

/// How many rows decide the separator and the layout.
const SAMPLE: usize = 50;

pub(crate) fn read(text: &str, options: ReadOptions) -> Result<Option<Record>, ReadError> {
    let sample = |separator| rows(text, separator).take(SAMPLE);
    let is_header = |row: &Row| options.header != Some(false) && end_columns(&row.cells).is_some_and(|(_, sure)| sure);
    let fit = |&separator: &u8| {
        (sample(separator).any(|row| is_header(&row)), sample(separator).filter(|row| row.width > 1).count())
    };
    // Of equal fits the last wins, since names and decimals hold commas more often than they hold the others.
    let separator = b",|;\t".iter().copied().max_by_key(fit).unwrap_or(b',');
    let sample: Vec<Row> = sample(separator).collect();
    let is_title =
        |row: &Row| sample.len() > 2 && row.filled() < 2 && row.cells.iter().all(|cell| number(cell).is_none());
    let first = sample.iter().position(is_header).or(sample.iter().position(|row| !is_title(row)));
    let (titles, sample) = sample.split_at(first.unwrap_or(0));
    let margin = sample.iter().filter_map(|row| row.cells.iter().position(|cell| !cell.is_empty())).min();
    let Some(margin) = margin else { return Ok(None) };
    let top: Vec<Vec<&str>> = sample.iter().map(|row| row.from(margin)).collect();
    let (start, head, rows) = (sample[0].line, &top[0], rows(text, separator).skip(titles.len()));

    let mut edges = Edges::default();
    let (header, columns) = match layout(head, &top[1..], sample[0].width - margin, options.header) {
        Layout::Matrix { header, labels } => {
            let columns = &head[usize::from(labels && has_corner(head, &top[1..]))..];
            // Empty cells at the end of a row are entries too.
            let order = if header {
                columns.len()
            } else {
                top.iter().map(Vec::len).max().unwrap_or(0).max(top.len().min(sample[0].width - margin))
            };
            let vertices = if header { named(columns) } else { numbered(order, 0) };
            let mut matrix = Matrix::new(vertices.map_err(|cause| ReadError::at(start, cause))?, start);
            for row in rows.skip(header.into()) {
                let mut cells = row.from(margin);
                cells.resize(cells.len().max(row.width.saturating_sub(margin).min(order + usize::from(labels))), "");
                let (label, entries) = cells.split_at(usize::from(labels).min(cells.len()));
                matrix.add_row(row.line, label.first().copied(), entries)?;
            }
            return matrix.finish(options).map(Some);
        }
        Layout::Pairs if options.header.is_none() && may_be_indexed(&top) => {
            let cause =
                "the first column may be an index or a vertex; head the vertices' columns `source` and `target`";
            return Err(ReadError::at(start, cause));
        }
        Layout::Pairs => (options.header, None),
        Layout::Columns(u, v) => (Some(true), Some((u, v))),
    };
    let kind = columns.and(head.iter().position(|cell| cell.eq_ignore_ascii_case("type")));
    for row in rows {
        let mut add = |cells: Vec<&str>| {
            let cell = |column: usize| cells.get(column).copied().unwrap_or("");
            let (u, v) = columns.unwrap_or((0, 1));
            check_ends(cell(u), cell(v))?;
            if kind.is_some_and(|kind| cell(kind).eq_ignore_ascii_case("directed")) {
                options.allow_arcs()?;
            }
            match columns {
                Some(_) if cells.len() > head.len().max(sample[0].width - margin) => {
                    Err("this row has more cells than the header".to_owned())
                }
                // The header's own words could be numbers, as pandas' are.
                Some(_) if cells == *head => edges.add(row.line, &["source", "target"]),
                Some(_) => edges.add(row.line, &[cell(u), cell(v)]),
                // Commas within networkx's `{…}` part nothing.
                None if cell(2).starts_with('{') => edges.add(row.line, &[cell(0), cell(1), &cells[2..].join(",")]),
                None => edges.add(row.line, &cells),
            }
        };
        add(row.from(margin)).map_err(|cause| ReadError::at(row.line, cause))?;
    }
    let Some(record) = edges.finish(ReadOptions { header, ..options }, true)? else { return Ok(None) };
    let names = record.names().unwrap_or_default();
    // With no header under it, or with a vertex in it, a title may be part of the graph.
    let has_vertex = |cells: &[String]| cells.iter().any(|cell| names.contains(cell));
    let has_header = header.unwrap_or(!names.iter().any(|name| name == head[0]));
    if let Some(title) = titles.iter().find(|title| !has_header || has_vertex(&title.cells)) {
        return Err(ReadError::at(
            title.line,
            "this may be a title or part of the graph; start with the header `source,target`",
        ));
    }
    check_spellings(names).map(|()| Some(record))
}

fn check_ends(u: &str, v: &str) -> Result<(), String> {
    let is_cut = |[open, close]: [char; 2]| u.starts_with(open) && !u.contains(close) && v.contains(close);
    match (u, v) {
        ("", "") => Err("an edge needs two vertices, and this row has none".into()),
        ("", lone) | (lone, "") => Err(format!("an edge needs two vertices, and this row has only {}", quoted(lone))),
        _ if u.contains(['\n', '\r']) || v.contains(['\n', '\r']) => {
            Err("a name runs over the end of the line; is a quote never closed?".into())
        }
        _ if [['(', ')'], ['[', ']'], ['{', '}']].into_iter().any(is_cut) => {
            Err("a bracket runs over two cells; give --input-format edgelist".into())
        }
        _ => Ok(()),
    }
}

/// Refuses words that differ only in case or a full stop: in a typed table they may well be one vertex. `a` and `A` are two.
fn check_spellings(names: &[String]) -> Result<(), ReadError> {
    let mut seen = HashMap::new();
    for name in names {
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
