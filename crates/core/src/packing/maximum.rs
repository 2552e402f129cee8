//! A maximum packing. Pendant trees and matchings are solved outright, and a greedy packing usually fills the rest.
//! Where it does not, a random walk, fractional bounds and a search take turns, each turn longer than the last.

use std::ops::ControlFlow::{Break, Continue};

use matcher_graph::Bits;
use petgraph::algo::maximum_matching;
use petgraph::graph::UnGraph;

use super::host::{Host, Packing, Stopped};
use super::search::{Goal, Outcome, Search};
use super::sweep::sweep_order;
use super::weights::{Relaxation, UNIT, Weights};
use super::{pendant, walk};
use crate::{Bounds, Unfinished};

/// When the work may end.
#[derive(Clone, Copy)]
pub enum Aim {
    /// When the packing number is known.
    Number,
    /// When it is known whether there are this many disjoint copies.
    Reach(usize),
    /// After one turn.
    Estimate,
}

impl Aim {
    fn is_met(self, bounds: Bounds) -> bool {
        matches!(self, Self::Reach(copies) if bounds.reaches(copies).is_some())
    }
}

pub fn packing<const W: usize>(host: &Host<W>) -> Result<Packing<W>, Unfinished> {
    let (packing, upper) = narrow(host, host.vertices(), &[], Aim::Number);
    if packing.len() == upper { Ok(packing) } else { Err(Unfinished(Bounds { lower: packing.len(), upper })) }
}

/// A packing of `free`, and a number that none exceeds. The disjoint copies of `start` are used where they fit.
pub fn narrow<const W: usize>(host: &Host<W>, mut free: Bits<W>, start: &[Bits<W>], aim: Aim) -> (Packing<W>, usize) {
    let most = |set: Bits<W>| set.len() / host.copy_order;
    let mut packing = Vec::with_capacity(most(free));
    // Whatever stops early leaves true bounds behind, and the steps after it stop at once.
    let _ = pendant::pack(host, &mut free, &mut packing);
    let (mut total, mut open) = (Bounds::exactly(packing.len()), Vec::new());
    for component in host.graph.components(free) {
        let first = packing.len();
        packing.extend(start.iter().filter(|copy| copy.is_subset(component)));
        let _ = host.fill(component, &mut packing);
        let bounds = Bounds { lower: packing.len() - first, upper: most(component) };
        total = total + bounds;
        if bounds.exact().is_none() {
            open.push((component, packing.split_off(first)));
        }
    }
    open.sort_by_key(|(component, _)| component.len());
    for (component, mut best) in open {
        let mut ceiling = most(component);
        let others = Bounds { lower: total.lower - best.len(), upper: total.upper - ceiling };
        let is_enough = |lower, upper| lower == upper || aim.is_met(others + Bounds { lower, upper });
        let turns = if matches!(aim, Aim::Estimate) { 1 } else { usize::MAX };
        if !is_enough(best.len(), ceiling) {
            let _ = close_gap(host, component, &mut best, &mut ceiling, turns, is_enough);
        }
        total = others + Bounds { lower: best.len(), upper: ceiling };
        packing.extend(best);
    }
    (packing, total.upper)
}

/// Grows `best` and lowers `ceiling`, for some `turns` or until the two are close enough.
fn close_gap<const W: usize>(
    host: &Host<W>,
    component: Bits<W>,
    best: &mut Packing<W>,
    ceiling: &mut usize,
    turns: usize,
    is_enough: impl Fn(usize, usize) -> bool,
) -> Result<(), Stopped> {
    if host.copy_order == 2 {
        // On a large dense graph, this bound takes a hundredth of the time that a matching does.
        if W > 1 {
            *ceiling = (*ceiling).min((Weights::transversal(host, component)?.of(component) / UNIT) as usize);
        }
        if !is_enough(best.len(), *ceiling) {
            *best = matching(host, component);
            *ceiling = best.len();
        }
        return Ok(());
    }
    let mut search = Search::new(host, Most { weights: Weights::even(host), sweep: Vec::new() });
    let (mut relaxation, mut idle_sweep, mut effort) = (None, Vec::new(), 8);
    for turn in 0..turns {
        // About what the search's turn costs, in steps of the walk.
        let work = effort * (component.len() * component.len().div_ceil(256)) as u64;
        let rounded = relaxation.as_ref().map(Relaxation::rounded);
        for mut packing in [best.clone()].into_iter().chain(rounded) {
            if !is_enough(best.len(), *ceiling) {
                host.fill(component, &mut packing)?;
                let walked = walk::improve(host, component, &search.goal.weights, &mut packing, *ceiling, work / 2);
                if packing.len() >= best.len() {
                    *best = packing;
                }
                walked?;
            }
        }
        search.effort = effort;
        while !is_enough(best.len(), *ceiling) {
            match search.reach(component, best.len() as i32 + 1) {
                Ok(Outcome::Reached(packing)) => *best = packing,
                Ok(Outcome::AtMost(_)) => *ceiling = best.len(),
                Err(Stopped) => break,
            }
        }
        if is_enough(best.len(), *ceiling) {
            break;
        }
        host.poll()?;
        if turn == 1 {
            relaxation = Relaxation::new(host, component)?;
        }
        let weights = match &mut relaxation {
            Some(relaxation) => relaxation.improve(host, 32 * work)?,
            None => Weights::transversal(host, component)?,
        };
        if weights.of(component) < search.goal.weights.of(component) {
            *ceiling = (*ceiling).min((weights.of(component) / UNIT) as usize);
            search.goal.weights = weights;
        }
        if turn == 1 {
            idle_sweep = sweep_order(host, component);
        }
        std::mem::swap(&mut search.goal.sweep, &mut idle_sweep);
        effort += effort / 2;
    }
    Ok(())
}

fn matching<const W: usize>(host: &Host<W>, within: Bits<W>) -> Packing<W> {
    let edges = host.graph.edges().filter(|&(u, v)| within.contains(u) && within.contains(v));
    let graph = UnGraph::<(), ()>::from_edges(edges.map(|(u, v)| (u as u32, v as u32)));
    maximum_matching(&graph).edges().map(|(u, v)| Bits::single(u.index()) | Bits::single(v.index())).collect()
}

struct Most {
    weights: Weights,
    /// The order in which to branch on vertices, which suits long thin graphs. When it is empty, the vertex with the
    /// fewest ways forward goes first, which suits the others.
    sweep: Vec<usize>,
}

impl<const W: usize> Goal<W> for Most {
    const GAIN: i32 = 1;

    fn ceiling(&self, host: &Host<W>, set: Bits<W>) -> Result<i32, Stopped> {
        Ok((self.weights.of(set) / UNIT).min((set.len() / host.copy_order) as u32) as i32)
    }

    fn anchor(&self, host: &Host<W>, piece: Bits<W>, need: i32) -> Result<Bits<W>, Stopped> {
        if let Some(&vertex) = self.sweep.iter().find(|&&vertex| piece.contains(vertex)) {
            return Ok(Bits::single(vertex));
        }
        let slack = self.weights.of(piece).saturating_sub(need.max(0) as u32 * UNIT);
        let mut fewest = (usize::MAX, 0);
        for vertex in piece {
            // Leaving the vertex out is a way forward too, and one that prunes little.
            let mut ways = if self.weights.of(Bits::<W>::single(vertex)) <= slack { 4 } else { 0 };
            let mut looked = 0;
            let gave_up = host.find_copy(piece, vertex, |copy| {
                ways += usize::from(self.weights.of(copy) <= UNIT + slack);
                looked += 1;
                if ways < fewest.0 && looked < 64 { Continue(()) } else { Break(()) }
            })?;
            fewest = fewest.min((ways + gave_up.map_or(0, |()| 64 + host.degree(vertex, piece)), vertex));
        }
        Ok(Bits::single(fewest.1))
    }

    fn cost(&self, host: &Host<W>, piece: Bits<W>, copy: Bits<W>) -> i64 {
        let degrees: usize = copy.iter().map(|vertex| host.degree(vertex, piece)).sum();
        i64::from(self.weights.of(copy) / (UNIT / 16)) << 16 | degrees as i64
    }
}
