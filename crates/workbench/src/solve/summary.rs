//! What a run of `solve` adds up, and says at the end.

use matcher_sweep::{Shard, Tally};
use serde::{Deserialize, Serialize};

use super::Settings;
use super::groups::{Groups, Least};

/// What came of the graphs, beside their rows.
#[derive(Default, Serialize, Deserialize)]
pub struct Summary {
    /// The graphs tried.
    pub graphs: u64,
    /// Graphs that passed the condition in some game.
    pub passed: u64,
    /// Graphs on which an expression divided by zero.
    pub divided_by_zero: u64,
    /// Graphs that were left out of an extreme in some game, since their number is infinite or undefined.
    #[serde(default)]
    pub not_finite: u64,
    /// Graphs that ran out of time before they could be filtered or grouped.
    pub undecided: u64,
    /// Rows that ran out of time.
    pub unfinished: u64,
    pub(super) counts: Groups<u64>,
    #[serde(default, skip_serializing_if = "Groups::is_empty")]
    pub(super) extremes: Groups<Least>,
}

impl Tally for Summary {
    fn merge(&mut self, later: Self) {
        self.graphs += later.graphs;
        self.passed += later.passed;
        self.divided_by_zero += later.divided_by_zero;
        self.not_finite += later.not_finite;
        self.undecided += later.undecided;
        self.unfinished += later.unfinished;
        self.counts.merge(later.counts);
        self.extremes.merge(later.extremes);
    }
}

impl Summary {
    /// Whether nothing ran out of time.
    pub fn is_finished(&self) -> bool {
        self.undecided + self.unfinished == 0
    }

    /// A line with whatever the rows do not show, if there is anything.
    pub fn line(&self, settings: &Settings, shard: Option<Shard>) -> Option<String> {
        let clauses = [
            settings.condition.as_ref().map(|_| format!("{} passed", self.passed)),
            (self.divided_by_zero > 0).then(|| format!("{} divided by zero", self.divided_by_zero)),
            (self.not_finite > 0).then(|| format!("{} left out for having no finite value", self.not_finite)),
            (self.undecided > 0).then(|| format!("{} undecided", self.undecided)),
            (self.unfinished > 0).then(|| format!("{} unfinished", counted(self.unfinished, "row"))),
        ];
        let clauses: String = clauses.into_iter().flatten().map(|clause| format!(", {clause}")).collect();
        let family =
            Some(&settings.graphs.family).filter(|family| !family.is_empty()).map(|family| format!("{family}: "));
        let subject: String = family.into_iter().chain(shard.map(|shard| format!("shard {shard}: "))).collect();
        let is_news = !clauses.is_empty() || (self.graphs == 0 && shard.is_none());
        is_news.then(|| subject + &counted(self.graphs, "graph") + &clauses)
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
