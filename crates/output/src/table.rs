//! The aligned table.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::Column;

pub const PAGE_ROWS: usize = 1000;
/// The graph6 string of 24 vertices. Longer ones would push the answers off the screen.
const WIDEST_GRAPH6: usize = 47;

/// Prints `page`, under a new header if it needs wider columns than `widths`, those of the header last printed.
pub fn print(
    columns: &[Column],
    page: &[Vec<String>],
    widths: &mut Vec<usize>,
    out: &mut impl Write,
) -> io::Result<()> {
    let header: Vec<_> = columns.iter().map(|column| column.name.clone()).collect();
    let widest = |index: usize| page.iter().chain([&header]).map(|row| row[index].width()).max();
    let needed: Vec<_> = (0..header.len()).filter_map(|index| widest(index).max(widths.get(index).copied())).collect();
    let is_wider = needed != *widths;
    if is_wider && !widths.is_empty() {
        writeln!(out)?;
    }
    *widths = needed;
    for row in is_wider.then_some(&header).into_iter().chain(page) {
        let mut line = String::new();
        for ((cell, column), width) in row.iter().zip(columns).zip(&*widths).filter(|((_, column), _)| column.in_table)
        {
            let padding = " ".repeat(width - cell.width());
            line.extend(if column.is_literal { [&padding, cell, "  "] } else { [cell, &padding, "  "] });
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

pub fn shown(cell: String, column: &Column) -> String {
    if column.name == "graph6" && cell.len() > WIDEST_GRAPH6 {
        cell.chars().take(WIDEST_GRAPH6 - 1).chain(['…']).collect()
    } else if cell.contains(char::is_control) {
        // A vertex name must not be able to drive the terminal.
        cell.escape_debug().collect()
    } else {
        cell
    }
}
