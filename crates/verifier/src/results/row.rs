//! The rows of `verify`'s output.

use matcher_core::Game;
use matcher_sweep::{Column, Rows};
use serde::{Deserialize, Serialize};

use super::Verdict;

/// One claim and one game, on one graph or on all of a family's graphs of one order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Row {
    /// The claim's id.
    pub claim: String,
    /// The family's name, `witness` or `input`.
    pub family: String,
    /// The size, in a family sized by m.
    pub m: Option<usize>,
    /// The number of vertices.
    pub order: usize,
    /// The graph. In a row for a whole order it is the first that did not simply pass, if any.
    pub graph6: String,
    /// The pattern, if the check is about a game.
    pub game: String,
    /// Who picks the roots.
    pub initiator: String,
    /// The value on that graph; for a strategy, the length of its worst game or of the game that breaks it.
    pub value: Option<usize>,
    /// What the claim says of the value: in numbers for one graph, and as a formula for a whole order.
    pub expected: String,
    /// The outcome.
    pub verdict: Verdict,
    /// The number of rows, in the family `grid`.
    pub r: Option<usize>,
    /// How many graphs met the hypothesis and were checked.
    pub graphs: u64,
    /// How many are perfect, in an "if and only if".
    pub perfect: Option<u64>,
    /// How many are in the class that the claim names: the other side of an "if and only if".
    pub members: Option<u64>,
    /// How many attain the bound.
    pub attained: Option<u64>,
    /// The first of those with the fewest edges.
    pub smallest: String,
    /// The same, among those with the greatest μ.
    pub sharpest: String,
    /// How many graphs ran out of time, if any did.
    pub unfinished: Option<u64>,
    /// A proven lower bound on an unfinished value.
    pub lower: Option<usize>,
    /// A proven upper bound on an unfinished value.
    pub upper: Option<usize>,
    /// The statements for every m that checked proofs give.
    pub proof: String,
    /// The reason for the verdict, unless the claim simply holds.
    pub note: String,
}

enum Cell<'a> {
    Text(&'a str),
    Graph6(&'a str),
    Number(Option<u64>),
    Verdict(Verdict),
}

/// The names of the columns.
pub const COLUMNS: [&str; 22] = [
    "claim",
    "family",
    "m",
    "order",
    "graph6",
    "game",
    "initiator",
    "value",
    "expected",
    "verdict",
    "r",
    "graphs",
    "perfect",
    "members",
    "attained",
    "smallest",
    "sharpest",
    "unfinished",
    "lower",
    "upper",
    "proof",
    "note",
];

impl Row {
    /// How the note begins in a row that counts only one shard's graphs.
    pub const SHARD: &'static str = "shard";

    /// Whether the row is about one graph rather than a whole order.
    pub fn is_one_graph(&self) -> bool {
        self.m.is_some() || self.family == crate::Over::WITNESS
    }

    /// The game, if the row is about one.
    pub fn played(&self) -> Option<Game> {
        Some(Game::new(self.game.parse().ok()?, self.initiator.parse().ok()?))
    }

    /// The number that the claim gives, or its bound, if there is just one.
    pub fn claimed(&self) -> Option<usize> {
        self.expected.trim_start_matches(['≥', '≤', ' ']).parse().ok()
    }

    /// The cells as text, in the order of [`COLUMNS`].
    pub fn cells(&self) -> [String; COLUMNS.len()] {
        self.typed_cells().map(|cell| match cell {
            Cell::Text(text) | Cell::Graph6(text) => text.to_owned(),
            Cell::Number(number) => number.map_or_else(String::new, |number| number.to_string()),
            Cell::Verdict(verdict) => verdict.to_string(),
        })
    }

    /// The columns, for a printer.
    pub fn columns() -> Vec<Column> {
        let column = |(name, cell)| if let Cell::Number(_) = cell { Column::literal(name) } else { Column::text(name) };
        COLUMNS.into_iter().zip(Self::default().typed_cells()).map(column).collect()
    }

    pub(crate) fn write(&self, rows: &mut Rows) {
        for cell in self.typed_cells() {
            match cell {
                Cell::Text("") | Cell::Graph6("") => rows.empty(),
                Cell::Text(text) => rows.text(text),
                Cell::Graph6(graph6) => rows.graph6(graph6),
                Cell::Number(number) => rows.optional(number),
                Cell::Verdict(verdict) => rows.text(&verdict.to_string()),
            };
        }
        rows.end();
    }

    fn typed_cells(&self) -> [Cell<'_>; COLUMNS.len()] {
        let size = |number: Option<usize>| Cell::Number(number.map(|number| number as u64));
        [
            Cell::Text(&self.claim),
            Cell::Text(&self.family),
            size(self.m),
            size(Some(self.order)),
            Cell::Graph6(&self.graph6),
            Cell::Text(&self.game),
            Cell::Text(&self.initiator),
            size(self.value),
            Cell::Text(&self.expected),
            Cell::Verdict(self.verdict),
            size(self.r),
            Cell::Number(Some(self.graphs)),
            Cell::Number(self.perfect),
            Cell::Number(self.members),
            Cell::Number(self.attained),
            Cell::Graph6(&self.smallest),
            Cell::Graph6(&self.sharpest),
            Cell::Number(self.unfinished),
            size(self.lower),
            size(self.upper),
            Cell::Text(&self.proof),
            Cell::Text(&self.note),
        ]
    }
}
