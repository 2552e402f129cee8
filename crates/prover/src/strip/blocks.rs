//! Cuts each short strip into two end blocks and copies of one middle block, as well as it can be done.

use matcher_checker::{BlockProof, Blocks};
use matcher_core::Budget;

use super::Goal;
use crate::ProveError;

pub(super) fn prove(goal: &Goal, budget: &Budget) -> Result<BlockProof, ProveError> {
    let sloped = goal.statement(0);
    let mut blocks = Blocks::new(&sloped)?;
    let in_time = || if budget.is_spent() { Err(ProveError::Unfinished) } else { Ok(()) };
    let mut period = 2;
    while !blocks.keeps_up(period, &sloped)? {
        in_time()?;
        period += 1;
        if period > goal.window {
            return Err(goal.not_found());
        }
    }
    let (mut strips, mut constant) = (Vec::new(), i64::MAX);
    // From two windows on, a longer strip has no new choice of ends.
    for m in goal.from..goal.from.max(2 * goal.window) + period {
        let mut best = (-1, Vec::new());
        for widths in cuttings(m, period, goal.window) {
            in_time()?;
            let rounds = blocks.rounds(&widths)?;
            best = if rounds > best.0 { (rounds, widths) } else { best };
        }
        constant = constant.min(best.0 * i64::from(goal.slope.1) - i64::from(m) * i64::from(goal.slope.0));
        strips.push(best.1);
    }
    Ok(BlockProof { format: BlockProof::FORMAT.to_owned(), statement: goal.statement(constant as i32), period, strips })
}

fn cuttings(m: u8, period: u8, window: u8) -> impl Iterator<Item = Vec<u8>> {
    let ends = (1..=window).flat_map(|right| (1..=right).map(move |left| (left, right)));
    let cut = ends.filter_map(move |(left, right)| {
        let middle = m.checked_sub(left + right).filter(|middle| middle % period == 0)?;
        Some([vec![left], vec![period; usize::from(middle / period)], vec![right]].concat())
    });
    cut.chain((m <= window).then(|| vec![m]))
}
