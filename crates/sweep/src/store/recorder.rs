//! Writes an output file together with its journal, so that a crash at any moment loses only the latest rows.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use xxhash_rust::xxh3::Xxh3Default;

use super::Past;
use super::journal::{self, End, Entry, Header, Journal, Line, Place, RowReader, write_line};
use crate::engine::{Position, Segment};
use crate::output::{Layout, naming};
use crate::{Column, Error, Format, Options, Output, Printer, Question, Tally};

/// An entry covers a hundredth of the time so far, within these limits: a crash costs little, and the journal of a
/// long sweep stays short.
const ENTRY_TIME: (Duration, Duration) = (Duration::from_millis(50), Duration::from_secs(30));
/// The rows of one entry are read into memory whole.
const ENTRY_BYTES: usize = 8 << 20;

pub struct Recorder<T> {
    path: PathBuf,
    columns: Vec<Column>,
    printer: Printer,
    log: Output,
    journal: Journal,
    /// Whether the journal stays after a sweep that leaves nothing to resume.
    is_kept: bool,
    has_started: bool,
    /// Rows from before here cannot be appended.
    printed: Position,
    draft: Option<Draft<T>>,
    began: Instant,
}

/// The next entry, while it grows.
struct Draft<T> {
    /// Its page holds the rows only if they are not in the output.
    segment: Segment<T>,
    appended: Option<(usize, Xxh3Default)>,
    began: Instant,
}

impl<T: Tally> Recorder<T> {
    pub fn open(
        path: &Path,
        question: Question,
        columns: Vec<Column>,
        options: &Options,
    ) -> Result<(Self, Past), Error> {
        let resumes = options.resume && path.exists();
        let output = Output::create(path, options.force || options.resume, &options.inputs)?;
        let format = options.format();
        let header = Header {
            version: journal::VERSION,
            question,
            layout: Layout::new(format, &columns),
            shard: options.shard,
            files: if options.resume { hash_files(&options.inputs)? } else { None },
        };
        let journal = if resumes {
            resume(path, header, options.force)?
        } else {
            if !options.force {
                // A journal whose output has gone is worth nothing, but some other file of that name may be.
                Journal::start(path)?;
            }
            Journal::new(header)
        };
        let mut log = Output::create(journal::path_for(path), true, &options.inputs)?;
        log.keep(journal.length);
        let printer = Printer::new(output, format, columns.clone()).after(journal.output_length);
        let printed = journal.entries.values().next_back().map(|entry| entry.end).unwrap_or_default();
        let (past, is_kept) = (Past::new(&journal, path), options.resume || options.shard.is_some());
        let (path, began) = (path.to_owned(), Instant::now());
        Ok((
            Self { path, columns, printer, log, journal, is_kept, has_started: false, printed, draft: None, began },
            past,
        ))
    }

    pub fn accept(&mut self, mut segment: Segment<T>) -> io::Result<()> {
        self.start()?;
        let appends = self.printer.format() != Format::Table && segment.range.start >= self.printed;
        let continues = |draft: &Draft<T>| {
            let adjoins = draft.segment.range.end == segment.range.start && draft.appended.is_some() == appends;
            adjoins && draft.segment.finished && segment.finished && draft.bytes() < ENTRY_BYTES
        };
        if !self.draft.as_ref().is_some_and(continues) {
            self.checkpoint()?;
        }
        let rows = std::mem::take(&mut segment.page.rows.bytes);
        if appends {
            self.printer.print_bytes(&rows)?;
            self.printed = segment.range.end;
        }
        let draft = match self.draft.take() {
            Some(draft) => draft.followed_by(segment),
            None => Draft { segment, appended: appends.then(Default::default), began: Instant::now() },
        };
        self.draft.insert(draft).add_rows(&rows);
        Ok(())
    }

    pub fn tick(&mut self) -> io::Result<()> {
        let patience = (self.began.elapsed() / 100).clamp(ENTRY_TIME.0, ENTRY_TIME.1);
        if self.draft.as_ref().is_some_and(|draft| draft.began.elapsed() >= patience) {
            self.checkpoint()
        } else {
            Ok(())
        }
    }

    /// Puts every row in its place, has `close` print what follows them, and gives the tally of all runs together.
    pub fn close(
        mut self,
        end: Option<End>,
        close: impl FnOnce(&T, &mut Printer) -> io::Result<()>,
    ) -> Result<T, Error> {
        self.start()?;
        self.checkpoint()?;
        if let (Some(end), None) = (end, self.journal.end) {
            self.journal.end = Some(end);
            write_line(&mut self.log, &Line::<()>::End(end))?;
        }
        self.log.flush()?;
        let mut tally = T::default();
        for entry in self.journal.entries.values() {
            tally.merge(entry.tally()?);
        }
        if self.journal.entries.values().any(|entry| matches!(entry.rows, Place::Here(_))) {
            self.rewrite()?;
        }
        close(&tally, &mut self.printer)?;
        self.printer.flush()?;
        if !self.is_kept && end.is_some() && self.journal.entries.values().all(|entry| entry.finished) {
            fs::remove_file(journal::path_for(&self.path))?;
        }
        Ok(tally)
    }

    /// Makes the files ours, journal first. Until now a failure has left them as they were.
    fn start(&mut self) -> io::Result<()> {
        if std::mem::replace(&mut self.has_started, true) {
            return Ok(());
        }
        if self.journal.length == 0 {
            write_line(&mut self.log, &self.journal.header)?;
        }
        self.log.flush()?;
        let layout = &self.journal.header.layout;
        if *layout != Layout::new(layout.format, &self.columns) {
            return self.rewrite();
        }
        self.journal.output_length = self.journal.output_length.max(layout.heading().len() as u64);
        self.printer.flush()
    }

    fn checkpoint(&mut self) -> io::Result<()> {
        let Some(Draft { segment, appended, .. }) = self.draft.take() else { return Ok(()) };
        let Segment { range, finished, graphs, input, page } = segment;
        let rows = match appended {
            Some((length, hash)) => {
                let (offset, length) = (self.journal.output_length, length as u64);
                self.journal.output_length += length;
                Place::Output { offset, length, hash: hash.digest() }
            }
            None => Place::here(page.rows.bytes)?,
        };
        let tally = serde_json::value::to_raw_value(&page.tally)?;
        let entry =
            Entry { start: range.start, end: range.end, finished, graphs, input, rows, notes: page.notes, tally };
        write_line(&mut self.log, &Line::Entry(&entry))?;
        self.journal.add(entry);
        self.log.flush()
    }

    /// Writes both files afresh beside the old ones, in order and with our columns, and renames them into place.
    fn rewrite(&mut self) -> io::Result<()> {
        let Replacement { output, next_output, next_journal } = Replacement::of(&self.path)?;
        let _ = fs::remove_file(&next_journal);
        let format = self.printer.format();
        let mut printer = Printer::new(Output::create(&next_output, true, &[])?, format, self.columns.clone());
        printer.flush()?;
        fs::set_permissions(&next_output, fs::metadata(&output)?.permissions())?;
        let mut log = Output::create(&next_journal, true, &[])?;
        let Journal { header, entries, end, output_length, .. } = &mut self.journal;
        let stored = std::mem::replace(&mut header.layout, Layout::new(format, &self.columns));
        write_line(&mut log, header)?;
        *output_length = header.layout.heading().len() as u64;
        let mut old = RowReader::new(&output);
        for entry in entries.values_mut() {
            let rows = stored.convert(old.read(&entry.rows)?, format, &self.columns)?;
            printer.print_bytes(&rows)?;
            entry.rows = if format == Format::Table {
                Place::here(rows.into_owned())?
            } else {
                let offset = *output_length;
                *output_length += rows.len() as u64;
                Place::at(offset, &rows)
            };
            write_line(&mut log, &Line::Entry(&entry))?;
        }
        end.iter().try_for_each(|&end| write_line(&mut log, &Line::<()>::End(end)))?;
        printer.output.sync()?;
        log.sync()?;
        printer.output.rename(&output)?;
        log.rename(&journal::path_for(&self.path))?;
        (self.printer, self.log) = (printer, log);
        Ok(())
    }
}

impl<T: Tally> Draft<T> {
    fn followed_by(mut self, next: Segment<T>) -> Self {
        self.segment.range.end = next.range.end;
        self.segment.graphs += next.graphs;
        self.segment.input = next.input;
        self.segment.page.tally.merge(next.page.tally);
        self.segment.page.notes.extend(next.page.notes);
        self
    }

    fn add_rows(&mut self, rows: &[u8]) {
        match &mut self.appended {
            Some((length, hash)) => {
                *length += rows.len();
                hash.update(rows);
            }
            None => self.segment.page.rows.bytes.extend_from_slice(rows),
        }
    }

    fn bytes(&self) -> usize {
        self.appended.as_ref().map_or(self.segment.page.rows.bytes.len(), |&(length, _)| length)
    }
}

/// The files of a rewrite. The next output is made first and renamed first, so a next journal that is alone is whole.
struct Replacement {
    output: PathBuf,
    next_output: PathBuf,
    next_journal: PathBuf,
}

impl Replacement {
    fn of(path: &Path) -> io::Result<Self> {
        let output = path.canonicalize()?;
        let next_output = output.with_added_extension("sweep-next-rows");
        Ok(Self { output, next_output, next_journal: path.with_added_extension("sweep-next") })
    }
}

/// The journal to carry on from.
fn resume(path: &Path, header: Header, force: bool) -> Result<Journal, Error> {
    let Replacement { next_output, next_journal, .. } = Replacement::of(path)?;
    if next_output.exists() {
        let _ = fs::remove_file(next_journal);
        fs::remove_file(next_output)?;
    } else if next_journal.exists() {
        fs::rename(next_journal, journal::path_for(path))?;
    }
    let refusal = |cause: String| Err(Error::Mismatch(format!("cannot resume {}: {cause}", path.display())));
    let is_empty = fs::metadata(path)?.len() == 0;
    let shard = |header: &Header| header.shard.map_or("the whole sweep".to_owned(), |shard| format!("shard {shard}"));
    let Some(journal) = Journal::read(path)? else {
        return if is_empty || force {
            Ok(Journal::new(header))
        } else {
            let journal = journal::path_for(path);
            refusal(format!(
                "it has no journal {}, so it is finished or is no sweep's; --force starts again",
                journal.display()
            ))
        };
    };
    match journal.header.difference(&header) {
        Some(_) if is_empty && journal.entries.is_empty() => Ok(Journal::new(header)),
        Some(difference) => refusal(difference),
        None if journal.header.shard != header.shard => {
            refusal(format!("it is {}, not {}", shard(&journal.header), shard(&header)))
        }
        None if journal.is_altered && journal.output_length == 0 && !force => {
            refusal("it is no longer the file that the sweep wrote; --force starts again".to_owned())
        }
        None => Ok(journal),
    }
}

/// A hash of the inputs, if they are all files. It tells a change beyond the point that an earlier run reached.
fn hash_files(inputs: &[PathBuf]) -> io::Result<Option<u64>> {
    if inputs.is_empty() || !inputs.iter().all(|input| input.is_file()) {
        return Ok(None);
    }
    let (mut hash, mut buffer) = (Xxh3Default::new(), vec![0; 1 << 16]);
    for input in inputs {
        let named = |error| naming(input.display(), error);
        let mut file = File::open(input).map_err(named)?;
        while let length @ 1.. = file.read(&mut buffer).map_err(named)? {
            hash.update(&buffer[..length]);
        }
    }
    Ok(Some(hash.digest()))
}
