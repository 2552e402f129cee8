//! Puts encoded rows on an output, under their header.

use std::io::{self, Write};

use matcher_output::Table;

use super::{Column, Format, Layout, Output, Rows};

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
    pub(crate) output: Output,
    format: Format,
    blank: Rows,
    /// What is still to be printed before the first row.
    header: Vec<u8>,
    table: Option<Table>,
}

impl Printer {
    /// A printer that has printed nothing, not even the header.
    pub fn new(output: Output, format: Format, columns: Vec<Column>) -> Self {
        let (blank, header) = (Rows::new(format, &columns), Layout::new(format, &columns).heading());
        Self { output, format, blank, header, table: (format == Format::Table).then(|| Table::new(columns)) }
    }

    /// A printer that carries on after the first `length` bytes of its file.
    pub(crate) fn after(mut self, length: u64) -> Self {
        self.output.keep(length);
        if length > 0 {
            self.header.clear();
        }
        self
    }

    /// The format that it prints.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Empty rows in this printer's encoding.
    pub fn rows(&self) -> Rows {
        self.blank.clone()
    }

    /// Prints `rows` at once, except that a table holds them back to align them.
    pub fn print(&mut self, rows: &Rows) -> io::Result<()> {
        self.print_bytes(&rows.bytes)
    }

    /// Prints `text` as it is, after the rows so far. It suits only the table format.
    pub fn print_text(&mut self, text: &str) -> io::Result<()> {
        self.flush()?;
        self.output.write_all(text.as_bytes())?;
        self.output.flush()
    }

    /// Shows the rows that a table is holding back, if a person is waiting for them. Elsewhere the layout must not
    /// depend on timing.
    pub fn show(&mut self) -> io::Result<()> {
        if self.table.is_some() && self.output.is_terminal() { self.flush() } else { Ok(()) }
    }

    /// Prints whatever is held back.
    pub fn finish(mut self) -> io::Result<()> {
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
        self.output.write_all(&std::mem::take(&mut self.header))?;
        if let Some(table) = &mut self.table {
            table.print_page(&mut self.output)?;
        }
        self.output.flush()
    }
}
