//! Puts the shards of one sweep back together.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use matcher_output::{Format, file};
use serde::de::DeserializeOwned;

use super::files::{Paths, SweepFile};
use super::journal::{Entry, Journal, damaged};
use crate::engine::TaskId;
use crate::run::print_closing;
use crate::{Ending, Error, Event, Options, Shard, Sweep, Tally};

/// All the shards of one sweep, each of which has tried all its graphs.
pub struct Shards(Vec<Stored>);

struct Stored {
    path: PathBuf,
    shard: Shard,
    journal: Journal,
}

impl Shards {
    /// Opens the outputs at `paths`, in any order. It refuses a missing, repeated, interrupted, changed or foreign one.
    pub fn open(paths: &[PathBuf]) -> Result<Self, Error> {
        // A pattern such as `shards/*` also matches the journals.
        let journals: Vec<_> = paths.iter().map(|path| Paths::of(path).journal).collect();
        let outputs = paths.iter().filter(|path| !journals.contains(path));
        let mut shards = outputs.map(|path| Stored::read(path)).collect::<Result<Vec<_>, _>>()?;
        let first = shards.first().ok_or_else(|| Error::Mismatch("there are no shards to merge".into()))?;
        shards.iter().try_for_each(|other| other.check_belongs_with(first))?;
        let count = first.shard.count;
        shards.sort_by_key(|stored| stored.shard.index);
        if let Some([one, other]) = shards.array_windows().find(|[one, other]| one.shard == other.shard) {
            let (shard, one, other) = (one.shard, one.path.display(), other.path.display());
            return Err(Error::Mismatch(format!("shard {shard} is repeated: {one} and {other}")));
        }
        let is_absent = |index: &u32| shards.binary_search_by_key(index, |stored| stored.shard.index).is_err();
        let missing: Vec<_> = (0..count).filter(is_absent).take(10).map(|index| format!("{index}/{count}")).collect();
        if !missing.is_empty() {
            let absent = count as usize - shards.len();
            let more = if absent > missing.len() { ", …" } else { "" };
            return Err(Error::Mismatch(format!("{absent} of {count} shards missing: {}{more}", missing.join(", "))));
        }
        let shards = Self(shards);
        shards.check_coverage().map(|()| shards)
    }

    /// The command that was given to [`Question::new`](crate::Question::new).
    pub fn command(&self) -> &str {
        &self.0[0].journal.header.question.command
    }

    /// The settings that were given to [`Question::new`](crate::Question::new).
    pub fn question<S: DeserializeOwned>(&self) -> Result<S, Error> {
        let journal = &self.0[0].journal;
        journal.header.question.settings().map_err(|error| damaged(&journal.path, error))
    }

    /// Whether any shard has this column; see [`Column::or_copy_of`](matcher_output::Column::or_copy_of).
    pub fn has_column(&self, name: &str) -> bool {
        self.0.iter().any(|stored| stored.journal.header.layout.columns.iter().any(|column| column == name))
    }

    /// The format of the merge: the one asked for, or else the shards', except that CSV gives way to what suits the output.
    pub fn format(&self, options: &Options) -> Format {
        let stored = self.0[0].journal.header.layout.format;
        options.format.unwrap_or(if stored == Format::Csv { options.format() } else { stored })
    }

    /// Writes what the unsharded sweep would have written, and gives its tally.
    pub fn merge<S: Sweep>(
        self,
        sweep: &S,
        options: &Options,
        mut listen: impl FnMut(Event) -> io::Result<()>,
    ) -> Result<S::Tally, Error> {
        let (stored, format) = (self.0[0].journal.header.layout.format, self.format(options));
        if (format == Format::Graph6) != (stored == Format::Graph6) {
            return Err(self.0[0].refusal(&format!("the shards have format {stored}, which cannot become {format}")));
        }
        let inputs = self.0.iter().flat_map(|stored| [stored.path.clone(), stored.journal.path.clone()]).collect();
        let (columns, mut tally) = (sweep.columns(), S::Tally::default());
        let mut printer = Options { inputs, format: Some(format), ..options.clone() }.printer(columns.clone())?;
        for (entry, Stored { path, journal, .. }) in self.entries() {
            if options.stop.load(Ordering::Relaxed) {
                return Err(Error::Interrupted);
            }
            // Opened each time, since a merge may have more shards than a process may have open files.
            let rows = journal.rows(entry, Some(&SweepFile::open(path)?))?;
            printer.print_bytes(&journal.header.layout.convert(&rows, format, &columns)?)?;
            entry.notes.iter().try_for_each(|note| listen(Event::Note(note)))?;
            tally.merge(journal.tally(entry)?);
        }
        print_closing(sweep, &tally, Ending::Complete, &mut printer, |_| Ok(()))?;
        printer.finish()?;
        Ok(tally)
    }

    /// The entries of all the shards, in order.
    fn entries(&self) -> Vec<(&Entry, &Stored)> {
        let entries = self.0.iter().flat_map(|shard| shard.journal.entries.values().map(move |entry| (entry, shard)));
        let mut entries: Vec<_> = entries.collect();
        entries.sort_by_key(|(entry, _)| entry.start);
        entries
    }

    /// Fails unless each task is in exactly one entry.
    fn check_coverage(&self) -> Result<(), Error> {
        let Stored { shard, journal, .. } = &self.0[0];
        let end = journal.end.unwrap_or_default();
        // The first release made no entry for a chunk of a family that was cut among the shards and had no graphs.
        let is_old = end.input == 0 && self.0.iter().any(|stored| stored.journal.header.release.is_none());
        let may_be_empty =
            |from: TaskId, to: TaskId| is_old && from < to && (from.1, to.1) == (0, 0) && shard.cuts(to.0 - 1);
        let last = TaskId(end.units, 0);
        let mut reached = TaskId::default();
        for (start, end) in self.entries().iter().map(|(entry, _)| (entry.start, entry.end)).chain([(last, last)]) {
            if start != reached && !may_be_empty(reached, start) {
                let fault = if start < reached { "two entries for some graphs" } else { "no entry for some graphs" };
                let remedy = "so one has been changed; --resume on each shard repairs that";
                return Err(Error::Mismatch(format!("the shards' journals have {fault}, {remedy}")));
            }
            reached = end;
        }
        Ok(())
    }
}

impl Stored {
    fn read(path: &Path) -> Result<Self, Error> {
        let (rows, journal) = (SweepFile::open(path)?, Paths::of(path).journal);
        // Without a lock, the missing end still shows a shard that is being written.
        rows.act(|rows| file::check_lock(rows.try_lock_shared()))?;
        let Some((journal, rest)) = Journal::read(&journal, &rows)? else {
            let remedy = "write each shard with --shard and --output, and keep both files";
            return Err(Error::mismatch(path, format_args!("its journal {} is missing; {remedy}", journal.display())));
        };
        if rows.size()? - rest.offset >= rest.too_many {
            Err(Error::mismatch(path, "the file has been changed since the sweep wrote it"))
        } else if journal.end.is_none() {
            Err(Error::mismatch(path, "this shard was interrupted or cut short; finish it with --resume"))
        } else {
            Ok(Self { path: path.to_owned(), shard: journal.header.shard.unwrap_or(Shard::WHOLE), journal })
        }
    }

    fn check_belongs_with(&self, first: &Self) -> Result<(), Error> {
        let difference = self.journal.header.difference(&first.journal.header).or_else(|| {
            if self.shard.count != first.shard.count {
                Some(format!("it is one of {} shards, not {}", self.shard.count, first.shard.count))
            } else {
                (self.journal.end != first.journal.end).then(|| "it is of different input".to_owned())
            }
        });
        let foreign =
            |difference| self.refusal(&format!("not of the same sweep as {}: {difference}", first.path.display()));
        difference.map(foreign).map_or(Ok(()), Err)
    }

    fn refusal(&self, cause: &str) -> Error {
        Error::mismatch(&self.path, cause)
    }
}
