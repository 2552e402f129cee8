//! Searches for pieces of the 3×m grid on which Minimizer, as responder, can strand a vertex.

use std::collections::BTreeSet;

use matcher_checker::{Evidence, Stranding, StrandingProof};
use matcher_core::Budget;

use super::Dossier;
use crate::ProveError;

/// A run of this many whole columns stands for all longer ones.
const LONG: u8 = 4;
/// A piece is whole but for this many columns at each end.
const RAGGED: usize = 4;

pub(super) fn gather(dossier: &mut Dossier) -> Result<(), ProveError> {
    let (rules, budget) = (Stranding::new(&dossier.statement.game, LONG)?, dossier.budget);
    let mut search = Assumptions { rules: &rules, budget, assumed: BTreeSet::new(), refuted: BTreeSet::new() };
    // A claim that fails may have been leaned on, so the search starts again until none does.
    loop {
        let refuted = search.refuted.len();
        search.assumed.clear();
        let holds = search.holds(&"7".repeat(LONG.into()));
        if budget.is_spent() {
            return Err(ProveError::Unfinished);
        } else if !holds {
            return Err(ProveError::NotFound("Minimizer was not found to strand a vertex".to_owned()));
        } else if search.refuted.len() == refuted {
            let claims = search.assumed.into_iter().collect();
            return dossier.add(Evidence::Stranding(StrandingProof { long: LONG, claims }));
        }
    }
}

struct Assumptions<'a> {
    rules: &'a Stranding,
    budget: &'a Budget,
    assumed: BTreeSet<String>,
    refuted: BTreeSet<String>,
}

impl Assumptions<'_> {
    /// Assumes the claim while it tries to prove it, as the induction may.
    fn holds(&mut self, claim: &str) -> bool {
        let word = claim.trim_end_matches('+');
        let mut middle = word.bytes().take(word.len().saturating_sub(RAGGED)).skip(RAGGED);
        if self.refuted.contains(claim) || middle.any(|digit| digit != b'7') || self.budget.is_spent() {
            return false;
        }
        self.assumed.insert(claim.to_owned());
        let holds = self.rules.step(claim, |mut pieces| {
            pieces.sort_by_key(|piece| (piece.bytes().filter(|&digit| digit != b'7').count(), piece.len()));
            pieces.iter().any(|piece| self.assumed.contains(piece)) || pieces.iter().any(|piece| self.holds(piece))
        });
        if !holds {
            self.refuted.extend(self.assumed.take(claim));
        }
        holds
    }
}
