//! What theorems say about a value, given the packing number μ. Each holds for every graph, and so for every position.
//!
//! - [`Technique::PackingBound`]: the copies of a game are disjoint, so it lasts at most μ rounds.
//! - [`Technique::PackingGames`]: edge/min and unrooted/min last μ rounds, since Maximizer always has a reply that meets
//!   only one copy of a maximum packing (Bachstein, Goddard and Lehmacher). So does edge/max on a bipartite graph
//!   (Goddard and Henning).
//! - [`Technique::LowerBounds`]: a round meets no more copies of a packing than the pattern has vertices. When
//!   Maximizer replies with a P3, it need meet only two (the first three authors), and edge/max lasts at least 2μ/3
//!   rounds (the other two).
//! - [`Technique::Leftover`]: a game ends with no copy left, so it takes all but the largest set that holds none.

use std::cell::LazyCell;
use std::time::Duration;

use itertools::Itertools;
use matcher_graph::{Graph, VertexSet};

use super::Solver;
use crate::packing::{self, Aim};
use crate::rules::Shape;
use crate::{Bounds, Game, Player, Technique, Techniques};

/// Bounds are a by-product, so a hard packing number gets no longer than this.
const MOST_TIME: Duration = Duration::from_millis(100);
/// They are wanted most when the deadline has passed, but many games may share that deadline.
const MOST_OVERTIME: Duration = Duration::from_millis(500);

impl Solver<'_> {
    /// Whether every position lasts exactly its packing number.
    pub(super) fn is_packing_game(&mut self) -> bool {
        let Self { graph, game, techniques, learnt, .. } = self;
        lasts_its_packing(game, *techniques, || *learnt.is_bipartite.get_or_insert_with(|| graph.is_bipartite()))
    }

    /// Bounds on the packing number of a position, as narrow as `aim` asks or the budget allows.
    pub(super) fn pack(&mut self, remaining: VertexSet, aim: Aim) -> Bounds {
        let Self { graph, game, budget, learnt, .. } = self;
        let known = learnt.packed.filter(|&(position, _)| position == remaining).map(|(_, bounds)| bounds);
        if let Some(known) = known.filter(|known| known.exact().is_some()) {
            return known;
        }
        let found = packing::bounds(graph, &game.pattern, budget, remaining, &mut learnt.packing, aim);
        let bounds = known.map_or(found, |known| known.intersect(found));
        if matches!(aim, Aim::Number) {
            learnt.packed = Some((remaining, bounds));
        }
        bounds
    }

    /// Each component of the graph, with what the theorems say about its value.
    pub(super) fn by_component(&mut self, aim: Aim) -> Vec<(VertexSet, Bounds)> {
        let Self { graph, game, budget, techniques, learnt } = self;
        let of_packings = [Technique::PackingBound, Technique::PackingGames, Technique::LowerBounds];
        let is_wanted = of_packings.into_iter().any(|theorem| techniques.has(theorem));
        // Before a search, the leftover is worth its time only where it is small, and Maximizer's easy wins are slow to prove.
        let is_dense = game.initiator == Player::Max && graph.order() <= 64 && 5 * graph.size() >= graph.order().pow(2);
        let counts_leftover = techniques.has(Technique::Leftover) && (is_dense || matches!(aim, Aim::Number));
        let for_leftover = LazyCell::new(|| budget.extra(MOST_TIME / 2, MOST_OVERTIME));
        let budget = budget.extra(MOST_TIME, MOST_OVERTIME);
        let bound = |component: VertexSet| {
            let packing = if is_wanted {
                packing::bounds(graph, &game.pattern, &budget, component, &mut learnt.packing, aim)
            } else {
                Bounds::at_most(component.len() / game.pattern.order())
            };
            let mut bounds = value_bounds(graph, game, *techniques, component, packing);
            if counts_leftover && bounds.exact().is_none() {
                bounds.lower =
                    bounds.lower.max(packing::fewest_by_leftover(graph, &game.pattern, &for_leftover, component));
            }
            (component, bounds)
        };
        // The smallest go first, lest one hard component use up the time.
        graph.components(graph.vertices()).sorted_by_key(|component| component.len()).map(bound).collect()
    }
}

fn lasts_its_packing(game: &Game, techniques: Techniques, is_bipartite: impl FnOnce() -> bool) -> bool {
    techniques.has(Technique::PackingGames)
        && match (&game.pattern.shape, game.initiator) {
            (Shape::Edge | Shape::Path { centre: true, end: true }, Player::Min) => true,
            (Shape::Edge, Player::Max) => is_bipartite(),
            _ => false,
        }
}

fn value_bounds(graph: &Graph, game: &Game, techniques: Techniques, component: VertexSet, packing: Bounds) -> Bounds {
    if lasts_its_packing(game, techniques, || graph.induced(&component.iter().collect_vec()).is_bipartite()) {
        return packing;
    }
    let lower = match (&game.pattern.shape, game.initiator) {
        _ if !techniques.has(Technique::LowerBounds) => 0,
        (Shape::Edge, Player::Max) => (2 * packing.lower).div_ceil(3),
        (Shape::Path { .. }, Player::Min) => packing.lower.div_ceil(2),
        _ => packing.lower.div_ceil(game.pattern.order()),
    };
    let by_order = component.len() / game.pattern.order();
    Bounds { lower, upper: if techniques.has(Technique::PackingBound) { packing.upper } else { by_order } }
}
