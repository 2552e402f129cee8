//! One-sided bounds on grids whose classes do not close.

use itertools::iproduct;
use matcher_checker::{Evidence, Side};
use matcher_core::Player;
use num_rational::Ratio;

use super::Dossier;
use crate::{Goal, Proof, ProveError, catalogue};

const MOST_DENOMINATOR: u8 = 7;
const MOST_WINDOW: u8 = 4;
const MOST_SHAPES: usize = 100_000;

/// Gathers the catalogue's bounds, and says whether it has any. On up to two rows, classes are quicker.
pub(super) fn gather_known(dossier: &mut Dossier) -> Result<bool, ProveError> {
    let rows = dossier.family.grid_rows().filter(|&rows| rows > 2);
    for goal in catalogue().iter().filter(|goal| Some(goal.rows.into()) == rows && goal.game == *dossier.game) {
        dossier.add(goal.prove(dossier.budget)?.into())?;
    }
    Ok(!dossier.evidence.is_empty())
}

/// Tries ever stronger slopes on each side, until one is out of reach.
pub(super) fn gather(dossier: &mut Dossier) -> Result<(), ProveError> {
    let is_p3 = ["star", "stripe", "unrooted"].contains(&dossier.game.pattern.name());
    let Some(rows) = dossier.family.grid_rows().filter(|&rows| rows <= 4 && is_p3).map(|rows| rows as u8) else {
        let limit = "one-sided bounds are only for star, stripe and unrooted on grids of up to 4 rows";
        return Err(ProveError::NotFound(limit.to_owned()));
    };
    let mut slopes: Vec<_> = iproduct!(1..=2 * MOST_DENOMINATOR, 1..=MOST_DENOMINATOR).map(Ratio::from).collect();
    slopes.retain(|slope| (Ratio::new(rows, 5)..=Ratio::new(rows, 3)).contains(slope));
    slopes.sort();
    slopes.dedup();
    let mut sides = vec![(Side::AtLeast, slopes.clone())];
    // Minimizer, as responder, cannot cut a wide grid.
    if dossier.game.initiator == Player::Min {
        sides.push((Side::AtMost, slopes.into_iter().rev().collect()));
    }
    for (side, slopes) in sides {
        let (mut best, mut window) = (None, 2);
        let mut slopes = slopes.iter().peekable();
        while let Some(slope) = slopes.peek().filter(|_| window <= MOST_WINDOW) {
            let (game, slope) = (dossier.game.clone(), (*slope.numer(), *slope.denom()));
            let goal = Goal { rows, game, side, slope, from: 1, window, period: 1, long: window + 2 };
            match goal.prove_among(MOST_SHAPES, dossier.budget) {
                Err(ProveError::NotFound(_)) => window += 1,
                proof => (best, _) = (Some(proof?), slopes.next()),
            }
        }
        best.map(|proof| dossier.add(proof.into())).transpose()?;
    }
    let failure = format!("no strategy with a window of up to {MOST_WINDOW} columns gives a bound");
    if dossier.evidence.is_empty() { Err(ProveError::NotFound(failure)) } else { Ok(()) }
}

impl From<Proof> for Evidence {
    fn from(proof: Proof) -> Self {
        match proof {
            Proof::Shapes(proof) => Self::Shapes(proof),
            Proof::Blocks(proof) => Self::Blocks(proof),
        }
    }
}
