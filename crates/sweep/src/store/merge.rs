//! Puts the shards of one sweep back together.

use std::fs::File;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::journal::{self, Journal, RowReader};
use super::ledger::print_notes;
use crate::output::{check_lock, naming};
use crate::{Ending, Error, Format, Options, Output, Printer, Shard, Sweep, Tally};

/// All the shards of one sweep, each of which has tried all its graphs.
pub struct Shards(Vec<Stored>);

struct Stored {
    path: PathBuf,
    shard: Shard,
    journal: Journal,
}

impl Shards {
    /// Opens the outputs at `paths`, in any order. It refuses a missing, repeated, interrupted, changed or foreign shard.
    pub fn open(paths: &[PathBuf]) -> Result<Self, Error> {
        // A pattern such as `shards/*` also matches the journals.
        let journals: Vec<_> = paths.iter().map(|path| journal::path_for(path)).collect();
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
        Ok(Self(shards))
    }

    /// The command that was given to [`Question::new`](crate::Question::new).
    pub fn command(&self) -> &str {
        &self.0[0].journal.header.question.command
    }

    /// The settings that were given to [`Question::new`](crate::Question::new).
    pub fn question<S: DeserializeOwned>(&self) -> Result<S, Error> {
        self.0[0]
            .journal
            .header
            .question
            .settings()
            .map_err(|error| self.0[0].refusal(&format!("damaged journal: {error}")))
    }

    /// Whether any shard has this column; see [`Column::or_copy_of`](crate::Column::or_copy_of).
    pub fn has_column(&self, name: &str) -> bool {
        self.0.iter().any(|stored| stored.journal.header.layout.columns.iter().any(|column| column == name))
    }

    /// The format of the merge: the one asked for, or else the shards', except that CSV is a table on a terminal.
    pub fn format(&self, options: &Options) -> Format {
        let stored = self.0[0].journal.header.layout.format;
        options.format.unwrap_or(if stored == Format::Csv { options.format() } else { stored })
    }

    /// Writes what the unsharded sweep would have written, and gives its tally.
    pub fn merge<S: Sweep>(self, sweep: &S, options: &Options) -> Result<S::Tally, Error> {
        let (stored, format) = (self.0[0].journal.header.layout.format, self.format(options));
        if (format == Format::Graph6) != (stored == Format::Graph6) {
            return Err(self.0[0].refusal(&format!("the shards have format {stored}, which cannot become {format}")));
        }
        let files = self.0.iter().flat_map(|stored| [stored.path.clone(), journal::path_for(&stored.path)]);
        let output = Output::open(options.output.as_deref(), options.force, &files.collect::<Vec<_>>())?;
        let (columns, mut tally) = (sweep.columns(), S::Tally::default());
        let mut printer = Printer::new(output, format, columns.clone());

        let entries = self.0.iter().flat_map(|shard| shard.journal.entries.values().map(move |entry| (entry, shard)));
        let mut entries: Vec<_> = entries.collect();
        entries.sort_by_key(|(entry, _)| entry.start);
        for (entry, Stored { path, journal, .. }) in entries {
            let mut reader = RowReader::new(path);
            printer.print_bytes(&journal.header.layout.convert(reader.read(&entry.rows)?, format, &columns)?)?;
            print_notes(&entry.notes);
            tally.merge(entry.tally()?);
        }
        sweep.close(&tally, Ending::Complete, &mut printer)?;
        printer.finish()?;
        Ok(tally)
    }
}

impl Stored {
    fn read(path: &Path) -> Result<Self, Error> {
        File::open(path).and_then(|file| check_lock(file.try_lock_shared())).map_err(|e| naming(path.display(), e))?;
        let journal = Journal::read(path)?.ok_or_else(|| {
            let (shard, journal) = (path.display(), journal::path_for(path));
            Error::Mismatch(format!(
                "{shard}: its journal {} is missing; write each shard with --shard and --output, and keep both files",
                journal.display()
            ))
        })?;
        let stored = Self { path: path.to_owned(), shard: journal.header.shard.unwrap_or(Shard::WHOLE), journal };
        match stored.journal {
            Journal { is_altered: true, .. } => {
                Err(stored.refusal("the file has been changed since the sweep wrote it"))
            }
            Journal { end: None, .. } => {
                Err(stored.refusal("this shard was interrupted or cut short; finish it with --resume"))
            }
            _ => Ok(stored),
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
        Error::Mismatch(format!("{}: {cause}", self.path.display()))
    }
}
