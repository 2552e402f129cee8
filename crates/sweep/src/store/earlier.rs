//! What earlier runs did, as the feeder needs it: which tasks to skip, and what input they read.

use std::collections::VecDeque;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::journal::Journal;
use crate::Error;
use crate::engine::{TaskId, last_unit};

pub struct EarlierRuns {
    output: PathBuf,
    /// The graphs that need no more work.
    pub graphs: u64,
    /// It ends with an empty range where the entries do, so that no batch has both retries and new tasks.
    finished: VecDeque<Range<TaskId>>,
    /// Units not yet reached, each with the digest that the input had there.
    digests: VecDeque<(u64, u64)>,
    units_checked: u64,
}

impl EarlierRuns {
    pub fn new(journal: &Journal, output: &Path) -> Self {
        let finished = || journal.entries.values().filter(|entry| entry.finished);
        let reached = journal.reached();
        let digests = journal.entries.values().map(|entry| (last_unit(entry.end), entry.input));
        // The input may go on beyond an earlier end: whatever fed the pipe may have been stopped.
        let end = journal.end.filter(|end| end.units > 0).map(|end| (end.units - 1, end.input));
        Self {
            output: output.to_owned(),
            graphs: finished().map(|entry| entry.graphs).sum(),
            finished: finished().map(|entry| entry.start..entry.end).chain([reached..reached]).collect(),
            digests: digests.chain(end).collect(),
            units_checked: 0,
        }
    }

    /// The parts of `range` that are not finished. Ask for ranges in order.
    pub fn undone(&mut self, Range { mut start, end }: Range<TaskId>) -> Vec<Range<TaskId>> {
        while self.finished.pop_front_if(|finished| finished.end <= start).is_some() {}
        let mut undone = Vec::new();
        for finished in self.finished.iter().take_while(|finished| finished.start < end) {
            undone.push(start..finished.start);
            start = finished.end;
        }
        undone.push(start..end);
        undone.retain(|range| !range.is_empty());
        undone
    }

    /// Checks the input up to `units`, given the digest of each unit since the last check.
    pub fn check(&mut self, units: u64, digest: impl Fn(u64) -> u64) -> Result<(), Error> {
        while let Some((unit, earlier)) = self.digests.pop_front_if(|&mut (unit, _)| unit < units) {
            if digest(unit) != earlier {
                return Err(self.different(&format!("the first {} graphs are not the same", unit + 1)));
            }
            self.units_checked = unit + 1;
        }
        Ok(())
    }

    pub fn check_end(&self) -> Result<(), Error> {
        if self.digests.is_empty() { Ok(()) } else { Err(self.different("there are fewer graphs now")) }
    }

    /// How many units are known to agree with all that is stored about them.
    pub fn units_checked(&self) -> u64 {
        if self.digests.is_empty() { u64::MAX } else { self.units_checked }
    }

    fn different(&self, how: &str) -> Error {
        Error::Mismatch(format!("cannot resume {}: it is of different input; {how}", self.output.display()))
    }
}
