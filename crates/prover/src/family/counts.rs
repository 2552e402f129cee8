//! Finds bounds on a clique of cells. Exact values suggest a table, which is then weakened until one round keeps it.

use itertools::{Itertools, iproduct};
use matcher_checker::{CountGame, CountTable, Evidence, Side};
use rustc_hash::FxHashMap;

use super::Dossier;
use crate::ProveError;

const MOST_THRESHOLD: u8 = 10;
const MOST_PERIOD: u8 = 12;
/// A claim that has had to give way by this many rounds is taken to have the wrong slope.
const MOST_LOSS: i64 = 3;

pub(super) fn gather(dossier: &mut Dossier) -> Result<(), ProveError> {
    let game = CountGame::new(dossier.family, &dossier.statement.game, dossier.statement.initiator);
    let game = game.map_err(|limit| ProveError::NotFound(limit.to_string()))?;
    let mut exact = Minimax { game: &game, known: FxHashMap::default() };
    let mut sizes: Vec<_> = iproduct!(0..=MOST_THRESHOLD, 1..=MOST_PERIOD).collect();
    sizes.sort_by_key(|&(threshold, period)| threshold + period);
    let mut best: [Option<CountTable>; 2] = [None, None];
    for (threshold, period) in sizes {
        if dossier.budget.is_spent() {
            return Err(ProveError::Unfinished);
        }
        let Some(gains) = exact.gains(threshold.into(), period.into()) else { continue };
        let bounds = game.positions((threshold + period).into()).map(|counts| exact.value(&counts) as i16).collect();
        let guess = CountTable { side: Side::AtLeast, threshold, period, gains, bounds };
        for (side, best) in [Side::AtLeast, Side::AtMost].into_iter().zip(&mut best) {
            if !best.as_ref().is_some_and(|table| exact.agrees_with(table)) {
                *best = weakened(&game, CountTable { side, ..guess.clone() }).or(best.take());
            }
        }
        if best.iter().all(|table| table.as_ref().is_some_and(|table| exact.agrees_with(table))) {
            break;
        }
    }
    for table in best.into_iter().flatten() {
        dossier.add(Evidence::Counts(table))?;
    }
    let failure =
        format!("counts do not repeat by a threshold of {MOST_THRESHOLD} with a period of up to {MOST_PERIOD}");
    if dossier.evidence.is_empty() { Err(ProveError::NotFound(failure)) } else { Ok(()) }
}

/// The strongest table that is nowhere stronger than `guess`, and that one round keeps.
fn weakened(game: &CountGame, guess: CountTable) -> Option<CountTable> {
    let mut table = guess.clone();
    loop {
        let mut is_kept = true;
        for counts in game.positions(usize::from(table.threshold + table.period) + game.order) {
            let rounds = game.round(&counts, |left| table.at(left)).unwrap_or(0);
            if !table.side.implies(rounds, table.at(&counts)) {
                if (rounds - guess.at(&counts)).abs() > MOST_LOSS {
                    return None;
                }
                let (index, added) = table.locate(&counts);
                (table.bounds[index], is_kept) = ((rounds - added) as i16, false);
            }
        }
        if is_kept {
            return Some(table);
        }
    }
}

/// Exact values of positions.
struct Minimax<'a> {
    game: &'a CountGame,
    known: FxHashMap<Vec<usize>, i64>,
}

impl Minimax<'_> {
    /// Patterns that have been seen to hold this far are taken to go on.
    const FAR: usize = 3 * MOST_PERIOD as usize;

    fn value(&mut self, counts: &[usize]) -> i64 {
        if let Some(&value) = self.known.get(counts) {
            return value;
        }
        let value = self.game.round(counts, |left| self.value(left)).unwrap_or(0);
        self.known.insert(counts.to_vec(), value);
        value
    }

    /// What a period of copies adds in each state alone, if that is steady from the threshold on.
    fn gains(&mut self, threshold: usize, period: usize) -> Option<Vec<i16>> {
        let states = self.game.states;
        let gain = |state: usize| {
            let mut alone =
                |count| self.value(&(0..states).map(|other| count * usize::from(other == state)).collect::<Vec<_>>());
            let gains = (threshold..Self::FAR - period).map(|count| (alone(count + period) - alone(count)) as i16);
            gains.dedup().exactly_one().ok()
        };
        (0..states).map(gain).collect()
    }

    fn agrees_with(&mut self, table: &CountTable) -> bool {
        let game = self.game;
        (0..Self::FAR).map(|m| game.member(m)).all(|member| table.at(&member) == self.value(&member))
    }
}
