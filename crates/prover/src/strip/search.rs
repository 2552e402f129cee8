//! Searches for an induction hypothesis: a bound on each shape that one round of play preserves.
//!
//! The search assumes a claim while it tries to prove it, as the induction may. If the claim then fails, others that
//! leaned on it are stale; the walk that collects the proof finds those and tries them again.
//! Excesses are negated for lower bounds, so that here smaller is always better.

use std::collections::BTreeMap;

use matcher_checker::{StripProof, grid};
use matcher_core::{Budget, Pattern, Reservation, threads};
use matcher_graph::{Bits, Graph};
use num_integer::Integer;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Goal;
use super::piece::{MAX_COLUMNS, Piece, Shapes, components, rightmost, width};
use crate::{ProveError, Side, initiator_of};

/// No bound; a sum of several still fits.
const NEVER: i32 = i32::MAX / 16;
/// The search gives up once the constant term would cost more than this many rounds.
const MAX_LOSS: i32 = 3;
const MAX_DEPTH: usize = 200_000;
/// The stack that one level of the search may use. Its lists of choices take about three times as much.
const FRAME_BYTES: usize = 2600;
/// What a shape takes while the table is doubling.
const SHAPE_BYTES: usize = 120;

/// What the search knows of a shape.
#[derive(Clone, Copy)]
struct Known {
    /// No smaller bound can be proved.
    least: i32,
    /// The bound that is proved or assumed.
    claimed: i32,
}

/// What one round leaves: the excess of the round and of the scraps that it leaves, and the other shapes by order.
struct Remains {
    settled: i32,
    shapes: Vec<Piece>,
}

/// The results that a choice of the proving player allows: those of one opening, or of one reply.
type Choice = Vec<Remains>;

struct Hypothesis<'a> {
    goal: &'a Goal,
    pattern: &'a Pattern,
    budget: &'a Budget,
    shapes: Shapes,
    grid: Graph,
    initiates: bool,
    /// What a round, and what a vertex, add to the excess.
    per_round: i32,
    per_vertex: i32,
    known: FxHashMap<Piece, Known>,
    most_shapes: usize,
    depth: usize,
    memory: Reservation,
}

pub(super) fn prove(goal: &Goal, most_shapes: usize, budget: &Budget) -> Result<StripProof, ProveError> {
    // A level counts four frames against the memory, which therefore runs out before this stack does.
    let stack = (MAX_DEPTH * FRAME_BYTES).min(budget.memory() / 4) + (1 << 20);
    let (constant, claims) = threads::on_stack(stack, || Hypothesis::new(goal, most_shapes, budget).run())??;
    let (statement, period, long) = (goal.statement(constant), goal.period.into(), goal.long.into());
    Ok(StripProof { format: StripProof::FORMAT.to_owned(), statement, period, long, claims })
}

impl<'a> Hypothesis<'a> {
    fn new(goal: &'a Goal, most_shapes: usize, budget: &'a Budget) -> Self {
        let sign = if goal.side == Side::AtMost { 1 } else { -1 };
        Self {
            goal,
            pattern: &goal.game.pattern,
            budget,
            shapes: Shapes { rows: goal.rows.into(), period: goal.period.into(), long: goal.long.into() },
            grid: grid(4, MAX_COLUMNS as usize),
            initiates: goal.side.initiates(initiator_of(&goal.game)),
            per_round: sign * i32::from(goal.rows) * i32::from(goal.slope.1),
            per_vertex: -sign * i32::from(goal.slope.0),
            known: FxHashMap::default(),
            most_shapes,
            depth: 0,
            memory: budget.reservation(),
        }
    }

    /// The best constant within reach of the goal's strategies, and the claims that prove it.
    fn run(mut self) -> Result<(i32, BTreeMap<String, i32>), ProveError> {
        let (from, sign) = (u32::from(self.goal.from), self.per_round.signum());
        let lengths = from..from.max(self.shapes.long) + self.shapes.period;
        let strips: Vec<_> = lengths.map(|m| self.remains(0, self.shapes.strip(m))).collect();
        loop {
            let mut excess = -NEVER;
            for strip in &strips {
                while !self.meets(strip, excess)? {
                    excess = self.sum(strip, |known| known.least).max(excess + 1);
                    if excess > MAX_LOSS * self.per_round.abs() {
                        return Err(self.goal.not_found());
                    }
                }
            }
            if let Some(shapes) = self.collect(&strips)? {
                let claims = shapes.into_iter().map(|shape| (format!("{shape:x}"), sign * self.known(shape).claimed));
                return Ok((sign * Integer::div_ceil(&excess, &self.goal.rows.into()), claims.collect()));
            }
        }
    }

    /// The shapes that the proof needs, preferring those it already has; `None` if some claim was stale.
    fn collect(&mut self, strips: &[Remains]) -> Result<Option<FxHashSet<Piece>>, ProveError> {
        let mut needed = FxHashSet::default();
        let mut unvisited: Vec<_> = shapes_of(strips).filter(|&shape| needed.insert(shape)).collect();
        let mut is_sound = true;
        while let Some(shape) = unvisited.pop() {
            let Known { least, claimed } = self.known(shape);
            let instances = self.shapes.instances(shape).filter(|_| claimed < NEVER).unwrap_or_default();
            for choices in instances.into_iter().flat_map(|piece| self.turns(piece)).collect::<Vec<_>>() {
                let good = choices.iter().filter(|choice| self.worst(choice, |known| known.claimed) <= claimed);
                match good.min_by_key(|choice| shapes_of(choice).filter(|shape| !needed.contains(shape)).count()) {
                    Some(choice) => unvisited.extend(shapes_of(choice).filter(|&shape| needed.insert(shape))),
                    None => {
                        is_sound = false;
                        self.known.insert(shape, Known { least, claimed: NEVER });
                        if !self.holds(shape, claimed)? {
                            break;
                        }
                    }
                }
            }
        }
        Ok(is_sound.then_some(needed))
    }

    /// Whether the excess of every piece of `shape` can be held to `bound`.
    fn holds(&mut self, shape: Piece, bound: i32) -> Result<bool, ProveError> {
        let before = self.known(shape);
        if bound < before.least || bound >= before.claimed {
            return Ok(bound >= before.least);
        }
        if self.budget.is_spent() {
            return Err(ProveError::Unfinished);
        }
        if self.depth > MAX_DEPTH || self.known.len() > self.most_shapes {
            return Err(ProveError::NotFound(format!("a window of {} leaves too many shapes", self.goal.window)));
        }
        self.memory.resize(self.known.len() * SHAPE_BYTES + self.depth * 4 * FRAME_BYTES)?;
        // The excesses that pieces of one shape can have differ by multiples of this.
        let grain = self
            .shapes
            .period_orders(shape)
            .fold(self.per_round.abs(), |grain, order| grain.gcd(&(self.per_vertex * order as i32)));
        let bound = bound - (bound - before.least) % grain;
        self.known.insert(shape, Known { claimed: bound, ..before });
        self.depth += 1;
        let holds = self.step_holds(shape, bound)?;
        self.depth -= 1;
        if !holds {
            let least = self.known(shape).least.max(bound + grain);
            self.known
                .insert(shape, Known { least, claimed: if before.claimed < least { NEVER } else { before.claimed } });
        }
        Ok(holds)
    }

    fn step_holds(&mut self, shape: Piece, bound: i32) -> Result<bool, ProveError> {
        let Some(instances) = self.shapes.instances(shape) else { return Ok(false) };
        for piece in instances {
            for choices in self.turns(piece) {
                if !self.has_good_choice(&choices, bound)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn has_good_choice(&mut self, choices: &[Choice], bound: i32) -> Result<bool, ProveError> {
        if choices.iter().any(|choice| self.worst(choice, |known| known.claimed) <= bound) {
            return Ok(true);
        }
        'choices: for choice in choices {
            if self.worst(choice, |known| known.least) <= bound {
                for remains in choice {
                    if !self.meets(remains, bound)? {
                        continue 'choices;
                    }
                }
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Finds the best bound on each of the smaller shapes, and leaves the slack to the largest.
    fn meets(&mut self, remains: &Remains, bound: i32) -> Result<bool, ProveError> {
        let mut slack = bound - remains.settled;
        let Some((&largest, others)) = remains.shapes.split_last() else { return Ok(slack >= 0) };
        for &shape in others {
            loop {
                if self.sum(remains, |known| known.least) > bound {
                    return Ok(false);
                }
                let least = self.known(shape).least;
                if self.holds(shape, least)? {
                    slack -= least;
                    break;
                }
            }
        }
        self.holds(largest, slack)
    }

    /// The turns at which the proving player must have a good choice: one for the initiator, who chooses an opening in
    /// the window, or one for each opening for the responder, who chooses a reply that leaves only the ends ragged.
    fn turns(&self, piece: Piece) -> Vec<Vec<Choice>> {
        let (position, window) = (Bits([piece as u64, (piece >> 64) as u64]), u32::from(self.goal.window));
        let results = |opening| -> Vec<Remains> {
            let copies = self.pattern.replies(&self.grid, position, opening).into_iter();
            let rests = copies.map(|Bits([low, high])| piece ^ (Piece::from(high) << 64 | Piece::from(low)));
            rests.map(|rest| self.remains(self.per_round + 3 * self.per_vertex, rest)).collect()
        };
        let is_short = |piece| width(piece) <= window + 2;
        if self.initiates {
            let in_window = |&vertex: &usize| is_short(piece) || vertex as u32 / 4 + window >= width(piece);
            let mut choices: Vec<_> = position.iter().filter(in_window).map(results).collect();
            choices.retain(|choice| !choice.is_empty());
            choices.reverse();
            choices.sort_by_key(Vec::len);
            return vec![choices];
        }
        let is_tidy = |&shape: &Piece| {
            is_short(shape) || self.shapes.strip(width(shape) - window) & !rightmost(window) & !shape == 0
        };
        let replies = position.iter().map(results).filter(|replies| !replies.is_empty());
        let tidy = |replies: Vec<Remains>| replies.into_iter().filter(|remains| remains.shapes.iter().all(is_tidy));
        let by_size = |replies| {
            let mut choices: Vec<_> = tidy(replies).map(|remains| vec![remains]).collect();
            choices.sort_by_key(|choice| shapes_of(choice).map(Piece::count_ones).max());
            choices
        };
        replies.map(by_size).collect()
    }

    fn remains(&self, mut settled: i32, rest: Piece) -> Remains {
        let mut shapes = Vec::new();
        for component in components(rest) {
            match component.count_ones() {
                order @ ..3 => settled += self.per_vertex * order as i32,
                _ => shapes.push(self.shapes.normal_form(component)),
            }
        }
        shapes.sort_by_key(|shape| shape.count_ones());
        Remains { settled, shapes }
    }

    fn known(&self, shape: Piece) -> Known {
        self.known.get(&shape).copied().unwrap_or_else(|| Known { least: self.ideal(shape), claimed: NEVER })
    }

    /// The excess of a shape's shortest piece if it lasts one round, or as many as fit, whichever suits the prover.
    fn ideal(&self, shape: Piece) -> i32 {
        let order = shape.count_ones() as i32;
        self.per_round.min(self.per_round * (order / 3)) + self.per_vertex * order
    }

    fn sum(&self, remains: &Remains, bound: fn(Known) -> i32) -> i32 {
        remains.settled + remains.shapes.iter().map(|&shape| bound(self.known(shape))).sum::<i32>()
    }

    fn worst(&self, choice: &Choice, bound: fn(Known) -> i32) -> i32 {
        choice.iter().map(|remains| self.sum(remains, bound)).max().unwrap_or(NEVER)
    }
}

fn shapes_of(results: &[Remains]) -> impl Iterator<Item = Piece> {
    results.iter().flat_map(|remains| remains.shapes.iter().copied())
}
