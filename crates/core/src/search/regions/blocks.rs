//! Cuts a whole piece into many regions at once, each short enough to score exactly: *blocks*.
//!
//! Cutting a region again is sound, so the piece scores at most the sum of its blocks. On a long, narrow graph the best
//! places to cut often lose less than a round in all, and then the responder needs no search.

use itertools::Itertools;
use matcher_graph::Bits;

use crate::Technique;
use crate::search::board::Board;
use crate::search::score::{Range, Score};
use crate::search::toolkit::{fired, threshold};
use crate::search::{OrHalted, Worker};

/// A cut with more edges than this loses too much to be worth a block.
const MOST_EDGES: usize = 4;
const LEAST_LEN: usize = threshold(6);

impl<const W: usize> Worker<'_, W> {
    /// Bounds the plain `piece` by a row of blocks of at most `most_len` vertices, cut at the best of its narrow places.
    pub(in crate::search) fn bound_by_row(&mut self, piece: Bits<W>, most_len: usize) -> OrHalted<()> {
        // The least sum for the vertices before each place that blocks reach.
        let mut sums = vec![(Bits::EMPTY, 0)];
        for before in narrow_places(self.board, piece) {
            let mut least = None;
            for &(earlier, sum) in &sums {
                if (LEAST_LEN..=most_len).contains(&(before - earlier).len()) {
                    let sum = sum + self.score_block(piece, before - earlier)?;
                    least = Some(sum.min(least.unwrap_or(sum)));
                }
            }
            sums.extend(least.map(|least| (before, least)));
        }
        sums.pop_if(|(before, _)| *before == piece).inspect(|&(_, sum)| self.bound(piece, sum));
        Ok(())
    }

    /// The same by the parts of the graph's dissection, which suits a graph that branches.
    pub(in crate::search) fn bound_by_parts(&mut self, piece: Bits<W>, most_len: usize) -> OrHalted<()> {
        let mut parts = vec![piece];
        for &side in self.tools.regions.iter().flat_map(|regions| regions.sides(self.board)) {
            let halves =
                |part: Bits<W>| if part.len() > most_len { [part & side, part - side] } else { [part, Bits::EMPTY] };
            parts = parts.into_iter().flat_map(halves).filter(|part| !part.is_empty()).collect();
        }
        let sum = parts.into_iter().map(|part| self.score_block(piece, part)).sum::<OrHalted<Score>>()?;
        self.bound(piece, sum);
        Ok(())
    }

    fn score_block(&mut self, piece: Bits<W>, block: Bits<W>) -> OrHalted<Score> {
        self.step()?;
        self.exposing(self.board.cut(block, piece - block).0, |worker| worker.score(block))
    }

    fn bound(&mut self, piece: Bits<W>, sum: Score) {
        let (known, high) = (self.piece_range(piece), sum - sum.rem_euclid(self.board.points));
        if high < known.high {
            fired(Technique::Blocks);
            self.assume(piece, Range { high, ..known });
        }
    }
}

/// Ever longer beginnings of `piece`, up to all of it, each joined to the rest by few edges.
fn narrow_places<const W: usize>(board: &Board<W>, piece: Bits<W>) -> Vec<Bits<W>> {
    let cuts =
        piece.iter().map(|vertex| piece & Bits::below(vertex)).map(|side| (side, board.cut(side, piece - side).1));
    let narrow = cuts.tuple_windows().filter(|(before, here, after)| here.1 <= before.1.min(after.1).min(MOST_EDGES));
    narrow.map(|(_, (side, _), _)| side).chain([piece]).collect()
}
