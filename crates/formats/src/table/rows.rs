//! The rows of a table, with their lines.

use csv::StringRecord;

use crate::lines::LineCounter;

pub(super) struct Row {
    pub(super) line: usize,
    record: StringRecord,
}

impl Row {
    /// The cells from column `margin` on.
    pub(super) fn cells(&self, margin: usize) -> Vec<&str> {
        self.record.iter().skip(margin).map(name).collect()
    }

    pub(super) fn width(&self) -> usize {
        self.record.len()
    }

    pub(super) fn filled(&self) -> usize {
        self.record.iter().filter(|cell| !name(cell).is_empty()).count()
    }
}

/// The rows that hold something other than a comment or Excel's `sep=` line.
pub(super) fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    let mut lines = LineCounter::new(text);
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
