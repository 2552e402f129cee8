//! The rooted trees on which a linear form is greatest.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use matcher_checker::classes::{Adder, FINISH, JOIN, START};
use matcher_core::Budget;
use matcher_graph::{Graph, MAX_ORDER};
use num_rational::Ratio;

use crate::ProveError;

/// Each record is joined with every other, so this many take a few seconds.
const MOST_RECORDS: usize = 3000;

/// A rooted tree that no other, of at most its order, is sure to match once each vertex is charged the slope.
pub(super) struct Record {
    state: Vec<u16>,
    pub order: usize,
    pub gains: i64,
    /// The two records that it is joined from.
    parts: Option<[usize; 2]>,
}

/// Lists the records by order. A part that is matched can be swapped out of any tree, so some smallest tree on which
/// the form less the slope is greatest is made of records alone.
pub(super) struct Records<'a> {
    adder: &'a Adder,
    slope: Ratio<i64>,
    pub all: Vec<Record>,
    /// For each order and state, the best join so far: its gains and its parts.
    waiting: BTreeMap<usize, BTreeMap<Vec<u16>, Join>>,
}

type Join = (i64, Option<[usize; 2]>);

/// How a search among the records ends.
pub(super) enum Outcome {
    Found(usize),
    /// There are no more records.
    Complete,
    /// The others are too large, or too many.
    CutShort,
}

impl<'a> Records<'a> {
    pub fn new(adder: &'a Adder, slope: Ratio<i64>) -> Self {
        let (state, gains) = adder.step(START, &[]);
        Self { adder, slope, all: Vec::new(), waiting: [(1, [(state, (gains, None))].into())].into() }
    }

    /// Looks for the first record that is `wanted`.
    pub fn find(&mut self, wanted: impl Fn(&Self, usize) -> bool, budget: &Budget) -> Result<Outcome, ProveError> {
        while let Some((order, joins)) = self.waiting.pop_first() {
            let candidates = joins.into_iter().map(|(state, (gains, parts))| Record { state, order, gains, parts });
            for record in candidates.sorted_by_key(|record| Reverse(record.gains)) {
                let new = self.all.len();
                if self.all.iter().rev().any(|old| self.matches(old, &record)) {
                    continue;
                } else if budget.is_spent() {
                    return Err(ProveError::Unfinished);
                } else if order > MAX_ORDER || new == MOST_RECORDS {
                    return Ok(Outcome::CutShort);
                }
                self.all.push(record);
                if wanted(self, new) {
                    return Ok(Outcome::Found(new));
                }
                (0..=new).flat_map(|old| [[new, old], [old, new]]).for_each(|parts| self.offer(parts));
            }
        }
        Ok(Outcome::Complete)
    }

    fn offer(&mut self, parts: [usize; 2]) {
        let [root, child] = parts.map(|part| &self.all[part]);
        let (state, gain) = self.adder.step(JOIN, &[&root.state, &child.state]);
        let new = (root.gains + child.gains + gain, Some(parts));
        let old = self.waiting.entry(root.order + child.order).or_default().entry(state).or_insert(new);
        if new.0 > old.0 {
            *old = new;
        }
    }

    fn matches(&self, old: &Record, new: &Record) -> bool {
        let (rise, run) = (i128::from(*self.slope.numer()), i128::from(*self.slope.denom()));
        let charge = rise * (new.order - old.order) as i128;
        self.adder
            .lead(&new.state, &old.state)
            .is_some_and(|lead| run * i128::from(new.gains + lead - old.gains) <= charge)
    }

    /// The form's value on a record's tree.
    pub fn value(&self, record: usize) -> i64 {
        self.all[record].gains + self.adder.step(FINISH, &[&self.all[record].state]).1
    }

    /// A smaller record within this one that is in the same state. What lies between them can be repeated.
    pub fn repeated_in(&self, record: usize) -> Option<usize> {
        let mut below: Vec<_> = self.all[record].parts.into_iter().flatten().collect();
        while let Some(part) = below.pop() {
            if self.all[part].state == self.all[record].state {
                return Some(part);
            }
            below.extend(self.all[part].parts.into_iter().flatten());
        }
        None
    }

    /// A record's tree, rooted at 0. One copy of the record `hole` is cut down to its root, whose number is returned.
    pub fn tree(&self, record: usize, mut hole: Option<usize>) -> (Graph, usize) {
        let (mut edges, mut pending, mut at) = (Vec::new(), vec![(record, 0)], 0);
        while let Some((record, root)) = pending.pop() {
            if hole.take_if(|hole| *hole == record).is_some() {
                at = root;
            } else if let Some([first, child]) = self.all[record].parts {
                edges.push((root, edges.len() + 1));
                pending.extend([(first, root), (child, edges.len())]);
            }
        }
        (Graph::from_edges(edges.len() + 1, edges), at)
    }
}
