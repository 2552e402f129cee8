//! A lower bound in star/min, from disjoint *parts* that are each worth half a round or a whole one.
//!
//! | part                                                                               | halves |
//! |------------------------------------------------------------------------------------|--------|
//! | a copy                                                                             | 1      |
//! | a square                                                                           | 2      |
//! | a path of five vertices, whose *middle* has no other neighbour and is not exposed  | 2      |
//!
//! No move from outside a part can take a middle, and any other vertex of a larger part leaves a copy behind. So a vertex
//! that is taken from outside costs at most a half, and Maximizer can make each move cost no more halves than it scores:
//!
//! | Minimizer's move                          | the reply                         | halves lost | scored |
//! |-------------------------------------------|-----------------------------------|-------------|--------|
//! | opens between two vertices of its part    | those two                         | 2 at most   | 2      |
//! | opens at the end of a part                | the next vertex, and any other    | 1 + 1       | 2      |
//! | opens in no part                          | any                               | 1 + 1       | 2      |
//! | a short [visit](super::regions)           |                                   | 1           | 1      |
//! | an exit, with a leaf and its neighbour    |                                   | 1           | 1      |
//!
//! A leaf that is in a part is at its end, next to that neighbour. The game goes on while any part is left.
//! With copies alone, this is the paper's bound of half the packing number, so it counts as a theorem.

use matcher_graph::Bits;

use super::board::Board;
use super::degrees::Footprint;
use super::score::Score;
use crate::cpu::accelerated;
use crate::rules::Shape;

/// The search for parts gives up after this many tries beyond one for each half.
const PATIENCE: usize = 8;

pub(super) struct Halves<const W: usize> {
    in_squares: Bits<W>,
}

/// The vertices from which parts may still be made. A path of five is made as two copies that share its middle.
#[derive(Clone, Copy)]
struct Stock<const W: usize> {
    left: Bits<W>,
    middles: Bits<W>,
    /// The middles that are in one copy already. A second copy may not share its other end.
    shared: Bits<W>,
}

impl<const W: usize> Halves<W> {
    pub(super) fn new(board: &Board<W>) -> Option<Self> {
        let in_square = |&vertex: &usize| board.around_twice(board.neighbours(vertex)).1.len() > 1;
        (!board.max_initiates() && board.shape == Shape::Path { centre: true, end: false })
            .then(|| Self { in_squares: board.vertices().iter().filter(in_square).collect() })
    }

    /// Whether parts of `piece` are worth more than so many `halves`. `false` proves nothing.
    #[inline(always)]
    pub(super) fn exceed(&self, board: &Board<W>, piece: Bits<W>, exposed: Bits<W>, halves: Score) -> bool {
        let (count, stock) = ((halves + 1) as usize, Stock { left: piece, middles: piece, shared: Bits::EMPTY });
        self.has_room(stock, count) && {
            let [_, twice, thrice] = Footprint::of(board, piece).beside;
            self.find(board, Stock { middles: twice - thrice - exposed, ..stock }, count, &mut (count + PATIENCE))
        }
    }

    /// Against two copies, a square saves two vertices, and a path of five saves one.
    #[inline(always)]
    fn has_room(&self, Stock { left, middles, .. }: Stock<W>, count: usize) -> bool {
        let squares = (count / 2).min((left & self.in_squares).len() / 4);
        left.len() + 2 * squares + (count / 2 - squares).min((left & middles).len()) >= 3 * count
    }

    /// Puts the vertex of least degree into a part in each way, and then does without it.
    fn find(&self, board: &Board<W>, mut stock: Stock<W>, count: usize, tries: &mut usize) -> bool {
        accelerated(
            #[inline(always)]
            || {
                while count > 0 && *tries > 0 && self.has_room(stock, count) {
                    *tries -= 1;
                    let first = board.loneliest(stock.left, stock.left);
                    stock.left.remove(first);
                    let Stock { left, middles, shared } = stock;
                    let near = board.neighbours(first) & left;
                    for opposite in board.around_twice(near).1 & left {
                        let sides = near & board.neighbours(opposite);
                        let left = left - Bits::single(opposite) - sides.lowest() - (sides - sides.lowest()).lowest();
                        if count <= 2 || self.find(board, Stock { left, ..stock }, count - 2, tries) {
                            return true;
                        }
                    }
                    for second in near {
                        let (left, is_shared) =
                            (left - Bits::single(second), shared.contains(first) || shared.contains(second));
                        // The third vertex is always an end of the copy.
                        let mut thirds = (board.neighbours(second) | (near & Bits::below(second))) & left;
                        while !thirds.is_empty() {
                            let sharing = if is_shared { Bits::EMPTY } else { thirds & middles };
                            let third =
                                Bits::single(board.loneliest(if sharing.is_empty() { thirds } else { sharing }, left));
                            thirds -= third;
                            let kept = third & sharing;
                            let stock =
                                Stock { left: (left - third) | kept, middles: middles - third, shared: shared | kept };
                            let found = count == 1 || self.find(board, stock, count - 1, tries);
                            if found || *tries == 0 {
                                return found;
                            }
                        }
                    }
                }
                count == 0
            },
        )
    }
}

#[test]
fn the_smallest_parts_are_worth_what_the_table_says() {
    use matcher_graph::Graph;

    let game = crate::Game::new(crate::Pattern::star(), crate::Player::Min);
    let worth = |order: usize, edges: usize, exposed: u64| {
        let board = Board::<1>::new(&Graph::from_edges(order, (0..edges).map(|v| (v, (v + 1) % order))), &game);
        let halves = Halves::new(&board).unwrap();
        (0..).find(|&count| !halves.exceed(&board, board.vertices(), Bits([exposed]), count)).unwrap()
    };
    let paths = [2, 3, 4, 5, 6, 7, 8, 10].map(|order| worth(order, order - 1, 0));
    assert_eq!(paths, [0, 1, 1, 2, 2, 2, 3, 4]);
    assert_eq!([worth(3, 3, 0), worth(4, 4, 0b1111), worth(5, 4, 0b11011), worth(5, 4, 0b00100)], [1, 2, 2, 1]);
}
