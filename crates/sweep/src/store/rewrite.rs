//! Puts retried rows in their places, or changes the columns of the stored ones.

use std::io::{self, Write};

use matcher_output::{Column, Layout, file};

use super::files::{SweepFile, remove};
use super::journal::{Entry, Header, Journal, Line, Place};
use super::open::Opened;

impl Opened {
    /// Writes both files afresh beside the old ones, in order and with `columns`, and renames them into place. It gives
    /// the new journal's file.
    pub fn rewrite(&mut self, columns: &[Column]) -> io::Result<SweepFile> {
        let (paths, old, format) = (&self.paths, &self.journal, self.journal.header.layout.format);
        let layout = Layout::new(format, columns);
        let next = paths.next()?;
        remove(&next.journal)?;
        let (mut rows, mut log) = (SweepFile::create(&next.rows)?, SweepFile::create(&next.journal)?);
        rows.act(|rows| file::check_lock(rows.try_lock()))?;
        rows.protect_as(&paths.rows)?;
        rows.keep(0)?;
        rows.write_all(&layout.heading())?;
        let mut journal = Journal::new(&paths.journal, Header { layout, ..old.header.clone() });
        journal.output_length = rows.extent().end();
        for entry in old.entries.values() {
            let stored = old.rows(entry, Some(&self.rows))?;
            let bytes = old.header.layout.convert(&stored, format, columns)?;
            let place = if format.is_laid_out() {
                Place::here(bytes.into_owned())?
            } else {
                rows.write_all(&bytes)?;
                Place::Output(rows.extent())
            };
            journal.write(&mut log, Some(Line::Entry(Entry { rows: place, ..entry.clone() })))?;
        }
        journal.write(&mut log, old.end.map(Line::End))?;
        rows.act(file::sync).and(log.act(file::sync))?;
        next.move_to(paths)?;
        (rows.path, log.path) = (paths.rows.clone(), paths.journal.clone());
        (self.rows, self.journal) = (rows, journal);
        Ok(log)
    }
}
