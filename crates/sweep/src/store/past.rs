//! What earlier runs did, as the feeder needs it: which tasks to skip, and what input they read.

use std::collections::VecDeque;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::journal::{End, Journal};
use crate::Error;
use crate::engine::{Position, last_unit};

pub struct Past {
    output: PathBuf,
    /// The graphs that need no more work.
    pub graphs: u64,
    finished: VecDeque<Range<Position>>,
    /// Units not yet reached, each with the digest that the input had there.
    digests: VecDeque<(u64, u64)>,
    units_checked: u64,
    end: Option<End>,
}

impl Past {
    pub fn new(journal: &Journal, output: &Path) -> Self {
        let finished = || journal.entries.values().filter(|entry| entry.finished);
        Self {
            output: output.to_owned(),
            graphs: finished().map(|entry| entry.graphs).sum(),
            finished: finished().map(|entry| entry.start..entry.end).collect(),
            digests: journal.entries.values().map(|entry| (last_unit(entry.end), entry.input)).collect(),
            units_checked: 0,
            end: journal.end,
        }
    }

    /// The parts of `range` that are not finished. Ask for ranges in order.
    pub fn undone(&mut self, Range { mut start, end }: Range<Position>) -> Vec<Range<Position>> {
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
        if self.end.is_some_and(|end| units > end.units) {
            Err(self.different("there are more graphs now"))
        } else {
            Ok(())
        }
    }

    pub fn check_end(&self, read: End) -> Result<(), Error> {
        match self.end {
            _ if !self.digests.is_empty() => Err(self.different("there are fewer graphs now")),
            Some(end) if end != read => Err(self.different("the last graphs are not the same")),
            _ => Ok(()),
        }
    }

    /// How many units are known to agree with all that is stored about them.
    pub fn units_checked(&self) -> u64 {
        if self.digests.is_empty() { u64::MAX } else { self.units_checked }
    }

    fn different(&self, how: &str) -> Error {
        Error::Mismatch(format!("cannot resume {}: it is of different input; {how}", self.output.display()))
    }
}
