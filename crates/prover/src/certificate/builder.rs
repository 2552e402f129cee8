//! Writes one player's strategy. The solver says which moves are good; this picks those that need few new steps.

use std::hash::Hash;

use matcher_checker::{Rule, Side, Step};
use matcher_core::{Budget, Solver};
use matcher_graph::Bits;
use matcher_symmetry::canonical_order;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3Default;

use super::board::Board;
use crate::ProveError;

/// After this many pieces in a row with no isomorphism, the search for one is made only now and then.
const PATIENCE: usize = 500;
/// What a reply costs for not being the favourite. The same replies reach the same positions by many orders of play.
const NOVELTY: usize = 7;
/// What a reply costs for each of its vertices that needs no answer.
const REPETITION: usize = 2;
/// The greedy bounds are forgotten when there are this many.
const MAX_GREEDY: usize = 1 << 21;

/// One player's strategy, as far as it is written.
pub(super) struct Builder<'a, 's, const W: usize> {
    board: &'a Board<'a, W>,
    budget: &'a Budget,
    solver: &'a mut Solver<'s>,
    side: Side,
    initiates: bool,
    /// The bytes left before the checker would refuse the file.
    room: &'a mut usize,
    steps: Vec<Step>,
    proved: FxHashMap<Bits<W>, i64>,
    greedy: FxHashMap<Bits<W>, i64>,
    /// The first piece met of each isomorphism class, in canonical order, by a hash of the canonical form.
    classes: FxHashMap<u128, Vec<u16>>,
    unrewarded: usize,
    /// For each opening, the reply given in the largest piece so far, and that piece's order.
    favourites: Vec<(Bits<W>, usize)>,
}

impl<'a, 's, const W: usize> Builder<'a, 's, W> {
    pub fn new(
        board: &'a Board<'a, W>,
        budget: &'a Budget,
        solver: &'a mut Solver<'s>,
        side: Side,
        initiates: bool,
        room: &'a mut usize,
    ) -> Self {
        let (steps, proved, greedy, classes) = Default::default();
        let favourites = vec![(Bits::EMPTY, 0); board.graph.order()];
        Self { board, budget, solver, side, initiates, room, steps, proved, greedy, classes, unrewarded: 0, favourites }
    }

    /// Steps that prove `bound`, which must be true, on the whole graph.
    pub fn build(mut self, bound: i64) -> Result<Vec<Step>, ProveError> {
        self.prove(Bits::below(self.board.graph.order()), bound)?;
        Ok(self.steps)
    }

    /// Adds steps until `position` meets `bound`, which must be true. The largest component gets all the slack.
    fn prove(&mut self, position: Bits<W>, bound: i64) -> Result<(), ProveError> {
        let mut pieces: Vec<_> = self.board.graph.components(position).collect();
        pieces.sort_by_key(|piece| piece.len());
        for (index, &piece) in pieces.iter().enumerate() {
            let others: i64 = pieces.iter().filter(|&&other| other != piece).map(|&other| self.bound_on(other)).sum();
            let mut share = bound - others;
            if self.side.implies(self.bound_on(piece), share) {
                break;
            }
            if index + 1 < pieces.len() {
                share = self.solver.value_of(piece.resize())? as i64;
            }
            self.prove_piece(piece, share)?;
        }
        Ok(())
    }

    fn prove_piece(&mut self, piece: Bits<W>, bound: i64) -> Result<(), ProveError> {
        if self.side.implies(self.bound_on(piece), bound) {
            return Ok(());
        }
        if self.budget.is_spent() {
            return Err(ProveError::Unfinished);
        }
        let (greedy, rule) = self.board.greedy_bound(piece, self.side);
        if self.side.implies(greedy, bound) {
            return self.record(piece, greedy, rule);
        }
        if let Some(images) = self.isomorphism(piece) {
            let target = images.iter().map(|&image| usize::from(image)).collect();
            self.prove_piece(target, bound)?;
            return self.record(piece, self.bound_on(target), Rule::Map(images));
        }
        let is_near = 3 * (greedy - bound).abs() <= bound;
        let rule = if self.initiates { self.open(piece, bound)? } else { self.reply(piece, bound, is_near)? };
        self.record(piece, bound, rule)
    }

    fn open(&mut self, piece: Bits<W>, bound: i64) -> Result<Rule, ProveError> {
        let mut openings = Vec::new();
        for opening in piece.iter().filter(|&vertex| self.board.pattern.is_opening(self.board.graph, piece, vertex)) {
            let replies = self.board.pattern.replies(self.board.graph, piece, opening).into_iter();
            let unproved: Vec<_> = replies.filter_map(|copy| Some((self.cost(piece, copy, bound)?, copy))).collect();
            if unproved.is_empty() {
                return Ok(Rule::Open(opening as u16));
            }
            openings.push((opening, unproved));
        }
        openings.sort_by_cached_key(|(_, unproved)| unproved.iter().map(|(cost, _)| cost).sum::<usize>());
        'openings: for (opening, unproved) in openings {
            for &(_, copy) in &unproved {
                if !self.is_true(piece - copy, bound - 1)? {
                    continue 'openings;
                }
            }
            unproved.into_iter().try_for_each(|(_, copy)| self.prove(piece - copy, bound - 1))?;
            return Ok(Rule::Open(opening as u16));
        }
        unreachable!("the solver found a good opening")
    }

    fn reply(&mut self, piece: Bits<W>, bound: i64, is_near: bool) -> Result<Rule, ProveError> {
        let (mut unanswered, mut images) = (piece, Vec::new());
        let mut copies = Vec::with_capacity(piece.len() * self.board.pattern.order());
        while let Some(opening) = unanswered.pop_first() {
            if let Some(copy) = self.answer(piece, opening, unanswered, bound, is_near)? {
                self.board.embed(copy, Some(opening), &mut images);
                for root in self.board.pattern.roots().iter().map(|&root| images[root]) {
                    unanswered.remove(root);
                    if self.favourites[root].1 < piece.len() {
                        self.favourites[root] = (copy, piece.len());
                    }
                }
                copies.extend(images.drain(..).map(|image| image as u16));
            }
        }
        Ok(Rule::Reply(copies))
    }

    /// A reply that is proved to keep the bound; `None` if the opening is illegal.
    ///
    /// If the greedy bound `is_near` the one wanted, as in trees, the replies that bring it nearer still go first.
    fn answer(
        &mut self,
        piece: Bits<W>,
        opening: usize,
        unanswered: Bits<W>,
        bound: i64,
        is_near: bool,
    ) -> Result<Option<Bits<W>>, ProveError> {
        let (mut unproved, (favourite, order)) = (Vec::new(), self.favourites[opening]);
        if order > 0 && favourite.is_subset(piece) {
            let Some(cost) = self.cost(piece, favourite, bound) else { return Ok(Some(favourite)) };
            unproved.push((cost, favourite));
        }
        for copy in self.board.pattern.replies(self.board.graph, piece, opening) {
            if copy != favourite {
                let Some(cost) = self.cost(piece, copy, bound) else { return Ok(Some(copy)) };
                unproved.push((cost + NOVELTY, copy));
            }
        }
        if self.board.pattern.roots().len() > 1 {
            // A copy may answer its other roots too, unless they have their replies already.
            unproved.iter_mut().for_each(|(cost, copy)| *cost += REPETITION * (*copy - unanswered).len());
        }
        if is_near && unproved.len() > 1 {
            for (cost, copy) in &mut unproved {
                let shortfall = self.shortfall(piece, *copy, bound);
                *cost = if shortfall == 0 { 0 } else { *cost + 15 * shortfall };
            }
        }
        unproved.sort_unstable();
        for (index, &(cost, copy)) in unproved.iter().enumerate() {
            // Some reply is good, so the last needs no test.
            if cost == 0 || index + 1 == unproved.len() || self.is_true(piece - copy, bound - 1)? {
                return self.prove(piece - copy, bound - 1).map(|()| Some(copy));
            }
        }
        Ok(None)
    }

    /// A guess at the work of proving that `piece` meets `bound` once `copy` is taken; `None` if that is proved.
    ///
    /// Work grows with the largest piece left. Maximizer also gains slack by cutting few edges, and by making few
    /// leaves and stranded vertices.
    fn cost(&self, piece: Bits<W>, copy: Bits<W>, bound: i64) -> Option<usize> {
        let (left, border) = (piece - copy, self.board.around(copy) & (piece - copy));
        let (mut proved, mut largest, mut stranded) = (1, 0, 0);
        for part in self.board.split(left, border) {
            match part.len() {
                order if order < self.board.pattern.order() => stranded += order,
                order => (proved, largest) = (proved + self.bound_on(part), largest.max(order)),
            }
        }
        let degree = |vertex: usize| (self.board.neighbours[vertex] & left).len();
        let damage = || {
            copy.iter().map(degree).sum::<usize>() + border.iter().filter(|&v| degree(v) == 1).count() + 2 * stranded
        };
        (!self.side.implies(proved, bound)).then(|| 1 + largest + if self.side == Side::AtLeast { damage() } else { 0 })
    }

    /// By how many rounds the steps so far and the greedy bounds miss `bound`, once `copy` is taken.
    fn shortfall(&mut self, piece: Bits<W>, copy: Bits<W>, bound: i64) -> usize {
        if self.greedy.len() > MAX_GREEDY {
            self.greedy.clear();
        }
        let (board, side, mut sum) = (self.board, self.side, 1);
        let parts = board.split(piece - copy, board.around(copy) & (piece - copy));
        for part in parts.filter(|part| part.len() >= board.pattern.order()) {
            let greedy = *self.greedy.entry(part).or_insert_with(|| board.greedy_bound(part, side).0);
            let proved = self.bound_on(part);
            sum += if side.implies(proved, greedy) { proved } else { greedy };
        }
        if side.implies(sum, bound) { 0 } else { sum.abs_diff(bound) as usize }
    }

    /// A map to the first piece met of this piece's class, unless it is that piece.
    fn isomorphism(&mut self, piece: Bits<W>) -> Option<Vec<u16>> {
        self.unrewarded += 1;
        if self.unrewarded > PATIENCE && !self.unrewarded.is_multiple_of(64) {
            return None;
        }
        let vertices: Vec<_> = piece.iter().collect();
        let subgraph = self.board.graph.induced(&vertices);
        let order = canonical_order(&subgraph);
        let mut hasher = Xxh3Default::new();
        subgraph.induced(&order).hash(&mut hasher);
        let entry = self.classes.entry(hasher.digest128());
        let first = entry.or_insert_with(|| order.iter().map(|&index| vertices[index] as u16).collect());
        let mut images = vec![0; vertices.len()];
        order.iter().zip(first).for_each(|(&index, image)| images[index] = *image);
        let is_other = images.iter().any(|&image| !piece.contains(image.into()));
        self.unrewarded = if is_other { 0 } else { self.unrewarded };
        is_other.then_some(images)
    }

    fn is_true(&mut self, position: Bits<W>, bound: i64) -> Result<bool, ProveError> {
        Ok(match self.side {
            Side::AtLeast => self.solver.lasts(position.resize(), bound as usize)?,
            Side::AtMost => bound >= 0 && !self.solver.lasts(position.resize(), bound as usize + 1)?,
        })
    }

    /// The bound that the checker will have for a connected piece.
    fn bound_on(&self, piece: Bits<W>) -> i64 {
        self.proved.get(&piece).copied().unwrap_or_else(|| self.board.plain_bound(piece, self.side))
    }

    fn record(&mut self, piece: Bits<W>, bound: i64, rule: Rule) -> Result<(), ProveError> {
        let mut words = piece.0.iter().rev().skip_while(|&&word| word == 0);
        let mut position = format!("{:x}", words.next().unwrap_or(&0));
        words.for_each(|word| position += &format!("{word:016x}"));
        let vertices = match &rule {
            Rule::Open(_) => &[][..],
            Rule::Reply(vertices) | Rule::Cover(vertices) | Rule::Apart(vertices) | Rule::Map(vertices) => vertices,
        };
        let digits: u32 = vertices.iter().map(|vertex| vertex.max(&1).ilog10() + 2).sum();
        *self.room = self.room.checked_sub(position.len() + digits as usize + 24).ok_or(ProveError::TooLarge)?;
        self.proved.insert(piece, bound);
        self.steps.push(Step(position, bound as u16, rule));
        Ok(())
    }
}
