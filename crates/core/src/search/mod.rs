//! The exact search. docs/search.md is its map.
//!
//! Every question is a test: can the initiator score at least a target on one connected piece? The initiator needs
//! one opening, all of whose replies pass. The responder needs one reply to every opening, which is where the time
//! goes. Each answer narrows a range of scores that the table keeps for the piece.

// The unit tests make each threshold 0.
#![cfg_attr(test, allow(clippy::absurd_extreme_comparisons))]

mod automorphisms;
mod board;
mod bundles;
mod catalogue;
mod cover;
mod driver;
mod endgame;
mod estimate;
mod gadgets;
mod isomorphism;
mod moves;
mod numbering;
mod ordering;
mod pass;
mod recent;
mod regions;
mod reserves;
mod round;
mod score;
mod sides;
mod slots;
mod split;
mod table;
#[cfg(test)]
mod tests;
mod toolkit;
mod twins;
mod widening;

use matcher_graph::Bits;

pub(crate) use driver::{Engine, engine};
pub(crate) use twins::Twins;

use crate::Technique;
use crate::cpu::accelerated;
use board::Board;
use moves::{Opening, Reply};
use pass::Pass;
use score::{Range, Score};
use split::Split;
use table::{Key, Table};
use toolkit::{Toolkit, fired};

/// The pass ended. What the search had proven is in the table, and nothing else is.
struct Halted;

type OrHalted<T> = Result<T, Halted>;

/// One thread's part in a pass.
struct Worker<'a, const W: usize> {
    board: &'a Board<W>,
    tools: &'a Toolkit<W>,
    table: &'a Table,
    pass: &'a Pass<'a>,
    own: &'a mut Workspace<W>,
    /// The ends of the edges that have been cut to make [regions]. A *plain* piece holds none, and is the game itself.
    exposed: Bits<W>,
}

/// What a thread keeps to itself, from one pass to the next.
#[derive(Default)]
struct Workspace<const W: usize> {
    /// The moves of every round on the current line, as two stacks.
    openings: Vec<Opening>,
    replies: Vec<Reply<W>>,
    effort: pass::Effort,
    classifier: isomorphism::Classifier<W>,
    killers: ordering::Killers<W>,
    endgame: Option<Box<endgame::Endgame<W>>>,
    bundles: bundles::Usage,
    /// The guess for the largest piece so far, which every pass asks for again.
    guessed: (Bits<W>, Score),
    /// How much more often it has looked in vain for a reply that regions hold, than found one.
    vain_looks: isize,
}

impl<const W: usize> Worker<'_, W> {
    /// A range for the score of the connected `piece` that lies wholly on one side of `target`.
    fn test(&mut self, piece: Bits<W>, target: Score) -> OrHalted<Range> {
        accelerated(
            #[inline(always)]
            || {
                let key = self.key(piece);
                let known = self.recall(key).unwrap_or_else(|| self.board.range_by_len(piece, self.exposed));
                if known.reaches(target).is_some() {
                    return Ok(known);
                }
                self.step()?;
                let target = target + (-target).rem_euclid(self.grain(piece));
                let recent = self.recent_entry(piece);
                let mut known = recent.and_then(recent::Entry::recall).map_or(known, |range| known.intersect(range));
                if known.reaches(target).is_none() {
                    known = self.settle(piece, known, target)?;
                }
                self.remember(key, known.to_payload(), piece.len());
                recent.inspect(|entry| entry.remember(known));
                Ok(known)
            },
        )
    }

    /// Narrows `known` to one side of `target`, by the cheapest means that will do.
    #[inline(always)]
    fn settle(&mut self, piece: Bits<W>, known: Range, target: Score) -> OrHalted<Range> {
        let grain = self.grain(piece);
        if let Some(score) = self.score_at_sight(piece) {
            return Ok(Range::exactly(score));
        }
        if let Some(reached) = self.test_at_sight(piece, target) {
            return Ok(known.learn(target, grain, reached));
        }
        let cover = self.cover(piece);
        if cover.is_some_and(|cover| self.board.ceiling(cover) < target) {
            fired(Technique::Cover);
            return Ok(known.learn(target, grain, false));
        }
        if let Some(smaller) = self.reduce(piece)? {
            return Ok(known.learn(target, grain, self.reaches(&smaller, target)?));
        }
        if self.held_by_regions(piece, target)? {
            fired(Technique::Regions);
            return Ok(known.learn(target, grain, false));
        }
        self.test_class(piece, cover, known, target)
    }

    /// The score of a piece that needs no search.
    #[inline(always)]
    fn score_at_sight(&self, piece: Bits<W>) -> Option<Score> {
        /// The table's memory of positions beats the one word from here on.
        const MOST_SMALL: usize = if cfg!(test) { 6 } else { 10 };
        // Minimizer would not pay to visit a piece that holds no copy.
        if self.board.is_general() && !self.board.max_initiates() && !self.is_plain(piece) {
            return self.board.find_copy(piece).is_none().then_some(0);
        }
        let neighbours = |vertex| self.board.neighbours(vertex);
        let (technique, rounds) = match (&self.tools.small, self.tools.trees) {
            _ if !self.is_plain(piece) => return None,
            (Some(small), _) if piece.len() <= MOST_SMALL => (Technique::SmallGraphs, small.value(neighbours, piece)),
            (_, Some(trees)) if self.board.is_tree(piece) => (Technique::TreeTables, trees.value(neighbours, piece)?),
            _ => return None,
        };
        fired(technique);
        Some(self.board.score(rounds))
    }

    /// Whether `piece` reaches `target`, if reserves or the endgame can tell.
    #[inline(always)]
    fn test_at_sight(&mut self, piece: Bits<W>, target: Score) -> Option<bool> {
        if !self.is_plain(piece) {
            return None;
        }
        if self.board.max_initiates() {
            return self.lasts_for_maximizer(piece, self.board.rounds(target));
        }
        let rounds = 1 + self.board.rounds(target);
        if self.tools.reserves.as_ref().is_some_and(|reserves| reserves.last(self.board, piece, rounds)) {
            fired(Technique::Reserves);
            return Some(false);
        }
        self.lasts_in_endgame(piece, rounds).map(|lasts| !lasts)
    }

    /// A position with fewer vertices than `piece` and the same score, if a technique gives one.
    #[inline(always)]
    fn reduce(&mut self, piece: Bits<W>) -> OrHalted<Option<Split<W>>> {
        if !self.is_plain(piece) {
            return Ok(None);
        }
        if self.tools.uses(Technique::SurplusLeaves)
            && let surplus = twins::surplus_leaves(self.board, piece)
            && !surplus.is_empty()
        {
            fired(Technique::SurplusLeaves);
            return Ok(Some(Split::of_piece(piece - surplus)));
        }
        if let Some(clusters) = self.tools.sparse_catalogue().and_then(|catalogue| catalogue.clusters(piece)) {
            fired(Technique::Catalogue);
            return Ok(Some(clusters));
        }
        self.shrink_gadget(piece)
    }

    /// Narrows `known` by what isomorphic pieces have shown, and if that is not enough, by trying the moves.
    #[inline(always)]
    fn test_class(&mut self, piece: Bits<W>, cover: Option<Bits<W>>, known: Range, target: Score) -> OrHalted<Range> {
        let class = self.class_key(piece);
        let known = class.and_then(|class| self.recall(class)).map_or(known, |shared| known.intersect(shared));
        if known.reaches(target).is_some() {
            fired(Technique::Isomorphism);
            self.own.classifier.reward(piece);
            return Ok(known);
        }
        let is_shared = self.pass.is_shared() && self.is_plain(piece);
        let shared =
            is_shared.then(|| class.or_else(|| self.tools.automorphisms.as_ref().map(|_| self.key(piece)))).flatten();
        let (searched, cover) = match shared.and_then(|class| self.pass.representative(class, piece, target)) {
            Some(other) if other != piece && self.is_plain(other) => (other, self.cover(other)),
            _ => (piece, cover),
        };
        let reached = match self.test_bundle(searched, target)? {
            Some(reached) => reached,
            None => self.some_opening_reaches(searched, cover, target)?,
        };
        self.own.bundles.count_test(reached);
        let known = known.learn(target, self.grain(piece), reached);
        if let Some(class) = class {
            self.remember(class, known.to_payload(), piece.len() + self.board.copy_len);
        }
        shared.inspect(|&class| self.pass.retire(class, target));
        Ok(known)
    }

    #[inline(always)]
    fn is_plain(&self, piece: Bits<W>) -> bool {
        !piece.intersects(self.exposed)
    }

    /// The step between the scores that `piece` could have. Only visits score part of a round.
    #[inline(always)]
    fn grain(&self, piece: Bits<W>) -> Score {
        if self.is_plain(piece) { self.board.points } else { 1 }
    }

    #[inline(always)]
    fn key(&self, piece: Bits<W>) -> Key {
        match &self.tools.automorphisms {
            Some(group) if self.is_plain(piece) => Key::of_piece(group.lightest_image(piece), Bits::EMPTY),
            _ => Key::of_piece(piece, self.exposed),
        }
    }

    #[inline(always)]
    fn piece_range(&self, piece: Bits<W>) -> Range {
        self.recall(self.key(piece)).unwrap_or_else(|| self.board.range_by_len(piece, self.exposed))
    }

    #[inline(always)]
    fn recall(&self, key: Key) -> Option<Range> {
        self.table.get(key).map(Range::from_payload)
    }

    #[inline(always)]
    fn remember(&mut self, key: Key, payload: u32, worth: usize) {
        self.own.effort.unreported_writes += 1;
        self.table.put(key, payload, worth);
    }
}
