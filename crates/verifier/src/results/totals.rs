//! Running totals, which the sweep engine merges in input order and stores for `--resume` and shards.

use std::cmp::Reverse;

use matcher_core::Bounds;
use matcher_graph::Graph;
use serde::{Deserialize, Serialize};

use super::text::brief;
use super::{Row, Verdict};
use crate::{Case, Check, Finding, Test};

pub(crate) const CUT_SHORT: &str = "the sweep was cut short";

/// All that a sweep has found so far.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Totals {
    /// Sorted by place, with an entry for each check made there.
    pub(crate) places: Vec<(Place, Vec<Entry>)>,
    /// The first of the user's own graphs, in graph6.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    inputs: Vec<String>,
}

/// The graphs that one row covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Place {
    /// The family, witness or input, by its place in the run.
    pub group: usize,
    pub r: Option<usize>,
    pub m: Option<usize>,
    pub order: usize,
}

/// The totals behind one row.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Entry {
    /// How many graphs were looked at, whether or not they met the hypothesis.
    pub seen: u64,
    verdict: Verdict,
    graphs: u64,
    perfect: u64,
    members: u64,
    attained: u64,
    unfinished: u64,
    /// The first erratum or gap, in words, which an unfinished graph of the same order must not hide.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fault: Option<String>,
    /// The first graph with this verdict, where one is worth showing.
    example: Option<Box<Example>>,
    /// Of the graphs that attain the bound.
    smallest: Option<Record<usize>>,
    sharpest: Option<Record<(Reverse<usize>, usize)>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Example {
    graph6: String,
    value: Option<usize>,
    bounds: Option<(usize, usize)>,
    expected: String,
    note: String,
}

/// The least key so far, and the graph6 string of the first graph to have it.
type Record<Key> = (Key, String);

/// A finding with all else that its row needs, so that recording it takes no search.
#[derive(Default)]
pub(crate) struct Reading {
    finding: Finding,
    /// μ, if the graph attains a bound.
    mu: Option<usize>,
    example: Option<Box<Example>>,
    is_unfinished: bool,
}

impl Reading {
    /// Checks one graph. A graph with a row to itself always shows its value.
    pub fn take(check: &Check, case: &mut Case, has_own_row: bool) -> Self {
        let mut finding = check.judge(case);
        let applies = finding.verdict != Verdict::NotApplicable;
        let mu = (finding.attains && !has_own_row).then(|| case.mu()).transpose();
        let is_shown = has_own_row || mu.is_err() || finding.verdict > Verdict::Proved;
        let value = if is_shown && check.strategy().is_none() { check.value(case) } else { Ok(finding.rounds) };
        let is_finished = mu.is_ok() && value.is_ok() && finding.verdict != Verdict::Unfinished;
        if !is_finished {
            finding.raise(Verdict::Unfinished, case.shortage());
        }
        let example = is_shown.then(|| {
            let bounds = value.err().map(|partial| check.game().map_or(partial.0, |game| case.bounds(game)));
            Box::new(Example {
                graph6: case.graph.to_graph6(),
                value: value.unwrap_or(None),
                bounds: bounds.map(|Bounds { lower, upper }| (lower, upper)),
                expected: if applies { check.expected(Some(case)) } else { String::new() },
                note: std::mem::take(&mut finding.note),
            })
        });
        Self { finding, mu: mu.unwrap_or(None), example, is_unfinished: !is_finished }
    }

    /// Leaves the graph to be done again, since its row lacks a proof that could not be built.
    pub fn lack_proof(&mut self, why: &str) {
        if let (Verdict::Holds | Verdict::NeedsProof, Some(example)) = (self.finding.verdict, &mut self.example) {
            (self.finding.verdict, example.note, self.is_unfinished) = (Verdict::Unfinished, why.to_owned(), true);
        }
    }

    pub fn is_finished(&self) -> bool {
        !self.is_unfinished
    }
}

impl Totals {
    const MOST_INPUTS: usize = 24;

    /// How many of the user's own graphs were read, and the first few of them in graph6.
    pub fn inputs(&self) -> (u64, &[String]) {
        (self.places.iter().filter_map(|(_, entries)| Some(entries.first()?.seen)).sum(), &self.inputs)
    }

    pub(crate) fn has_seen(&self, place: Place, check: usize) -> bool {
        let index = self.places.binary_search_by_key(&place, |(place, _)| *place);
        index.is_ok_and(|index| self.places[index].1[check].seen > 0)
    }

    pub(crate) fn note_input(&mut self, graph: &Graph) {
        self.inputs.extend((self.inputs.len() < Self::MOST_INPUTS).then(|| graph.to_graph6()));
    }

    /// The entries at `place`, where `checks` checks are made.
    pub(crate) fn at(&mut self, place: Place, checks: usize) -> &mut [Entry] {
        let index = self.places.binary_search_by_key(&place, |(place, _)| *place).unwrap_or_else(|index| {
            self.places.insert(index, (place, std::iter::repeat_with(Entry::default).take(checks).collect()));
            index
        });
        &mut self.places[index].1
    }
}

impl matcher_sweep::Tally for Totals {
    fn merge(&mut self, later: Self) {
        self.inputs.extend(later.inputs);
        self.inputs.truncate(Self::MOST_INPUTS);
        for (place, entries) in later.places {
            self.at(place, entries.len()).iter_mut().zip(entries).for_each(|(entry, later)| entry.merge(later));
        }
    }
}

impl Entry {
    pub fn add(&mut self, reading: &Reading, graph: &Graph) {
        let Finding { verdict, attains, perfect, member, .. } = reading.finding;
        let counts = !matches!(verdict, Verdict::NotApplicable | Verdict::Unfinished);
        let fault = reading
            .example
            .as_ref()
            .filter(|_| matches!(verdict, Verdict::Erratum | Verdict::Gap) && self.fault.is_none());
        self.merge(Self {
            seen: 1,
            verdict,
            graphs: counts.into(),
            perfect: (counts && perfect).into(),
            members: (counts && member).into(),
            attained: (counts && attains).into(),
            unfinished: reading.is_unfinished.into(),
            example: if verdict > self.verdict || self.example.is_none() { reading.example.clone() } else { None },
            fault: fault.map(|example| format!("{verdict} on {}: {}", brief(&example.graph6), example.note)),
            ..Self::default()
        });
        if let Some(mu) = reading.mu.filter(|_| counts) {
            let size = graph.size();
            keep_least(&mut self.smallest, size, || graph.to_graph6());
            keep_least(&mut self.sharpest, (Reverse(mu), size), || graph.to_graph6());
        }
    }

    fn merge(&mut self, later: Self) {
        if later.verdict > self.verdict || (later.verdict == self.verdict && self.example.is_none()) {
            (self.verdict, self.example) = (later.verdict, later.example);
        }
        self.fault = self.fault.take().or(later.fault);
        self.seen += later.seen;
        self.graphs += later.graphs;
        self.perfect += later.perfect;
        self.members += later.members;
        self.attained += later.attained;
        self.unfinished += later.unfinished;
        later.smallest.into_iter().for_each(|(key, graph6)| keep_least(&mut self.smallest, key, || graph6));
        later.sharpest.into_iter().for_each(|(key, graph6)| keep_least(&mut self.sharpest, key, || graph6));
    }

    /// Completes a row that so far only says what it is about. If the sweep was cut short within the row's graphs,
    /// `unseen` is how many of them are known to be left.
    pub fn fill(&self, check: &Check, mut row: Row, unseen: Option<u64>) -> Row {
        let applies = self.verdict != Verdict::NotApplicable;
        let count = |count, has: fn(&Test) -> bool| (applies && check.tests.iter().any(has)).then_some(count);
        if !row.is_one_graph() {
            row.perfect = count(self.perfect, |test| matches!(test, Test::PerfectIff(_)));
            row.members = count(self.members, |test| matches!(test, Test::PerfectIff(_) | Test::If(..)));
        }
        row.attained = count(self.attained, |test| matches!(test, Test::AtLeast(_) | Test::AtMost(_)));
        row.smallest.extend(self.smallest.as_ref().map(|(_, graph6)| graph6.as_str()));
        row.sharpest.extend(self.sharpest.as_ref().map(|(_, graph6)| graph6.as_str()));
        row.unfinished = (self.unfinished > 0).then_some(self.unfinished);
        (row.verdict, row.graphs) = (self.verdict, self.graphs);
        if let Some(Example { graph6, value, bounds, expected, note }) = self.example.as_deref().cloned() {
            let (lower, upper) = bounds.unzip();
            row = Row { graph6, value, lower, upper, expected, note, ..row };
        } else if applies {
            row.expected = check.expected(None);
        }
        if !applies {
            row.note = check.when.map_or_else(String::new, |when| when.why_outside());
        }
        match unseen {
            Some(unseen) if self.verdict == Verdict::Refuted => row.unfinished = Some(self.unfinished + unseen),
            Some(_) if self.verdict != Verdict::Unfinished => row = row.left_undone(CUT_SHORT),
            _ => {}
        }
        if let (Verdict::Unfinished, Some(fault)) = (row.verdict, &self.fault) {
            row.note += &format!("; {fault}");
        }
        row
    }
}

fn keep_least<Key: Ord>(record: &mut Option<Record<Key>>, key: Key, graph6: impl FnOnce() -> String) {
    if record.as_ref().is_none_or(|(least, _)| key < *least) {
        *record = Some((key, graph6()));
    }
}
