//! Runs a question in passes. Between them it grows the table, takes on threads, gives bundles a turn and reports bounds.
//!
//! Each pass starts again from the top. That costs little, since the table holds all that was finished.

use std::mem::take;
use std::{io, thread};

use matcher_graph::{Bits, Graph, VertexSet, with_width};

use super::board::Board;
use super::numbering::sweep_order;
use super::pass::Pass;
use super::score::{Range, Score};
use super::sides::Sides;
use super::table::Table;
use super::toolkit::{Toolkit, fired, threshold};
use super::{OrHalted, Worker, Workspace};
use crate::budget::Crew;
use crate::{Bounds, Budget, Game, Technique, Techniques, threads};

/// The search on one graph, whatever its width. `None` means that the budget ran out.
pub(crate) trait Engine: Send {
    fn value(&mut self, remaining: &VertexSet, budget: &Budget) -> Option<usize>;
    fn lasts(&mut self, remaining: &VertexSet, rounds: usize, budget: &Budget) -> Option<bool>;
    /// Takes it as proven that the value of the connected position `remaining` lies within `bounds`.
    fn assume(&mut self, remaining: &VertexSet, bounds: Bounds);
    /// What is proven so far about the value of the whole graph.
    fn bounds(&mut self) -> Bounds;
}

pub(crate) fn engine(graph: &Graph, game: &Game, techniques: Techniques) -> Box<dyn Engine> {
    with_width!(graph.order(), W => Box::new(Driver::<W>::new(graph, game, techniques)))
}

/// A question is hard, and worth other threads, after this many steps: a few milliseconds.
const STEPS_ALONE: usize = 1 + threshold(1 << 14);
/// Smaller graphs are solved in less time than it takes to renumber them.
const LEAST_ORDER_TO_RENUMBER: usize = threshold(24);
/// The search recurses once a round, so a large graph needs more stack than the caller may have.
const MOST_ORDER_ON_CALLERS_STACK: usize = 128;

pub(super) struct Driver<const W: usize> {
    board: Board<W>,
    tools: Toolkit<W>,
    /// The board's number for each of the graph's vertices, if they differ.
    numbers: Option<Vec<usize>>,
    table: Table,
    /// What was assumed about pieces, which the table may forget.
    assumed: Vec<(Bits<W>, Range)>,
    workspace: Workspace<W>,
    helpers: Vec<Workspace<W>>,
}

impl<const W: usize> Driver<W> {
    pub(super) fn new(graph: &Graph, game: &Game, techniques: Techniques) -> Self {
        let (mut board, mut numbers) = (Board::new(graph, game), None);
        if graph.order() >= LEAST_ORDER_TO_RENUMBER && techniques.has(Technique::Renumbering) {
            fired(Technique::Renumbering);
            let order = sweep_order(&board);
            board = Board::new(&graph.induced(&order), game);
            let numbers = numbers.insert(vec![0; order.len()]);
            order.iter().enumerate().for_each(|(number, &vertex)| numbers[vertex] = number);
        }
        let (tools, table) = (Toolkit::new(&board, game, techniques), Table::new());
        // Enough that a small graph never waits for the stacks to grow.
        let workspace =
            Workspace { openings: Vec::with_capacity(120), replies: Vec::with_capacity(24), ..Workspace::default() };
        Self { board, tools, numbers, table, assumed: Vec::new(), workspace, helpers: Vec::new() }
    }

    fn on_board(&self, vertices: &VertexSet) -> Bits<W> {
        let vertices = vertices.resize() & self.board.vertices();
        self.numbers.as_ref().map_or(vertices, |numbers| vertices.iter().map(|vertex| numbers[vertex]).collect())
    }

    pub(super) fn ask<T: Send>(
        &mut self,
        budget: &Budget,
        mut sides: Sides<W>,
        question: impl Fn(&mut Worker<W>) -> OrHalted<T> + Sync,
    ) -> Option<T> {
        let (mut steps, mut searched, mut bundle_steps) = (0, 0, 0);
        loop {
            let crew = (steps >= STEPS_ALONE).then(|| budget.hire());
            let helpers = crew.as_ref().map_or(0, |crew| crew.size - 1);
            if let Some(crew) = &crew {
                self.tools.prepare(&self.board, budget);
                let is_walkover = self.workspace.adviser.is_walkover();
                if let Some((line, length)) = sides.next_turn(&self.board, &self.tools, budget, searched, is_walkover) {
                    self.take_turn(budget, crew, length, |worker| sides.work(worker, line)).ok()?;
                    continue;
                }
            }
            // Passes lengthen, so that even a table that keeps nothing cannot stop progress. Turns must be short to be fair.
            let is_for_bundles = bundle_steps > 0;
            let length = if is_for_bundles { bundle_steps } else { STEPS_ALONE.max(searched / 8) };
            let pass = Pass::new(budget, is_for_bundles, crew.as_ref(), length);
            let answer = self.run(&pass, helpers, &question).ok()?;
            let spent = length - pass.steps_left();
            if answer.is_some() || budget.is_spent() {
                return answer;
            }
            steps += spent;
            searched += if is_for_bundles { 0 } else { spent };
            bundle_steps = match &mut self.tools.bundles {
                Some(bundles) if !is_for_bundles => {
                    bundles.next_turn(&self.board, &mut self.workspace, budget, helpers + 1, spent)
                }
                _ => 0,
            };
            self.table.grow(budget, helpers);
            if crew.is_some() && budget.wants_bounds() {
                budget.report(self.bounds());
            }
        }
    }

    /// Gives so many `steps` to a line of `work` beside the question.
    fn take_turn(
        &mut self,
        budget: &Budget,
        crew: &Crew,
        mut steps: usize,
        work: impl Fn(&mut Worker<W>) -> OrHalted<()> + Sync,
    ) -> io::Result<()> {
        // Its tests are not like the question's, so they must not choose the killers, or the share of bundles.
        let own = &mut self.workspace;
        let kept = (take(&mut own.killers), take(&mut own.bundles), take(&mut own.classifier));
        while steps > 0 && !budget.is_spent() {
            let pass = Pass::new(budget, false, Some(crew), steps);
            let is_done = self.run(&pass, crew.size - 1, &work)?.is_some();
            steps = if is_done || crew.is_stale() { 0 } else { pass.steps_left() };
            self.table.grow(budget, crew.size - 1);
        }
        (self.workspace.killers, self.workspace.bundles, self.workspace.classifier) = kept;
        Ok(())
    }

    /// The answer, if `pass` reaches it. It fails if no thread can lead.
    fn run<T: Send>(
        &mut self,
        pass: &Pass,
        helpers: usize,
        question: &(impl Fn(&mut Worker<W>) -> OrHalted<T> + Sync),
    ) -> io::Result<Option<T>> {
        let (board, tools, table, assumed) = (&self.board, &self.tools, &self.table, &self.assumed);
        let work = move |own: &mut Workspace<W>| {
            own.openings.clear();
            own.replies.clear();
            let mut worker = Worker { board, tools, table, pass, own, exposed: Bits::EMPTY, is_losing: false };
            assumed.iter().for_each(|&(piece, range)| worker.assume(piece, range));
            let answer = question(&mut worker);
            pass.end();
            answer.ok()
        };
        let own = &mut self.workspace;
        if self.helpers.len() < helpers {
            self.helpers.resize_with(helpers, Workspace::default);
        }
        let helpers = &mut self.helpers[..helpers];
        // Threads with different killers would build different proofs.
        helpers.iter_mut().for_each(|helper| helper.killers.clone_from(&own.killers));
        let lead = || {
            if helpers.is_empty() {
                return work(own);
            }
            thread::scope(|scope| {
                let start = |helper| threads::spawn_scoped(scope, move || work(helper)).ok();
                let started: Vec<_> = helpers.iter_mut().map_while(start).collect();
                started.into_iter().fold(work(own), |answer, thread| {
                    answer.or(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                })
            })
        };
        let stack = if board.order <= MOST_ORDER_ON_CALLERS_STACK { 0 } else { threads::stack_bytes() };
        threads::on_stack(stack, lead)
    }
}

impl<const W: usize> Worker<'_, W> {
    pub(super) fn assume(&mut self, piece: Bits<W>, range: Range) {
        self.table.remember(self.key(piece), self.piece_range(piece).intersect(range), usize::MAX);
    }
}

impl<const W: usize> Engine for Driver<W> {
    fn value(&mut self, remaining: &VertexSet, budget: &Budget) -> Option<usize> {
        let remaining = self.on_board(remaining);
        let sides = Sides::new(self.board.split(remaining, Bits::EMPTY), None);
        self.ask(budget, sides, |worker| worker.score(remaining)).map(|score| self.board.rounds(score))
    }

    fn lasts(&mut self, remaining: &VertexSet, rounds: usize, budget: &Budget) -> Option<bool> {
        let (board, max_initiates) = (&self.board, self.board.max_initiates());
        let position = board.split(self.on_board(remaining), Bits::EMPTY);
        let target = board.score(rounds.min(board.order + 1)) + if max_initiates { 0 } else { board.points };
        let reached = self.ask(budget, Sides::new(position, Some(target)), |worker| {
            match worker.range(&position).reaches(target) {
                Some(reached) => Ok(reached),
                None => worker.reaches(&position, target),
            }
        })?;
        Some(reached == max_initiates)
    }

    fn assume(&mut self, remaining: &VertexSet, bounds: Bounds) {
        let piece = self.board.split(self.on_board(remaining), Bits::EMPTY).largest;
        let points = |rounds: usize| self.board.points * rounds.min(self.board.order) as Score;
        if !piece.is_empty() && piece.len() == remaining.len() {
            self.assumed.push((piece, self.board.range(points(bounds.lower), points(bounds.upper))));
        }
    }

    fn bounds(&mut self) -> Bounds {
        let (board, tools, table, budget) = (&self.board, &self.tools, &self.table, Budget::default());
        let pass = &Pass::new(&budget, false, None, 0);
        let mut worker =
            Worker { board, tools, table, pass, own: &mut self.workspace, exposed: Bits::EMPTY, is_losing: false };
        self.assumed.iter().for_each(|&(piece, range)| worker.assume(piece, range));
        let range = worker.range(&board.split(board.vertices(), Bits::EMPTY));
        let (one, other) = (board.rounds(range.low), board.rounds(range.high));
        Bounds { lower: one.min(other), upper: one.max(other) }
    }
}
