//! Graphs so small that one word holds all their edges.
//!
//! Sweeps solve these by the million, so there is nothing to set up. Taking a copy squeezes its rows and columns out of
//! the word, and a graph of up to seven vertices is an index into a table that the whole process fills as it goes.
//!
//! ```text
//! bit    0    1    2    3    4    5    6
//! edge  0-1  0-2  1-2  0-3  1-3  2-3  0-4 ...
//! ```

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use matcher_graph::Bits;

use crate::cpu::{accelerated, extract};
use crate::rules::Shape;
use crate::{Game, Player};

pub(crate) const MOST_ORDER: usize = 11;
const TABLE_ORDER: usize = 7;

/// For each built-in game and labelled graph, one more than the value, or 0. Pages that are never used cost nothing.
static TABLES: [[AtomicU8; 1 << pairs(TABLE_ORDER)]; 8] = [const { [const { AtomicU8::new(0) }; _] }; _];

/// For each vertex, the bits of the edges at it.
const EDGES_AT: [u64; 16] = {
    let (mut edges_at, mut high) = ([0; 16], 1);
    while high < MOST_ORDER {
        let mut low = 0;
        while low < high {
            edges_at[low] |= 1 << (pairs(high) + low);
            edges_at[high] |= 1 << (pairs(high) + low);
            low += 1;
        }
        high += 1;
    }
    edges_at
};

const fn pairs(order: usize) -> usize {
    order * order.saturating_sub(1) / 2
}

/// The edges among at most 16 `vertices`, renumbered from 0.
#[inline(always)]
pub(crate) fn edge_bits<const W: usize>(neighbours: impl Fn(usize) -> Bits<W>, vertices: Bits<W>) -> u128 {
    let (mut edges, mut order) = (0, 0);
    for vertex in vertices {
        let mut row = 0;
        for word in (0..W).rev() {
            row = row << vertices.0[word].count_ones() | extract(neighbours(vertex).0[word], vertices.0[word]);
        }
        edges |= u128::from(row % (1 << order)) << pairs(order);
        order += 1;
    }
    edges
}

/// A built-in game, ready for small graphs.
pub(crate) struct Small {
    shape: Shape,
    copy_len: u8,
    initiator: Player,
    table: &'static [AtomicU8; 1 << pairs(TABLE_ORDER)],
}

impl Small {
    /// `None` unless the pattern is K2 or P3.
    pub(crate) fn new(game: &Game) -> Option<Self> {
        let (table, Game { pattern, initiator }) = (&TABLES[game.built_in()?], game);
        Some(Self { shape: pattern.shape.clone(), copy_len: pattern.order() as u8, initiator: *initiator, table })
    }

    /// The value of the subgraph on at most [`MOST_ORDER`] `vertices`.
    #[inline(always)]
    pub(crate) fn value<const W: usize>(&self, neighbours: impl Fn(usize) -> Bits<W>, vertices: Bits<W>) -> usize {
        self.value_without(edge_bits(neighbours, vertices) as u64, vertices.len(), Bits::EMPTY)
    }

    #[inline(always)]
    fn value_without(&self, edges: u64, mut order: usize, gone: Bits<1>) -> usize {
        let mut kept = u64::MAX;
        for vertex in gone {
            kept &= !EDGES_AT[vertex % 16];
            order -= 1;
        }
        let edges = extract(edges, kept);
        let Some(entry) = self.table.get(edges as usize) else { return self.search(edges, order) };
        usize::from(entry.load(Relaxed)).checked_sub(1).unwrap_or_else(|| {
            let value = self.search(edges, order);
            entry.store(value as u8 + 1, Relaxed);
            value
        })
    }

    fn search(&self, edges: u64, order: usize) -> usize {
        accelerated(
            #[inline(always)]
            || {
                let mut rows = [Bits::EMPTY; 16];
                let mut fewest = usize::MAX;
                for vertex in 0..order {
                    let (others, below) = (extract(edges, EDGES_AT[vertex % 16]), (1 << vertex) - 1);
                    rows[vertex % 16] = Bits([others & below | (others & !below) << 1]);
                    fewest = fewest.min(rows[vertex % 16].len() << 4 | vertex);
                }
                let all = Bits::below(order);
                let most = (order as u8 / self.copy_len) as isize;
                let (sign, ideal) = if self.initiator == Player::Max { (1, most) } else { (-1, -1) };

                // Scores are rounds as the initiator counts them. A vertex of least degree is the likeliest opening.
                let mut best = isize::MIN;
                let (mut opening, mut untried) = (fewest % 16, all);
                while best < ideal && untried.contains(opening) {
                    let mut worst = isize::MAX;
                    let _ = self.shape.for_each_copy(
                        |vertex| rows[vertex % 16],
                        all,
                        opening,
                        #[inline(always)]
                        |copy| {
                            worst = worst.min(sign * (1 + self.value_without(edges, order, copy) as isize));
                            if worst > best { Continue(()) } else { Break(()) }
                        },
                    );
                    best = if worst == isize::MAX { best } else { best.max(worst) };
                    untried.remove(opening);
                    opening = untried.first().unwrap_or(opening);
                }
                if best == isize::MIN { 0 } else { best.unsigned_abs() }
            },
        )
    }
}
