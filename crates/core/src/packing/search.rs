//! Branch and bound over packings, for the most copies or for the fewest that are maximal.
//!
//! Both are "the highest score", with a copy worth 1 or -1. Scores add over pieces, and what is learnt of a piece is
//! kept: its best packing so far, and a ceiling on its score.

use std::cmp::Reverse;

use matcher_graph::{Bits, Graph};
use rustc_hash::FxHashMap;

use super::branches::Branches;
use super::host::{Host, Packing, Stopped};
use crate::budget::Reservation;

/// The tables reserve memory in slabs of this many bytes, all but the first, and are emptied when they get no more.
const SLAB: usize = 1 << 20;

/// Larger tables would take too long to free when time runs out.
const MOST_SLABS: usize = 128;

/// Symmetry is worth finding at a node with this many branches.
const SYMMETRY_FROM: usize = 48;

pub trait Goal<const W: usize> {
    /// The score of one copy.
    const GAIN: i32;

    /// A score that no packing of `set` beats.
    fn ceiling(&self, host: &Host<W>, set: Bits<W>) -> Result<i32, Stopped>;

    /// The vertices to branch on. For the most copies, one vertex, which may also go unused.
    /// For the fewest, a copy, which some copy of a maximal packing must meet.
    fn anchor(&self, host: &Host<W>, piece: Bits<W>, need: i32) -> Result<Bits<W>, Stopped>;

    /// Copies are tried in increasing order of this.
    fn cost(&self, host: &Host<W>, piece: Bits<W>, copy: Bits<W>) -> i64;
}

/// The answer to "is there a packing that scores at least this?"
pub enum Outcome<const W: usize> {
    Reached(Packing<W>),
    /// No, and none beats this lower score.
    AtMost(i32),
}

struct Known<const W: usize> {
    ceiling: i32,
    best: Option<Packing<W>>,
}

pub struct Search<'a, const W: usize, G> {
    host: &'a Host<'a, W>,
    pub goal: G,
    /// How many more pieces may be branched on.
    pub effort: u64,
    pieces: FxHashMap<Bits<W>, Known<W>>,
    /// Ceilings by canonical form.
    classes: FxHashMap<Graph, i32>,
    bytes: usize,
    slabs: Vec<Reservation>,
}

impl<'a, const W: usize, G: Goal<W>> Search<'a, W, G> {
    pub fn new(host: &'a Host<'a, W>, goal: G) -> Self {
        let (pieces, classes, bytes, slabs) = Default::default();
        Self { host, goal, effort: 0, pieces, classes, bytes, slabs }
    }

    /// Looks for a packing of `set` that scores `need` or more.
    pub fn reach(&mut self, set: Bits<W>, need: i32) -> Result<Outcome<W>, Stopped> {
        let mut pieces = Vec::new();
        for piece in self.host.pieces(set)? {
            let known = self.pieces.get(&piece).map_or(i32::MAX, |known| known.ceiling);
            pieces.push((piece, known.min(self.goal.ceiling(self.host, piece)?)));
        }
        pieces.sort_by_key(|(piece, _)| Reverse(piece.len()));
        let (mut total, mut packing) = (pieces.iter().map(|(_, ceiling)| ceiling).sum::<i32>(), Vec::new());
        // The small pieces are solved exactly, and the largest is asked only for what is still needed.
        while total >= need {
            let Some((piece, ceiling)) = pieces.pop() else { return Ok(Outcome::Reached(packing)) };
            match self.reach_in_piece(piece, if pieces.is_empty() { need - (total - ceiling) } else { ceiling })? {
                Outcome::Reached(copies) => packing.extend(copies),
                Outcome::AtMost(lower) => {
                    total -= ceiling - lower;
                    pieces.push((piece, lower));
                }
            }
        }
        Ok(Outcome::AtMost(total))
    }

    fn reach_in_piece(&mut self, piece: Bits<W>, need: i32) -> Result<Outcome<W>, Stopped> {
        let best = self.pieces.get(&piece).and_then(|known| known.best.as_ref());
        if let Some(best) = best.filter(|best| G::GAIN * best.len() as i32 >= need) {
            return Ok(Outcome::Reached(best.clone()));
        }
        self.effort = self.effort.checked_sub(1).ok_or(Stopped)?;
        self.host.poll()?;
        let outcome = self.branch(piece, need)?;
        self.remember(piece, &outcome);
        Ok(outcome)
    }

    fn branch(&mut self, piece: Bits<W>, need: i32) -> Result<Outcome<W>, Stopped> {
        let (host, anchor) = (self.host, self.goal.anchor(self.host, piece, need)?);
        let mut branches = Branches::new(piece, anchor);
        let (mut copies, mut class) = (branches.next_page(host)?, None);
        if copies.len() >= SYMMETRY_FROM
            && let Some(form) = branches.use_symmetry(host)
        {
            let form = class.insert(form);
            if let Some(&ceiling) = self.classes.get(form).filter(|&&ceiling| ceiling < need) {
                return Ok(Outcome::AtMost(ceiling));
            }
            copies = branches.next_page(host)?;
        }
        let mut ceiling = i32::MIN;
        while !copies.is_empty() {
            copies.sort_by_cached_key(|&copy| (self.goal.cost(host, piece, copy), copy));
            copies.dedup();
            for &copy in &copies {
                match self.reach(piece - copy, need - G::GAIN)? {
                    Outcome::Reached(mut packing) => {
                        packing.push(copy);
                        return Ok(Outcome::Reached(packing));
                    }
                    Outcome::AtMost(rest) => ceiling = ceiling.max(rest + G::GAIN),
                }
            }
            copies = branches.next_page(host)?;
        }
        if G::GAIN > 0 {
            match self.reach(piece - anchor, need)? {
                Outcome::AtMost(rest) => ceiling = ceiling.max(rest),
                reached => return Ok(reached),
            }
        }
        if let Some(class) = class {
            self.bytes += 2 * size_of::<(Graph, i32)>() + class.order() * size_of::<Bits<W>>();
            self.classes.insert(class, ceiling);
        }
        Ok(Outcome::AtMost(ceiling))
    }

    fn remember(&mut self, piece: Bits<W>, outcome: &Outcome<W>) {
        if self.bytes / SLAB > self.slabs.len() {
            match self.host.budget.reserve(SLAB, SLAB).filter(|_| self.slabs.len() < MOST_SLABS) {
                Some(slab) => self.slabs.push(slab),
                None => (self.pieces, self.classes, self.bytes, self.slabs) = Default::default(),
            }
        }
        let known = self.pieces.entry(piece).or_insert_with(|| {
            self.bytes += 2 * size_of::<(Bits<W>, Known<W>)>();
            Known { ceiling: i32::MAX, best: None }
        });
        match outcome {
            Outcome::Reached(packing) => self.bytes += size_of_val(&known.best.insert(packing.clone())[..]),
            Outcome::AtMost(ceiling) => known.ceiling = *ceiling,
        }
    }
}
