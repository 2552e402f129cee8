//! Upper bounds on packings, from weights on the vertices under which every copy weighs at least one [`UNIT`].
//!
//! A set then holds no more disjoint copies than it weighs. The lightest weights solve the dual of the fractional
//! packing problem. Floating point only proposes them: they are rounded, and made good on every copy, in integers.

use std::ops::ControlFlow::{Break, Continue};

use itertools::Itertools;
use matcher_graph::Bits;

use super::host::{Host, Packing, Stopped};

/// A multiple of every pattern's order.
pub const UNIT: u32 = 840 << 8;

/// The fractional problem is not set up past this many copies, repeats included.
const MOST_COPIES: usize = 1 << 17;

pub struct Weights(Vec<u32>);

impl Weights {
    /// Equal weights, which only count vertices.
    pub fn even<const W: usize>(host: &Host<W>) -> Self {
        Self(vec![UNIT / host.copy_order as u32; host.graph.order()])
    }

    /// A unit on each of some vertices of high degree that together meet every copy in `piece`.
    pub fn transversal<const W: usize>(host: &Host<W>, piece: Bits<W>) -> Result<Self, Stopped> {
        let (mut weights, mut weightless) = (vec![0; host.graph.order()], Bits::EMPTY);
        for vertex in piece.iter().sorted_by_cached_key(|&vertex| host.degree(vertex, piece)) {
            match host.copy_through(weightless | Bits::single(vertex), vertex)? {
                Some(_) => weights[vertex] = UNIT,
                None => weightless.insert(vertex),
            }
        }
        Ok(Self(weights))
    }

    #[inline]
    pub fn of<const W: usize>(&self, set: Bits<W>) -> u32 {
        set.iter().map(|vertex| self.0[vertex]).sum()
    }
}

/// The fractional packing problem, solved by Pock and Chambolle's preconditioned primal-dual iteration.
pub struct Relaxation {
    copy_order: usize,
    /// The vertices of each copy in turn.
    members: Vec<u16>,
    /// How much of each copy is packed.
    shares: Vec<f32>,
    weights: Vec<f32>,
    copies_through: Vec<f32>,
}

impl Relaxation {
    /// `None` if `piece` has too many copies to list.
    pub fn new<const W: usize>(host: &Host<W>, piece: Bits<W>) -> Result<Option<Self>, Stopped> {
        let (mut members, mut later, mut room) = (Vec::new(), piece, MOST_COPIES);
        for vertex in piece {
            let mut copies = Vec::new();
            let list = |copy| {
                copies.push(copy);
                if copies.len() > room { Break(()) } else { Continue(()) }
            };
            if host.find_copy(later, vertex, list)?.is_some() {
                return Ok(None);
            }
            room -= copies.len();
            members.extend(copies.into_iter().sorted_unstable().dedup().flatten().map(|member| member as u16));
            later.remove(vertex);
        }
        let (order, copy_order) = (host.graph.order(), host.copy_order);
        let mut copies_through = vec![0.0; order];
        members.iter().for_each(|&vertex| copies_through[usize::from(vertex)] += 1.0);
        let (shares, weights) = (vec![0.0; members.len() / copy_order], vec![1.0 / copy_order as f32; order]);
        Ok(Some(Self { copy_order, members, shares, weights, copies_through }))
    }

    /// A packing that takes copies in decreasing order of their shares.
    pub fn rounded<const W: usize>(&self) -> Packing<W> {
        let copies = self.members.chunks_exact(self.copy_order).zip(&self.shares).filter(|&(_, &share)| share > 0.0);
        let mut taken = Bits::EMPTY;
        let take = |(members, _): (&[u16], _)| {
            let copy: Bits<W> = members.iter().map(|&vertex| usize::from(vertex)).collect();
            (!copy.intersects(taken)).then(|| taken |= copy).map(|()| copy)
        };
        copies.sorted_by(|(_, one), (_, other)| other.total_cmp(one)).filter_map(take).collect()
    }

    /// Iterates until about `work` copies have been updated, and returns the weights reached.
    pub fn improve<const W: usize>(&mut self, host: &Host<W>, work: u64) -> Result<Weights, Stopped> {
        let mut loads = vec![0.0; self.weights.len()];
        for _ in 0..work / self.shares.len().max(1) as u64 {
            host.poll()?;
            for (copy, share) in self.members.chunks_exact(self.copy_order).zip(&mut self.shares) {
                let weight: f32 = copy.iter().map(|&vertex| self.weights[usize::from(vertex)]).sum();
                let old = std::mem::replace(share, (*share + (1.0 - weight) / self.copy_order as f32).max(0.0));
                copy.iter().for_each(|&vertex| loads[usize::from(vertex)] += 2.0 * *share - old);
            }
            for ((weight, load), copies) in self.weights.iter_mut().zip(&mut loads).zip(&self.copies_through) {
                *weight = (*weight + (std::mem::take(load) - 1.0) / copies.max(1.0)).clamp(0.0, 1.0);
            }
        }
        let mut weights = self.weights.iter().map(|weight| (weight * UNIT as f32) as u32).collect_vec();
        for copy in self.members.chunks_exact(self.copy_order) {
            let lack = UNIT.saturating_sub(copy.iter().map(|&vertex| weights[usize::from(vertex)]).sum());
            copy.iter().for_each(|&vertex| weights[usize::from(vertex)] += lack.div_ceil(self.copy_order as u32));
        }
        Ok(Weights(weights))
    }
}
