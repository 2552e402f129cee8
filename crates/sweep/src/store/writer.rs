//! Writes an output file together with its journal, so that a crash at any moment loses only the latest rows.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use matcher_output::{Column, Layout, Printer, Rows};

use super::EarlierRuns;
use super::files::{SweepFile, remove};
use super::journal::{self, End, Entry, Header, Journal, Line, Place};
use super::open::{Opened, changed, hash_files, open};
use super::tail::Tail;
use crate::engine::{Segment, Step, TaskId};
use crate::run::print_closing;
use crate::{Ending, Error, Event, Options, Sweep, Tally};

/// An entry covers a hundredth of the time so far, within these limits: a crash costs little, and the journal of a
/// long sweep stays short.
const ENTRY_TIME: (Duration, Duration) = (Duration::from_millis(50), Duration::from_secs(30));
/// The rows of one entry are read into memory whole.
const ENTRY_BYTES: usize = 8 << 20;

pub struct JournaledOutput<'a, S: Sweep> {
    sweep: &'a S,
    options: &'a Options,
    columns: Vec<Column>,
    layout: Layout,
    files: Opened,
    /// The journal's file, once it is being written.
    log: Option<SweepFile>,
    /// While the output has a tail that may not be ours: what is left to compare, and the results that wait for that.
    doubt: Option<(Tail, Vec<Segment<S::Tally>>)>,
    has_started: bool,
    /// Rows from before here cannot be appended.
    printed: TaskId,
    draft: Option<Draft<S::Tally>>,
    began: Instant,
}

/// The next entry, while it grows.
struct Draft<T> {
    segment: Segment<T>,
    bytes: usize,
    /// Its rows, if they are not in the output.
    rows: Option<Vec<u8>>,
    began: Instant,
}

impl<'a, S: Sweep> JournaledOutput<'a, S> {
    pub fn open(
        path: &Path,
        sweep: &'a S,
        options: &'a Options,
        mut listen: impl FnMut(Event) -> io::Result<()>,
    ) -> Result<(Self, EarlierRuns), Error> {
        let columns = sweep.columns();
        let layout = Layout::new(options.format(), &columns);
        let header = Header {
            version: journal::VERSION,
            question: sweep.question(),
            layout: layout.clone(),
            shard: options.shard,
            files: if options.resume { hash_files(&options.inputs)? } else { None },
            release: journal::release(),
        };
        let files = open(path, header, options)?;
        if let Some(cause) = &files.unlocked {
            listen(Event::Note(&format!(
                "{}: cannot be locked ({cause}), so start no other run on it",
                path.display()
            )))?;
        }
        let earlier = EarlierRuns::new(&files.journal, &files.paths.rows);
        let printed = files.journal.reached();
        let (log, doubt, draft, began) = (None, None, None, Instant::now());
        let mut output =
            Self { sweep, options, columns, layout, files, log, doubt, has_started: false, printed, draft, began };
        if !output.files.tail.is_empty() {
            let (bytes, stored) = (std::mem::take(&mut output.files.tail), &output.files.journal.header.layout);
            let tail = Tail::new(&bytes, stored, &output.columns).ok_or_else(|| output.changed())?;
            output.doubt =
                (!output.is_closing(tail.clone(), &[], output.files.journal.end)?).then(|| (tail, Vec::new()));
        }
        Ok((output, earlier))
    }

    pub fn take(&mut self, step: Step<S::Tally>) -> Result<(), Error> {
        let Step::Done(segment) = step else {
            let patience = (self.began.elapsed() / 100).clamp(ENTRY_TIME.0, ENTRY_TIME.1);
            let is_due = self.draft.as_ref().is_some_and(|draft| draft.began.elapsed() >= patience);
            return if is_due { Ok(self.checkpoint()?) } else { Ok(()) };
        };
        let is_retry = segment.range.start < self.printed;
        match &mut self.doubt {
            None => self.start()?,
            Some(_) if is_retry && self.layout == self.files.journal.header.layout => {}
            Some((tail, waiting)) => {
                let would_append = !is_retry && !self.layout.format.is_laid_out();
                if would_append && !tail.cross_off(segment.page.rows.bytes(), segment.finished) {
                    return Err(self.changed());
                }
                waiting.push(segment);
                return if tail.is_empty() { Ok(self.start()?) } else { Ok(()) };
            }
        }
        Ok(self.record(segment)?)
    }

    /// Puts every row in its place, adds what follows them, and gives the tally of all runs together.
    pub fn close(
        mut self,
        end: Option<End>,
        mut listen: impl FnMut(Event) -> io::Result<()>,
    ) -> Result<S::Tally, Error> {
        self.checkpoint()?;
        if let Some((tail, waiting)) = &self.doubt {
            if end.is_none() {
                return self.files.journal.total();
            } else if !self.is_closing(tail.clone(), waiting, end)? {
                return Err(self.changed());
            }
        }
        self.start()?;
        self.checkpoint()?;
        if let Some(end) = end.filter(|&end| self.files.journal.end != Some(end)) {
            self.write(Some(Line::End(end)))?;
        }
        let is_waiting = |entry: &Entry| !matches!(entry.rows, Place::Output(_));
        if !self.layout.format.is_laid_out() && self.files.journal.entries.values().any(is_waiting) {
            self.log = Some(self.files.rewrite(&self.columns)?);
        }
        let tally = self.files.journal.total()?;
        write_closing(self.sweep, self.options, &self.files.journal, &tally, end, &mut self.files.rows)?;
        let closing = Line::Closing(self.files.rows.extent());
        self.write(Some(closing))?;

        let Opened { paths, rows, journal, replaces, .. } = self.files;
        rows.close()?;
        let is_wanted = self.options.resume || self.options.shard.is_some();
        if is_wanted || end.is_none() || journal.entries.values().any(|entry| !entry.finished) {
            self.log.map(SweepFile::close).transpose()?;
        } else {
            remove(&paths.journal)?;
        }
        match replaces {
            Some((target, _lock)) if end.is_some() => paths.move_to(&target)?,
            Some((target, _)) => listen(Event::Note(&format!(
                "{} is as it was. The rows so far are in {}, and --resume --force carries on",
                target.rows.display(),
                paths.rows.display()
            )))?,
            None => {}
        }
        Ok(tally)
    }

    /// Makes the output ours, and cuts off whatever its entries do not cover. Until now a failure has left it as it was.
    fn start(&mut self) -> io::Result<()> {
        if std::mem::replace(&mut self.has_started, true) {
            return Ok(());
        }
        self.files.placeholder.0 = None;
        self.files.rows.keep(self.files.journal.output_length)?;
        self.write(None)?;
        if self.layout != self.files.journal.header.layout {
            self.log = Some(self.files.rewrite(&self.columns)?);
        } else if self.files.journal.output_length == 0 {
            self.files.rows.write_all(&self.layout.heading())?;
            self.files.journal.output_length = self.files.rows.extent().end();
        }
        self.doubt.take().into_iter().flat_map(|(_, waiting)| waiting).try_for_each(|segment| self.record(segment))
    }

    fn record(&mut self, mut segment: Segment<S::Tally>) -> io::Result<()> {
        let appends = !self.layout.format.is_laid_out() && segment.range.start >= self.printed;
        let continues = |draft: &Draft<S::Tally>| {
            let adjoins = draft.segment.range.end == segment.range.start && draft.rows.is_none() == appends;
            adjoins && segment.finished && draft.bytes < ENTRY_BYTES
        };
        if !self.draft.as_ref().is_some_and(continues) {
            self.checkpoint()?;
        }
        let (rows, finished) = (std::mem::replace(&mut segment.page.rows, Rows::typed(&[])), segment.finished);
        if appends {
            self.files.rows.write_all(rows.bytes())?;
            self.printed = segment.range.end;
        }
        let mut draft = match self.draft.take() {
            Some(draft) => draft.followed_by(segment),
            None => Draft { segment, bytes: 0, rows: (!appends).then(Vec::new), began: Instant::now() },
        };
        draft.bytes += rows.bytes().len();
        draft.rows.iter_mut().for_each(|held| held.extend_from_slice(rows.bytes()));
        self.draft = Some(draft);
        if finished { Ok(()) } else { self.checkpoint() }
    }

    fn checkpoint(&mut self) -> io::Result<()> {
        let Some(Draft { segment, rows, .. }) = self.draft.take() else { return Ok(()) };
        let Segment { range, finished, graphs, input, page } = segment;
        let rows = rows.map_or_else(|| Ok(Place::Output(self.files.rows.extent())), Place::here)?;
        let (notes, tally, release) = (page.notes, serde_json::value::to_raw_value(&page.tally)?, journal::release());
        let entry = Entry { start: range.start, end: range.end, finished, graphs, input, rows, notes, tally, release };
        self.write(Some(Line::Entry(entry)))
    }

    fn write(&mut self, line: Option<Line>) -> io::Result<()> {
        let journal = &mut self.files.journal;
        let log = match &mut self.log {
            Some(log) => log,
            None => {
                let log = self.log.insert(SweepFile::create(&journal.path)?);
                log.keep(journal.length)?;
                log
            }
        };
        journal.write(log, line)
    }

    /// Whether `tail` is what an earlier run closed with, or the start of that, had it also done the `waiting` tasks.
    fn is_closing(&self, mut tail: Tail, waiting: &[Segment<S::Tally>], end: Option<End>) -> Result<bool, Error> {
        let (journal, mut closing) = (&self.files.journal, Vec::new());
        let mut tally: S::Tally = journal.total()?;
        for segment in waiting {
            let copy = serde_json::to_value(&segment.page.tally).and_then(serde_json::from_value);
            tally.merge(copy.map_err(io::Error::from)?);
        }
        write_closing(self.sweep, self.options, journal, &tally, end, &mut closing)?;
        // Another release may have worded its closing rows otherwise.
        Ok(tail.cross_off(&closing, journal.header.release == journal::release()) && tail.is_empty())
    }

    fn changed(&self) -> Error {
        changed(&self.files.paths.rows, self.files.journal.output_length)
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
}

/// Writes all that follows the rows that were appended: for a table, the whole of it.
fn write_closing<S: Sweep>(
    sweep: &S,
    options: &Options,
    journal: &Journal,
    tally: &S::Tally,
    end: Option<End>,
    out: impl Write,
) -> io::Result<()> {
    let (format, columns) = (options.format(), sweep.columns());
    let mut printer = Printer::new(BufWriter::new(out), format, columns.clone()).made_by(&options.command);
    if format.is_laid_out() {
        for entry in journal.entries.values() {
            printer.print_bytes(&journal.header.layout.convert(&journal.rows(entry, None)?, format, &columns)?)?;
        }
    } else {
        printer = printer.without_header();
    }
    let ending = if end.is_some() { Ending::Complete } else { Ending::Cut };
    print_closing(sweep, tally, ending, &mut printer, |_| Ok(()))
}
