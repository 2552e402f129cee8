//! Rows, encoded cell by cell with no allocation.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// How rows are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// Aligned columns, for people.
    Table,
    /// Comma-separated values under a header.
    Csv,
    /// One object a line.
    Json,
    /// Bare graphs, one a line: for rows whose only cell is a graph.
    Graph6,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 4] = [Self::Table, Self::Csv, Self::Json, Self::Graph6];

    /// What `--format` calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Graph6 => "graph6",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let format = Self::ALL.into_iter().find(|format| name.eq_ignore_ascii_case(format.name()));
        format.ok_or_else(|| format!("`{name}` is not a format; use table, csv, json or graph6"))
    }
}

/// The name and kind of one column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    pub name: String,
    pub is_literal: bool,
    pub in_table: bool,
    pub stand_in: Option<&'static str>,
}

impl Column {
    /// A column of strings.
    pub fn text(name: impl Into<String>) -> Self {
        Self { name: name.into(), is_literal: false, in_table: true, stand_in: None }
    }

    /// A column of numbers or booleans: bare in JSON, and to the right in a table.
    pub fn literal(name: impl Into<String>) -> Self {
        Self { is_literal: true, ..Self::text(name) }
    }

    /// Leaves the column out of the aligned table, and only that.
    #[must_use]
    pub fn not_in_table(self) -> Self {
        Self { in_table: false, ..self }
    }

    /// Lets runs of one question differ in having this column: rows stored without it copy the column `name`.
    #[must_use]
    pub fn or_copy_of(self, name: &'static str) -> Self {
        Self { stand_in: Some(name), ..self }
    }
}

/// Whether CSV puts a `'` before this text, so that no spreadsheet runs it. Looking past any `'` makes that reversible.
pub(super) fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
}

/// Encoded rows. Give each column's cell in turn, then call [`Rows::end`].
///
/// They are JSON for that format and otherwise CSV, from which a table is laid out as it is printed.
#[derive(Clone, Debug)]
pub struct Rows {
    pub bytes: Vec<u8>,
    /// For JSON, what goes before each cell.
    keys: Option<Arc<[String]>>,
    cell: usize,
}

impl Rows {
    /// No rows yet.
    pub fn new(format: Format, columns: &[Column]) -> Self {
        let key = |(index, column): (usize, &Column)| {
            format!("{}{}:", if index == 0 { '{' } else { ',' }, Value::from(&*column.name))
        };
        let keys = (format == Format::Json).then(|| columns.iter().enumerate().map(key).collect());
        Self { bytes: Vec::new(), keys, cell: 0 }
    }

    /// Any text, which stays text in a spreadsheet; or, if there is none, an empty cell.
    pub fn text(&mut self, text: &str) -> &mut Self {
        if text.is_empty() {
            return self.empty();
        } else if self.keys.is_some() {
            return self.json_string(text);
        }
        let guard = if needs_guard(text) { "'" } else { "" };
        // Spreadsheets in some languages split cells at semicolons or tabs.
        if text.contains([',', '"', '\n', '\r', ';', '\t']) {
            self.bare(&format!("\"{guard}{}\"", text.replace('"', "\"\"")))
        } else if guard.is_empty() {
            self.bare(text)
        } else {
            self.bare(&format!("{guard}{text}"))
        }
    }

    /// A graph6 string, or other text of ours that needs no quoting in CSV, exactly as it is. The only graph that starts
    /// like a formula is the lone `@`, which is none.
    #[inline]
    pub fn graph6(&mut self, graph6: &str) -> &mut Self {
        if self.keys.is_some() { self.json_string(graph6) } else { self.bare(graph6) }
    }

    /// An integer.
    #[inline]
    pub fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(number);
        self.start_cell();
        // Most numbers have a digit or two, and pushing them beats a call to memcpy.
        digits.bytes().for_each(|digit| self.bytes.push(digit));
        self
    }

    /// An integer, or an empty cell.
    #[inline]
    pub fn optional(&mut self, number: Option<impl itoa::Integer>) -> &mut Self {
        match number {
            Some(number) => self.number(number),
            None => self.empty(),
        }
    }

    /// `true` or `false`.
    pub fn boolean(&mut self, truth: bool) -> &mut Self {
        self.bare(if truth { "true" } else { "false" })
    }

    /// An empty cell: `null` in JSON.
    pub fn empty(&mut self) -> &mut Self {
        self.bare(if self.keys.is_some() { "null" } else { "" })
    }

    /// Ends the row.
    #[inline]
    pub fn end(&mut self) {
        if let Some(keys) = &self.keys {
            debug_assert_eq!(self.cell, keys.len(), "a row needs a cell for each column");
            self.bytes.push(b'}');
        }
        self.bytes.push(b'\n');
        self.cell = 0;
    }

    /// Forgets the rows.
    pub fn clear(&mut self) {
        self.bytes.clear();
    }

    /// No rows, in the same encoding, with room for `capacity` bytes.
    pub fn blank(&self, capacity: usize) -> Self {
        Self { bytes: Vec::with_capacity(capacity), keys: self.keys.clone(), cell: 0 }
    }

    #[inline]
    pub(crate) fn bare(&mut self, text: &str) -> &mut Self {
        self.start_cell();
        self.bytes.extend_from_slice(text.as_bytes());
        self
    }

    fn json_string(&mut self, text: &str) -> &mut Self {
        self.start_cell();
        serde_json::to_writer(&mut self.bytes, text).expect("writing to memory cannot fail");
        self
    }

    #[inline]
    fn start_cell(&mut self) {
        match &self.keys {
            Some(keys) => self.bytes.extend_from_slice(keys[self.cell].as_bytes()),
            None if self.cell > 0 => self.bytes.push(b','),
            None => {}
        }
        self.cell += 1;
    }
}
