//! Puts encoded rows on an output, under their header.

use std::io::{self, Write};

use crate::layout::csv_cells;
use crate::{Column, Format, Layout, Output, Rows, latex, table};

/// A page of wide rows ends early, so that memory does not grow.
const PAGE_BYTES: usize = 4 << 20;

/// Prints rows in one format.
///
/// ```
/// use matcher_output::{Column, Format, Output, Printer};
///
/// let columns = vec![Column::text("graph6"), Column::literal("order")];
/// let mut printer = Printer::new(Output::stdout(), Format::Csv, columns);
/// let mut rows = printer.rows();
/// rows.graph6("Bw").number(3).end();
/// printer.print(&rows)?;
/// printer.finish()?;
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Printer<W = Output> {
    /// Where the rows go.
    pub output: W,
    format: Format,
    columns: Vec<Column>,
    /// What is still to be printed before the first row.
    header: Vec<u8>,
    has_begun: bool,
    /// The rows that are held back to be laid out together, and their bytes.
    page: Vec<Vec<String>>,
    page_bytes: usize,
    /// Those of the last page printed. For LaTeX, they only show that there was one.
    widths: Vec<usize>,
}

/// `rows`, which are encoded for [`Format::Table`], as a table under its header.
pub fn aligned(columns: &[Column], rows: &Rows) -> String {
    let mut printer = Printer::new(Vec::new(), Format::Table, columns.to_vec());
    printer.print(rows).and_then(|()| printer.flush()).expect("each row fills the columns");
    String::from_utf8_lossy(&printer.output).into_owned()
}

impl<W: Write> Printer<W> {
    /// A printer that has printed nothing, not even the header.
    pub fn new(output: W, format: Format, columns: Vec<Column>) -> Self {
        let header = Layout::new(format, &columns).heading();
        Self { output, format, columns, header, has_begun: false, page: Vec::new(), page_bytes: 0, widths: Vec::new() }
    }

    /// Has a LaTeX table name the version and the `command` that made it, in a comment.
    #[must_use]
    pub fn made_by(mut self, command: &str) -> Self {
        if self.format == Format::Latex {
            let (version, command) = (env!("CARGO_PKG_VERSION"), command.replace(char::is_control, " "));
            self.header = format!("% Needs \\usepackage{{booktabs}}. Made by matcher {version}:\n% {command}\n").into();
        }
        self
    }

    /// A printer of rows that follow others.
    #[must_use]
    pub fn without_header(self) -> Self {
        Self { header: Vec::new(), ..self }
    }

    /// The format that it prints.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Empty rows in this printer's encoding.
    pub fn rows(&self) -> Rows {
        Rows::new(self.format, &self.columns)
    }

    /// Prints `rows` at once, unless the format holds them back to lay them out.
    pub fn print(&mut self, rows: &Rows) -> io::Result<()> {
        self.print_bytes(rows.bytes())
    }

    /// Prints rows that were encoded earlier.
    pub fn print_bytes(&mut self, rows: &[u8]) -> io::Result<()> {
        self.has_begun = true;
        self.output.write_all(&std::mem::take(&mut self.header))?;
        match self.format {
            Format::Table if !self.columns.iter().any(|column| column.in_table) => {}
            Format::Table => self.hold(rows, table::PAGE_ROWS, table::shown)?,
            Format::Latex => self.hold(rows, latex::PAGE_ROWS, latex::shown)?,
            _ => self.output.write_all(rows)?,
        }
        self.output.flush()
    }

    /// Prints `text` as it is, after the rows so far. It suits only the formats that are laid out.
    pub fn print_text(&mut self, text: &str) -> io::Result<()> {
        self.flush()?;
        self.output.write_all(text.as_bytes())?;
        self.output.flush()
    }

    /// Prints whatever is held back.
    pub fn flush(&mut self) -> io::Result<()> {
        self.output.write_all(&std::mem::take(&mut self.header))?;
        let page = std::mem::take(&mut self.page);
        self.page_bytes = 0;
        match self.format {
            _ if page.is_empty() => {}
            Format::Latex => {
                if !std::mem::replace(&mut self.widths, vec![0]).is_empty() {
                    writeln!(self.output)?;
                }
                latex::print(&self.columns, &page, &mut self.output)?;
            }
            _ => table::print(&self.columns, &page, &mut self.widths, &mut self.output)?,
        }
        self.output.flush()
    }

    fn hold(&mut self, csv: &[u8], page_rows: usize, shown: fn(String, &Column) -> String) -> io::Result<()> {
        for cells in csv_cells(csv) {
            let row: Vec<_> = cells?.into_iter().zip(&self.columns).map(|(cell, column)| shown(cell, column)).collect();
            self.page_bytes += row.iter().map(String::len).sum::<usize>();
            self.page.push(row);
            if self.page.len() == page_rows || self.page_bytes > PAGE_BYTES {
                self.flush()?;
            }
        }
        Ok(())
    }
}

impl Printer {
    /// Shows the rows that a table is holding back, if a person is waiting for them; elsewhere the layout must not
    /// depend on timing. It fails if the reader of a pipe has gone.
    pub fn show(&mut self) -> io::Result<()> {
        self.output.check_reader()?;
        if self.format == Format::Table && self.output.is_terminal() { self.flush() } else { Ok(()) }
    }

    /// Prints whatever is held back, and finishes the output.
    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        self.output.finish()
    }

    /// Ends rows that were cut short, as [`Output::finish_early`] does. With no rows, there is no header either.
    pub fn finish_early(mut self) -> io::Result<()> {
        if self.has_begun {
            self.flush()?;
        }
        self.output.finish_early()
    }
}
