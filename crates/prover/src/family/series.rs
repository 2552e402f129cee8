//! From the families that the commands name to those that the checker builds.

use itertools::Itertools;
use matcher_checker::Construction;
use matcher_families::{Factor, Family, Series, cartesian_product};
use matcher_graph::Graph;

use crate::ProveError;

/// The checker's family whose members are isomorphic to those of `series`.
pub fn construction(series: &Series) -> Result<Construction, ProveError> {
    let found = match series.factors() {
        [factor] => named(factor),
        factors => product(factors),
    };
    found.ok_or_else(|| {
        let limit = Construction::LIMIT;
        ProveError::NotFound(format!(
            "no method applies to {series}, which is not a strip, a ring or a clique of m equal cells \
             of up to {limit} vertices"
        ))
    })
}

fn named(factor: &Factor) -> Option<Construction> {
    let name = match (factor.family, &factor.size[..]) {
        (Family::Grid2, _) => "grid:2xm".to_owned(),
        (Family::Grid3, _) => "grid:3xm".to_owned(),
        (Family::Grid | Family::Torus | Family::CompleteBipartite, [None, Some(n)]) => {
            format!("{}:{n}xm", factor.family)
        }
        _ => factor.to_string(),
    };
    name.parse().ok()
}

/// The product of fixed graphs with a path or a cycle has a copy of theirs for each of its vertices.
fn product(factors: &[Factor]) -> Option<Construction> {
    let (growing, fixed): (Vec<_>, Vec<_>) = factors.iter().partition(|factor| factor.size.contains(&None));
    let is_ring = match growing.into_iter().exactly_one().ok()?.family {
        Family::Path => false,
        Family::Cycle => true,
        _ => return None,
    };
    // A factor is a member of its family, which is the first member of its product with a path.
    let cell = fixed.into_iter().try_fold(Graph::edgeless(1), |cell, factor| {
        Some(cartesian_product(&cell, &format!("{factor} x path").parse::<Series>().ok()?.at(1).ok()?))
    })?;
    Construction::periodic(&cell, &(0..cell.order()).map(|vertex| (vertex, vertex)).collect_vec(), is_ring).ok()
}
