//! Tells whether a position in a maximal outerplanar graph is perfect.

use matcher_graph::{Graph, VertexSet};

use super::{MOPS, Table, find};
use crate::Game;

/// The first case of each rule, and the first kind of cap. The mask of the vertices that are left is added to these.
const START: usize = 0;
const JOIN: usize = 4;
const FINISH: usize = 12;
const CAP: usize = 1;

/// The table of one game's perfection on MOPs.
#[derive(Clone, Copy, Debug)]
pub struct MopTable(&'static Table);

impl MopTable {
    /// The table of `game`. Star and stripe have one for each initiator.
    #[inline]
    pub fn of(game: &Game) -> Option<Self> {
        find(MOPS, game).map(Self)
    }

    /// Its entries.
    pub fn entries(self) -> &'static Table {
        self.0
    }

    /// Takes `graph` apart into caps; `None` if it is not a MOP.
    pub fn on(self, graph: &Graph) -> Option<Mop> {
        let (mut uncut, mut walk) = (Vec::new(), Vec::new());
        for vertex in graph.outer_cycle()? {
            let before = uncut.len();
            while uncut.len() >= 2 && graph.has_edge(uncut[uncut.len() - 2], vertex) {
                uncut.pop();
            }
            walk.push((vertex, before - uncut.len()));
            uncut.push(vertex);
        }
        Some(Mop { table: self.0, walk })
    }
}

/// A MOP and its table.
#[derive(Clone, Debug)]
pub struct Mop {
    table: &'static Table,
    /// The vertices round the outer cycle, each with the number of triangles that it closes.
    walk: Vec<(usize, usize)>,
}

impl Mop {
    /// Whether best play removes all of `remaining`.
    pub fn is_perfect(&self, remaining: VertexSet) -> bool {
        let Table { classes, steps, .. } = self.table;
        // For each vertex that no triangle has cut off: whether it is left, and the class of the cap before it.
        let mut uncut = vec![(usize::from(remaining.contains(self.walk[0].0)), 0)];
        let mut gain = 0;
        for (place, &(vertex, triangles)) in self.walk.iter().enumerate().skip(1) {
            let y = usize::from(remaining.contains(vertex));
            let mut cap = steps[START + (uncut[uncut.len() - 1].0 | y << 1)][0].0;
            for _ in 0..triangles {
                let (z, before) = uncut.pop().expect("a triangle has three corners");
                let rule = if place + 1 == self.walk.len() && uncut.len() == 1 { FINISH } else { JOIN };
                let case = rule + (uncut[uncut.len() - 1].0 | y << 1 | z << 2);
                (cap, gain) =
                    steps[case][usize::from(before) * usize::from(classes[CAP + (z | y << 1)]) + usize::from(cap)];
            }
            uncut.push((y, cap));
        }
        gain == 1
    }
}
