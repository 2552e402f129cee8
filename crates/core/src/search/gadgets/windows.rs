//! Finds the parts of a graph that hang from a few vertices.

use matcher_graph::Bits;

use crate::search::board::Board;

/// Vertices whose only other neighbours are the `terminals`.
pub(in crate::search) struct Window<const W: usize> {
    pub interior: Bits<W>,
    pub terminals: Bits<W>,
}

const MOST_TERMINALS: usize = 2;

/// Eliminates vertices of low degree one by one, joining the neighbours of each, as for a tree decomposition.
/// Each gives a window that holds it and all that hung from it, so inner windows come before outer ones.
pub(super) fn windows<const W: usize>(board: &Board<W>) -> Vec<Window<W>> {
    let mut joined: Vec<_> = (0..board.order).map(|vertex| board.neighbours(vertex)).collect();
    let mut hanging: Vec<_> = (0..board.order).map(Bits::<W>::single).collect();
    let mut costs: Vec<_> = joined.iter().map(|neighbours| (neighbours.len(), 1)).collect();
    let (mut left, mut windows) = (Bits::<W>::below(board.order), Vec::new());
    while let Some(vertex) = left.iter().min_by_key(|&vertex| costs[vertex])
        && joined[vertex].len() <= MOST_TERMINALS
    {
        left.remove(vertex);
        let (interior, terminals) = (hanging[vertex], joined[vertex]);
        for terminal in terminals {
            joined[terminal] = ((joined[terminal] | terminals) & left) - Bits::single(terminal);
            hanging[terminal] |= interior;
            costs[terminal] = (joined[terminal].len(), hanging[terminal].len());
        }
        if interior.len() >= super::LEAST_INTERIOR {
            windows.push(Window { interior, terminals });
        }
    }
    windows
}
