//! Reads stored rows back, to write them in another format or with other columns.

use std::borrow::Cow;
use std::io;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::rows::needs_guard;
use crate::{Cell, Column, Format, Rows};

/// How stored rows are encoded.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    /// Their format.
    pub format: Format,
    /// The names of their columns.
    pub columns: Vec<String>,
}

impl Layout {
    /// The layout of rows in `format` with `columns`.
    pub fn new(format: Format, columns: &[Column]) -> Self {
        Self { format, columns: columns.iter().map(|column| column.name.clone()).collect() }
    }

    /// The bytes before the first row.
    pub fn heading(&self) -> Vec<u8> {
        let mut names = Rows::new(Format::Csv, &[]);
        if self.format == Format::Csv {
            self.columns.iter().fold(&mut names, |names, name| names.text(name)).end();
        }
        names.bytes().to_vec()
    }

    /// Our rows `bytes`, as they would have been written in `format` with `columns`.
    pub fn convert<'a>(&self, bytes: &'a [u8], format: Format, columns: &[Column]) -> io::Result<Cow<'a, [u8]>> {
        let is_json = self.format == Format::Json;
        if is_json == (format == Format::Json) && self.columns.iter().eq(columns.iter().map(|column| &column.name)) {
            return Ok(bytes.into());
        }
        let find = |name: &str| self.columns.iter().position(|ours| ours == name);
        let sources: Vec<_> =
            columns.iter().map(|column| find(&column.name).or_else(|| find(column.stand_in?))).collect();
        let mut rows = Rows::new(format, columns);
        let mut add = |cells: Vec<Value>| {
            for (column, source) in columns.iter().zip(&sources) {
                match source.and_then(|source| cells.get(source)).unwrap_or(&Value::Null) {
                    Value::Null => rows.empty(),
                    Value::String(cell) if column.is_literal => rows.literal(cell),
                    Value::String(cell) if column.name == "graph6" && !cell.is_empty() => rows.graph6(cell),
                    Value::String(cell) => rows.text(cell),
                    list @ Value::Array(_) => rows.cell(&Cell::Json(list.clone())),
                    literal => rows.literal(&literal.to_string()),
                };
            }
            rows.end();
        };
        if is_json {
            for object in serde_json::Deserializer::from_slice(bytes).into_iter::<Value>() {
                let object = object?;
                add(self.columns.iter().map(|name| object[name].clone()).collect());
            }
        } else {
            csv_cells(bytes)
                .try_for_each(|cells| cells.map(|cells| add(cells.into_iter().map(Value::String).collect())))?;
        }
        Ok(rows.bytes().to_vec().into())
    }
}

/// The cells of each row of our own CSV, as they were given.
pub(crate) fn csv_cells(bytes: &[u8]) -> impl Iterator<Item = csv::Result<Vec<String>>> + '_ {
    let records = csv::ReaderBuilder::new().has_headers(false).from_reader(bytes).into_records();
    let unguarded = |cell: &str| cell.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(cell).to_owned();
    records.map(move |record| Ok(record?.iter().map(unguarded).collect()))
}
