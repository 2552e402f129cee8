//! Puts encoded rows on an output, under their header.

use std::io::{self, Write};

use super::table::Table;
use super::{Column, Format, Output, Rows};

/// Prints rows in one format.
///
/// ```
/// use matcher_sweep::{Column, Format, Output, Printer};
///
/// let columns = vec![Column::text("graph6"), Column::literal("order")];
/// let mut printer = Printer::new(Output::stdout(), Format::Csv, columns);
/// let mut rows = printer.rows();
/// rows.graph6("Bw").number(3).end();
/// printer.print(&rows)?;
/// printer.finish()?;
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Printer {
    output: Output,
    blank: Rows,
    /// What is still to be printed before the first row.
    header: Vec<u8>,
    table: Option<Table>,
}

impl Printer {
    /// A printer that has printed nothing, not even the header.
    pub fn new(output: Output, format: Format, columns: Vec<Column>) -> Self {
        let (blank, header) = (Rows::new(format, &columns), header(format, &columns));
        Self { output, blank, header, table: (format == Format::Table).then(|| Table::new(columns)) }
    }

    /// Empty rows in this printer's encoding.
    pub fn rows(&self) -> Rows {
        self.blank.clone()
    }

    /// Prints `rows` at once, except that a table holds them back to align them.
    pub fn print(&mut self, rows: &Rows) -> io::Result<()> {
        self.print_bytes(&rows.bytes)
    }

    /// Shows the rows that a table is holding back, if a person is waiting for them. Elsewhere the layout must not
    /// depend on timing.
    pub fn show(&mut self) -> io::Result<()> {
        if self.output.is_terminal() { self.flush() } else { Ok(()) }
    }

    /// Prints whatever is held back.
    pub fn finish(mut self) -> io::Result<()> {
        self.print_bytes(&[])?;
        self.flush()
    }

    pub(crate) fn print_bytes(&mut self, rows: &[u8]) -> io::Result<()> {
        self.output.write_all(&std::mem::take(&mut self.header))?;
        match &mut self.table {
            Some(table) => table.add(rows, &mut self.output)?,
            None => self.output.write_all(rows)?,
        }
        self.output.flush()
    }

    pub(crate) fn flush(&mut self) -> io::Result<()> {
        let Some(table) = &mut self.table else { return Ok(()) };
        table.print_page(&mut self.output)?;
        self.output.flush()
    }
}

/// The bytes before the first row.
pub(crate) fn header(format: Format, columns: &[Column]) -> Vec<u8> {
    let mut names = Rows::new(format, columns);
    if format == Format::Csv {
        columns.iter().fold(&mut names, |names, column| names.text(&column.name)).end();
    }
    names.bytes
}
