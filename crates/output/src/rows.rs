//! Rows, encoded cell by cell with no allocation, or kept as typed cells.

use std::sync::Arc;

use serde_json::Value;

use crate::Format;

/// The name and kind of one column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    pub(crate) name: String,
    pub(crate) is_literal: bool,
    pub(crate) in_table: bool,
    pub(crate) stand_in: Option<&'static str>,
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

    /// Its heading.
    pub fn name(&self) -> &str {
        &self.name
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
pub(crate) fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
}

/// One cell of [typed](Rows::typed) rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cell {
    /// Nothing: unknown, or not applicable.
    Empty,
    /// An integer.
    Number(i64),
    /// True or false.
    Truth(bool),
    /// Text, or a number that is no integer, such as `2/3` or `inf`.
    Text(String),
    /// A list.
    Json(Value),
}

impl Cell {
    fn of_literal(text: &str) -> Self {
        let parsed = text.parse().map(Self::Number).ok().or_else(|| text.parse().map(Self::Truth).ok());
        parsed.unwrap_or_else(|| Self::Text(text.to_owned()))
    }
}

/// Rows. Give each column's cell in turn, then call [`Rows::end`].
#[derive(Clone, Debug)]
pub struct Rows {
    bytes: Vec<u8>,
    encoding: Encoding,
    /// How many cells the current row has.
    cell: usize,
}

#[derive(Clone, Debug)]
enum Encoding {
    /// Tables are laid out from this as they are printed.
    Csv,
    /// With what goes before each cell.
    Json(Arc<[String]>),
    Typed {
        width: usize,
        cells: Vec<Cell>,
    },
}

impl Rows {
    /// No rows yet, to be printed in `format`.
    pub fn new(format: Format, columns: &[Column]) -> Self {
        let key = |(index, column): (usize, &Column)| {
            format!("{}{}:", if index == 0 { '{' } else { ',' }, Value::from(&*column.name))
        };
        let keys = (format == Format::Json).then(|| columns.iter().enumerate().map(key).collect());
        Self { bytes: Vec::new(), encoding: keys.map_or(Encoding::Csv, Encoding::Json), cell: 0 }
    }

    /// No rows yet, to be read as [`Rows::cells`].
    pub fn typed(columns: &[Column]) -> Self {
        Self { bytes: Vec::new(), encoding: Encoding::Typed { width: columns.len(), cells: Vec::new() }, cell: 0 }
    }

    /// No rows, in the same encoding, with room for `capacity` bytes.
    #[must_use]
    pub fn blank(&self, capacity: usize) -> Self {
        let encoding = match &self.encoding {
            &Encoding::Typed { width, .. } => Encoding::Typed { width, cells: Vec::new() },
            encoded => encoded.clone(),
        };
        Self { bytes: Vec::with_capacity(capacity), encoding, cell: 0 }
    }

    /// The cells of each row, if the rows are [typed](Rows::typed).
    pub fn cells(&self) -> impl Iterator<Item = &[Cell]> {
        match &self.encoding {
            Encoding::Typed { width, cells } => cells.chunks(*width.max(&1)),
            _ => [].chunks(1),
        }
    }

    /// The encoded rows, unless they are typed.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Roughly the memory that the rows hold.
    pub fn weight(&self) -> usize {
        let text = |cell: &Cell| if let Cell::Text(text) = cell { text.len() } else { 0 };
        self.bytes.capacity() + self.cells().flatten().map(|cell| size_of::<Cell>() + text(cell)).sum::<usize>()
    }

    /// Any text, which stays text in a spreadsheet; or, if there is none, an empty cell.
    pub fn text(&mut self, text: &str) -> &mut Self {
        if text.is_empty() {
            return self.empty();
        } else if !matches!(self.encoding, Encoding::Csv) {
            return self.graph6(text);
        }
        let guard = if needs_guard(text) { "'" } else { "" };
        // Spreadsheets in some languages split cells at semicolons or tabs.
        if text.contains([',', '"', '\n', '\r', ';', '\t']) {
            self.graph6(&format!("\"{guard}{}\"", text.replace('"', "\"\"")))
        } else if guard.is_empty() {
            self.graph6(text)
        } else {
            self.graph6(&format!("{guard}{text}"))
        }
    }

    /// A graph6 string, or other text of ours that needs no quoting in CSV, exactly as it is. The only graph that starts
    /// like a formula is the lone `@`, which is none.
    #[inline]
    pub fn graph6(&mut self, text: &str) -> &mut Self {
        if self.start_cell(|| Cell::Text(text.to_owned())) {
            match self.encoding {
                Encoding::Csv => self.bytes.extend_from_slice(text.as_bytes()),
                _ => serde_json::to_writer(&mut self.bytes, text).expect("writing to memory cannot fail"),
            }
        }
        self
    }

    /// An integer.
    #[inline]
    pub fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(number);
        if self.start_cell(|| Cell::of_literal(digits)) {
            // Most numbers have a digit or two, and pushing them beats a call to memcpy.
            digits.bytes().for_each(|digit| self.bytes.push(digit));
        }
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
        self.bare(Cell::Truth(truth), if truth { "true" } else { "false" })
    }

    /// A number or truth value as it is printed. JSON has those that are no integers, such as `2/3`, as strings.
    pub fn literal(&mut self, text: &str) -> &mut Self {
        match Cell::of_literal(text) {
            _ if text.is_empty() => self.empty(),
            Cell::Text(_) if !text.bytes().all(|byte| byte.is_ascii_digit()) => self.text(text),
            cell => self.bare(cell, text),
        }
    }

    /// An empty cell: `null` in JSON.
    pub fn empty(&mut self) -> &mut Self {
        self.bare(Cell::Empty, if matches!(self.encoding, Encoding::Csv) { "" } else { "null" })
    }

    /// Any cell.
    pub fn cell(&mut self, cell: &Cell) -> &mut Self {
        match cell {
            Cell::Empty => self.empty(),
            Cell::Number(number) => self.number(*number),
            Cell::Truth(truth) => self.boolean(*truth),
            Cell::Text(text) => self.text(text),
            Cell::Json(json) if matches!(self.encoding, Encoding::Csv) => self.text(&json.to_string()),
            Cell::Json(json) => self.bare(cell.clone(), &json.to_string()),
        }
    }

    /// Ends the row.
    #[inline]
    pub fn end(&mut self) {
        match &self.encoding {
            Encoding::Csv => self.bytes.push(b'\n'),
            Encoding::Json(keys) => {
                debug_assert_eq!(self.cell, keys.len(), "a row needs a cell for each column");
                self.bytes.extend_from_slice(b"}\n");
            }
            Encoding::Typed { width, .. } => debug_assert_eq!(self.cell, *width, "a row needs a cell for each column"),
        }
        self.cell = 0;
    }

    fn bare(&mut self, cell: Cell, text: &str) -> &mut Self {
        if self.start_cell(|| cell) {
            self.bytes.extend_from_slice(text.as_bytes());
        }
        self
    }

    /// Whether the cell's bytes are wanted next. If the rows are typed, it adds the whole cell.
    #[inline]
    fn start_cell(&mut self, typed: impl FnOnce() -> Cell) -> bool {
        self.cell += 1;
        match &mut self.encoding {
            Encoding::Csv if self.cell == 1 => {}
            Encoding::Csv => self.bytes.push(b','),
            Encoding::Json(keys) => self.bytes.extend_from_slice(keys[self.cell - 1].as_bytes()),
            Encoding::Typed { cells, .. } => {
                cells.push(typed());
                return false;
            }
        }
        true
    }
}
