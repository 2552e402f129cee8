//! The rows of `verify`'s output.

use matcher_output::{Column, Rows};
use serde::{Deserialize, Serialize};

use super::Verdict;
use super::text::brief;
use crate::{Check, Claim, Over};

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
    /// The statements for every size that checked proofs give.
    pub proof: String,
    /// The reason for the verdict, unless the claim simply holds.
    pub note: String,
}

/// A family, r, m, the order, and a witness.
type Site<'a> = (&'a str, Option<usize>, Option<usize>, usize, &'a str);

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
    /// A row that so far says only what it is about: a check, a family, and r, m and the order.
    pub(crate) fn about(
        claim: &Claim,
        check: &Check,
        family: &str,
        (r, m, order): (Option<usize>, Option<usize>, usize),
    ) -> Self {
        let game = check.game().map(|game| (game.game().pattern.to_string(), game.game().initiator.to_string()));
        let (game, initiator) = game.unwrap_or_default();
        let row = Self {
            claim: claim.id.to_owned(),
            family: family.to_owned(),
            r,
            m,
            order,
            game,
            initiator,
            ..Self::default()
        };
        match claim.graphs_of(check) {
            Over::Witness(graph6) => Self { graph6: graph6.to_owned(), order: Over::graph(graph6).order(), ..row },
            Over::Families(_) => row,
        }
    }

    pub(crate) fn left_undone(self, why: &str) -> Self {
        Self { verdict: Verdict::Unfinished, note: why.to_owned(), ..self }
    }

    /// Whether the row is about one graph rather than a whole order.
    pub fn is_one_graph(&self) -> bool {
        self.m.is_some() || self.family == Over::WITNESS
    }

    /// Whether every graph that it speaks of was checked to the end.
    pub fn is_finished(&self) -> bool {
        self.verdict != Verdict::Unfinished && self.unfinished.is_none()
    }

    /// `star/max`, or nothing.
    pub fn game_name(&self) -> String {
        if self.game.is_empty() { String::new() } else { format!("{}/{}", self.game, self.initiator) }
    }

    /// Whether this is a row of `check`, which is one of `claim`'s.
    pub(crate) fn reports(&self, claim: &Claim, check: &Check) -> bool {
        let is_its_graph = match claim.graphs_of(check) {
            Over::Witness(graph6) => self.family == Over::WITNESS && self.graph6 == graph6,
            Over::Families(_) => self.family != Over::WITNESS,
        };
        self.claim == claim.id
            && is_its_graph
            && self.game_name() == check.game().map_or_else(String::new, |game| game.to_string())
    }

    /// What tells this row's graphs from those of the claim's other rows.
    pub(crate) fn place(&self) -> Site<'_> {
        (&self.family, self.r, self.m, self.order, if self.family == Over::WITNESS { &self.graph6 } else { "" })
    }

    /// What tells this row from all the others of a run.
    pub(crate) fn key(&self) -> (&str, &str, &str, Site<'_>) {
        (&self.claim, &self.game, &self.initiator, self.place())
    }

    pub(crate) fn whereabouts(&self) -> String {
        match (self.r, self.m) {
            (Some(r), Some(m)) => format!("at {r}×{m}"),
            (None, Some(m)) => format!("at m = {m}"),
            _ if self.graph6.is_empty() => format!("at n = {}", self.order),
            _ => format!("on {}", brief(&self.graph6)),
        }
    }

    /// The columns, for a printer.
    pub(crate) fn columns() -> Vec<Column> {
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
