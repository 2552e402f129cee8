//! Orders the vertices so that few finished ones border on unfinished ones at any time.
//! A search that branches in this order meets the same few remainders again and again.

use std::cmp::Reverse;

use itertools::Itertools;
use matcher_graph::Bits;

use super::host::Host;

/// The vertices of `within`, each component in whichever of two orders has the narrower border.
pub fn sweep_order<const W: usize>(host: &Host<W>, within: Bits<W>) -> Vec<usize> {
    let narrowest = |component: Bits<W>| {
        let far = *breadth_first(host, component, component.first()?).last()?;
        let orders = [breadth_first(host, component, far), by_elimination(host, component)];
        orders.into_iter().min_by_key(|order| border(host, component, order))
    };
    host.graph.components(within).filter_map(narrowest).flatten().collect()
}

/// Suits strips and grids.
fn breadth_first<const W: usize>(host: &Host<W>, component: Bits<W>, start: usize) -> Vec<usize> {
    let (mut order, mut unseen) = (vec![start], component - Bits::single(start));
    for next in 0..component.len() {
        let fresh = host.neighbours(order[next]) & unseen;
        order.extend(fresh);
        unseen -= fresh;
    }
    order
}

/// Suits tree-like graphs: the tree of a minimum-degree elimination, children first, the largest branch leading.
fn by_elimination<const W: usize>(host: &Host<W>, component: Bits<W>) -> Vec<usize> {
    let mut rows = (0..host.graph.order()).map(|vertex| host.neighbours(vertex)).collect_vec();
    let (mut left, mut branches) = (component, Vec::<(Bits<W>, Vec<usize>)>::new());
    while let Some(vertex) = left.iter().min_by_key(|&vertex| (rows[vertex] & left).len()) {
        left.remove(vertex);
        let beside = rows[vertex] & left;
        beside.iter().for_each(|other| rows[other] |= beside - Bits::single(other));
        let children = branches.extract_if(.., |(beside, _)| beside.contains(vertex)).map(|(_, branch)| branch);
        let branch = children.sorted_by_key(|branch| Reverse(branch.len())).flatten().chain([vertex]).collect();
        branches.push((beside, branch));
    }
    branches.into_iter().flat_map(|(_, branch)| branch).collect()
}

/// Adds up, over the steps, a power of how many unfinished vertices border on finished ones.
fn border<const W: usize>(host: &Host<W>, mut left: Bits<W>, order: &[usize]) -> u64 {
    let mut touched = Bits::EMPTY;
    let width = |&vertex: &usize| {
        left.remove(vertex);
        touched |= host.neighbours(vertex);
        ((touched & left).len() as u64).pow(4)
    };
    order.iter().map(width).sum()
}
