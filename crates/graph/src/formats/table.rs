//! CSV and TSV: a table of edges or an adjacency matrix, told apart by its first rows.

use csv::StringRecord;

use super::builder::{Builder, DIRECTED, check_order, number, numbered, quoted};
use super::edge_list::is_apart;
use super::matrix::{Matrix, entry};
use super::{ReadError, Record};

/// What headers call the two ends of an edge, less case and punctuation.
const END_NAMES: [(&str, &str); 10] = [
    ("source", "target"),
    ("sourceid", "targetid"),
    ("source", "destination"),
    ("from", "to"),
    ("fromnodeid", "tonodeid"),
    ("src", "dst"),
    ("node1", "node2"),
    ("nodea", "nodeb"),
    ("vertex1", "vertex2"),
    ("vertexa", "vertexb"),
];

/// How many rows decide the separator and the layout.
const SAMPLE: usize = 50;

struct Row {
    line: usize,
    record: StringRecord,
}

impl Row {
    /// The cells from column `margin` on.
    fn cells(&self, margin: usize) -> Vec<&str> {
        self.record.iter().skip(margin).map(name).collect()
    }

    fn filled(&self) -> usize {
        self.record.iter().filter(|cell| !name(cell).is_empty()).count()
    }
}

enum Layout {
    Edges { ends: (usize, usize), header: bool },
    Matrix { header: bool, labels: bool },
}

pub(super) fn read(text: &str) -> Result<Option<Record>, ReadError> {
    let sample = |separator| rows(text, separator).take(SAMPLE);
    let fit = |&separator: &u8| {
        let has_header = sample(separator).any(|row| edge_columns(&row.cells(0)).is_some());
        (has_header, sample(separator).filter(|row| row.record.len() > 1).count())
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
        Layout::Edges { ends, header } => read_edges(rows, margin, ends, header.then_some(head), start),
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

/// The columns that a header gives to the two ends of an edge.
pub(super) fn edge_columns(header: &[&str]) -> Option<(usize, usize)> {
    let is = |cell: &str, name: &str| {
        cell.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase()).eq(name.bytes())
    };
    let column = |name| header.iter().position(|cell| is(cell, name));
    END_NAMES.iter().find_map(|(u, v)| column(u).zip(column(v)))
}

fn layout(head: &[&str], body: &[Vec<&str>]) -> Layout {
    let is_entry = |cell: &&str| entry(cell).is_some();
    let is_number = |cell: &&str| number(cell).is_some();
    let entries_from = |column| !body.is_empty() && body.iter().all(|row| row.iter().skip(column).all(is_entry));
    let has_row_labels = entries_from(1) && body.iter().all(|row| row.first().is_some_and(|cell| head.contains(cell)));
    let diagonal_is_zero = |offset: usize| {
        let is_zero =
            |(index, row): (usize, &Vec<&str>)| row.get(index + offset).is_some_and(|c| entry(c) == Some(false));
        entries_from(0) && body.iter().enumerate().all(is_zero)
    };
    let is_bit = |cell: &&str| entry(cell) == Some(false) || number(cell).is_none_or(|number| number == 1.0);
    let all_bits = head.len() > 2 && entries_from(0) && body.iter().flatten().all(is_bit);
    let is_square = |rows: usize| head.len() > 2 && (rows == head.len() || head.len() > SAMPLE / 2);

    // `node1` and `node2` are names of vertices too, and then they come again.
    let recurs = |column: usize| body.iter().any(|row| row != head && row.contains(&head[column]));
    let is_header = |&(u, v): &(usize, usize)| !head[u].ends_with('1') || !(recurs(u) || recurs(v));
    if let Some(ends) = edge_columns(head).filter(is_header) {
        return Layout::Edges { ends, header: true };
    }
    match head {
        ["", ..] if has_row_labels => Layout::Matrix { header: true, labels: true },
        ["", _, _] => Layout::Edges { ends: (1, 2), header: true },
        ["", ..] => Layout::Matrix { header: true, labels: true },
        [corner, _, _, ..] if has_row_labels && !is_number(corner) && !is_entry(corner) => {
            Layout::Matrix { header: true, labels: true }
        }
        _ if head.iter().all(is_entry) && all_bits && head.iter().all(is_bit) => {
            Layout::Matrix { header: false, labels: false }
        }
        _ if all_bits || (is_square(body.len()) && diagonal_is_zero(0)) => {
            Layout::Matrix { header: true, labels: false }
        }
        [first, ..] if entry(first) == Some(false) && is_square(body.len() + 1) && diagonal_is_zero(1) => {
            Layout::Matrix { header: false, labels: false }
        }
        _ => {
            // Words over columns of numbers are a header, whatever they say, if they cannot be more than two columns' names.
            let numbers_below = !body.is_empty() && body.iter().all(|row| row.iter().take(2).all(is_number));
            Layout::Edges { ends: (0, 1), header: head.len() == 2 && !head.iter().any(is_number) && numbers_below }
        }
    }
}

/// Whether a matrix's header has a cell over the row labels. R leaves it out.
fn has_corner(head: &[&str], body: &[Vec<&str>]) -> bool {
    head[0].is_empty() || body.iter().all(|row| row.first() != Some(&head[0]))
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
            (Some(header), ..) if header == cells => Ok(()),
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
    Ok(builder.finish(start))
}

fn named(columns: &[&str]) -> Result<Builder, String> {
    check_order(columns.len())?;
    let mut builder = Builder::default();
    columns.iter().try_for_each(|name| builder.declare(name).map(drop))?;
    Ok(builder)
}

/// The rows that hold something other than a comment or Excel's `sep=` line.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    let mut lines = super::lines::LineCounter::new(text);
    // Reading from a string, with rows of any length, cannot fail.
    let rows = reader.into_records().map_while(Result::ok).map(move |record| {
        // A record's position is the end of the one before, so empty lines may follow it.
        let rest = &text[record.position().map_or(0, |position| position.byte() as usize)..];
        Row { line: lines.line_of(rest.trim_start_matches(['\r', '\n'])), record }
    });
    rows.filter(|row| {
        let first = row.record[0].trim();
        let is_remark =
            first.starts_with("# ") || (row.filled() == 1 && (first.starts_with('#') || first.starts_with("sep=")));
        row.filled() > 0 && !is_remark
    })
}

/// A cell less its padding, the quotes that padding hid from the parser, and the `.0` that pandas puts on whole numbers.
fn name(cell: &str) -> &str {
    let trimmed = cell.trim();
    let unquoted = trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let name = unquoted.filter(|_| cell.starts_with(' ')).unwrap_or(trimmed);
    name.strip_suffix(".0").filter(|whole| whole.parse::<i64>().is_ok()).unwrap_or(name)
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
