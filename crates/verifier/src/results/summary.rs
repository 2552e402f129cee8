//! One line for each claim, worked out from its rows alone.

use itertools::Itertools;
use matcher_core::Game;
use matcher_graph::Graph;

use super::{Row, Verdict};
use crate::{Claim, Over};

/// All that was found about one claim.
#[derive(Clone, Debug)]
pub struct Summary {
    /// The claim's id.
    pub claim: String,
    /// What it says.
    pub statement: String,
    /// The families and sizes that were checked.
    pub range: String,
    /// How many graphs there met the hypothesis.
    pub graphs: u64,
    /// The greatest verdict of its rows.
    pub verdict: Verdict,
    /// The first counterexample or the like, what is proved, or how often a bound is attained.
    pub note: String,
    /// The rows.
    pub rows: Vec<Row>,
    /// What is expected in each game.
    formulas: Vec<(String, String)>,
}

/// A graph worth drawing.
#[derive(Clone, Debug)]
pub struct Exhibit {
    /// Why.
    pub caption: String,
    /// Its family's name, `witness` or `input`.
    pub family: String,
    /// Its number of rows, in the family `grid`.
    pub r: Option<usize>,
    /// Its size, in a family sized by m.
    pub m: Option<usize>,
    /// The graph.
    pub graph: Graph,
    /// The game that it says something about.
    pub game: Option<Game>,
}

impl Summary {
    /// A summary for each of `claims` that has rows.
    pub fn of<'a>(claims: impl IntoIterator<Item = &'a Claim>, rows: Vec<Row>) -> Vec<Self> {
        let mut by_claim = rows.into_iter().into_group_map_by(|row| row.claim.clone());
        claims.into_iter().filter_map(|claim| Some(Self::new(claim, by_claim.remove(claim.id)?))).collect()
    }

    fn new(claim: &Claim, rows: Vec<Row>) -> Self {
        let verdict = rows.iter().map(|row| row.verdict).max().unwrap_or_default();
        let by_place = rows.iter().map(|row| (row.place(), row.graphs)).into_grouping_map();
        let formulas = claim.checks.iter().filter_map(|check| Some((check.game()?.to_string(), check.expected(None))));
        Self {
            claim: claim.id.to_owned(),
            statement: claim.statement.to_owned(),
            range: range(&rows),
            graphs: by_place.max().values().sum(),
            verdict,
            note: [failure(&rows, verdict), proofs(&rows, verdict), attainment(&rows)].into_iter().flatten().join("; "),
            rows,
            formulas: formulas.collect(),
        }
    }

    /// What the claim expects in a row's game, as a formula such as `≥ ⌈μ/2⌉`.
    pub fn formula(&self, row: &Row) -> &str {
        self.formulas.iter().find(|(game, _)| *game == row.game_name()).map_or("", |(_, formula)| formula)
    }

    /// The first counterexample, erratum or gap, the witnesses, and in each game the last graph found to attain a bound.
    pub fn exhibits(&self) -> Vec<Exhibit> {
        let shows_a_fault = matches!(self.verdict, Verdict::Refuted | Verdict::Erratum | Verdict::Gap);
        let fault = self.rows.iter().find(|row| shows_a_fault && row.verdict == self.verdict);
        let fault = fault.map(|row| (row, &row.graph6, format!("{}: {}", row.verdict, row.note)));
        let witnesses = self.rows.iter().filter(|row| row.family == Over::WITNESS && row.verdict == Verdict::Holds);
        let witnesses = witnesses.map(|row| (row, &row.graph6, format!("a witness: expected {}", row.expected)));
        let sharp = self.rows.iter().rev().filter(|row| !row.sharpest.is_empty()).unique_by(|row| row.game_name());
        let sharp = sharp.map(|row| (row, &row.sharpest, format!("attains the bound {}", row.expected)));
        let exhibit = |(row, graph6, caption): (&Row, &String, String)| {
            let graph = Graph::from_graph6(graph6).ok()?;
            Some(Exhibit { caption, family: row.family.clone(), r: row.r, m: row.m, graph, game: row.played() })
        };
        fault.into_iter().chain(witnesses).chain(sharp).filter_map(exhibit).collect()
    }
}

impl Row {
    /// What tells this row's graphs from those of the claim's other rows.
    pub(super) fn place(&self) -> (&str, Option<usize>, Option<usize>, usize, &str) {
        (&self.family, self.r, self.m, self.order, if self.is_one_graph() { &self.graph6 } else { "" })
    }

    /// `star/max`, or nothing.
    pub(super) fn game_name(&self) -> String {
        if self.game.is_empty() { String::new() } else { format!("{}/{}", self.game, self.initiator) }
    }

    fn whereabouts(&self) -> String {
        match (self.r, self.m) {
            (Some(r), Some(m)) => format!("at {r}×{m}"),
            (None, Some(m)) => format!("at m = {m}"),
            _ => format!("on {}", self.graph6),
        }
    }
}

/// As in `forest-d, tree n = 3..15; comb m = 1..12`.
fn range(rows: &[Row]) -> String {
    let families =
        rows.iter().map(|row| &row.family).unique().map(|family| (family, sizes(family, rows))).collect_vec();
    let alike = families.chunk_by(|a, b| a.1 == b.1);
    alike.map(|alike| format!("{} {}", alike.iter().map(|(family, _)| family).join(", "), alike[0].1)).join("; ")
}

fn sizes(family: &str, rows: &[Row]) -> String {
    let rows = rows.iter().filter(|row| row.family == family).collect_vec();
    let (sizes, orders) = (rows.iter().filter_map(|row| row.m), rows.iter().map(|row| row.order));
    match rows[0] {
        _ if family == Over::WITNESS => rows.iter().map(|row| &row.graph6).unique().join(" and "),
        Row { r: Some(_), .. } => format!("m = {}, n ≤ {}", runs(sizes, 1), orders.max().unwrap_or(0)),
        Row { m: Some(_), .. } => format!("m = {}", runs(sizes, 1)),
        _ => format!("n = {}", runs(orders, if family.starts_with("forest") { 3 } else { 1 })),
    }
}

/// As in `1..4, 7`, so that a hole in a range shows.
fn runs(numbers: impl Iterator<Item = usize>, step: usize) -> String {
    let numbers = numbers.sorted().dedup().collect_vec();
    let mut runs = numbers.chunk_by(|a, b| a + step == *b).map(|run| match run {
        [first, .., last] => format!("{first}..{last}"),
        _ => run[0].to_string(),
    });
    runs.join(", ")
}

fn failure(rows: &[Row], verdict: Verdict) -> Option<String> {
    let first = rows.iter().find(|row| row.verdict == verdict)?;
    let at = format!("{} {}", first.game_name(), first.whereabouts()).trim_start().to_owned();
    match verdict {
        Verdict::Refuted | Verdict::Erratum => Some(format!("{at}: {}", first.note)),
        Verdict::Gap => Some(format!("first fails {}", first.whereabouts())),
        Verdict::Unfinished => {
            Some(if first.graph6.is_empty() { first.note.clone() } else { format!("{at}: {}", first.note) })
        }
        Verdict::NeedsProof => Some("a limit: only --prove can settle it".to_owned()),
        _ => None,
    }
}

fn proofs(rows: &[Row], verdict: Verdict) -> Option<String> {
    let statements = rows.iter().map(|row| &row.proof).filter(|proof| !proof.is_empty()).unique().join("; ");
    match verdict {
        _ if statements.is_empty() => None,
        Verdict::Proved => Some("proved for every m".to_owned()),
        _ => Some(format!("proved only that {statements}")),
    }
}

/// One game at a time, since a graph may attain the bound in both.
fn attainment(rows: &[Row]) -> Option<String> {
    let bounded = rows.iter().filter(|row| row.attained.is_some()).collect_vec();
    let total = |game| bounded.iter().filter(|row| row.game_name() == game).filter_map(|row| row.attained).sum();
    let totals = bounded.iter().map(|row| row.game_name()).unique().map(total).map(super::text::grouped).join(" and ");
    let smallest = bounded.iter().filter(|row| row.attained > Some(0)).min_by_key(|row| row.order)?;
    Some(format!(
        "attained by {totals}, smallest {}",
        if smallest.is_one_graph() { &smallest.graph6 } else { &smallest.smallest }
    ))
}
