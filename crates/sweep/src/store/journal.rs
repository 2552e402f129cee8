//! The journal `FILE.sweep`: one JSON value a line, only ever appended to.
//!
//! An entry is written after its rows and holds their hash, so it needs no sync: after any crash, the entries that
//! still match the output are exactly what can be kept.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use xxhash_rust::xxh3::xxh3_64;

use crate::engine::Position;
use crate::output::{Layout, naming};
use crate::{Error, Question, Shard, Tally};

/// How every journal starts.
const MAGIC: &str = r#"{"matcher_sweep":"#;
pub const VERSION: u32 = 1;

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
}

/// Neighbouring tasks that finished, or one that did not. A later entry may replace the latter.
#[derive(Serialize, Deserialize)]
pub struct Entry {
    pub start: Position,
    pub end: Position,
    pub finished: bool,
    pub graphs: u64,
    /// A hash of the input up to and including the last unit.
    pub input: u64,
    pub rows: Place,
    pub notes: Vec<String>,
    pub tally: Box<RawValue>,
}

/// Where an entry's rows are.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Place {
    Output {
        offset: u64,
        length: u64,
        hash: u64,
    },
    /// They cannot just be appended: they belong further up, or in a table that is yet to be aligned.
    Here(String),
}

/// How much input there was. It is stored once every task has an entry.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct End {
    pub units: u64,
    pub input: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Line<E> {
    Entry(E),
    End(End),
}

/// What a journal says.
pub struct Journal {
    pub header: Header,
    pub entries: BTreeMap<Position, Entry>,
    pub end: Option<End>,
    /// The bytes of the journal that are sound.
    pub length: u64,
    /// The bytes of the output that they describe.
    pub output_length: u64,
    /// Whether the output goes on with something other than the rows that were written there.
    pub is_altered: bool,
}

impl Journal {
    pub fn new(header: Header) -> Self {
        Self { header, entries: BTreeMap::new(), end: None, length: 0, output_length: 0, is_altered: false }
    }

    /// Reads the journal of `output`, as far as both are sound; `None` if there is none, or not yet a whole line of one.
    pub fn read(output: &Path) -> Result<Option<Self>, Error> {
        let Some((mut journal, mut lines)) = Self::start(output)? else { return Ok(None) };
        let mut rows = RowReader::new(output);
        let heading = Place::at(0, &journal.header.layout.heading());
        if !journal.admits(&heading, &mut rows)? {
            return Ok(Some(journal));
        }
        while let Some(line) = whole_line(&mut lines).map_err(|error| naming(path_for(output).display(), error))? {
            match serde_json::from_slice::<Line<Entry>>(&line) {
                Ok(Line::Entry(entry)) if journal.admits(&entry.rows, &mut rows)? => journal.add(entry),
                Ok(Line::End(end)) => journal.end = Some(end),
                _ => break,
            }
            journal.length += line.len() as u64;
        }
        Ok(Some(journal))
    }

    /// Reads just the header.
    pub fn start(output: &Path) -> Result<Option<(Self, impl BufRead + use<>)>, Error> {
        let path = path_for(output);
        let named = |error| naming(path.display(), error);
        let mut lines = match File::open(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            file => BufReader::new(file.map_err(named)?),
        };
        let refusal = |cause: &str| Error::Mismatch(format!("{}: {cause}", path.display()));
        if !lines.fill_buf().map_err(named)?.iter().zip(MAGIC.bytes()).all(|(&read, magic)| read == magic) {
            return Err(refusal("this is not the journal of a sweep"));
        }
        let Some(line) = whole_line(&mut lines).map_err(named)? else { return Ok(None) };
        if !line.starts_with(format!("{MAGIC}{VERSION},").as_bytes()) {
            return Err(refusal(&format!("this release reads format version {VERSION}, and the journal has another")));
        }
        let header = serde_json::from_slice(&line).map_err(|error| refusal(&format!("damaged journal: {error}")))?;
        Ok(Some((Self { length: line.len() as u64, ..Self::new(header) }, lines)))
    }

    /// Adds an entry in place of any unfinished ones that it covers.
    pub fn add(&mut self, entry: Entry) {
        self.entries.extract_if(entry.start..entry.end, |_, _| true).for_each(drop);
        self.entries.insert(entry.start, entry);
    }

    fn admits(&mut self, place: &Place, rows: &mut RowReader) -> io::Result<bool> {
        let &Place::Output { offset, length, .. } = place else { return Ok(true) };
        match rows.read(place) {
            Ok(_) => self.output_length = offset + length,
            Err(error) if error.kind() == ErrorKind::InvalidData => self.is_altered = true,
            Err(error) if matches!(error.kind(), ErrorKind::UnexpectedEof | ErrorKind::NotFound) => return Ok(false),
            Err(error) => return Err(error),
        }
        Ok(!self.is_altered)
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

impl Entry {
    pub fn tally<T: Tally>(&self) -> Result<T, Error> {
        serde_json::from_str(self.tally.get()).map_err(|error| Error::Mismatch(format!("damaged journal: {error}")))
    }
}

impl Place {
    pub fn here(rows: Vec<u8>) -> io::Result<Self> {
        String::from_utf8(rows).map(Self::Here).map_err(io::Error::other)
    }

    pub fn at(offset: u64, rows: &[u8]) -> Self {
        Self::Output { offset, length: rows.len() as u64, hash: xxh3_64(rows) }
    }
}

/// Fetches the rows of entries.
pub struct RowReader<'a> {
    output: &'a Path,
    buffer: Vec<u8>,
}

impl<'a> RowReader<'a> {
    pub fn new(output: &'a Path) -> Self {
        Self { output, buffer: Vec::new() }
    }

    /// The rows at `place`, if they are still as they were written.
    pub fn read<'b>(&'b mut self, place: &'b Place) -> io::Result<&'b [u8]> {
        match *place {
            Place::Here(ref rows) => Ok(rows.as_bytes()),
            Place::Output { length: 0, .. } => Ok(&[]),
            Place::Output { offset, length, hash } => {
                self.fetch(offset, length, hash).map_err(|error| naming(self.output.display(), error))?;
                Ok(&self.buffer)
            }
        }
    }

    fn fetch(&mut self, offset: u64, length: u64, hash: u64) -> io::Result<()> {
        // Opened each time, since a merge may have more shards than a process may have open files.
        let mut file = File::open(self.output)?;
        file.seek(SeekFrom::Start(offset))?;
        self.buffer.clear();
        if (file.take(length).read_to_end(&mut self.buffer)? as u64) < length {
            Err(io::Error::new(ErrorKind::UnexpectedEof, "the file has been cut short"))
        } else if xxh3_64(&self.buffer) != hash {
            Err(io::Error::new(ErrorKind::InvalidData, "the file has been changed"))
        } else {
            Ok(())
        }
    }
}

/// Where the journal of `output` is.
pub fn path_for(output: &Path) -> PathBuf {
    output.with_added_extension("sweep")
}

pub fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    out.write_all(&line)
}

fn whole_line(lines: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    lines.read_until(b'\n', &mut line)?;
    Ok(line.ends_with(b"\n").then_some(line))
}
