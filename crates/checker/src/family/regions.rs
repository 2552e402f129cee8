//! A lower bound on any strip or ring when Minimizer initiates a P3 game, from regions of a few copies of the cell.

use matcher_graph::Bits;

use super::{Construction, Layout};
use crate::strip::require;
use crate::{Formula, MAX_REGION, Regions, Rejection};

/// The bound from regions of `length` copies, and one of those that are left over.
pub(super) fn bound(family: &Construction, game: &str, length: usize) -> Result<Option<Formula>, Rejection> {
    let (width, span) = (family.cell.order(), family.span());
    require(family.layout != Layout::Clique, "regions are for strips and rings")?;
    require((1..=MAX_REGION).contains(&(length * width)), "a region must have 1 to 24 vertices")?;
    // A region in the middle of a strip has every vertex exposed that one anywhere could have.
    let mut strip = family.clone();
    strip.layout = Layout::Strip;
    let graph = strip.build(length + 2 * span);
    let regions = Regions::<2>::new(&graph, game).ok_or_else(|| Rejection::BadGame(game.to_owned()))?;
    let region = |copies| Bits::below((span + copies) * width) - Bits::below(span * width);
    let worth = |copies| regions.worth(region(copies), Bits::below(graph.order()));
    let at = |m: usize| regions.rounds((m / length) as i64 * worth(length) + worth(m % length));
    // In a shorter ring, a link could join the two ends of a region.
    Ok(Formula::from_fn(length + span, 0, length * regions.round() as usize, at))
}
