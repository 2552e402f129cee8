//! Turns a piece of a symmetric graph so that the first cut crosses it where it is thinnest.
//!
//! An automorphism keeps the score, so any image of the piece may be cut in its place. The cut itself stays where it is,
//! and so the same regions keep coming up.

use itertools::Itertools;
use matcher_graph::Bits;

use crate::Technique;
use crate::search::automorphisms::Automorphisms;
use crate::search::board::Board;
use crate::search::toolkit::fired;

/// Each is weighed for every piece.
const MOST_TURNS: usize = 256;

/// An automorphism, the vertices that it takes to one side of the cut, and those of them with an edge across.
pub(super) struct Turn<const W: usize> {
    automorphism: usize,
    side: Bits<W>,
    border: Bits<W>,
}

/// One turn for each way that the cut at `side` can lie in the graph.
pub(super) fn turns<const W: usize>(board: &Board<W>, group: &Automorphisms<W>, side: Bits<W>) -> Vec<Turn<W>> {
    let all = board.vertices();
    let turn = |automorphism| {
        let side =
            all.iter().filter(|&vertex| group.image(automorphism, Bits::single(vertex)).intersects(side)).collect();
        Turn { automorphism, side, border: side & board.around(all - side) }
    };
    (0..group.order).map(turn).unique_by(|turn| turn.side.min(all - turn.side)).take(MOST_TURNS).collect()
}

/// The image of the plain `piece` in which the cut has the fewest edges for the vertices that it parts.
#[inline(always)]
pub(super) fn thinnest<const W: usize>(
    board: &Board<W>,
    group: &Automorphisms<W>,
    turns: &[Turn<W>],
    piece: Bits<W>,
) -> Bits<W> {
    let mut best = (usize::MAX, 0);
    for &Turn { automorphism, side, border } in turns {
        let (mut edges, smaller) = (0, (piece & side).len().min((piece - side).len()));
        for vertex in border & piece {
            edges += board.degree(vertex, piece - side);
        }
        if super::divides(smaller, piece.len()) {
            best = best.min((((edges + 1) << 16) / (smaller + 10), automorphism));
        }
    }
    if best.1 > 0 {
        fired(Technique::Turns);
    }
    group.image(best.1, piece)
}
