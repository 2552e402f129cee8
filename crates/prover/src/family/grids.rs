//! One-sided bounds on grids of three and four rows, whose classes seldom close.

use itertools::iproduct;
use matcher_checker::{Evidence, Side};
use matcher_core::Player;
use num_rational::Ratio;

use super::{Dossier, is_p3, stranding};
use crate::{Goal, Proof, ProveError, catalogue};

const MOST_DENOMINATOR: u8 = 7;
const MOST_WINDOW: u8 = 4;
const MOST_SHAPES: usize = 100_000;

/// Gathers what bounds apply, and says whether the catalogue has this game. Its classes are then known to be many.
pub(super) fn gather(dossier: &mut Dossier) -> Result<bool, ProveError> {
    let game = dossier.game;
    let Some(rows @ 3..=4) = dossier.family.grid_rows().filter(|_| is_p3(game)).map(|rows| rows as u8) else {
        return Ok(false);
    };
    let known: Vec<_> = catalogue().into_iter().filter(|goal| goal.rows == rows && goal.game == *game).collect();
    for goal in &known {
        dossier.add(goal.prove(dossier.budget)?.into())?;
    }
    if known.is_empty() {
        search_slopes(dossier, rows)?;
    }
    if rows == 3 && game.initiator == Player::Max {
        dossier.attempt(stranding::gather)?;
    }
    Ok(!known.is_empty())
}

/// Tries ever stronger slopes on each side, until one is out of reach.
fn search_slopes(dossier: &mut Dossier, rows: u8) -> Result<(), ProveError> {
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
    Ok(())
}

impl From<Proof> for Evidence {
    fn from(proof: Proof) -> Self {
        match proof {
            Proof::Shapes(proof) => Self::Shapes(proof),
            Proof::Blocks(proof) => Self::Blocks(proof),
        }
    }
}
