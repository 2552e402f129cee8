//! Adjacency matrices: a row a line, and any number of matrices one after another.

use std::io::Read;

use super::builder::{Builder, DIRECTED, number, numbered, quoted};
use super::lines::Lines;
use super::{ReadError, Record};

pub(super) fn read(lines: &mut Lines<impl Read>) -> Result<Option<Record>, ReadError> {
    let Some((start, text)) = lines.next_content()? else { return Ok(None) };
    let first = cells(text);
    let mut matrix = Matrix::new(numbered(first.len(), 0).map_err(|cause| ReadError::at(start, cause))?, start);
    matrix.add_row(start, None, &first)?;
    while !matrix.is_full()
        && let Some((line, text)) = lines.next_content()?
    {
        matrix.add_row(line, None, &cells(text))?;
    }
    matrix.finish().map(Some)
}

/// The entries of `0 1 0`, `[0, 1, 0],` or `010`.
fn cells(line: &str) -> Vec<&str> {
    let row = line.split('#').next().unwrap_or(line);
    let cells: Vec<_> =
        row.split(|c: char| c.is_whitespace() || ",;[]".contains(c)).filter(|c| !c.is_empty()).collect();
    match cells[..] {
        [packed] if packed.bytes().all(|byte| matches!(byte, b'0' | b'1')) => packed.matches(['0', '1']).collect(),
        _ => cells,
    }
}

/// Whether an entry stands for an edge; `None` if it is no entry of an adjacency matrix.
pub(super) fn entry(cell: &str) -> Option<bool> {
    match cell {
        "" | "0" => Some(false),
        "1" => Some(true),
        _ if cell.eq_ignore_ascii_case("false") => Some(false),
        _ if cell.eq_ignore_ascii_case("true") => Some(true),
        _ => number(&cell.replace(',', ".")).filter(|&weight| weight >= 0.0).map(|weight| weight > 0.0),
    }
}

/// A matrix that is being filled in.
pub(super) struct Matrix {
    builder: Builder,
    start: usize,
    /// The line of each vertex's row, once it is read.
    lines: Vec<Option<usize>>,
    rows: usize,
}

impl Matrix {
    /// The columns are the vertices of `builder`.
    pub(super) fn new(builder: Builder, start: usize) -> Self {
        Self { lines: vec![None; builder.order()], builder, start, rows: 0 }
    }

    fn is_full(&self) -> bool {
        self.rows == self.lines.len()
    }

    /// Adds the row of the vertex called `label`, or else of the next vertex.
    pub(super) fn add_row(&mut self, line: usize, label: Option<&str>, cells: &[&str]) -> Result<(), ReadError> {
        let (at, order) = (|cause| ReadError::at(line, cause), self.lines.len());
        if cells.len() != order {
            return Err(at(format!("the matrix has {order} columns, and this row has {}", cells.len())));
        }
        if self.is_full() {
            return Err(at(format!("the matrix is not square: it has {order} columns and more rows")));
        }
        let unknown = |label| at(format!("the row {} has no column of that name", quoted(label)));
        let vertex = label.map_or(Ok(self.rows), |label| self.builder.find(label).ok_or_else(|| unknown(label)))?;
        if self.lines[vertex].replace(line).is_some() {
            return Err(at(format!("the row {} comes twice", quoted(self.builder.name(vertex)))));
        }
        self.rows += 1;
        cells.iter().enumerate().try_for_each(|(column, cell)| match entry(cell) {
            Some(true) => self.builder.join(vertex, column).map_err(at),
            Some(false) => Ok(()),
            None => Err(at(format!("{} is not a matrix entry: 0, 1 or a positive weight", quoted(cell)))),
        })
    }

    pub(super) fn finish(self) -> Result<Record, ReadError> {
        if !self.is_full() {
            let cause = format!("the matrix is not square: it has {} columns and {} rows", self.lines.len(), self.rows);
            return Err(ReadError::at(self.start, cause));
        }
        let Some((u, v)) = self.builder.one_way_arc() else { return Ok(self.builder.finish(self.start)) };
        let (from, to) = (quoted(self.builder.name(u)), quoted(self.builder.name(v)));
        let cause =
            format!("the matrix is not symmetric: {from} is joined to {to}, but not {to} to {from}; {DIRECTED}");
        Err(ReadError::at(self.lines[u].unwrap_or(self.start), cause))
    }
}
