//! A random walk among packings, which finds large ones long before a search could.
//!
//! A step lets an uncovered vertex take the place of a copy beside it. The gaps wander until enough of them meet to
//! hold a new copy. The packing never shrinks.

use std::ops::ControlFlow::{Break, Continue};

use fastrand::Rng;
use matcher_graph::Bits;

use super::host::{Host, Packing, Stopped};

/// A step picks among this many copies at most.
const CHOICES: u32 = 32;

/// Walks for `steps`, or until `packing` has `enough` copies.
pub fn improve<const W: usize>(
    host: &Host<W>,
    piece: Bits<W>,
    packing: &mut Packing<W>,
    enough: usize,
    steps: u64,
) -> Result<(), Stopped> {
    let mut rng = Rng::with_seed(steps);
    let (mut gaps, mut owners) = (piece, vec![0; host.graph.order()]);
    for (index, &copy) in packing.iter().enumerate() {
        gaps -= copy;
        copy.iter().for_each(|vertex| owners[vertex] = index);
    }
    for _ in 0..steps {
        if packing.len() >= enough {
            break;
        }
        let Some(gap) = pick(&mut rng, gaps) else { break };
        let Some(beside) = pick(&mut rng, host.neighbours(gap) & (piece - gaps)) else { continue };
        let (index, mut seen, mut chosen) = (owners[beside], 0, None);
        let old = packing[index];
        host.find_copy(gaps | old, gap, |copy| {
            seen += 1;
            if rng.u32(..seen) == 0 {
                chosen = Some(copy);
            }
            if seen < CHOICES { Continue(()) } else { Break(()) }
        })?;
        let Some(new) = chosen else { continue };
        (packing[index], gaps) = (new, (gaps | old) - new);
        new.iter().for_each(|vertex| owners[vertex] = index);
        for freed in old {
            if gaps.contains(freed)
                && let Some(copy) = host.copy_through(gaps, freed)?
            {
                gaps -= copy;
                copy.iter().for_each(|vertex| owners[vertex] = packing.len());
                packing.push(copy);
            }
        }
    }
    Ok(())
}

fn pick<const W: usize>(rng: &mut Rng, set: Bits<W>) -> Option<usize> {
    set.iter().nth(rng.u32(..set.len().max(1) as u32) as usize)
}
