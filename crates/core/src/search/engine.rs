//! Runs a question in shifts. Between them it grows the table, takes on threads, gives bundles a turn and reports bounds.
//!
//! Each shift starts again from the top. That costs little, since the table holds all that was finished.

use std::thread;

use matcher_graph::{Bits, Graph, VertexSet, with_width};

use super::board::Board;
use super::bundles::{self, Store, Tally};
use super::isomorphism::sweep_order;
use super::score::{Range, Score};
use super::shift::{Purpose, Shift};
use super::table::{Key, Table};
use super::{Outcome, Search, Workspace};
use super::{Technique, Techniques};
use crate::{Bounds, Budget, Game};

/// The search on one graph, whatever its width. `None` means that the budget ran out.
pub(crate) trait Engine: Send {
    fn value(&mut self, remaining: &VertexSet, budget: &Budget) -> Option<usize>;
    fn lasts(&mut self, remaining: &VertexSet, rounds: usize, budget: &Budget) -> Option<bool>;
    /// Takes it as proven that the value of the position `remaining` lies within `bounds`.
    fn assume(&mut self, remaining: &VertexSet, bounds: Bounds);
    /// What is proven so far about the value of the whole graph.
    fn bounds(&mut self) -> Bounds;
}

pub(crate) fn engine(graph: &Graph, game: &Game, techniques: Techniques) -> Box<dyn Engine> {
    with_width!(graph.order(), W => Box::new(Foreman::<W>::new(graph, game, techniques)))
}

/// A question is hard, and worth other threads, after this many steps: about a millisecond.
const STEPS_ALONE: usize = 1 << 14;
/// Smaller graphs are solved in less time than it takes to renumber them.
const LEAST_ORDER_TO_RENUMBER: usize = 24;
/// The search recurses once a round, so a large graph needs more stack than the caller may have.
const MOST_ORDER_ON_CALLERS_STACK: usize = 128;
const STACK_BYTES: usize = 64 << 20;

struct Foreman<const W: usize> {
    board: Board<W>,
    /// The board's number for each of the graph's vertices, if they differ.
    numbers: Option<Vec<usize>>,
    table: Table,
    /// The writes that the table can take before it should grow.
    room: usize,
    workspace: Workspace<W>,
    helpers: Vec<Workspace<W>>,
}

impl<const W: usize> Foreman<W> {
    fn new(graph: &Graph, game: &Game, techniques: Techniques) -> Self {
        let budget = &Budget::default();
        let (mut board, mut numbers) = (Board::new(graph, game, budget, techniques), None);
        if graph.order() >= LEAST_ORDER_TO_RENUMBER && techniques.has(Technique::Renumbering) {
            let order = sweep_order(&board);
            board = Board::new(&graph.induced(&order), game, budget, techniques);
            let numbers = numbers.insert(vec![0; order.len()]);
            order.iter().enumerate().for_each(|(number, &vertex)| numbers[vertex] = number);
        }
        let table = Table::new();
        Self { board, numbers, room: table.capacity(), table, workspace: Workspace::default(), helpers: Vec::new() }
    }

    fn on_board(&self, vertices: &VertexSet) -> Bits<W> {
        let vertices = vertices.resize() & Bits::below(self.board.order);
        self.numbers.as_ref().map_or(vertices, |numbers| vertices.iter().map(|vertex| numbers[vertex]).collect())
    }

    fn rounds(&self, score: Score) -> usize {
        (score / self.board.round()) as usize
    }

    fn ask<T: Send>(&mut self, budget: &Budget, question: impl Fn(&mut Search<W>) -> Outcome<T> + Sync) -> Option<T> {
        self.board.budget = budget.clone();
        let first_step = self.workspace.steps;
        let mut bundle_steps = 0;
        loop {
            let steps = (self.workspace.steps - first_step) as usize;
            let crew = (steps >= STEPS_ALONE).then(|| budget.hire());
            // Shifts lengthen, so that even a table that keeps nothing cannot stop progress. Turns must be short to be fair.
            let length = STEPS_ALONE.max(if self.board.density > 0 { steps / 16 } else { steps * 2 });
            let (purpose, length) =
                if bundle_steps > 0 { (Purpose::Bundles, bundle_steps) } else { (Purpose::Search, length) };
            let shift = Shift::new(purpose, crew.as_ref(), length, self.room);
            let helpers = crew.as_ref().map_or(0, |crew| crew.size - 1);
            let answer = self.work(&shift, helpers, &question);
            self.room = shift.writes_left();
            if answer.is_some() || budget.is_spent() {
                return answer;
            }
            let spent = length - shift.steps_left();
            bundle_steps = if purpose == Purpose::Search { self.turn_for_bundles(spent) } else { 0 };
            if self.room == 0 {
                let used = self.table.capacity();
                self.room =
                    if self.table.grow(budget, helpers) { self.table.capacity() - used } else { used.max(steps * 2) };
            }
            if crew.is_some() && budget.wants_bounds() {
                self.tighten(steps.min(length / 2) / 16);
                budget.report(self.bounds());
            }
        }
    }

    /// The steps that bundles get after the search has had `steps`.
    fn turn_for_bundles(&mut self, steps: usize) -> usize {
        let turn = bundles::turn(&self.board, &self.workspace, steps);
        self.workspace.tally = Tally::default();
        let expected = self.workspace.bundles * (1 + self.helpers.len() as u64);
        if turn > 0
            && let Some(store) = Store::grown(&self.board, expected)
        {
            self.board.bundles = Some(Box::new(store));
        }
        if self.board.bundles.is_some() { turn } else { 0 }
    }

    /// Spends some `steps` on each of the whole graph's bounds, easiest test first.
    ///
    /// The search goes straight for the hardest test, so by itself it would have little to show if it were cut short.
    fn tighten(&mut self, steps: usize) {
        let all = Bits::below(self.board.order);
        let (position, round) = (self.board.split(all, all, Bits::EMPTY, 0), self.board.points);
        // Almost any reply passes an easy test, so these must not become the favourites.
        let favourites = std::mem::take(&mut self.workspace.favourites);
        for from_below in [true, false] {
            let shift = Shift::new(Purpose::Bounds, None, steps, self.room);
            self.work(&shift, 0, &|search| {
                let mut range = search.range(&position);
                while range.low < range.high {
                    let target = if from_below { range.low + round } else { range.high };
                    range = range.learn(target, round, search.reaches(&position, target)?);
                }
                Ok(())
            });
            self.room = shift.writes_left();
        }
        self.workspace.favourites = favourites;
    }

    fn work<T: Send>(
        &mut self,
        shift: &Shift,
        helpers: usize,
        question: &(impl Fn(&mut Search<W>) -> Outcome<T> + Sync),
    ) -> Option<T> {
        let (board, table) = (&self.board, &self.table);
        let work = move |own: &mut Workspace<W>| {
            own.openings.clear();
            own.replies.clear();
            let answer = question(&mut Search { board, table, shift, own, exposed: Bits::EMPTY });
            shift.end();
            answer.ok()
        };
        if helpers == 0 && board.order <= MOST_ORDER_ON_CALLERS_STACK {
            return work(&mut self.workspace);
        }
        self.helpers.resize_with(helpers, Workspace::default);
        // Threads with different favourites would build different proofs.
        self.helpers.iter_mut().for_each(|helper| helper.favourites.clone_from(&self.workspace.favourites));
        thread::scope(|scope| {
            let spawn = |own| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || work(own));
            let first = spawn(&mut self.workspace).expect("the system refused to start a search thread");
            let threads: Vec<_> = self.helpers.iter_mut().flat_map(spawn).chain([first]).collect();
            threads.into_iter().fold(None, |answer, thread| {
                answer.or(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })
        })
    }
}

impl<const W: usize> Engine for Foreman<W> {
    fn value(&mut self, remaining: &VertexSet, budget: &Budget) -> Option<usize> {
        let remaining = self.on_board(remaining);
        self.ask(budget, |search| search.score(remaining)).map(|score| self.rounds(score))
    }

    fn lasts(&mut self, remaining: &VertexSet, rounds: usize, budget: &Budget) -> Option<bool> {
        let (remaining, rounds) = (self.on_board(remaining), rounds.min(self.board.order + 1) as Score);
        let position = self.board.split(remaining, remaining, Bits::EMPTY, 0);
        let max_initiates = self.board.sign > 0;
        let target = self.board.round() * if max_initiates { rounds } else { rounds - 1 };
        let reached = self.ask(budget, |search| match search.range(&position).reaches(target) {
            Some(reached) => Ok(reached),
            None => search.reaches(&position, target),
        })?;
        Some(reached == max_initiates)
    }

    fn assume(&mut self, remaining: &VertexSet, bounds: Bounds) {
        let (board, remaining) = (&self.board, self.on_board(remaining));
        let [one, other] = [bounds.lower, bounds.upper].map(|rounds| board.round() * rounds.min(board.order) as Score);
        let position = board.split(remaining, remaining, Bits::EMPTY, 0);
        if position.others.is_empty() && !position.largest.is_empty() {
            let (piece, key) = (position.largest, Key::of_piece(position.largest, Bits::EMPTY));
            let known = self.table.get(key).map_or(board.range_by_len(piece, Bits::EMPTY), Range::from_payload);
            let given = Range { low: one.min(other), high: one.max(other) } + Range::exactly(-position.settled);
            self.table.put(key, known.intersect(given).to_payload(), usize::MAX);
        }
    }

    fn bounds(&mut self) -> Bounds {
        let (board, all) = (&self.board, Bits::below(self.board.order));
        let shift = Shift::new(Purpose::Bounds, None, 0, 0);
        let search =
            Search { board, table: &self.table, shift: &shift, own: &mut self.workspace, exposed: Bits::EMPTY };
        let range = search.range(&board.split(all, all, Bits::EMPTY, 0));
        let (one, other) = (self.rounds(range.low), self.rounds(range.high));
        Bounds { lower: one.min(other), upper: one.max(other) }
    }
}
