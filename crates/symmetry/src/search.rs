//! The search tree of individualised vertices, after McKay's *Practical Graph Isomorphism*.
//!
//! Each leaf lists the vertices in some order. The canonical one has the greatest traces on its way down, and then
//! the greatest relabelled graph. A branch is dropped when its traces fall behind, or when an automorphism maps a
//! branch already searched onto it; the automorphisms so found generate the whole group.

use std::cmp::Ordering;

use matcher_graph::{Graph, VertexSet};

use crate::orbits::Orbits;
use crate::partition::Partition;

/// A graph's canonical labelling and automorphism group.
#[derive(Clone, Debug)]
pub struct Symmetry {
    /// A canonical order of the vertices. On disconnected graphs, [`canonical_order`](crate::canonical_order) is
    /// quicker and gives a different one.
    pub canonical_order: Vec<usize>,
    /// Automorphisms that generate the group, each as the image of every vertex. None is the identity.
    pub generators: Vec<Vec<usize>>,
    /// The least vertex in the orbit of each vertex.
    pub orbits: Vec<usize>,
}

impl Symmetry {
    /// Searches `graph`.
    pub fn of(graph: &Graph) -> Self {
        Self::of_coloured(graph, &[])
    }

    /// Searches `graph` for the automorphisms that keep each vertex's colour, and for a canonical order in which the
    /// colours increase. `colours` has one for each vertex, or none at all.
    pub fn of_coloured(graph: &Graph, colours: &[usize]) -> Self {
        Self::unless_stopped(graph, colours, &|| false).expect("nothing stops the search")
    }

    /// The same, asking `stop` before each step; `None` if it says so, which it must then go on doing.
    pub fn unless_stopped(graph: &Graph, colours: &[usize], stop: &dyn Fn() -> bool) -> Option<Self> {
        let mut search = Search {
            graph,
            partition: Partition::new(graph, colours),
            stop,
            path: Vec::new(),
            best: Leaf::default(),
            automorphisms: Vec::new(),
            overtaken: false,
        };
        search.descend(true);
        if stop() {
            return None;
        }
        let mut orbits = Orbits::trivial(graph.order());
        search.automorphisms.iter().for_each(|moves| orbits.add(moves));
        Some(Self {
            canonical_order: search.best.list,
            generators: search.automorphisms.iter().map(|moves| permutation(graph.order(), moves)).collect(),
            orbits: (0..graph.order()).map(|vertex| orbits.least(vertex)).collect(),
        })
    }
}

/// A permutation, as the vertices that it moves and their images.
type Moves = Vec<(usize, usize)>;

#[derive(Clone, Copy, PartialEq)]
struct Step {
    vertex: usize,
    trace: u64,
}

#[derive(Default)]
struct Leaf {
    path: Vec<Step>,
    list: Vec<usize>,
}

struct Search<'a> {
    graph: &'a Graph,
    partition: Partition<'a>,
    stop: &'a dyn Fn() -> bool,
    path: Vec<Step>,
    best: Leaf,
    automorphisms: Vec<Moves>,
    /// Whether a branch has ever got ahead of an earlier one, which shows that cells hold unlike vertices.
    overtaken: bool,
}

impl Search<'_> {
    /// Searches below `path`, whose traces are `ahead` of the best leaf's or else level with them.
    /// Returns the depth of the node at which the search goes on.
    fn descend(&mut self, mut ahead: bool) -> usize {
        let depth = self.path.len();
        if !ahead && let Some(moves) = self.automorphism_from_best() {
            self.automorphisms.push(moves);
            return self.path.iter().zip(&self.best.path).take_while(|(ours, theirs)| ours == theirs).count();
        }
        let Some(mut cell) = self.partition.largest_cell().map(<[_]>::to_vec) else {
            let list = self.partition.list();
            let rank = |path: &[Step], list| (path.len(), self.graph.induced(list));
            if ahead || rank(&self.path, list) > rank(&self.best.path, &self.best.list) {
                self.best = Leaf { path: self.path.clone(), list: list.to_vec() };
            }
            return depth;
        };
        cell.sort_unstable();
        if self.overtaken {
            cell = self.leaders(&cell);
        }
        let (mark, fixed) = (self.partition.mark(), self.path.iter().map(|step| step.vertex).collect::<VertexSet>());
        let (mut orbits, mut known) = (Orbits::trivial(self.graph.order()), 0);
        for vertex in cell {
            let fresh = self.automorphisms[known..].iter();
            fresh.filter(|moves| moves.iter().all(|&(v, _)| !fixed.contains(v))).for_each(|moves| orbits.add(moves));
            known = self.automorphisms.len();
            if orbits.least(vertex) != vertex {
                continue;
            }
            if (self.stop)() {
                return 0;
            }
            let trace = self.partition.individualise(vertex);
            let best = self.best.path.get(depth).filter(|_| !ahead).map(|step| step.trace);
            self.overtaken |= best.is_some_and(|best| trace > best);
            self.path.push(Step { vertex, trace });
            let resume = match Some(trace).cmp(&best) {
                Ordering::Less => depth,
                lead => self.descend(lead.is_gt()),
            };
            self.path.pop();
            self.partition.undo(mark);
            if resume < depth {
                return resume;
            }
            ahead = false;
        }
        depth
    }

    /// The vertices of a cell with the greatest trace. Descending into others first can double the work at each level.
    fn leaders(&mut self, cell: &[usize]) -> Vec<usize> {
        let (mark, stop) = (self.partition.mark(), self.stop);
        let step = |&vertex: &usize| {
            let trace = self.partition.individualise(vertex);
            self.partition.undo(mark);
            Step { vertex, trace }
        };
        let steps: Vec<_> = cell.iter().take_while(|_| !stop()).map(step).collect();
        let greatest = steps.iter().map(|step| step.trace).max();
        steps.iter().filter(|step| Some(step.trace) == greatest).map(|step| step.vertex).collect()
    }

    /// Guesses an automorphism that takes the best leaf's ancestor to this node, and checks it.
    ///
    /// The guess moves only the vertices that are in different cells at the two nodes. At a leaf it is the only
    /// candidate. Higher up it often succeeds too, which spares cliques, twins and trees a descent for each vertex.
    fn automorphism_from_best(&self) -> Option<Moves> {
        let (ours, theirs) = (self.partition.list(), &self.best.list);
        let moved = |place: &usize| self.partition.cell_of(theirs[*place]) != self.partition.cell_of(ours[*place]);
        let sources = (0..ours.len()).filter(moved).map(|place| theirs[place]);
        let moving: VertexSet = sources.clone().collect();
        let moves: Moves = sources.zip(ours.iter().copied().filter(|&vertex| moving.contains(vertex))).collect();
        let image = permutation(ours.len(), &moves);
        let ancestor = self.best.path.iter().take(self.path.len());
        let maps_path = ancestor.map(|step| image[step.vertex]).eq(self.path.iter().map(|step| step.vertex));
        let keeps_edges = |&(u, to): &_| self.graph.neighbours(u).all(|v| self.graph.has_edge(to, image[v]));
        (maps_path && moves.iter().all(keeps_edges)).then_some(moves)
    }
}

fn permutation(order: usize, moves: &Moves) -> Vec<usize> {
    let mut images: Vec<_> = (0..order).collect();
    moves.iter().for_each(|&(vertex, image)| images[vertex] = image);
    images
}
