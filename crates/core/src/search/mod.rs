//! The exact search.
//!
//! Every question is a test: can the initiator score at least a target on one connected piece? The initiator needs
//! one opening, all of whose replies pass. The responder needs one reply to every opening, which is where the time
//! goes. Each answer narrows a range of scores that the table keeps for the piece.

mod board;
mod bundles;
mod cover;
mod endgame;
mod engine;
mod gadgets;
mod isomorphism;
mod moves;
mod position;
mod recent;
mod regions;
mod reserves;
mod round;
mod score;
mod shift;
mod slots;
mod table;
mod twins;

use matcher_graph::Bits;

pub(crate) use engine::{Engine, engine};
use crate::{Technique, Techniques};
pub(crate) use twins::Twins;

use crate::cpu::accelerated;
use board::Board;
use bundles::Tally;
use endgame::Endgame;
use isomorphism::Classifier;
use moves::{Opening, Reply};
use score::{Range, Score};
use shift::Shift;
use table::{Key, Table};

/// The search was called off. What it had proven is in the table, and nothing else is.
struct Halted;

type Outcome<T> = Result<T, Halted>;

/// One thread's search.
struct Search<'a, const W: usize> {
    board: &'a Board<W>,
    table: &'a Table,
    shift: &'a Shift<'a>,
    own: &'a mut Workspace<W>,
    /// The ends of the edges that have been cut to make [regions]. A piece that holds none is the game itself.
    exposed: Bits<W>,
}

/// What a thread keeps to itself.
struct Workspace<const W: usize> {
    /// The moves of every round on the current line, as two stacks.
    openings: Vec<Opening>,
    replies: Vec<Reply<W>>,
    classifier: Classifier<W>,
    /// For each vertex, the reply that held in the largest piece so far, and that piece's length.
    favourites: Vec<(Bits<W>, usize)>,
    endgame: Option<Box<Endgame<W>>>,
    tally: Tally,
    /// How many bundles have been searched.
    bundles: u64,
    /// Moves weighed, and of those and of table writes, how many the shift has not yet been told about.
    steps: u64,
    unreported_steps: usize,
    unreported_writes: usize,
}

impl<const W: usize> Default for Workspace<W> {
    fn default() -> Self {
        Self {
            // Enough that a small graph never waits for these to grow.
            openings: Vec::with_capacity(120),
            replies: Vec::with_capacity(24),
            classifier: Classifier::default(),
            favourites: Vec::new(),
            endgame: None,
            tally: Tally::default(),
            bundles: 0,
            steps: 0,
            unreported_steps: 0,
            unreported_writes: 0,
        }
    }
}

impl<const W: usize> Search<'_, W> {
    #[inline(always)]
    fn piece_range(&self, piece: Bits<W>) -> Range {
        self.recall(Key::of_piece(piece, self.exposed)).unwrap_or(self.board.range_by_len(piece, self.exposed))
    }

    #[inline(always)]
    fn recall(&self, key: Key) -> Option<Range> {
        self.table.get(key).map(Range::from_payload)
    }

    #[inline(always)]
    fn remember(&mut self, key: Key, payload: u32, worth: usize) {
        self.own.unreported_writes += 1;
        self.table.put(key, payload, worth);
    }

    /// A range for the score of the connected `piece` that lies wholly on one side of `target`.
    fn test(&mut self, piece: Bits<W>, target: Score) -> Outcome<Range> {
        accelerated(
            #[inline(always)]
            || {
                let (board, mut known) = (self.board, self.piece_range(piece));
                if known.reaches(target).is_some() {
                    return Ok(known);
                }
                self.step()?;
                // Without raids, a score is a whole number of rounds.
                let plain = !piece.intersects(self.exposed);
                let grain = if plain { board.points } else { 1 };
                let target = target + (-target).rem_euclid(grain);
                let mut cover = None;
                let recent = self.recent_key(piece);
                known = recent.and_then(recent::recall).map_or(known, |earlier| known.intersect(earlier));
                known = if known.reaches(target).is_some() {
                    known
                } else if plain && let Some(reached) = self.shortcut(piece, target, &mut cover)? {
                    known.learn(target, grain, reached)
                } else if board.uses(Technique::Regions) && self.held_by_regions(piece, target)? {
                    known.learn(target, grain, false)
                } else {
                    self.test_class(piece, cover, known, target, grain)?
                };
                self.remember(Key::of_piece(piece, self.exposed), known.to_payload(), piece.len());
                if let Some(key) = recent {
                    recent::remember(key, known);
                }
                Ok(known)
            },
        )
    }

    /// Whether `piece`, which has no exposed vertex, reaches `target`, if that follows from something smaller.
    /// It leaves behind the `cover` that it found, if any.
    #[inline(always)]
    fn shortcut(&mut self, piece: Bits<W>, target: Score, cover: &mut Option<Bits<W>>) -> Outcome<Option<bool>> {
        let board = self.board;
        if let Some(score) = board.small_score(piece) {
            return Ok(Some(score >= target));
        }
        if board.sign < 0 {
            let rounds = 1 + (target / board.round()) as usize;
            if board.uses(Technique::Reserves) && board.has_reserves(piece, rounds) {
                return Ok(Some(false));
            }
            if board.uses(Technique::Endgame)
                && endgame::suits(piece.len(), rounds * board.copy_len, rounds)
                && let Some(lasts) = self.own.endgame.get_or_insert_default().lasts(board, piece, rounds)
            {
                return Ok(Some(!lasts));
            }
        }
        *cover = board.cover(piece);
        if cover.is_some_and(|cover| board.ceiling(cover) < target) {
            return Ok(Some(false));
        }
        if board.uses(Technique::SurplusLeaves) {
            let surplus = board.surplus_leaves(piece);
            if !surplus.is_empty() {
                return Ok(Some(self.test(piece - surplus, target)?.low >= target));
            }
        }
        let smaller = if board.uses(Technique::Gadgets) { self.shrink(piece)? } else { None };
        smaller.map(|smaller| self.reaches(&smaller, target)).transpose()
    }

    /// Narrows `known` by what isomorphic pieces have shown, and if that is not enough, by trying the moves.
    #[inline(always)]
    fn test_class(
        &mut self,
        piece: Bits<W>,
        cover: Option<Bits<W>>,
        known: Range,
        target: Score,
        grain: Score,
    ) -> Outcome<Range> {
        // A search that is over in microseconds meets no piece twice.
        let wanted = self.board.uses(Technique::Isomorphism) && (self.own.steps >= 256 || self.board.order > 32);
        let class = if wanted { self.own.classifier.key(self.board, piece, self.exposed) } else { None };
        let known = class.and_then(|class| self.recall(class)).map_or(known, |shared| known.intersect(shared));
        if known.reaches(target).is_some() {
            self.own.classifier.reward(piece);
            return Ok(known);
        }
        let known = known.learn(target, grain, self.test_moves(piece, class, cover, target)?);
        if let Some(class) = class {
            self.remember(class, known.to_payload(), piece.len() + self.board.copy_len);
            self.shift.retire(class, target);
        }
        Ok(known)
    }

    /// Whether `piece` reaches `target`, by the moves in it, in its bundle, or in the piece that stands for its `class`.
    #[inline(always)]
    fn test_moves(
        &mut self,
        piece: Bits<W>,
        class: Option<Key>,
        cover: Option<Bits<W>>,
        target: Score,
    ) -> Outcome<bool> {
        let is_plain = |piece: &Bits<W>| !piece.intersects(self.exposed);
        let model = class.filter(|_| is_plain(&piece)).and_then(|class| self.shift.model(class, piece, target));
        let (piece, cover) = match model.filter(is_plain) {
            Some(model) if model != piece => (model, self.board.cover(model)),
            _ => (piece, cover),
        };
        let reached = match self.test_bundle(piece, target)? {
            Some(reached) => reached,
            None => self.some_opening_reaches(piece, cover, target)?,
        };
        *if reached { &mut self.own.tally.won } else { &mut self.own.tally.lost } += 1;
        Ok(reached)
    }

    /// Counts a unit of work, and now and then asks whether to go on.
    #[inline(always)]
    fn step(&mut self) -> Outcome<()> {
        self.own.steps += 1;
        self.own.unreported_steps += 1;
        if self.own.unreported_steps < 256 { Ok(()) } else { self.report() }
    }
}
