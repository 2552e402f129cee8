//! The graph6 encoding.

use crate::{Graph, MAX_ORDER};

/// Why a string is not a graph6 graph.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Graph6Error(&'static str);

impl Graph {
    /// Decodes one graph6 string.
    pub fn from_graph6(text: impl AsRef<[u8]>) -> Result<Self, Graph6Error> {
        let text = text.as_ref();
        if text.iter().any(|byte| !(63..=126).contains(byte)) {
            return Err(Graph6Error("a byte is outside the graph6 range"));
        }
        let (digits, body) = match text {
            [b'~', rest @ ..] => rest.split_at_checked(3),
            _ => text.split_at_checked(1),
        }
        .ok_or(Graph6Error("there is no order"))?;
        let order = digits.iter().fold(0, |order, byte| order << 6 | usize::from(byte - 63));
        if order > MAX_ORDER || body.len() != (order * order.saturating_sub(1) / 2).div_ceil(6) {
            return Err(Graph6Error("the length does not fit the order"));
        }
        let edges = pairs(order).enumerate().filter(|(bit, _)| (body[bit / 6] - 63) >> (5 - bit % 6) & 1 == 1);
        Ok(Self::from_edges(order, edges.map(|(_, pair)| pair)))
    }

    /// The graph6 string of this labelled graph.
    pub fn to_graph6(&self) -> String {
        let order = self.order();
        let mut digits = if order < 63 { vec![order] } else { vec![63, order >> 12, order >> 6 & 63, order & 63] };
        let start = digits.len();
        digits.resize(start + (order * order.saturating_sub(1) / 2).div_ceil(6), 0);
        for bit in self.edges().map(|(u, v)| v * (v - 1) / 2 + u) {
            digits[start + bit / 6] |= 32 >> (bit % 6);
        }
        digits.into_iter().map(|digit| char::from(digit as u8 + 63)).collect()
    }
}

fn pairs(order: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..order).flat_map(|v| (0..v).map(move |u| (u, v)))
}
