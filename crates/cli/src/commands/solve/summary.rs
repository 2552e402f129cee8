//! What `matcher solve` adds up, and says at the end.

use matcher_sweep::{Shard, Tally};
use serde::{Deserialize, Serialize};

use super::counts::Counts;
use super::job::Solve;
use crate::Exit;
use crate::exit::say;

#[derive(Default, Serialize, Deserialize)]
pub struct Summary {
    pub graphs: u64,
    /// Graphs that passed `--where` in some game.
    pub passed: u64,
    /// Graphs on which `--where` divided by zero.
    pub divided_by_zero: u64,
    /// Graphs that ran out of time before they could be filtered or counted.
    pub undecided: u64,
    /// Rows that ran out of time.
    pub unfinished: u64,
    pub counts: Counts,
}

impl Tally for Summary {
    fn merge(&mut self, later: Self) {
        self.graphs += later.graphs;
        self.passed += later.passed;
        self.divided_by_zero += later.divided_by_zero;
        self.undecided += later.undecided;
        self.unfinished += later.unfinished;
        self.counts.merge(later.counts);
    }
}

impl Summary {
    /// Says on standard error whatever the rows do not show.
    pub fn report(&self, solve: &Solve, shard: Option<Shard>) -> Exit {
        let is_unfinished = self.undecided + self.unfinished > 0;
        if solve.condition.is_some() || is_unfinished || (self.graphs == 0 && shard.is_none()) {
            let family = solve.settings.members.as_ref().map(|members| format!("{}: ", members.family));
            let mut line: String = family.into_iter().chain(shard.map(|shard| format!("shard {shard}: "))).collect();
            line += &counted(self.graphs, "graph");
            let clauses = [
                solve.condition.as_ref().map(|_| format!("{} passed", self.passed)),
                (self.divided_by_zero > 0).then(|| format!("{} divided by zero", self.divided_by_zero)),
                (self.undecided > 0).then(|| format!("{} undecided", self.undecided)),
                (self.unfinished > 0).then(|| format!("{} unfinished", counted(self.unfinished, "row"))),
            ];
            line.extend(clauses.into_iter().flatten().map(|clause| format!(", {clause}")));
            say(line);
        }
        if is_unfinished { Exit::Unfinished } else { Exit::Success }
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
