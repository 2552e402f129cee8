//! Writes one player's strategy. The solver says which moves are good; this picks those that need few new steps.

use std::ops::ControlFlow::{Break, Continue};

use matcher_checker::{Rule, Side, Step};
use matcher_core::{Budget, Game, Pattern, Reservation, Solver};
use matcher_graph::{Bits, Graph};
use rustc_hash::FxHashMap;

use super::greedy;
use super::isomorphs::Isomorphs;
use super::partitions::Partitions;
use super::steps::{Steps, hexadecimal};
use crate::{ProveError, initiator_of};

/// A strategy of up to this many steps is written out in full, with no regions.
const PLAIN_STEPS: usize = 300;
/// Solving this many parts of regions takes about as long as the steps that call for it.
const PARTS_PER_STEP: usize = 10;
/// What a reply costs for not being the favourite. The same replies reach the same positions by many orders of play.
const NOVELTY: usize = 7;
/// What a reply costs for each of its vertices that needs no answer.
const REPETITION: usize = 2;
/// What a reply costs for each round by which the bounds at hand miss the one wanted.
const SHORTFALL: usize = 15;

/// Why the writing stops before the strategy is complete.
enum Halt {
    Failed(ProveError),
    /// The steps have grown so many that better regions are worth a search.
    ForRegions,
}

impl<E: Into<ProveError>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

/// One player's strategy, as far as it is written.
pub(super) struct Builder<'a, 's, const W: usize> {
    graph: &'a Graph,
    pattern: &'a Pattern,
    budget: &'a Budget,
    solver: &'a mut Solver<'s>,
    side: Side,
    initiates: bool,
    steps: Steps<'a, W>,
    /// The number of steps at which to halt for regions.
    patience: usize,
    greedy: FxHashMap<Bits<W>, i64>,
    greedy_memory: Reservation,
    isomorphs: Isomorphs,
    partitions: Option<Partitions<'a, W>>,
    /// The partitions that came nearest on the piece whose moves are being tried.
    shortlist: Vec<usize>,
    /// For each opening, the reply given in the largest piece so far, and that piece's order.
    favourites: Vec<(Bits<W>, usize)>,
}

impl<'a, 's, const W: usize> Builder<'a, 's, W> {
    pub fn new(
        graph: &'a Graph,
        game: &'a Game,
        budget: &'a Budget,
        solver: &'a mut Solver<'s>,
        side: Side,
        steps: Steps<'a, W>,
    ) -> Self {
        let (pattern, initiates) = (&game.pattern, side.initiates(initiator_of(game)));
        let partitions = Partitions::new(graph, pattern.name(), budget).filter(|_| side == Side::AtLeast && !initiates);
        Self {
            graph,
            pattern,
            budget,
            solver,
            side,
            initiates,
            steps,
            patience: if partitions.is_some() { PLAIN_STEPS } else { usize::MAX },
            greedy: FxHashMap::default(),
            greedy_memory: budget.reservation(),
            isomorphs: Isomorphs::default(),
            partitions,
            shortlist: Vec::new(),
            favourites: vec![(Bits::EMPTY, 0); graph.order()],
        }
    }

    /// Steps that prove `bound`, which must be true, on the whole graph.
    ///
    /// Writing steps and looking for regions take turns of growing length, so that neither costs much more than the other.
    pub fn build(mut self, bound: i64) -> Result<Vec<Step>, ProveError> {
        loop {
            match (self.prove(Bits::below(self.graph.order()), bound), &mut self.partitions) {
                (Err(Halt::Failed(error)), _) => return Err(error),
                (Err(Halt::ForRegions), Some(partitions)) => {
                    if partitions.improve(bound, PARTS_PER_STEP * self.patience)? {
                        self.steps.clear();
                    }
                    self.shortlist.clear();
                    self.patience = if partitions.is_promising() { 3 * self.patience } else { usize::MAX };
                }
                _ => return Ok(self.steps.list),
            }
        }
    }

    /// Adds steps until `position` meets `bound`, which must be true. The largest component gets all the slack.
    fn prove(&mut self, position: Bits<W>, bound: i64) -> Result<(), Halt> {
        let mut pieces: Vec<_> = self.graph.components(position).collect();
        pieces.sort_by_key(|piece| piece.len());
        for (index, &piece) in pieces.iter().enumerate() {
            let others: i64 =
                pieces.iter().filter(|&&other| other != piece).map(|&other| self.steps.bound_on(other)).sum();
            let mut share = bound - others;
            if self.side.implies(self.steps.bound_on(piece), share) {
                break;
            }
            if index + 1 < pieces.len() {
                share = self.solver.value_of(piece.resize())? as i64;
            }
            self.prove_piece(piece, share)?;
        }
        Ok(())
    }

    fn prove_piece(&mut self, piece: Bits<W>, bound: i64) -> Result<(), Halt> {
        if self.side.implies(self.steps.bound_on(piece), bound) {
            return Ok(());
        }
        if self.budget.is_spent() {
            return Err(ProveError::Unfinished.into());
        }
        if self.steps.list.len() > self.patience {
            return Err(Halt::ForRegions);
        }
        let (greedy, rule) = greedy::bound(self.graph, self.pattern, piece, self.side);
        if self.side.implies(greedy, bound) {
            return Ok(self.steps.push(piece, greedy, rule)?);
        }
        let mut shortlist = Vec::new();
        if let Some(partitions) = &mut self.partitions {
            partitions.count_memory()?;
            match partitions.cut(piece, bound, &self.shortlist) {
                Ok((proved, regions)) => {
                    let rule = Rule::Regions(regions.into_iter().map(hexadecimal).collect());
                    return Ok(self.steps.push(piece, proved, rule)?);
                }
                Err(nearest) => shortlist = nearest,
            }
        }
        if let Some(images) = self.isomorphs.map(self.graph, piece, self.budget) {
            let target = images.iter().map(|&image| usize::from(image)).collect();
            self.prove_piece(target, bound)?;
            return Ok(self.steps.push(piece, self.steps.bound_on(target), Rule::Map(images))?);
        }
        let is_near = 3 * (greedy - bound).abs() <= bound;
        let outer = std::mem::replace(&mut self.shortlist, shortlist);
        let rule = if self.initiates { self.open(piece, bound)? } else { self.reply(piece, bound, is_near)? };
        self.shortlist = outer;
        Ok(self.steps.push(piece, bound, rule)?)
    }

    fn open(&mut self, piece: Bits<W>, bound: i64) -> Result<Rule, Halt> {
        let (mut openings, mut memory) = (Vec::new(), self.budget.reservation());
        for opening in self.pattern.openings(self.graph, piece) {
            let mut unproved = Vec::new();
            self.list_replies(piece, opening, bound, &mut unproved, &mut memory)?;
            if unproved.is_empty() {
                return Ok(Rule::Open(opening as u16));
            }
            openings.push((unproved.iter().map(|(cost, _)| cost).sum::<usize>(), opening));
        }
        openings.sort_unstable();
        'openings: for (_, opening) in openings {
            let mut unproved = Vec::new();
            self.list_replies(piece, opening, bound, &mut unproved, &mut memory)?;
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

    fn reply(&mut self, piece: Bits<W>, bound: i64, is_near: bool) -> Result<Rule, Halt> {
        let (mut unanswered, mut images) = (piece, Vec::new());
        let mut copies = Vec::with_capacity(piece.len() * self.pattern.order());
        while let Some(opening) = unanswered.pop_first() {
            if let Some(copy) = self.answer(piece, opening, unanswered, bound, is_near)? {
                greedy::embed(self.graph, self.pattern, copy, Some(opening), &mut images);
                for root in self.pattern.roots().iter().map(|&root| images[root]) {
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
    ) -> Result<Option<Bits<W>>, Halt> {
        let (favourite, order) = self.favourites[opening];
        if order > 0 && favourite.is_subset(piece) && self.cost(piece, favourite, bound).is_none() {
            return Ok(Some(favourite));
        }
        let (mut unproved, mut memory) = (Vec::new(), self.budget.reservation());
        if let Some(proved) = self.list_replies(piece, opening, bound, &mut unproved, &mut memory)? {
            return Ok(Some(proved));
        }
        unproved.iter_mut().filter(|(_, copy)| *copy != favourite).for_each(|(cost, _)| *cost += NOVELTY);
        if self.pattern.roots().len() > 1 {
            // A copy may answer its other roots too, unless they have their replies already.
            unproved.iter_mut().for_each(|(cost, copy)| *cost += REPETITION * (*copy - unanswered).len());
        }
        if (is_near || !self.shortlist.is_empty()) && unproved.len() > 1 {
            unproved.sort_unstable();
            for (cost, copy) in &mut unproved {
                match self.shortfall(piece - *copy, bound - 1, is_near)? {
                    0 => return self.prove(piece - *copy, bound - 1).map(|()| Some(*copy)),
                    shortfall => *cost += SHORTFALL * shortfall,
                }
            }
        }
        unproved.sort_unstable();
        for (index, &(_, copy)) in unproved.iter().enumerate() {
            // Some reply is good, so the last needs no test.
            if index + 1 == unproved.len() || self.is_true(piece - copy, bound - 1)? {
                return self.prove(piece - copy, bound - 1).map(|()| Some(copy));
            }
        }
        Ok(None)
    }

    /// Lists the replies that are not yet proved to keep `bound`, with their costs. A responder stops at one that is.
    fn list_replies(
        &self,
        piece: Bits<W>,
        opening: usize,
        bound: i64,
        unproved: &mut Vec<(usize, Bits<W>)>,
        memory: &mut Reservation,
    ) -> Result<Option<Bits<W>>, Halt> {
        let proved = self.pattern.try_for_each_reply(self.graph, piece, opening, self.budget, |copy| {
            match self.cost(piece, copy, bound) {
                Some(cost) => unproved.push((cost, copy)),
                None if self.initiates => {}
                None => return Break(Ok(copy)),
            }
            let counted = memory.resize(unproved.capacity() / 1024 * 3072 * size_of::<(usize, Bits<W>)>());
            counted.map_or_else(|error| Break(Err(error)), Continue)
        })?;
        unproved.sort_unstable();
        unproved.dedup();
        Ok(proved.transpose()?)
    }

    /// A guess at the work of proving that `piece` meets `bound` once `copy` is taken; `None` if that is proved.
    ///
    /// Work grows with the largest piece left. Maximizer also gains slack by cutting few edges, and by making few
    /// leaves and stranded vertices.
    fn cost(&self, piece: Bits<W>, copy: Bits<W>, bound: i64) -> Option<usize> {
        let (left, border) = (piece - copy, self.graph.around(copy) & (piece - copy));
        let (mut proved, mut largest, mut stranded) = (1, 0, 0);
        for part in self.graph.components(left) {
            match part.len() {
                order if order < self.pattern.order() => stranded += order,
                order => (proved, largest) = (proved + self.steps.bound_on(part), largest.max(order)),
            }
        }
        let degree = |vertex: usize| (self.graph.neighbourhood(vertex) & left).len();
        let damage = || {
            copy.iter().map(degree).sum::<usize>() + border.iter().filter(|&v| degree(v) == 1).count() + 2 * stranded
        };
        (!self.side.implies(proved, bound)).then(|| 1 + largest + if self.side == Side::AtLeast { damage() } else { 0 })
    }

    /// By how many rounds the steps so far, the shortlist and, if `is_near`, the greedy bounds miss `bound` on `left`.
    fn shortfall(&mut self, left: Bits<W>, bound: i64, is_near: bool) -> Result<usize, Halt> {
        if self.budget.is_spent() {
            return Err(ProveError::Unfinished.into());
        }
        if self.greedy_memory.resize(self.greedy.capacity() * 3 * size_of::<(Bits<W>, i64)>()).is_err() {
            self.greedy = FxHashMap::default();
        }
        let (graph, pattern, side, mut sum) = (self.graph, self.pattern, self.side, 0);
        for part in graph.components(left).filter(|part| part.len() >= pattern.order()) {
            let find = || greedy::bound(graph, pattern, part, side).0;
            let greedy = is_near.then(|| *self.greedy.entry(part).or_insert_with(find));
            let cut = self.partitions.as_ref().and_then(|partitions| partitions.bound_on(part, &self.shortlist));
            let stronger = |one, other| if side.implies(one, other) { one } else { other };
            sum += greedy.into_iter().chain(cut).fold(self.steps.bound_on(part), stronger);
        }
        Ok(if side.implies(sum, bound) { 0 } else { sum.abs_diff(bound) as usize })
    }

    fn is_true(&mut self, position: Bits<W>, bound: i64) -> Result<bool, Halt> {
        Ok(match self.side {
            Side::AtLeast => self.solver.lasts(position.resize(), bound as usize)?,
            Side::AtMost => bound >= 0 && !self.solver.lasts(position.resize(), bound as usize + 1)?,
        })
    }
}
