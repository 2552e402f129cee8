//! The smallest maximal packing of K2 or P3 in a narrow graph, such as a tree, a MOP or a strip, in linear time.
//!
//! Mark each vertex as covered or not, and let each edge put a load on its ends:
//!
//! ```text
//! an edge of a copy                  2 on an end of the copy, 1 on its centre
//! an edge between uncovered ones     2 on each for P3, and it is forbidden for K2
//! any other edge                     nothing
//! ```
//!
//! The maximal packings are just the markings in which covered vertices carry exactly 2, and the others at most 2.
//! The vertices are finished in turn. For each state of the unfinished vertices beside a finished part of the graph,
//! a table holds the fewest covered vertices in that part.

use rustc_hash::FxHashMap;

use super::host::{Host, Stopped};
use crate::Reservation;

/// Four bits for each vertex that is in play: its load, and [`UNCOVERED`].
type State = u128;

const UNCOVERED: State = 8;
const SLOTS: usize = 32;
const ONES: State = State::MAX / 15;

/// The states that an edge allows its ends.
const ANY_EDGE: [[State; 2]; 3] = [[0, 0], [0, UNCOVERED], [UNCOVERED, 0]];
const K2_EDGE: [[State; 2]; 1] = [[2, 2]];
const P3_EDGE: [[State; 2]; 3] = [[2, 1], [1, 2], [UNCOVERED + 2, UNCOVERED + 2]];

struct Table {
    /// The lowest bit of each slot that the states speak of.
    slots: State,
    covered: FxHashMap<State, usize>,
    _memory: Option<Reservation>,
}

/// The number of copies, found by finishing the vertices in `order`. It stops if that takes more than `work` steps.
pub fn smallest<const W: usize>(host: &Host<W>, order: &[usize], mut work: usize) -> Result<usize, Stopped> {
    let edge_states = ANY_EDGE.iter().chain(if host.copy_order == 2 { &K2_EDGE[..] } else { &P3_EDGE });
    let (mut in_play, mut unfinished, mut tables) = ([None; SLOTS], host.vertices(), Vec::<Table>::new());
    for &vertex in order {
        unfinished.remove(vertex);
        let own = slot_of(vertex, &mut in_play)?;
        let mut table = Table::listing(own, [0, own * UNCOVERED]);
        for part in tables.extract_if(.., |part| part.slots & own != 0) {
            table = table.join(&part, host, &mut work)?;
        }
        for neighbour in host.neighbours(vertex) & unfinished {
            let other = slot_of(neighbour, &mut in_play)?;
            let edge = Table::listing(own | other, edge_states.clone().map(|[near, far]| own * near + other * far));
            table = table.join(&edge, host, &mut work)?;
        }
        in_play[own.ilog2() as usize / 4] = None;
        tables.push(table.finish(own));
    }
    Ok(tables.iter().map(|component| component.covered[&0]).sum::<usize>() / host.copy_order)
}

fn slot_of(vertex: usize, in_play: &mut [Option<usize>; SLOTS]) -> Result<State, Stopped> {
    let place = |wanted| in_play.iter().position(|&held| held == wanted);
    let place = place(Some(vertex)).or_else(|| place(None)).ok_or(Stopped)?;
    in_play[place] = Some(vertex);
    Ok(1 << (4 * place))
}

impl Table {
    fn listing(slots: State, states: impl IntoIterator<Item = State>) -> Self {
        Self { slots, covered: states.into_iter().map(|state| (state, 0)).collect(), _memory: None }
    }

    fn offer(&mut self, state: State, covered: usize) {
        self.covered.entry(state).and_modify(|fewest| *fewest = covered.min(*fewest)).or_insert(covered);
    }

    /// The table of two parts that share no edge.
    fn join<const W: usize>(&self, other: &Self, host: &Host<W>, work: &mut usize) -> Result<Self, Stopped> {
        *work = work.checked_sub(self.covered.len().saturating_mul(other.covered.len())).ok_or(Stopped)?;
        let (marks, shared) = (ONES * UNCOVERED, (self.slots & other.slots) * UNCOVERED);
        let (mut joined, mut memory) = (Self::listing(self.slots | other.slots, []), host.budget.reservation());
        for (&one, &one_covered) in &self.covered {
            for (&another, &another_covered) in &other.covered {
                let loads = (one & !marks) + (another & !marks);
                let is_overloaded = (loads + ONES) & (ONES * 4) != 0;
                if (one ^ another) & shared == 0 && !is_overloaded {
                    joined.offer(loads | (one | another) & marks, one_covered + another_covered);
                    // Room for the map, and for the one twice its size that replaces it.
                    memory.resize(3 * joined.covered.capacity() * size_of::<(State, usize)>()).map_err(|_| Stopped)?;
                }
                if !host.step() {
                    return Err(Stopped);
                }
            }
        }
        Ok(Self { _memory: Some(memory), ..joined })
    }

    /// Drops the slot of a vertex that has no more edges to come.
    fn finish(self, slot: State) -> Self {
        let mut finished = Self { _memory: self._memory, ..Self::listing(self.slots & !slot, []) };
        for (state, covered) in self.covered {
            let (own, others) = (state >> slot.ilog2() & 15, state & !(slot * 15));
            if own >= 2 {
                finished.offer(others, covered + usize::from(own < UNCOVERED));
            }
        }
        finished
    }
}

#[test]
fn the_tables_agree_with_trying_every_packing() {
    use itertools::Itertools;

    use crate::{Budget, Graph, Pattern, smallest_maximal_packing};

    let (mut rng, budget) = (fastrand::Rng::with_seed(1), Budget::default());
    for pattern in [Pattern::edge(), Pattern::star()].iter().cycle().take(200) {
        let mut order = (0..rng.usize(..=10)).collect_vec();
        let graph = Graph::from_edges(
            order.len(),
            (0..order.len()).array_combinations().map(|[u, v]| (u, v)).filter(|_| rng.u8(..3) == 0),
        );
        rng.shuffle(&mut order);
        let copies = smallest(&Host::<1>::new(&graph, pattern, &budget), &order, usize::MAX).ok();
        assert_eq!(copies, smallest_maximal_packing(&graph, pattern, &budget).ok(), "{graph:?} {pattern}");
    }
}
