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
mod degrees;
mod driver;
mod endgame;
mod gadgets;
mod halves;
mod isomorphism;
mod moves;
mod numbering;
mod openings;
mod ordering;
mod pass;
mod recent;
mod regions;
mod replies;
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
use degrees::Degrees;
use moves::{Opening, Reply};
use pass::Pass;
use round::Round;
use score::{Range, Score};
use split::Split;
use table::{Key, Table};
use toolkit::{Toolkit, fired};

/// Beyond this length, the table's memory of positions beats playing a piece out in one word.
const MOST_SMALL: usize = if cfg!(test) { 6 } else { 10 };
/// A step is about the time that looking up one reply takes.
const STEPS_PER_TEST: usize = 3;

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
    /// Whether the initiator looks likely to lose the next test, which only orders moves.
    is_losing: bool,
}

/// What a thread keeps to itself, from one pass to the next.
#[derive(Default)]
struct Workspace<const W: usize> {
    /// The moves of every round on the current line, as two stacks.
    openings: Vec<Opening>,
    replies: Vec<Reply<W>>,
    lookups: replies::Lookups<W>,
    adviser: openings::Adviser,
    effort: pass::Effort,
    classifier: isomorphism::Classifier<W>,
    killers: ordering::Killers<W>,
    endgame: Option<Box<endgame::Endgame<W>>>,
    bundles: bundles::Usage,
    /// The guess for the largest piece so far, which every pass asks for again.
    guessed: (Bits<W>, Score),
    /// How much more often it has looked in vain for a reply that regions hold, than found one.
    vain_looks: isize,
    ledger: regions::Ledger,
}

impl<const W: usize> Worker<'_, W> {
    /// A range for the score of `piece` that lies wholly on one side of `target`.
    ///
    /// It may also be several pieces that have not been told apart. With K2 or P3, each must hold a copy.
    fn test(&mut self, piece: Bits<W>, target: Score) -> OrHalted<Range> {
        accelerated(
            #[inline(always)]
            || {
                let key = self.key(piece);
                let known = self.table.recall(key).intersect(self.board.range_by_len(piece, self.exposed));
                if known.reaches(target).is_some() {
                    return Ok(known);
                }
                self.steps(STEPS_PER_TEST)?;
                let target = target + (-target).rem_euclid(self.grain(piece));
                let recent = self.recent_entry(piece);
                let mut known = recent.and_then(recent::Entry::recall).map_or(known, |range| known.intersect(range));
                if known.reaches(target).is_none() {
                    known = self.settle(piece, known, target)?;
                }
                self.table.remember(key, known, piece.len());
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
        let degrees = &Degrees::of(self.board, piece);
        if !degrees.is_connected(self.board) {
            let pieces = self.board.split(piece, self.exposed);
            return Ok(known.learn(target, grain, self.reaches(&pieces, target)?));
        }
        if let Some(score) = self.score_of_tree(degrees) {
            return Ok(Range::exactly(score));
        }
        let cover = self.cover(degrees);
        if cover.is_some_and(|cover| self.board.ceiling(cover) < target) {
            fired(Technique::Cover);
            return Ok(known.learn(target, grain, false));
        }
        if let Some(smaller) = self.reduce(degrees)? {
            return Ok(known.learn(target, grain, self.reaches(&smaller, target)?));
        }
        let round = Round::new(degrees, cover, target, self.is_losing);
        if self.held_by_regions(piece, target)? {
            fired(Technique::Regions);
            return Ok(known.learn(target, grain, false));
        }
        self.test_class(round, known)
    }

    /// The score of a piece that needs no search.
    #[inline(always)]
    fn score_at_sight(&self, piece: Bits<W>) -> Option<Score> {
        // Minimizer would not pay to visit a piece that holds no copy.
        if self.board.is_general() && !self.board.max_initiates() && !self.is_plain(piece) {
            return self.board.find_copy(piece).is_none().then_some(0);
        }
        let small = self.tools.small.as_ref().filter(|_| piece.len() <= MOST_SMALL && self.is_plain(piece))?;
        fired(Technique::SmallGraphs);
        Some(self.board.score(small.value(|vertex| self.board.neighbours(vertex), piece)))
    }

    #[inline(always)]
    fn score_of_tree(&self, &Degrees { piece, edges, .. }: &Degrees<W>) -> Option<Score> {
        let trees = self.tools.trees.filter(|_| edges < piece.len() && self.is_plain(piece))?;
        fired(Technique::TreeTables);
        Some(self.board.score(trees.value(|vertex| self.board.neighbours(vertex), piece)?))
    }

    /// Whether `piece` reaches `target`, if disjoint parts of it or the endgame can tell.
    #[inline(always)]
    fn test_at_sight(&mut self, piece: Bits<W>, target: Score) -> Option<bool> {
        let (board, tools) = (self.board, self.tools);
        if tools.halves.as_ref().is_some_and(|halves| halves.exceed(board, piece, self.exposed, -target)) {
            fired(Technique::Halves);
            self.own.effort.charge(piece.len() / 4);
            return Some(false);
        }
        if !self.is_plain(piece) {
            return None;
        }
        if board.max_initiates() {
            return self.lasts_for_maximizer(piece, board.rounds(target));
        }
        let rounds = 1 + board.rounds(target);
        if tools.reserves.as_ref().is_some_and(|reserves| reserves.last(board, piece, rounds)) {
            fired(Technique::Reserves);
            self.own.effort.charge(piece.len() / 4);
            return Some(false);
        }
        self.lasts_in_endgame(piece, rounds).map(|lasts| !lasts)
    }

    /// A position with fewer vertices than `piece` and the same score, if a technique gives one.
    #[inline(always)]
    fn reduce(&mut self, degrees: &Degrees<W>) -> OrHalted<Option<Split<W>>> {
        let piece = degrees.piece;
        if !self.is_plain(piece) {
            return Ok(None);
        }
        if self.tools.uses(Technique::SurplusLeaves)
            && let surplus = twins::surplus_leaves(self.board, degrees)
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
    fn test_class(&mut self, round: Round<W>, known: Range) -> OrHalted<Range> {
        let (piece, target) = (round.degrees.piece, round.target);
        let class = self.class_key(piece);
        let known = class.map_or(known, |class| known.intersect(self.table.recall(class)));
        if known.reaches(target).is_some() {
            fired(Technique::Isomorphism);
            self.own.classifier.reward(piece);
            return Ok(known);
        }
        let is_shared = self.pass.is_shared() && self.is_plain(piece);
        let shared =
            is_shared.then(|| class.or_else(|| self.tools.automorphisms.as_ref().map(|_| self.key(piece)))).flatten();
        let others;
        let round = match shared.and_then(|class| self.pass.representative(class, piece, self.board.span(target))) {
            Some(other) if other != piece && self.is_plain(other) => {
                others = Degrees::of(self.board, other);
                Round { degrees: &others, cover: self.cover(&others), ..round }
            }
            _ => round,
        };
        let reached = match self.test_bundle(round.degrees.piece, target)? {
            Some(reached) => reached,
            None => self.some_opening_reaches(round)?,
        };
        self.own.bundles.count_test(reached);
        let known = known.learn(target, self.grain(piece), reached);
        if let Some(class) = class {
            self.table.remember(class, known, piece.len() + self.board.copy_len);
        }
        shared.inspect(|&class| self.pass.retire(class, self.board.span(target)));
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
            _ if !self.is_plain(piece) => Key::of_region(piece, self.exposed, self.board.order),
            Some(group) if W <= 2 && piece.len() > MOST_SMALL => Key::of_plain(group.chosen_image(piece)),
            _ => Key::of_plain(piece),
        }
    }

    #[inline(always)]
    fn piece_range(&self, piece: Bits<W>) -> Range {
        self.table.recall(self.key(piece)).intersect(self.board.range_by_len(piece, self.exposed))
    }
}
