//! The rows of a table, with their lines.

use csv::StringRecord;

use crate::builder::whole_number;
use crate::lines::LineCounter;

/// The most columns that a spreadsheet has. A longer row is cut here, which leaves it too long for any layout.
const MAX_COLUMNS: usize = 1 << 14;

pub(super) struct Row {
    pub(super) line: usize,
    /// As far as the last that is filled.
    pub(super) cells: Vec<String>,
    /// The number of cells, with the empty ones at the end.
    pub(super) width: usize,
}

impl Row {
    /// The cells from column `margin` on.
    pub(super) fn from(&self, margin: usize) -> Vec<&str> {
        self.cells.iter().skip(margin).map(String::as_str).collect()
    }

    pub(super) fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }
}

/// The rows that hold something other than a comment or Excel's `sep=` line.
pub(super) fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    // One record serves every row: a copy would cost as much as the widest row so far.
    let (mut lines, mut record) = (LineCounter::new(text), StringRecord::new());
    let rows = std::iter::from_fn(move || {
        // Reading from a string, with rows of any length, cannot fail.
        reader.read_record(&mut record).ok()?.then_some(())?;
        // A record's position is the end of the one before, so empty lines may follow it.
        let rest = &text[record.position().map_or(0, |position| position.byte() as usize)..];
        let length = record.len() - record.iter().rev().take_while(|cell| cell.trim().is_empty()).count();
        let cells = record.iter().take(length.min(MAX_COLUMNS)).map(name).collect();
        Some(Row { line: lines.line_of(rest.trim_start_matches(['\r', '\n'])), cells, width: record.len() })
    });
    rows.filter(|row| {
        let is_lone_remark = |first: &str| row.filled() == 1 && (first.starts_with('#') || first.starts_with("sep="));
        row.cells.first().is_some_and(|first| !first.starts_with("# ") && !is_lone_remark(first))
    })
}

/// A cell less its padding and the quotes that padding hid from the parser. `1.0` and `1E+00` are `1`.
fn name(cell: &str) -> String {
    let trimmed = cell.trim();
    let unquoted = trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let name = unquoted.filter(|_| cell.starts_with(' ')).unwrap_or(trimmed);
    whole_number(name).unwrap_or_else(|| name.to_owned())
}
