//! The vertices of a piece by degree, from which what a reply leaves follows in a few operations on whole sets.

use std::hint::select_unpredictable;

use matcher_graph::Bits;

use super::board::Board;

/// Higher degrees count as this one, which is enough to tell degrees 0, 1 and 2 after a round of P3.
const MOST_DEGREE: usize = 6;

/// A copy or any other set, and the vertices that have at least one, two and three neighbours in it.
#[derive(Clone, Copy, Default)]
pub(super) struct Footprint<const W: usize> {
    pub copy: Bits<W>,
    pub beside: [Bits<W>; 3],
}

impl<const W: usize> Footprint<W> {
    #[inline(always)]
    pub(super) fn of(board: &Board<W>, copy: Bits<W>) -> Self {
        let [mut once, mut twice, mut thrice] = [Bits::EMPTY; 3];
        for vertex in copy {
            thrice |= twice & board.neighbours(vertex);
            twice |= once & board.neighbours(vertex);
            once |= board.neighbours(vertex);
        }
        Self { copy, beside: [once, twice, thrice] }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Degrees<const W: usize> {
    pub piece: Bits<W>,
    /// The vertices with more than 0, 1, 2, … neighbours.
    pub over: [Bits<W>; MOST_DEGREE],
    pub edges: usize,
    /// Some vertices of one component, and usually all.
    joined: Bits<W>,
}

impl<const W: usize> Degrees<W> {
    /// For any vertices that each have a neighbour among the rest.
    #[inline(always)]
    pub(super) fn of(board: &Board<W>, piece: Bits<W>) -> Self {
        let (mut over, mut ends, mut joined) = ([Bits::EMPTY; MOST_DEGREE], 0, piece.lowest());
        for vertex in piece {
            let near = board.neighbours(vertex) & piece;
            for degree in (1..MOST_DEGREE).rev() {
                over[degree] |= over[degree - 1] & near;
            }
            over[0] |= near;
            ends += near.len();
            let star = near | Bits::single(vertex);
            joined |= select_unpredictable(joined.intersects(star), star, Bits::EMPTY);
        }
        Self { piece, over, edges: ends / 2, joined }
    }

    #[inline(always)]
    pub(super) fn is_connected(&self, board: &Board<W>) -> bool {
        let mut apart = self.piece - self.joined;
        while !apart.is_empty() {
            let before = apart;
            for vertex in before {
                let is_joined = board.neighbours(vertex).intersects(self.piece - apart);
                apart -= select_unpredictable(is_joined, Bits::single(vertex), Bits::EMPTY);
            }
            if apart == before {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    pub(super) fn leaves(&self) -> Bits<W> {
        self.over[0] - self.over[1]
    }

    /// The first vertex of least degree `among` some.
    #[inline(always)]
    pub(super) fn loneliest(&self, board: &Board<W>, among: Bits<W>) -> Option<usize> {
        let mut least = Bits::EMPTY;
        for &over in self.over[1..].iter().rev() {
            least = select_unpredictable(among.is_subset(over), least, among - over);
        }
        least.first().or_else(|| (!among.is_empty()).then(|| board.loneliest(among, self.piece)))
    }

    /// The vertices that have more neighbours than `degree` once a copy is gone. Of a larger copy than P3, it may hold too many.
    #[inline(always)]
    pub(super) fn over_after(&self, degree: usize, &Footprint { copy, beside }: &Footprint<W>) -> Bits<W> {
        let over = &self.over[degree..degree + 4];
        ((over[0] - beside[0]) | (over[1] - beside[1]) | (over[2] - beside[2]) | over[3]) - copy
    }

    /// What a copy leaves, less lone vertices and the lone pairs that are too short for the pattern. It may not be connected.
    #[inline(always)]
    pub(super) fn rest(&self, board: &Board<W>, footprint: &Footprint<W>) -> Bits<W> {
        let mut rest = self.over_after(0, footprint);
        let leaves = if board.copy_len > 2 { rest - self.over_after(1, footprint) } else { Bits::EMPTY };
        // One leaf of a pair is new. There are seldom over three, so taking them in threes spares a branch.
        let mut new = leaves & footprint.beside[0];
        loop {
            for _ in 0..3 {
                let leaf = new.lowest();
                let partner = board.neighbours_of_first(new) & leaves;
                rest -= select_unpredictable(partner.is_empty(), partner, partner | leaf);
                new -= leaf;
            }
            if new.is_empty() {
                return rest;
            }
        }
    }
}
