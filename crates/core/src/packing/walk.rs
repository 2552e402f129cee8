//! A random walk among packings, which finds large ones long before a search could.
//!
//! A step lets an uncovered vertex take the place of a copy beside it. The gaps wander until enough of them meet to
//! hold a new copy. The packing never shrinks.
//!
//! Two things make them meet sooner. Heavy gaps move most, since a largest packing can leave out only light vertices.
//! And steps lean towards one of the gaps, since wandering alone takes n² steps to cross a long thin graph.

use std::ops::ControlFlow::{Break, Continue};

use fastrand::Rng;
use matcher_graph::Bits;

use super::host::{Host, Packing, Stopped};
use super::weights::{UNIT, Weights};

/// A step picks among this many copies at most.
const CHOICES: u32 = 32;
/// Weights below this are rounding.
const LIGHT: u32 = UNIT / 16;
/// One step in this many goes against the weights, or against the distances.
const AGAINST_WEIGHT: u32 = 32;
const AGAINST_DISTANCE: u32 = 4;

/// Walks for `steps`, or until `packing` has `enough` copies.
pub fn improve<const W: usize>(
    host: &Host<W>,
    piece: Bits<W>,
    weights: &Weights,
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
    let heavy: Bits<W> = piece.iter().filter(|&vertex| weights.of(Bits::<W>::single(vertex)) > LIGHT).collect();
    let mut distances = Vec::new();
    for step in 0..steps {
        if packing.len() >= enough {
            break;
        }
        let pool = if gaps.intersects(heavy) && rng.u32(..AGAINST_WEIGHT) > 0 { gaps & heavy } else { gaps };
        let Some(gap) = pick(&mut rng, pool) else { break };
        if step.is_multiple_of(piece.len() as u64) {
            distances = distances_from(host, piece, gap);
        }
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
        let distance = |copy: Bits<W>| copy.iter().map(|vertex| distances[vertex]).sum::<usize>();
        // The gaps move the opposite way to the copy.
        if distance(new) < distance(old) && rng.u32(..AGAINST_DISTANCE) > 0
            || weights.of(new) > weights.of(old) + LIGHT && rng.u32(..AGAINST_WEIGHT) > 0
        {
            continue;
        }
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

fn distances_from<const W: usize>(host: &Host<W>, mut unseen: Bits<W>, source: usize) -> Vec<usize> {
    let (mut distances, mut layer, mut distance) = (vec![0; host.graph.order()], Bits::single(source), 0);
    while !layer.is_empty() {
        unseen -= layer;
        layer.iter().for_each(|vertex| distances[vertex] = distance);
        (layer, distance) = (host.graph.around(layer) & unseen, distance + 1);
    }
    distances
}

fn pick<const W: usize>(rng: &mut Rng, set: Bits<W>) -> Option<usize> {
    set.iter().nth(rng.u32(..set.len().max(1) as u32) as usize)
}
