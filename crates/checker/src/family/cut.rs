//! Bounds on a ring, from a few rounds that cut it open and a table for the strip that is then left.
//!
//! The rounds are played in a *window* of consecutive copies of the cell, which is the same in every long ring.

use foldhash::HashMap;
use matcher_graph::{Graph, VertexSet};

use super::{Columns, Construction, Layout};
use crate::classes::Table;
use crate::rules::Pattern;
use crate::{Formula, Side};

/// The initiator has this many rounds to cut the ring. The responder has one.
const ROUNDS: usize = 3;

pub(super) struct Window<'a> {
    ring: &'a Construction,
    pattern: &'a Pattern,
    columns: &'a Columns,
    table: &'a Table,
    graph: Graph,
    /// How many copies of the cell away from its opening a reply can reach.
    reach: usize,
    /// What the table says of each position that is cut.
    strips: HashMap<VertexSet, Option<Formula>>,
}

impl<'a> Window<'a> {
    /// `table` must have been checked against `columns`, the grammar of the ring's strip.
    pub fn new(ring: &'a Construction, pattern: &'a Pattern, columns: &'a Columns, table: &'a Table) -> Self {
        let reach = (pattern.order() - 1) * ring.span();
        let graph = ring.opened().expect("only a ring is cut").build(4 * reach + 1);
        Self { ring, pattern, columns, table, graph, reach, strips: HashMap::default() }
    }

    /// The bounds on the initiator's side and on the responder's, for rings long enough to hold the window.
    pub fn bounds(&mut self, initiator: Side) -> [Option<Formula>; 2] {
        let whole = self.graph.vertices();
        // A rotation takes any opening to the middle of the window.
        let openings = self.openings(whole, 0);
        if openings.is_empty() {
            return [(); 2].map(|()| Formula::new(self.shortest_ring(), vec![0], 1, 0));
        }
        let answer =
            |replies: Vec<VertexSet>| best(initiator.opposite(), replies.into_iter().map(|left| self.strip(left)));
        let responder = worst(initiator.opposite(), openings.into_iter().map(answer));
        let mut initiated = None;
        for rounds in 1..=ROUNDS {
            if initiated.is_none() || initiated != responder {
                initiated = self.initiate(initiator, whole, rounds, &mut HashMap::default());
            }
        }
        [initiated, responder]
    }

    /// What the initiator can secure, by opening near the middle until the ring is cut; `None` if `rounds` are too few.
    fn initiate(
        &mut self,
        side: Side,
        position: VertexSet,
        rounds: usize,
        known: &mut HashMap<VertexSet, Option<Formula>>,
    ) -> Option<Formula> {
        if let Some(bound) = known.get(&position) {
            return bound.clone();
        }
        let bound = self.strip(position).or_else(|| {
            let rounds = rounds.checked_sub(1)?;
            let openings = self.openings(position, if position == self.graph.vertices() { 0 } else { self.reach });
            let mut after = |left| self.initiate(side, left, rounds, known);
            best(side, openings.into_iter().map(|replies| worst(side, replies.into_iter().map(&mut after))))
        });
        known.insert(position, bound.clone());
        bound
    }

    /// For each legal opening within `distance` copies of the middle one, what each reply leaves.
    fn openings(&self, position: VertexSet, distance: usize) -> Vec<Vec<VertexSet>> {
        let replies = |opening| {
            let mut left = Vec::new();
            self.pattern.find_reply(&self.graph, position, opening, |reply| (left.push(position - reply), false).1);
            left
        };
        let near = position.iter().filter(|v| (v / self.ring.cell.order()).abs_diff(2 * self.reach) <= distance);
        near.map(replies).filter(|replies| !replies.is_empty()).collect()
    }

    /// The rounds played so far plus the value of what is left, if no path crosses the window.
    fn strip(&mut self, position: VertexSet) -> Option<Formula> {
        let (width, length, order) = (self.ring.cell.order(), 4 * self.reach + 1, self.graph.order());
        let margin = self.ring.span() * width;
        let from_the_left = self.graph.components(position).filter(|part| part.intersects(VertexSet::below(margin)));
        let left = from_the_left.fold(VertexSet::EMPTY, |left, part| left | part);
        if !left.is_subset(VertexSet::below(order - margin)) {
            return None;
        }
        // The strip starts with the right of the window, goes round the ring, and ends with the left.
        let columns = |vertices: VertexSet, is_twisted: bool| {
            let mut columns = vec![0; length];
            vertices
                .iter()
                .for_each(|v| columns[v / width] |= 1 << if is_twisted { width - 1 - v % width } else { v % width });
            columns
        };
        let (played, from) = (((order - position.len()) / self.pattern.order()) as i64, self.shortest_ring());
        let value = || {
            let ends = [columns(position - left, false), columns(left, self.ring.layout == Layout::TwistedRing)];
            let rest = self.columns.scores(self.table, [&ends[0], &ends[1]], length, from)?;
            Formula::from_fn(from, rest.regular_from(), rest.period(), |m| played + rest.near(m))
        };
        self.strips.entry(position).or_insert_with(value).clone()
    }

    /// In a shorter ring, a link could join the two ends of the window.
    fn shortest_ring(&self) -> usize {
        4 * self.reach + 1 + self.ring.span()
    }
}

/// The bound that a player gets from a choice of these, some of which give none.
fn best(side: Side, bounds: impl Iterator<Item = Option<Formula>>) -> Option<Formula> {
    let mut bounds = bounds.flatten();
    let first = bounds.next()?;
    bounds.try_fold(first, |best, bound| best.stronger(side, &bound))
}

/// The bound that a player gets when the opponent chooses.
fn worst(side: Side, bounds: impl Iterator<Item = Option<Formula>>) -> Option<Formula> {
    best(side.opposite(), bounds.collect::<Option<Vec<_>>>()?.into_iter().map(Some))
}
