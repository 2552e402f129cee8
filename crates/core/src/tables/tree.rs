//! Scores forests.

use matcher_graph::{Bits, Graph, VertexSet, with_width};

use super::{TREES, Table, find};
use crate::Game;

/// The kind, and the cases, in which no vertex is missing.
const ROOTED: usize = 2;
const START: usize = 1;
const JOIN: usize = 5;
const FINISH: usize = 7;

/// The table of one game's values on trees.
#[derive(Clone, Copy, Debug)]
pub struct TreeTable(&'static Table);

/// A rooted tree, as the table sees it.
#[derive(Clone, Copy, Default)]
struct Rooted {
    class: u16,
    gains: i16,
}

/// A vertex, in a list that has each component in breadth-first order.
#[derive(Clone, Copy, Default)]
struct Node {
    vertex: u16,
    /// The place of its parent in the list, or its own if it is a root.
    parent: u16,
    /// The vertex and all that hangs from it.
    below: Rooted,
}

impl TreeTable {
    /// The table of `game`. Every game on K2 or P3 has one.
    #[inline]
    pub fn of(game: &Game) -> Option<Self> {
        find(TREES, game).map(Self)
    }

    /// Its entries.
    pub fn entries(self) -> &'static Table {
        self.0
    }

    /// The value of the position `within`; `None` if it has a cycle.
    #[inline(always)]
    pub fn value<const W: usize>(self, neighbours: impl Fn(usize) -> Bits<W>, within: Bits<W>) -> Option<usize> {
        self.score(neighbours, within, [[Node::default(); 64]; W].as_flattened_mut())
    }

    /// The values on both sides of every edge of the position `within`; `None` if it has a cycle.
    pub fn branches(self, graph: &Graph, within: VertexSet) -> Option<Branches> {
        let within = within & graph.vertices();
        let mut nodes = vec![Node::default(); within.len()];
        let value =
            with_width!(graph.order(), W => self.score(|v| graph.neighbourhood::<W>(v), within.resize(), &mut nodes))?;
        let (mut sides, mut above) = (vec![Sides::default(); graph.order()], vec![None; nodes.len()]);
        let (mut around, mut rests) = (Vec::new(), Vec::<(u16, Rooted)>::new());
        let mut next = 0;
        for (place, node) in nodes.iter().enumerate() {
            let (vertex, first) = (usize::from(node.vertex), next.max(place + 1));
            next = first + nodes[first..].iter().take_while(|child| usize::from(child.parent) == place).count();
            around.clear();
            around.extend(nodes[first..next].iter().map(|child| child.below).chain(above[place]));
            let total: i16 = around.iter().map(|branch| branch.gains).sum();
            sides[vertex].all = around.iter().map(|&branch| self.finish(branch)).sum();
            if above[place].is_none() {
                sides[vertex].component = self.finish(node.below);
            }
            // Children of one class see the same class above them, so a hub costs only a pass for each class.
            rests.clear();
            for (index, child) in nodes[first..next].iter().enumerate() {
                let known = rests.iter().find(|rest| rest.0 == child.below.class).map(|rest| rest.1);
                let rest = known.unwrap_or_else(|| {
                    let others = around[..index].iter().chain(&around[index + 1..]);
                    let rest = others.fold(self.start(), |root, other| self.join(root, Rooted { gains: 0, ..*other }));
                    rests.push((child.below.class, rest));
                    rest
                });
                let rest = Rooted { gains: rest.gains + total - child.below.gains, ..rest };
                above[first + index] = Some(rest);
                let edge = Some((vertex, self.finish(rest) + self.finish(child.below)));
                sides[usize::from(child.vertex)] = Sides { edge, ..sides[vertex] };
            }
        }
        Some(Branches { value, sides })
    }

    /// Fills `nodes` with the vertices of a forest, and returns its value.
    #[inline(always)]
    fn score<const W: usize>(
        self,
        neighbours: impl Fn(usize) -> Bits<W>,
        within: Bits<W>,
        nodes: &mut [Node],
    ) -> Option<usize> {
        let (mut unseen, mut count, mut value, below) = (within, 0, 0, self.start());
        while let Some(root) = unseen.pop_first() {
            let first = count;
            nodes[first] = Node { vertex: root as u16, parent: first as u16, below };
            count += 1;
            let mut place = first;
            while place < count {
                let beside = neighbours(nodes[place].vertex.into()) & within;
                if (beside - unseen).len() > 1 {
                    return None;
                }
                for child in beside & unseen {
                    nodes[count] = Node { vertex: child as u16, parent: place as u16, below };
                    count += 1;
                }
                unseen -= beside;
                place += 1;
            }
            for place in (first + 1..count).rev() {
                let parent = usize::from(nodes[place].parent);
                nodes[parent].below = self.join(nodes[parent].below, nodes[place].below);
            }
            value += self.finish(nodes[first].below);
        }
        Some(value)
    }

    #[inline(always)]
    fn start(self) -> Rooted {
        let (class, gain) = self.0.steps[START][0];
        Rooted { class, gains: gain.into() }
    }

    #[inline(always)]
    fn join(self, root: Rooted, child: Rooted) -> Rooted {
        let (class, gain) = self.0.steps[JOIN][usize::from(root.class * self.0.classes[ROOTED] + child.class)];
        Rooted { class, gains: root.gains + child.gains + i16::from(gain) }
    }

    #[inline(always)]
    fn finish(self, tree: Rooted) -> usize {
        (tree.gains + i16::from(self.0.steps[FINISH][usize::from(tree.class)].1)) as usize
    }
}

/// The values of a forest's branches. A *branch* is what lies on one side of an edge.
pub struct Branches {
    value: usize,
    sides: Vec<Sides>,
}

/// What one vertex sees.
#[derive(Clone, Copy, Default)]
struct Sides {
    /// The value of its component.
    component: usize,
    /// The sum of the values of the branches that are left when it is removed.
    all: usize,
    /// Its parent, and the sum of the values on the two sides of the edge between them.
    edge: Option<(usize, usize)>,
}

impl Branches {
    /// The value of the forest.
    pub fn value(&self) -> usize {
        self.value
    }

    /// The value once `copy` is removed, which must be a connected set of the forest's vertices.
    pub fn value_without(&self, copy: VertexSet) -> usize {
        let (mut around, mut inward, mut component) = (0, 0, 0);
        for sides in copy.iter().map(|vertex| &self.sides[vertex]) {
            (around, component) = (around + sides.all, sides.component);
            inward += sides.edge.filter(|&(parent, _)| copy.contains(parent)).map_or(0, |(_, both)| both);
        }
        self.value - component + around - inward
    }
}
