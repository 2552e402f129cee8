//! The sweep that lists graphs.

use matcher_output::Column;
use matcher_sweep::{Question, Slot, Sweep, Task};
use serde::{Deserialize, Serialize};

use crate::graphs::Provenance;

/// A row for each graph: its graph6 string, and perhaps its order and size.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Generate {
    /// Which graphs.
    #[serde(flatten)]
    pub provenance: Provenance,
    /// Whether to leave out the order and size.
    pub graphs_only: bool,
}

impl Generate {
    /// What stored sweeps call this kind of sweep.
    pub const COMMAND: &str = "matcher generate";
}

impl Sweep for Generate {
    type Tag = ();
    type Tally = ();

    fn question(&self) -> Question {
        Question::new(Self::COMMAND, self)
    }

    fn columns(&self) -> Vec<Column> {
        let numbers = ["order", "size"].into_iter().filter(|_| !self.graphs_only).map(Column::literal);
        [Column::text("graph6")].into_iter().chain(numbers).collect()
    }

    fn work(&self, task: Task<()>, slot: Slot<()>) {
        let rows = slot.open(true).rows.graph6(&task.graph6());
        if !self.graphs_only {
            rows.number(task.graph.order()).number(task.graph.size());
        }
        rows.end();
    }
}
