//! Adjacency matrices: a row a line, and any number of matrices one after another.

use std::io::Read;

use crate::builder::{Builder, number, numbered, quoted};
use crate::lines::Lines;
use crate::{ReadError, ReadOptions, Record, showg};

pub(crate) fn read(lines: &mut Lines<impl Read>, options: ReadOptions) -> Result<Option<Record>, ReadError> {
    let Some((start, text)) = lines.next_content()? else { return Ok(None) };
    let (has_heading, order) = (showg::heading(text).is_some(), cells(text).len());
    lines.again();
    if has_heading {
        return showg::read(lines, options);
    }
    let vertices = if order == 0 { Err("expected a row of the matrix".to_owned()) } else { numbered(order, 0) };
    Matrix::new(vertices.map_err(|cause| ReadError::at(start, cause))?, start)
        .read_rows(lines, false, options)
        .map(Some)
}

/// The entries of `0 1 0`, `[0, 1, 0],` or `010`.
pub(crate) fn cells(line: &str) -> Vec<&str> {
    let row = line.split('#').next().unwrap_or(line);
    let cells: Vec<_> =
        row.split(|c: char| c.is_whitespace() || ",;[]".contains(c)).filter(|c| !c.is_empty()).collect();
    match cells[..] {
        [packed] if packed.bytes().all(|byte| matches!(byte, b'0' | b'1')) => packed.matches(['0', '1']).collect(),
        _ => cells,
    }
}

/// Whether an entry stands for an edge; `None` if it is no entry of an adjacency matrix.
pub(crate) fn entry(cell: &str) -> Option<bool> {
    match cell {
        "" | "0" => Some(false),
        "1" => Some(true),
        _ if cell.eq_ignore_ascii_case("false") => Some(false),
        _ if cell.eq_ignore_ascii_case("true") => Some(true),
        _ => number(&cell.replace(',', ".")).filter(|&weight| weight >= 0.0).map(|weight| weight > 0.0),
    }
}

pub(crate) fn is_edge(cell: &str) -> Result<bool, String> {
    entry(cell).ok_or_else(|| format!("{} is not a matrix entry: 0, 1 or a positive weight", quoted(cell)))
}

/// A matrix that is being filled in.
pub(crate) struct Matrix {
    builder: Builder,
    start: usize,
    /// The line of each vertex's row, once it is read.
    lines: Vec<Option<usize>>,
    rows: usize,
}

impl Matrix {
    /// The columns are the vertices of `builder`.
    pub(crate) fn new(builder: Builder, start: usize) -> Self {
        Self { lines: vec![None; builder.order()], builder, start, rows: 0 }
    }

    /// Reads whole rows, or if `is_triangle` just what is above the diagonal.
    pub(crate) fn read_rows(
        mut self,
        lines: &mut Lines<impl Read>,
        is_triangle: bool,
        mut options: ReadOptions,
    ) -> Result<Record, ReadError> {
        while self.rows + usize::from(is_triangle) < self.lines.len()
            && let Some((line, text)) = lines.next_content()?
        {
            let below = vec!["0"; if is_triangle { self.rows + 1 } else { 0 }];
            self.add_row(line, None, &[below, cells(text)].concat())?;
        }
        self.rows += usize::from(is_triangle);
        options.undirected |= is_triangle;
        self.finish(options)
    }

    fn is_full(&self) -> bool {
        self.rows == self.lines.len()
    }

    /// Adds the row of the vertex called `label`, or else of the next vertex.
    pub(crate) fn add_row(&mut self, line: usize, label: Option<&str>, cells: &[&str]) -> Result<(), ReadError> {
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
        let mut add =
            |(column, cell): (usize, &&str)| if is_edge(cell)? { self.builder.join(vertex, column) } else { Ok(()) };
        cells.iter().enumerate().try_for_each(&mut add).map_err(at)
    }

    pub(crate) fn finish(self, options: ReadOptions) -> Result<Record, ReadError> {
        if !self.is_full() {
            let cause = format!("the matrix is not square: it has {} columns and {} rows", self.lines.len(), self.rows);
            return Err(ReadError::at(self.start, cause));
        }
        self.builder.check_symmetric("matrix", options, |vertex| self.lines[vertex].unwrap_or(self.start))?;
        Ok(self.builder.finish(self.start))
    }
}
