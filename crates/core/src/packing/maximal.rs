//! The smallest maximal packing. It meets every copy, so a search need only try the copies that meet any one.

use std::ops::ControlFlow::{Break, Continue};

use matcher_graph::Bits;

use super::host::{Host, Stopped};
use super::loads;
use super::search::{Goal, Outcome, Search};
use super::sweep::sweep_order;
use crate::{Bounds, Unfinished};

/// Up to this order, tables and bounds cost more than they save.
const SMALL: usize = 12;
/// One node of the search costs about this many steps of the tables, for each vertex of the graph.
const STEPS_FOR_A_VERTEX: usize = 2;

pub fn smallest<const W: usize>(host: &Host<W>) -> Result<usize, Unfinished> {
    let mut bounds = Bounds { lower: 0, upper: host.graph.order() / host.copy_order };
    let narrowed = if host.graph.order() <= SMALL { count_up(host, &mut bounds) } else { search(host, &mut bounds) };
    narrowed.map(|()| bounds.upper).map_err(|Stopped| Unfinished(bounds))
}

fn count_up<const W: usize>(host: &Host<W>, bounds: &mut Bounds) -> Result<(), Stopped> {
    while bounds.lower < bounds.upper && !is_blocked_by(host, host.vertices(), bounds.lower)? {
        bounds.lower += 1;
    }
    bounds.upper = bounds.lower;
    Ok(())
}

/// Whether `within` has a maximal packing of at most `copies`.
fn is_blocked_by<const W: usize>(host: &Host<W>, within: Bits<W>, copies: usize) -> Result<bool, Stopped> {
    let Some(anchor) = host.any_copy(within)? else { return Ok(true) };
    let mut untried = within;
    for vertex in anchor.iter().filter(|_| copies > 0) {
        let blocks = |copy| match copies {
            1 => host.any_copy(within - copy).map(|left| left.is_none()),
            _ => is_blocked_by(host, within - copy, copies - 1),
        };
        let verdict = |copy| match blocks(copy) {
            Ok(false) => Continue(()),
            verdict => Break(verdict),
        };
        if let Some(verdict) = host.find_copy(untried, vertex, verdict)? {
            return verdict;
        }
        untried.remove(vertex);
    }
    Ok(false)
}

/// The search and, for K2 and P3, the tables of [`loads`] take turns, each turn longer than the last.
fn search<const W: usize>(host: &Host<W>, bounds: &mut Bounds) -> Result<(), Stopped> {
    let mut search = Search::new(host, Fewest { sweep: sweep_order(host, host.vertices()) });
    bounds.lower = search.goal.ceiling(host, host.vertices())?.unsigned_abs() as usize;
    let (order, mut effort) = (host.graph.order(), 32_usize);
    while bounds.lower < bounds.upper {
        if search.effort == 0 {
            effort = effort.saturating_mul(2);
            search.effort = effort as u64;
            let work = effort.saturating_mul(STEPS_FOR_A_VERTEX * order);
            if host.is_short_path()
                && let Ok(copies) = loads::smallest(host, &search.goal.sweep, work)
            {
                *bounds = Bounds::exactly(copies);
                break;
            }
        }
        match search.reach(host.vertices(), 1 - bounds.upper as i32) {
            Ok(Outcome::Reached(packing)) => bounds.upper = packing.len(),
            Ok(Outcome::AtMost(_)) => bounds.lower = bounds.upper,
            Err(Stopped) => host.poll()?,
        }
    }
    Ok(())
}

struct Fewest {
    sweep: Vec<usize>,
}

impl<const W: usize> Goal<W> for Fewest {
    const GAIN: i32 = -1;

    /// Counts copies that lie so far apart that no copy meets two of them.
    fn ceiling(&self, host: &Host<W>, set: Bits<W>) -> Result<i32, Stopped> {
        let (mut far, mut score) = (set, 0);
        for &vertex in &self.sweep {
            if far.contains(vertex)
                && let Some(mut near) = host.copy_through(far, vertex)?
            {
                let mut layer = near;
                for _ in 1..host.copy_order {
                    layer = host.graph.around(layer) & (set - near);
                    near |= layer;
                }
                far -= near;
                score -= 1;
            }
        }
        Ok(score)
    }

    fn anchor(&self, host: &Host<W>, piece: Bits<W>, _: i32) -> Result<Bits<W>, Stopped> {
        let mut first = Bits::EMPTY;
        for &vertex in self.sweep.iter().filter(|&&vertex| piece.contains(vertex)) {
            first.insert(vertex);
            if let Some(copy) = host.copy_through(first, vertex)? {
                return Ok(copy);
            }
        }
        unreachable!("every piece holds a copy")
    }

    fn cost(&self, host: &Host<W>, piece: Bits<W>, copy: Bits<W>) -> i64 {
        -(copy.iter().map(|vertex| host.degree(vertex, piece - copy)).sum::<usize>() as i64)
    }
}
