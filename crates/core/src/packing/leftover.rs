//! How many vertices a maximal packing can leave over: no more than the largest set that holds no copy.
//!
//! That is found for ever longer beginnings of the graph, each bounding the search of the next, as in Östergård's method
//! for cliques. When that grows dear it starts afresh on the rest, and the *stretches* add up to a bound.

use matcher_graph::Bits;

use super::host::{Host, Stopped};
use super::sweep::sweep_order;

/// A stretch ends once a vertex has taken its share of this many looks for a copy.
const LOOKS: usize = 1 << 22;
/// Or at this length, since the search recurses once for each vertex.
const MOST_LEN: usize = 64;

/// No set of more than so many vertices `within` is free of copies.
pub fn most<const W: usize>(host: &Host<W>, within: Bits<W>) -> usize {
    let (mut stretch, mut saved) = (Stretch::default(), 0);
    for vertex in sweep_order(host, within) {
        if stretch.looks > LOOKS / within.len() || stretch.largest.len() == MOST_LEN {
            stretch = Stretch::default();
        }
        match stretch.add(host, vertex) {
            Ok(has_grown) => saved += usize::from(!has_grown),
            Err(Stopped) => break,
        }
    }
    within.len() - saved
}

#[derive(Default)]
struct Stretch {
    /// Each vertex, with the size of the largest free set up to it.
    largest: Vec<(usize, usize)>,
    /// For the latest vertex.
    looks: usize,
}

impl Stretch {
    /// Whether `vertex` makes the largest free set larger.
    fn add<const W: usize>(&mut self, host: &Host<W>, vertex: usize) -> Result<bool, Stopped> {
        let (largest, earlier) =
            (self.largest.last().map_or(0, |last| last.1), self.largest.iter().map(|each| each.0).collect());
        self.looks = 0;
        let has_grown = self.extends(host, Bits::single(vertex), earlier, largest)?;
        self.largest.push((vertex, largest + usize::from(has_grown)));
        Ok(has_grown)
    }

    /// Whether the free set `chosen` can take so many `more` of the `candidates`.
    fn extends<const W: usize>(
        &mut self,
        host: &Host<W>,
        chosen: Bits<W>,
        mut candidates: Bits<W>,
        more: usize,
    ) -> Result<bool, Stopped> {
        if more == 0 {
            return Ok(true);
        }
        // Only a vertex next to the set can complete a copy.
        for vertex in candidates & host.graph.around(chosen) {
            self.looks += 1;
            if host.copy_through(chosen | Bits::single(vertex), vertex)?.is_some() {
                candidates.remove(vertex);
            }
        }
        for index in (0..self.largest.len()).rev() {
            let (vertex, largest) = self.largest[index];
            if largest.min(candidates.len()) < more {
                break;
            }
            if candidates.contains(vertex) {
                candidates.remove(vertex);
                host.step().then_some(()).ok_or(Stopped)?;
                if self.extends(host, chosen | Bits::single(vertex), candidates, more - 1)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

#[test]
fn it_agrees_with_trying_every_set() {
    use itertools::Itertools;

    let (mut rng, budget) = (fastrand::Rng::with_seed(1), crate::Budget::default());
    for name in ["edge", "star", "k3", "claw", "p4", "c5"].into_iter().cycle().take(240) {
        let (order, share, pattern) = (rng.usize(..11), rng.u8(1..9), name.parse().unwrap());
        let edges = (0..order).array_combinations().map(|[u, v]| (u, v)).filter(|_| rng.u8(..10) < share);
        let graph = matcher_graph::Graph::from_edges(order, edges);
        let host = Host::<1>::new(&graph, &pattern, &budget);
        let free = (0..1 << order).map(|set| Bits([set])).filter(|&set| matches!(host.any_copy(set), Ok(None)));
        assert_eq!(Some(most(&host, host.vertices())), free.map(Bits::len).max(), "{name} {graph:?}");
    }
}
