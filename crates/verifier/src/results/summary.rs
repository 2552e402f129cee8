//! One line for each claim, worked out from its rows alone.

use itertools::{Itertools, chain};
use matcher_core::Budget;
use matcher_graph::Graph;
use serde::Serialize;

use super::range::range;
use super::text::{brief, grouped};
use super::{Row, Verdict};
use crate::verification::sides;
use crate::{Case, Check, Claim, Over, Test};

/// All that was found about one claim.
#[derive(Clone, Serialize)]
pub struct Summary {
    /// The claim's id.
    pub claim: &'static str,
    /// The families and sizes that were checked to the end, or `none`.
    pub range: String,
    /// How many graphs met the hypothesis and were checked.
    pub graphs: u64,
    /// The greatest verdict of its rows.
    pub verdict: Verdict,
    /// The first counterexample or the like, what is proved, and how often a bound is attained.
    pub note: String,
    /// The claim itself.
    #[serde(skip)]
    pub definition: &'static Claim,
    /// The rows.
    #[serde(skip)]
    pub rows: Vec<Row>,
}

impl Summary {
    /// A summary for each of `claims` that has rows.
    pub fn of(claims: impl IntoIterator<Item = &'static Claim>, rows: Vec<Row>) -> Vec<Self> {
        let mut by_claim = rows.into_iter().into_group_map_by(|row| row.claim.clone());
        claims.into_iter().filter_map(|claim| Some(Self::new(claim, by_claim.remove(claim.id)?))).collect()
    }

    fn new(definition: &'static Claim, rows: Vec<Row>) -> Self {
        let verdict = rows.iter().map(|row| row.verdict).max().unwrap_or_default();
        // A place's rows count the same graphs, each for its own game.
        let graphs_at = |rows: Vec<&Row>| {
            let unfinished = rows.iter().filter(|row| !row.is_finished()).map(|row| row.graphs).min();
            unfinished.or(rows.iter().map(|row| row.graphs).max())
        };
        let graphs = rows.iter().into_group_map_by(|row| row.place()).into_values().filter_map(graphs_at).sum();
        let (claim, range) = (definition.id, range(&rows));
        let summary = Self { claim, range, graphs, verdict, note: String::new(), definition, rows };
        Self { note: chain!(summary.findings(), summary.proofs(), summary.attainment()).join("; "), ..summary }
    }

    /// Its verdict, and then those of its rows that stay true beside it: an erratum can be proved, and a time-out
    /// elsewhere does not undo one.
    pub fn verdicts(&self) -> Vec<Verdict> {
        let stands = |&verdict: &Verdict| self.verdict != Verdict::Refuted && self.first_with(verdict).is_some();
        chain([self.verdict], [Verdict::Gap, Verdict::Erratum, Verdict::Proved].into_iter().filter(stands))
            .unique()
            .collect()
    }

    /// The first row with a verdict.
    pub fn first_with(&self, verdict: Verdict) -> Option<&Row> {
        self.rows.iter().find(|row| row.verdict == verdict)
    }

    /// The check that a row reports.
    pub fn check_of(&self, row: &Row) -> Option<&'static Check> {
        self.definition.checks.iter().find(|check| row.reports(self.definition, check))
    }

    /// Asks something about the graph that a row shows, if it shows one.
    pub fn with_case<T>(&self, row: &Row, budget: &Budget, ask: impl FnOnce(&mut Case) -> Option<T>) -> Option<T> {
        let graph = Graph::from_graph6(&row.graph6).ok()?;
        // A row on the user's graphs has no m, though it shows the family's own member.
        let recognised = || match self.definition.graphs_of(self.check_of(row)?) {
            Over::Families(families) => sides(families.iter().find_map(|family| family.recognise(&graph))).1,
            Over::Witness(_) => None,
        };
        ask(&mut Case::new(&graph, row.m.or_else(recognised).unwrap_or(0), budget))
    }

    /// The first row of each kind that did not simply pass, gravest first.
    pub fn findings(&self) -> Vec<String> {
        let is_noted = |row: &&Row| {
            row.verdict > Verdict::Proved || (row.verdict, self.verdict) == (Verdict::NeedsProof, Verdict::NeedsProof)
        };
        let kinds = self
            .rows
            .iter()
            .filter(is_noted)
            .unique_by(|row| (row.verdict, (row.verdict == Verdict::Unfinished).then_some(&row.note)));
        let describe = |row: &Row| match row.verdict {
            Verdict::Gap => format!("first fails {}", row.whereabouts()),
            Verdict::NeedsProof => "a limit: only --prove can settle it".to_owned(),
            _ => format!("{} {}: {}", row.game_name(), row.whereabouts(), row.note).trim_start().to_owned(),
        };
        kinds.sorted_by_key(|row| std::cmp::Reverse(row.verdict)).map(describe).collect()
    }

    /// The checked statements for every size that bear on the claim.
    pub fn proved(&self) -> Vec<&str> {
        self.rows.iter().flat_map(|row| row.proof.split_terminator("; ")).unique().collect()
    }

    fn proofs(&self) -> Option<String> {
        let statements = self.proved().join("; ");
        match self.verdict {
            _ if statements.is_empty() => None,
            _ if self.first_with(Verdict::Holds).or(self.first_with(Verdict::NeedsProof)).is_some() => {
                Some(format!("proved only that {statements}"))
            }
            _ if !self.verdicts().contains(&Verdict::Proved) => Some(format!("proved that {statements}")),
            // The erratum's own note says so.
            Verdict::Erratum => None,
            _ if self.rows.iter().all(|row| row.m.is_some()) => Some("proved for every m".to_owned()),
            _ => Some("proved in full".to_owned()),
        }
    }

    /// How many graphs attain the bound, one game at a time, since a graph may attain it in both.
    pub fn attainment(&self) -> Option<String> {
        let in_game = |check: &Check| {
            let (Test::AtLeast(bound) | Test::AtMost(bound)) = check.tests.first()? else { return None };
            let rows = self.rows.iter().filter(|row| row.attained > Some(0) && row.reports(self.definition, check));
            let first = rows.clone().min_by_key(|row| row.order)?;
            let count = grouped(rows.filter_map(|row| row.attained).sum());
            let game = check.game().map_or_else(String::new, |game| format!(" in {game}"));
            let smallest = brief(if first.is_one_graph() { &first.graph6 } else { &first.smallest });
            Some((bound.to_string(), format!("{count}{game} (smallest {smallest})")))
        };
        let counts = self.definition.checks.iter().filter_map(in_game).collect_vec();
        let of_one_bound = |alike: &[(String, String)]| {
            format!("the bound {} is attained by {}", alike[0].0, alike.iter().map(|(_, count)| count).join(" and "))
        };
        (!counts.is_empty()).then(|| counts.chunk_by(|a, b| a.0 == b.0).map(of_one_bound).join("; "))
    }
}
