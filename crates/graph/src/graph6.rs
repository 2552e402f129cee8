//! The graph6 encoding: the order, then the lower triangle of the matrix row by row, six bits to a character.
//!
//! A row of the triangle is the low bits of a row of [`Graph`], so both directions move whole words.

use crate::{Bits, Graph, MAX_ORDER};

/// Why a string is not a graph6 or sparse6 graph.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Graph6Error {
    /// This byte is not one of `?` to `~`.
    #[error("the byte `{}` is outside the graph6 range, `?` to `~`", .0.escape_ascii())]
    Byte(u8),
    /// The string ends before its order does.
    #[error("there is no order at the start of the graph")]
    NoOrder,
    /// The order is over [`MAX_ORDER`].
    #[error("{0} vertices is over the limit of {MAX_ORDER}")]
    TooLarge(u64),
    /// The string is shorter or longer than its order demands.
    #[error(
        "the graph is {}: order {order} takes {expected} characters, not {found}",
        if found < expected { "cut short" } else { "too long" }
    )]
    Length {
        /// The order that the string states.
        order: usize,
        /// The length of a string of that order.
        expected: usize,
        /// The length of this one.
        found: usize,
    },
    /// The string is too long by just its doubled backslashes.
    #[error("the graph is too long: a backslash was doubled in copying; write `\\` for each `\\\\`")]
    DoubledBackslash,
    /// The string is in digraph6.
    #[error("this is digraph6, and directed graphs are not supported")]
    Directed,
    /// A sparse6 string joins this vertex to itself.
    #[error("vertex {0} has a loop, and loops are not supported")]
    Loop(usize),
    /// A sparse6 string ends within an edge, or runs past its last vertex.
    #[error("the sparse6 graph is cut short, or has an edge beyond its last vertex")]
    Damaged,
}

/// What is added to six bits to make them printable.
pub(crate) const BIAS: u8 = b'?';

/// Six bits backwards: graph6 puts the first bit highest, and a row has it lowest.
const REVERSED: [u8; 64] = {
    let (mut table, mut bits) = ([0; 64], 0);
    while bits < 64 {
        table[bits] = (bits as u8).reverse_bits() >> 2;
        bits += 1;
    }
    table
};

/// Four bits, each moved to the foot of its own 16.
const SPREAD: [u64; 16] = {
    let (mut table, mut bits) = ([0; 16], 0);
    while bits < 16 {
        table[bits] = (bits as u64 * 0x0000_2000_4000_8001) & 0x0001_0001_0001_0001;
        bits += 1;
    }
    table
};

impl Graph {
    /// Decodes one graph6 string, or a sparse6 string, which starts with `:`.
    ///
    /// ```
    /// use matcher_graph::Graph;
    /// assert_eq!(Graph::from_graph6("Ch")?, Graph::from_edges(4, [(0, 1), (1, 2), (2, 3)]));
    /// # Ok::<(), matcher_graph::Graph6Error>(())
    /// ```
    pub fn from_graph6(text: impl AsRef<[u8]>) -> Result<Self, Graph6Error> {
        let mut graph = Self::default();
        graph.read_graph6(text.as_ref()).map(|()| graph)
    }

    /// Becomes the graph that `text` encodes, in the same allocation if the order is the same.
    #[inline]
    pub fn read_graph6(&mut self, text: &[u8]) -> Result<(), Graph6Error> {
        match text {
            [b':', text @ ..] => crate::sparse6::decode(text).map(|graph| *self = graph),
            [b'&', ..] => Err(Graph6Error::Directed),
            _ => decode(text, self),
        }
    }

    /// The graph6 string of this labelled graph.
    pub fn to_graph6(&self) -> String {
        let mut text = Vec::new();
        self.write_graph6(&mut text);
        String::from_utf8(text).expect("graph6 is ASCII")
    }

    /// Appends the graph6 string of this labelled graph to `text`.
    pub fn write_graph6(&self, text: &mut Vec<u8>) {
        let order = self.order();
        text.reserve(4 + body_length(order));
        if order < 63 {
            text.push(order as u8 + BIAS);
        } else {
            text.extend([63, order >> 12, order >> 6 & 63, order & 63].map(|digit| digit as u8 + BIAS));
        }
        let mut write = |bits: u128, characters: usize| {
            let character = |index: usize| REVERSED[(bits >> (6 * index)) as usize & 63] + BIAS;
            let end = text.len() + characters;
            text.extend_from_slice(&std::array::from_fn::<u8, 10, _>(character));
            text.truncate(end);
        };
        let (mut pending, mut count, words) = (0u128, 0, order.div_ceil(64));
        for vertex in 1..order {
            for word in 0..vertex.div_ceil(64) {
                let width = (vertex - 64 * word).min(64);
                pending |= u128::from(self.matrix[vertex * words + word] & low_bits(width)) << count;
                count += width;
                while count >= 60 {
                    write(pending, 10);
                    (pending, count) = (pending >> 60, count - 60);
                }
            }
        }
        write(pending, count.div_ceil(6));
    }
}

fn decode(text: &[u8], graph: &mut Graph) -> Result<(), Graph6Error> {
    check_bytes(text)?;
    let (order, body) = split_order(text)?;
    if body.len() != body_length(order) {
        let (found, expected) = (text.len(), text.len() - body.len() + body_length(order));
        let doubled = String::from_utf8_lossy(text).matches(r"\\").count();
        let length = Graph6Error::Length { order, expected, found };
        return Err(if found == expected + doubled { Graph6Error::DoubledBackslash } else { length });
    }
    if graph.order() != order {
        *graph = Graph::edgeless(order);
    }
    if order <= 16 {
        fill_small(&mut graph.matrix, body)
    } else {
        fill(&mut graph.matrix, order, body)
    }
    Ok(())
}

/// For the orders that are swept by the million: the triangle fits one number, and no branch depends on the edges.
fn fill_small(matrix: &mut [u64], body: &[u8]) {
    let mut triangle = unpack(body);
    for (vertex, row) in matrix.iter_mut().enumerate() {
        *row = triangle as u64 & ((1 << (vertex % 16)) - 1);
        triangle >>= vertex % 16;
    }
    // The transpose, in lanes of 16 bits.
    let mut columns = [0u64; 4];
    for &row in matrix.iter().rev() {
        columns = std::array::from_fn(|four| columns[four] << 1 | SPREAD[(row >> (4 * four)) as usize & 15]);
    }
    for (vertex, row) in matrix.iter_mut().enumerate() {
        *row |= columns[vertex / 4 % 4] >> (16 * (vertex % 4)) & 0xffff;
    }
}

fn fill(matrix: &mut [u64], order: usize, body: &[u8]) {
    matrix.fill(0);
    let mut groups = body.chunks(10);
    let (mut pending, mut count, words) = (0u128, 0, order.div_ceil(64));
    for vertex in 1..order {
        for word in 0..vertex.div_ceil(64) {
            let width = (vertex - 64 * word).min(64);
            while count < width {
                (pending, count) = (pending | unpack(groups.next().unwrap_or_default()) << count, count + 60);
            }
            let lower = pending as u64 & low_bits(width);
            (pending, count) = (pending >> width, count - width);
            matrix[vertex * words + word] = lower;
            for bit in Bits([lower]) {
                matrix[(64 * word + bit) * words + vertex / 64] |= 1 << (vertex % 64);
            }
        }
    }
}

/// The bits of up to 21 characters, the first lowest.
#[inline]
fn unpack(characters: &[u8]) -> u128 {
    characters.iter().rev().fold(0, |bits, byte| bits << 6 | u128::from(REVERSED[usize::from(byte - BIAS) & 63]))
}

/// Whether `text`, if it decodes at all, is just what [`Graph::write_graph6`] writes: a short order and no stray bits.
#[inline]
pub fn is_normal(text: &[u8]) -> bool {
    let [first @ BIAS..b'~', .., last] = *text else { return false };
    let order = usize::from(first - BIAS);
    let padding = 6 * body_length(order) - order * order.saturating_sub(1) / 2;
    last.wrapping_sub(BIAS).trailing_zeros() as usize >= padding
}

/// Checks that every byte is in the range that graph6 and sparse6 use.
pub fn check_bytes(text: &[u8]) -> Result<(), Graph6Error> {
    text.iter().find(|byte| byte.wrapping_sub(BIAS) > 63).map_or(Ok(()), |&byte| Err(Graph6Error::Byte(byte)))
}

/// The order that checked bytes start with, and the rest of them.
pub fn split_order(text: &[u8]) -> Result<(usize, &[u8]), Graph6Error> {
    let split = match text {
        [b'~', b'~', rest @ ..] => rest.split_at_checked(6),
        [b'~', rest @ ..] => rest.split_at_checked(3),
        _ => text.split_at_checked(1),
    };
    let (digits, body) = split.ok_or(Graph6Error::NoOrder)?;
    let order = digits.iter().fold(0, |order, byte| order << 6 | u64::from(byte - BIAS));
    if order > MAX_ORDER as u64 { Err(Graph6Error::TooLarge(order)) } else { Ok((order as usize, body)) }
}

fn body_length(order: usize) -> usize {
    (order * order.saturating_sub(1) / 2).div_ceil(6)
}

/// The lowest `width` bits, for a width from 1 to 64.
fn low_bits(width: usize) -> u64 {
    u64::MAX >> (64 - width)
}
