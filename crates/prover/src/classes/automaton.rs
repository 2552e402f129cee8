//! A linear form as one table over rooted trees, and the trees on which it is greatest.

use std::collections::BTreeMap;

use matcher_checker::Rejection;
use matcher_checker::classes::{FINISH, Form, JOIN, START, Table, Tally};
use matcher_core::Budget;
use matcher_graph::{Graph, MAX_ORDER};
use num_rational::Ratio;
use rustc_hash::FxHashMap;

use crate::ProveError;

const MOST_STATES: usize = 2048;

/// The tables of a form's terms, run side by side. A lone root is in state 0.
pub(super) struct Automaton {
    /// The state and the gain when the second tree is hung from the root of the first.
    join: Vec<Vec<(usize, i64)>>,
    /// What must be added to the gains to give the form, constant included.
    finish: Vec<i64>,
}

impl Automaton {
    /// The automaton of `sign` times `form`.
    pub fn new(form: &Form, sign: i64, tables: &[Table]) -> Result<Self, ProveError> {
        let tally = Tally::new(form, tables).map_err(Rejection::from)?;
        // Every vertex starts as a lone root. Its gain is counted when it is hung, or at the finish.
        let (lone, birth) = tally.step(START, [None, None]);
        let mut numbers: FxHashMap<_, _> = [(lone.clone(), 0)].into_iter().collect();
        let (mut states, mut join) = (vec![lone], Vec::<Vec<_>>::new());
        while join.len() < states.len() {
            if states.len() > MOST_STATES {
                return Err(ProveError::NotFound(format!("together these tables have over {MOST_STATES} classes")));
            }
            let new = join.len();
            join.push(Vec::new());
            for (root, child) in (0..new).map(|old| (old, new)).chain((0..=new).map(|old| (new, old))) {
                let (state, gain) = tally.step(JOIN, [Some(&states[root]), Some(&states[child])]);
                let number = *numbers.entry(state).or_insert_with_key(|state| {
                    states.push(state.clone());
                    states.len() - 1
                });
                join[root].push((number, sign * (gain + birth)));
            }
        }
        let last =
            |state: &Vec<u16>| sign * (tally.step(FINISH, [Some(state), None]).1 + birth + i64::from(form.constant));
        Ok(Self { join, finish: states.iter().map(last).collect() })
    }

    /// A slope that is less than any that a family of trees has.
    pub fn low_slope(&self) -> Ratio<i64> {
        (self.join.iter().flatten().map(|step| step.1).min().unwrap_or(0) - 1).into()
    }
}

/// A rooted tree that beats all smaller ones in its state, once each vertex is charged the slope.
#[derive(Clone, Copy)]
pub(super) struct Record {
    pub state: usize,
    pub order: usize,
    pub gains: i64,
    /// The two records that it is joined from.
    pub parts: Option<[usize; 2]>,
}

/// Lists the records by order. If a tree of some state and order is not matched by a record that is no larger, then
/// neither is one of its two parts. So the smallest trees on which the form less the slope is greatest are records.
pub(super) struct Records<'a> {
    automaton: &'a Automaton,
    slope: Ratio<i64>,
    pub all: Vec<Record>,
    /// For each state, the surplus of its last record.
    best: Vec<Option<i128>>,
    /// For each order and state, the best join so far.
    waiting: BTreeMap<usize, Vec<Option<Record>>>,
    /// Whether a tree has been passed over for its size.
    pub is_cut_short: bool,
}

impl<'a> Records<'a> {
    pub fn new(automaton: &'a Automaton, slope: Ratio<i64>) -> Self {
        let waiting = [(1, vec![Some(Record { state: 0, order: 1, gains: 0, parts: None })])].into();
        Self {
            automaton,
            slope,
            all: Vec::new(),
            best: vec![None; automaton.finish.len()],
            waiting,
            is_cut_short: false,
        }
    }

    /// The first record that is `wanted`, if there is one.
    pub fn find(
        &mut self,
        wanted: impl Fn(&Self, usize) -> bool,
        budget: &Budget,
    ) -> Result<Option<usize>, ProveError> {
        while let Some((_, candidates)) = self.waiting.pop_first() {
            for record in candidates.into_iter().flatten() {
                if budget.is_spent() {
                    return Err(ProveError::Unfinished);
                } else if self.is_record(&record) {
                    let new = self.all.len();
                    self.best[record.state] = Some(self.surplus(&record));
                    self.all.push(record);
                    if wanted(self, new) {
                        return Ok(Some(new));
                    }
                    (0..=new).flat_map(|old| [[new, old], [old, new]]).for_each(|parts| self.offer(parts));
                }
            }
        }
        Ok(None)
    }

    fn offer(&mut self, parts: [usize; 2]) {
        let [root, child] = parts.map(|part| &self.all[part]);
        let (state, gain) = self.automaton.join[root.state][child.state];
        let new = Record {
            state,
            order: root.order + child.order,
            gains: root.gains + child.gains + gain,
            parts: Some(parts),
        };
        if !self.is_record(&new) {
        } else if new.order > MAX_ORDER {
            self.is_cut_short = true;
        } else {
            let old = &mut self.waiting.entry(new.order).or_insert_with(|| vec![None; self.best.len()])[state];
            if old.is_none_or(|old| new.gains > old.gains) {
                *old = Some(new);
            }
        }
    }

    fn surplus(&self, record: &Record) -> i128 {
        let (rise, run) = (i128::from(*self.slope.numer()), i128::from(*self.slope.denom()));
        run * i128::from(record.gains) - rise * record.order as i128
    }

    fn is_record(&self, record: &Record) -> bool {
        self.best[record.state] < Some(self.surplus(record))
    }

    /// The form's value on a record's tree.
    pub fn value(&self, record: usize) -> i64 {
        self.all[record].gains + self.automaton.finish[self.all[record].state]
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
