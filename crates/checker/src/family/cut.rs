//! Bounds on a ring, from a few rounds that cut it open and a table for the strip that is then left.
//!
//! The rounds are played in a *window* of consecutive copies of the cell, which is the same in every long ring.

use foldhash::HashMap;
use matcher_graph::{Graph, VertexSet};

use super::{Columns, Construction, Layout};
use crate::classes::{Effort, Flaw, Table};
use crate::rules::Pattern;
use crate::{Formula, Side};

/// The initiator has this many rounds to cut the ring. The responder has one.
const ROUNDS: usize = 3;
/// Roughly what it takes to remember a position.
const POSITION_BYTES: usize = 400;

/// What a player can secure; `None` if that player cannot cut the ring in time.
type Bound = Option<Formula>;

pub(super) struct Window<'a> {
    ring: &'a Construction,
    pattern: Pattern,
    columns: Columns,
    table: &'a Table,
    effort: &'a Effort<'a>,
    graph: Graph,
    /// How many copies of the cell away from its opening a reply can reach.
    reach: usize,
    /// The initiator's bound, by the position and the rounds that are left for cutting it.
    known: HashMap<(VertexSet, usize), Bound>,
}

impl<'a> Window<'a> {
    /// `table` must have been checked against `columns`, the grammar of the ring's strip.
    pub fn new(
        ring: &'a Construction,
        pattern: Pattern,
        columns: Columns,
        table: &'a Table,
        effort: &'a Effort,
    ) -> Self {
        let reach = (pattern.order() - 1) * ring.span();
        let graph = ring.opened().expect("only a ring is cut").build(4 * reach + 1);
        Self { ring, pattern, columns, table, effort, graph, reach, known: HashMap::default() }
    }

    /// The bounds on the initiator's side and on the responder's, for rings long enough to hold the window.
    pub fn bounds(mut self, initiator: Side) -> Result<[Bound; 2], Flaw> {
        let (whole, responder) = (self.graph.vertices(), initiator.opposite());
        let openings = self.openings(whole);
        if openings.is_empty() {
            return Ok([(); 2].map(|()| Formula::new(self.shortest_ring(), vec![0], 1, 0)));
        }
        let answer = |replies: Vec<VertexSet>| best(responder, replies.into_iter().map(|left| self.strip(left)));
        let (answered, mut initiated) = (worst(responder, openings.into_iter().map(answer).collect()), None);
        for rounds in 1..=ROUNDS {
            if initiated.is_none() || initiated != answered {
                initiated = self.initiate(initiator, whole, rounds)?;
            }
        }
        Ok([initiated, answered])
    }

    /// What the initiator can secure, by opening near the middle until the ring is cut.
    fn initiate(&mut self, side: Side, position: VertexSet, rounds: usize) -> Result<Bound, Flaw> {
        if let Some(bound) = self.known.get(&(position, rounds)) {
            return Ok(bound.clone());
        }
        self.effort.store(POSITION_BYTES)?;
        let mut bound = self.strip(position);
        if bound.is_none() && rounds > 0 {
            for replies in self.openings(position) {
                let after = replies.into_iter().map(|left| self.initiate(side, left, rounds - 1));
                bound = best(side, [bound, worst(side, after.collect::<Result<_, _>>()?)].into_iter());
            }
        }
        self.known.insert((position, rounds), bound.clone());
        Ok(bound)
    }

    /// For each legal opening near the middle copy, what each reply leaves. A rotation takes any first opening into it.
    fn openings(&self, position: VertexSet) -> Vec<Vec<VertexSet>> {
        let distance = if position == self.graph.vertices() { 0 } else { self.reach };
        let near = position.iter().filter(|v| (v / self.ring.cell.order()).abs_diff(2 * self.reach) <= distance);
        let replies = near.map(|opening| self.pattern.replies(&self.graph, position, opening));
        let legal = replies.filter(|replies| !replies.is_empty());
        legal.map(|replies| replies.into_iter().map(|reply| position - reply).collect()).collect()
    }

    /// The rounds played so far plus the value of what is left, if no path crosses the window.
    fn strip(&self, position: VertexSet) -> Bound {
        let (width, length, order) = (self.ring.cell.order(), 4 * self.reach + 1, self.graph.order());
        let margin = self.ring.span() * width;
        let from_the_left = self.graph.components(position).filter(|part| part.intersects(VertexSet::below(margin)));
        let left = from_the_left.fold(VertexSet::EMPTY, |left, part| left | part);
        if !left.is_subset(VertexSet::below(order - margin)) {
            return None;
        }
        // The strip starts with the right of the window, goes round the ring, and ends with the left.
        let (mut first, mut last) = (vec![0; length], vec![0; length]);
        let turned = |place| if self.ring.layout == Layout::TwistedRing { width - 1 - place } else { place };
        (position - left).iter().for_each(|v| first[v / width] |= 1 << (v % width));
        left.iter().for_each(|v| last[v / width] |= 1 << turned(v % width));
        let (played, from) = (((order - position.len()) / self.pattern.order()) as i64, self.shortest_ring());
        let rest = self.columns.scores(self.table, [&first, &last], length, from)?;
        Formula::from_fn(from, rest.regular_from(), rest.period(), |m| played + rest.near(m))
    }

    /// In a shorter ring, a link could join the two ends of the window.
    fn shortest_ring(&self) -> usize {
        4 * self.reach + 1 + self.ring.span()
    }
}

/// The bound that a player gets from a choice of these.
fn best(side: Side, bounds: impl Iterator<Item = Bound>) -> Bound {
    let mut bounds = bounds.flatten();
    let first = bounds.next()?;
    bounds.try_fold(first, |best, bound| best.stronger(side, &bound))
}

/// The bound that a player gets when the opponent chooses.
fn worst(side: Side, bounds: Vec<Bound>) -> Bound {
    if bounds.contains(&None) { None } else { best(side.opposite(), bounds.into_iter()) }
}
