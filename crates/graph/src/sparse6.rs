//! Decodes sparse6: the order, then pairs of a bit, which steps to the next vertex, and a vertex number.

use crate::graph6::{BIAS, check_bytes, split_order};
use crate::{Graph, Graph6Error};

/// Decodes what follows the `:`. A repeated edge counts once.
pub fn decode(text: &[u8]) -> Result<Graph, Graph6Error> {
    check_bytes(text)?;
    let (order, body) = split_order(text)?;
    let mut graph = Graph::edgeless(order);
    for_each_edge(order, body, |u, v| graph.add_edge(u, v))?;
    Ok(graph)
}

/// Applies what follows the `;` of an incremental line: the edges in which the next graph differs from `graph`.
pub fn apply_changes(mut graph: Graph, body: &[u8]) -> Result<Graph, Graph6Error> {
    check_bytes(body)?;
    for_each_edge(graph.order(), body, |u, v| match graph.has_edge(u, v) {
        true => graph.remove_edge(u, v),
        false => graph.add_edge(u, v),
    })?;
    Ok(graph)
}

fn for_each_edge(order: usize, body: &[u8], mut visit: impl FnMut(usize, usize)) -> Result<(), Graph6Error> {
    let width = order.next_power_of_two().ilog2() as usize;
    let (mut bytes, mut pending, mut count) = (body.iter(), 0, 0);
    let (mut current, mut unread) = (0, 6 * body.len());
    while unread > width {
        while count <= width {
            (pending, count) = (pending << 6 | bytes.next().map_or(0, |byte| usize::from(byte - BIAS)), count + 6);
        }
        count -= width + 1;
        let pair = pending >> count;
        pending &= (1 << count) - 1;
        let other = pair & ((1 << width) - 1);
        current += pair >> width;
        if current.max(other) >= order {
            break;
        } else if other > current {
            current = other;
        } else if other == current {
            return Err(Graph6Error::Loop(current));
        } else {
            visit(other, current);
        }
        unread -= width + 1;
    }
    // Only padding may be left, and that is less than a character.
    if unread < 6 { Ok(()) } else { Err(Graph6Error::Damaged) }
}
