//! The aligned table, laid out a page at a time so that memory does not grow.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::layout::csv_cells;
use super::{Column, Rows};

const PAGE_ROWS: usize = 1000;
/// The graph6 string of 24 vertices. Longer ones would push the answers off the screen.
const WIDEST_GRAPH6: usize = 47;

/// `rows`, which are encoded for [`Format::Table`](super::Format::Table), as a table under its header.
pub fn aligned(columns: &[Column], rows: &Rows) -> String {
    let (mut table, mut text) = (Table::new(columns.to_vec()), Vec::new());
    table.add(&rows.bytes, &mut text).and_then(|()| table.print_page(&mut text)).expect("each row fills the columns");
    String::from_utf8_lossy(&text).into_owned()
}

pub struct Table {
    columns: Vec<Column>,
    /// Those of the header last printed. They only grow.
    widths: Vec<usize>,
    page: Vec<Vec<String>>,
}

impl Table {
    pub fn new(columns: Vec<Column>) -> Self {
        Self { columns, widths: Vec::new(), page: Vec::new() }
    }

    pub fn add(&mut self, csv: &[u8], out: &mut impl Write) -> io::Result<()> {
        if !self.columns.iter().any(|column| column.in_table) {
            return Ok(());
        }
        for cells in csv_cells(csv) {
            self.page.push(cells?.into_iter().zip(&self.columns).map(|(cell, column)| shown(cell, column)).collect());
            if self.page.len() == PAGE_ROWS {
                self.print_page(out)?;
            }
        }
        Ok(())
    }

    /// Prints the rows held, under a new header if they need wider columns.
    pub fn print_page(&mut self, out: &mut impl Write) -> io::Result<()> {
        if self.page.is_empty() {
            return Ok(());
        }
        let header: Vec<_> = self.columns.iter().map(|column| column.name.clone()).collect();
        let widest = |index: usize| self.page.iter().chain([&header]).map(|row| row[index].width()).max();
        let widths: Vec<_> = (0..header.len()).filter_map(|i| widest(i).max(self.widths.get(i).copied())).collect();
        if widths != self.widths {
            if !self.widths.is_empty() {
                writeln!(out)?;
            }
            self.widths = widths;
            self.print_row(&header, out)?;
        }
        std::mem::take(&mut self.page).iter().try_for_each(|row| self.print_row(row, out))
    }

    fn print_row(&self, cells: &[String], out: &mut impl Write) -> io::Result<()> {
        let mut line = String::new();
        for ((cell, column), width) in cells.iter().zip(&self.columns).zip(&self.widths) {
            if column.in_table {
                let padding = " ".repeat(width - cell.width());
                line.extend(if column.is_literal { [&padding, cell, "  "] } else { [cell, &padding, "  "] });
            }
        }
        writeln!(out, "{}", line.trim_end())
    }
}

fn shown(cell: String, column: &Column) -> String {
    if column.name == "graph6" && cell.len() > WIDEST_GRAPH6 {
        cell.chars().take(WIDEST_GRAPH6 - 1).chain(['…']).collect()
    } else if cell.contains(char::is_control) {
        // A vertex name must not be able to drive the terminal.
        cell.escape_debug().collect()
    } else {
        cell
    }
}
