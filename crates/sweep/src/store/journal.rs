//! The journal `FILE.sweep`: one JSON value a line, only ever appended to.
//!
//! An entry is written after its rows and holds their hash, so it needs no sync: after any crash, the entries that
//! still match the output are exactly what can be kept.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::path::{Path, PathBuf};

use matcher_output::Layout;
use matcher_output::file::naming;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use xxhash_rust::xxh3::xxh3_64;

use super::files::SweepFile;
use crate::engine::TaskId;
use crate::{Error, Question, Shard, Tally};

/// How every journal starts.
const MAGIC: &str = r#"{"matcher_sweep":"#;
pub const VERSION: u32 = 1;

/// This release, as journals record it. The first release recorded none.
pub fn release() -> Option<String> {
    Some(env!("CARGO_PKG_VERSION").to_owned())
}

/// The first line.
#[derive(Clone, Serialize, Deserialize)]
pub struct Header {
    #[serde(rename = "matcher_sweep")]
    pub version: u32,
    pub question: Question,
    pub layout: Layout,
    pub shard: Option<Shard>,
    /// A hash of the input files, if they could be read beforehand.
    pub files: Option<u64>,
    pub release: Option<String>,
}

/// Neighbouring tasks that finished, or one that did not. A later entry may replace the latter.
#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    pub start: TaskId,
    pub end: TaskId,
    pub finished: bool,
    pub graphs: u64,
    /// A hash of the input up to and including the last unit.
    pub input: u64,
    pub rows: Place,
    pub notes: Vec<String>,
    pub tally: Box<RawValue>,
    pub release: Option<String>,
}

/// Where an entry's rows are.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Place {
    Output(Extent),
    /// They cannot just be appended: they belong further up, or in a table that is yet to be laid out.
    Here(String),
    /// What [`Place::Here`] becomes in memory: the offset and length of its line.
    #[serde(skip)]
    Line(u64, u64),
}

/// Bytes of the output.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Extent {
    pub offset: u64,
    pub length: u64,
    pub hash: u64,
}

/// How much input there was. It is stored once every task has an entry.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct End {
    pub units: u64,
    pub input: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Line {
    Entry(Entry),
    End(End),
    /// All that a run wrote after its entries' rows. It is the last line, and the next run removes it.
    Closing(Extent),
}

/// What a journal says.
pub struct Journal {
    pub path: PathBuf,
    pub header: Header,
    pub entries: BTreeMap<TaskId, Entry>,
    pub end: Option<End>,
    /// The bytes of the journal that are sound, up to any closing line.
    pub length: u64,
    /// The bytes of the output that they describe.
    pub output_length: u64,
}

/// The rest of an output, beyond all that its journal vouches for.
#[derive(Clone, Copy)]
pub struct Rest {
    pub offset: u64,
    /// If this many bytes follow, they are not what was written there.
    pub too_many: u64,
}

impl Journal {
    /// A journal that is yet to be written.
    pub fn new(path: &Path, header: Header) -> Self {
        Self { path: path.to_owned(), header, entries: BTreeMap::new(), end: None, length: 0, output_length: 0 }
    }

    /// Opens the journal at `path`, if there is one. It fails on any other file.
    pub fn open(path: &Path) -> Result<Option<impl BufRead + use<>>, Error> {
        let named = |error| naming(path.display(), error);
        let mut lines = match File::open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            file => BufReader::new(file.map_err(named)?),
        };
        if !lines.fill_buf().map_err(named)?.iter().zip(MAGIC.bytes()).all(|(&read, magic)| read == magic) {
            return Err(Error::mismatch(path, "this is not the journal of a sweep; move it away"));
        }
        Ok(Some(lines))
    }

    /// Reads the journal at `path` as far as it agrees with `output`; `None` if there is not yet a whole line of one.
    pub fn read(path: &Path, output: &SweepFile) -> Result<Option<(Self, Rest)>, Error> {
        let Some(mut lines) = Self::open(path)? else { return Ok(None) };
        let mut next_line = || {
            let mut line = Vec::new();
            lines.read_until(b'\n', &mut line).map_err(|error| naming(path.display(), error))?;
            io::Result::Ok(line.ends_with(b"\n").then_some(line))
        };
        let Some(line) = next_line()? else { return Ok(None) };
        if !line.starts_with(format!("{MAGIC}{VERSION},").as_bytes()) {
            let cause = format!("this release reads format version {VERSION}, and the journal has another");
            return Err(Error::mismatch(path, cause));
        }
        let header = serde_json::from_slice(&line).map_err(|error| damaged(path, error))?;
        let mut journal = Self { length: line.len() as u64, ..Self::new(path, header) };

        let heading = journal.header.layout.heading();
        if output.read(0, heading.len() as u64)? != heading {
            return Ok(Some((journal, Rest { offset: 0, too_many: heading.len() as u64 })));
        }
        journal.output_length = heading.len() as u64;
        let mut rest = Rest { offset: journal.output_length, too_many: u64::MAX };
        while let Some(text) = next_line()? {
            let Ok(line) = serde_json::from_slice(&text) else { break };
            if let Line::Entry(Entry { rows: Place::Output(extent), .. }) | Line::Closing(extent) = line {
                if extent.offset != rest.offset {
                    break;
                } else if !output.has(extent)? {
                    rest.too_many = extent.length;
                    break;
                }
                rest.offset = extent.end();
            }
            if let Line::Closing(_) = line {
                rest.too_many = 1;
                break;
            }
            journal.add(line, text.len() as u64);
        }
        Ok(Some((journal, rest)))
    }

    /// Writes the header, if it has yet to be written, and then `line`.
    pub fn write(&mut self, file: &mut SweepFile, line: Option<Line>) -> io::Result<()> {
        if self.length == 0 {
            self.length = write_line(file, &self.header)?;
        }
        if let Some(line) = line {
            let length = write_line(file, &line)?;
            self.add(line, length);
        }
        Ok(())
    }

    fn add(&mut self, line: Line, length: u64) {
        match line {
            Line::Entry(mut entry) => {
                match entry.rows {
                    Place::Output(extent) => self.output_length = extent.end(),
                    _ => entry.rows = Place::Line(self.length, length),
                }
                self.end.take_if(|end| entry.end > TaskId(end.units, 0));
                self.entries.extract_if(entry.start..entry.end.max(entry.start), |_, _| true).for_each(drop);
                self.entries.insert(entry.start, entry);
            }
            Line::End(end) => self.end = Some(end),
            Line::Closing(_) => {}
        }
        self.length += length;
    }

    /// Where the last entry ends.
    pub fn reached(&self) -> TaskId {
        self.entries.values().next_back().map(|entry| entry.end).unwrap_or_default()
    }

    /// The rows of `entry`, if they are still as they were written. Those of a table need no `output`.
    pub fn rows(&self, entry: &Entry, output: Option<&SweepFile>) -> io::Result<Vec<u8>> {
        let rows = match (&entry.rows, output) {
            (&Place::Output(Extent { offset, length, hash }), Some(output)) => {
                Some(output.read(offset, length)?).filter(|rows| xxh3_64(rows) == hash)
            }
            (&Place::Line(offset, length), _) => {
                match serde_json::from_slice(&SweepFile::open(&self.path)?.read(offset, length)?) {
                    Ok(Line::Entry(Entry { rows: Place::Here(rows), .. })) => Some(rows.into()),
                    _ => None,
                }
            }
            _ => None,
        };
        rows.ok_or_else(|| naming(self.path.display(), io::Error::other("the journal or its output has been changed")))
    }

    pub fn tally<T: Tally>(&self, entry: &Entry) -> Result<T, Error> {
        serde_json::from_str(entry.tally.get()).map_err(|error| damaged(&self.path, error))
    }

    /// The tally of all the entries.
    pub fn total<T: Tally>(&self) -> Result<T, Error> {
        let mut total = T::default();
        self.entries.values().try_for_each(|entry| self.tally(entry).map(|tally| total.merge(tally)))?;
        Ok(total)
    }
}

impl Header {
    /// What keeps this sweep from being `other`, shard apart, in words.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let (format, other_format) = (self.layout.format, other.layout.format);
        self.question.difference(&other.question).or_else(|| match self.files.zip(other.files) {
            _ if format != other_format => Some(format!("it has format {format}, not {other_format}")),
            Some((ours, theirs)) if ours != theirs => Some("it is of different input".to_owned()),
            _ => None,
        })
    }
}

impl Place {
    pub fn here(rows: Vec<u8>) -> io::Result<Self> {
        String::from_utf8(rows).map(Self::Here).map_err(io::Error::other)
    }
}

impl Extent {
    pub fn end(self) -> u64 {
        self.offset.saturating_add(self.length)
    }
}

pub fn damaged(path: &Path, error: serde_json::Error) -> Error {
    Error::mismatch(path, format_args!("damaged journal: {error}"))
}

fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<u64> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    out.write_all(&line).map(|()| line.len() as u64)
}
