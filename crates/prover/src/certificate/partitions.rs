//! Finds partitions of the graph into regions that Maximizer can defend with little loss.
//!
//! Every piece is cut by the same few partitions, so that the same regions keep coming up.

use std::cmp::Reverse;

use fastrand::Rng;
use matcher_checker::{MAX_REGION, Regions};
use matcher_core::{Budget, Reservation};
use matcher_graph::{Bits, Graph};

use crate::ProveError;

type Partition<const W: usize> = Vec<Bits<W>>;

/// How many partitions are kept, and how many of them are tried on the replies within one piece.
const KEPT: usize = 16;
const SHORTLIST: usize = 6;
/// How many changes are tried on a partition, for each vertex.
const CHANGES: usize = 10;
/// A partition that falls more points short on the whole graph helps with too few pieces to pay for its time.
const MOST_LOSS: i64 = 2;
/// Well under what the checker will solve for one certificate.
const MAX_PARTS: usize = 1 << 23;

pub(super) struct Partitions<'a, const W: usize> {
    graph: &'a Graph,
    budget: &'a Budget,
    regions: Regions<W>,
    memory: Reservation,
    kept: Vec<Partition<W>>,
    /// The most vertices that a region may have so far.
    largest: usize,
    rng: Rng,
}

impl<'a, const W: usize> Partitions<'a, W> {
    /// `None` if the game has no regions, or the graph has so many edges that any cut would lose too much.
    pub fn new(graph: &'a Graph, game: &str, budget: &'a Budget) -> Option<Self> {
        let regions = Regions::new(graph, game).filter(|_| 2 * graph.size() <= 5 * graph.order())?;
        let (memory, rng) = (budget.reservation(), Rng::with_seed(0));
        Some(Self { graph, budget, regions, memory, kept: Vec::new(), largest: 6, rng })
    }

    /// Looks for better partitions, with larger regions than before, until it has solved about `effort` more parts of
    /// regions. Returns whether one of them proves `bound` on the whole graph.
    pub fn improve(&mut self, bound: i64, effort: usize) -> Result<bool, ProveError> {
        self.largest = MAX_REGION.min(self.largest + 3);
        let (enough, mut found) = (MAX_PARTS.min(self.regions.parts_known() + effort), Vec::new());
        let mut earlier = std::mem::take(&mut self.kept).into_iter();
        while found.len() < 2 * KEPT && self.regions.parts_known() < enough {
            let start = if found.len() % 2 == 0 { earlier.next() } else { None };
            let mut partition = start.unwrap_or_else(|| self.random());
            let points = self.climb(&mut partition, bound, enough)?;
            if self.regions.rounds(points) >= bound {
                self.kept = vec![partition];
                return Ok(true);
            }
            found.push((Reverse(points), partition));
        }
        found.extend(earlier.map(|partition| (Reverse(self.points(&partition, self.all())), partition)));
        found.sort_unstable();
        found.dedup();
        found.retain(|(points, _)| self.regions.rounds(points.0 + MOST_LOSS) >= bound);
        self.kept = found.into_iter().take(KEPT).map(|(_, partition)| partition).collect();
        Ok(false)
    }

    /// Whether larger regions might yet help.
    pub fn is_promising(&self) -> bool {
        self.largest < if self.kept.is_empty() { MAX_REGION * 5 / 8 } else { MAX_REGION }
    }

    /// Regions that prove `bound` on `piece`, and what they prove; or else the partitions that come nearest.
    pub fn cut(&self, piece: Bits<W>, bound: i64, likeliest: &[usize]) -> Result<(i64, Partition<W>), Vec<usize>> {
        let mut ranked = Vec::new();
        for index in likeliest.iter().copied().chain((0..self.usable()).filter(|index| !likeliest.contains(index))) {
            let points = self.points(&self.kept[index], piece);
            if self.regions.rounds(points) >= bound {
                let regions = self.kept[index].iter().map(|&region| region & piece);
                return Ok((self.regions.rounds(points), regions.filter(|region| !region.is_empty()).collect()));
            }
            ranked.push((Reverse(points), index));
        }
        ranked.sort_unstable();
        Err(ranked.into_iter().take(SHORTLIST).map(|(_, index)| index).collect())
    }

    /// The best bound that some of the partitions give on `piece`.
    pub fn bound_on(&self, piece: Bits<W>, among: &[usize]) -> Option<i64> {
        among.iter().map(|&index| self.regions.rounds(self.points(&self.kept[index], piece))).max()
    }

    pub fn count_memory(&mut self) -> Result<(), ProveError> {
        Ok(self.memory.resize(self.regions.parts_known().next_multiple_of(1 << 12) * 3 * (16 * W + 9))?)
    }

    fn usable(&self) -> usize {
        if self.regions.parts_known() < MAX_PARTS { self.kept.len() } else { 0 }
    }

    fn all(&self) -> Bits<W> {
        Bits::below(self.graph.order())
    }

    fn points(&self, partition: &[Bits<W>], piece: Bits<W>) -> i64 {
        partition.iter().map(|&region| self.regions.worth(region & piece, piece)).sum()
    }

    /// Grows regions of one size, each by the vertex that is most within it and least within what is left.
    fn random(&mut self) -> Partition<W> {
        let (size, mut left, mut partition) = (self.rng.usize(4..=self.largest), self.all(), Vec::new());
        while !left.is_empty() {
            let (mut region, mut candidates) = (Bits::EMPTY, left);
            let degree = |vertex, within| (self.graph.neighbourhood::<W>(vertex) & within).len() as isize;
            while region.len() < size
                && let Some(next) = candidates
                    .iter()
                    .max_by_key(|&next| (2 * degree(next, region) - degree(next, left), self.rng.u8(..)))
            {
                region.insert(next);
                left.remove(next);
                candidates = self.graph.around(region) & left;
            }
            partition.push(region);
        }
        partition
    }

    /// Merges regions, or moves a vertex across a cut, whenever that loses no points. Returns the points.
    fn climb(&mut self, partition: &mut Partition<W>, bound: i64, enough: usize) -> Result<i64, ProveError> {
        let (all, edges) = (self.all(), self.graph.edges().flat_map(|(u, v)| [[u, v], [v, u]]).collect::<Vec<_>>());
        let mut points = self.points(partition, all);
        for _ in 0..CHANGES * all.len() {
            if self.regions.rounds(points) >= bound || self.regions.parts_known() >= enough {
                break;
            }
            if self.budget.is_spent() {
                return Err(ProveError::Unfinished);
            }
            self.count_memory()?;
            let edge = edges[self.rng.usize(..edges.len())];
            let [from, to] = edge.map(|end| partition.iter().position(|region| region.contains(end)).unwrap_or(0));
            let fits = |&moved: &Bits<W>| from != to && (partition[to] | moved).len() <= self.largest;
            let Some(moved) = [partition[from], Bits::single(edge[0])].into_iter().find(fits) else { continue };
            let changed = [partition[from] - moved, partition[to] | moved];
            let gain = self.points(&changed, all) - self.points(&[partition[from], partition[to]], all);
            if gain >= 0 {
                ([partition[from], partition[to]], points) = (changed, points + gain);
            }
        }
        partition.retain(|region| !region.is_empty());
        partition.sort_unstable();
        Ok(points)
    }
}
