//! An ordered partition of the vertices, refined until all vertices of a cell have as many neighbours in each cell.
//!
//! A cell is a run of places in one list of the vertices, and is named by its first place. Every choice made here
//! depends on places and counts alone, never on labels, so isomorphic inputs are refined alike.

use std::cmp::Reverse;
use std::ops::Range;

use matcher_graph::Graph;

#[derive(Clone, Copy, Default)]
struct Vertex {
    place: usize,
    cell: usize,
    /// Its neighbours in the cell that is now splitting the others.
    hits: usize,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    end: usize,
    queued: bool,
}

pub(crate) struct Partition<'a> {
    graph: &'a Graph,
    list: Vec<usize>,
    vertices: Vec<Vertex>,
    cells: Vec<Cell>,
    /// Every cell but the first, in the order in which they were split off.
    splits: Vec<usize>,
    queue: Vec<usize>,
    touched: Vec<usize>,
}

impl<'a> Partition<'a> {
    /// The coarsest equitable partition of a graph that keeps its `colours`, if it has any, apart and in order.
    pub fn new(graph: &'a Graph, colours: &[usize]) -> Self {
        let order = graph.order();
        let mut partition = Self {
            graph,
            list: (0..order).collect(),
            vertices: (0..order).map(|place| Vertex { place, ..Vertex::default() }).collect(),
            cells: vec![Cell { end: order, queued: false }; order + 1],
            splits: Vec::with_capacity(order),
            queue: Vec::with_capacity(order),
            touched: Vec::with_capacity(order),
        };
        let mut coloured: Vec<_> = colours.iter().zip(0..order).collect();
        coloured.sort_unstable();
        for place in (1..coloured.len()).rev() {
            partition.move_to(coloured[place].1, place);
            if coloured[place].0 != coloured[place - 1].0 {
                partition.split(0, place);
                partition.enqueue(place);
            }
        }
        partition.enqueue(0);
        partition.refine();
        partition
    }

    /// The vertices, cell by cell.
    pub fn list(&self) -> &[usize] {
        &self.list
    }

    pub fn cell_of(&self, vertex: usize) -> usize {
        self.vertices[vertex].cell
    }

    /// The first of the largest cells; `None` once every vertex is alone.
    pub fn largest_cell(&self) -> Option<&[usize]> {
        let cells = self.splits.iter().chain(&[0]).map(|&cell| self.places(cell));
        let largest = cells.max_by_key(|places| (places.len(), Reverse(places.start)))?;
        (largest.len() > 1).then(|| &self.list[largest])
    }

    /// A state to [`Self::undo`] to.
    pub fn mark(&self) -> usize {
        self.splits.len()
    }

    /// Joins the cells split since `mark`.
    pub fn undo(&mut self, mark: usize) {
        for cell in self.splits.drain(mark..).rev() {
            let (previous, end) = (self.vertices[self.list[cell - 1]].cell, self.cells[cell].end);
            self.list[cell..end].iter().for_each(|&vertex| self.vertices[vertex].cell = previous);
            self.cells[previous].end = end;
        }
    }

    /// Gives `vertex` a cell of its own and refines. Returns a hash of what happened, which isomorphisms preserve.
    pub fn individualise(&mut self, vertex: usize) -> u64 {
        let cell = self.cell_of(vertex);
        let last = self.cells[cell].end - 1;
        self.move_to(vertex, last);
        self.split(cell, last);
        self.enqueue(last);
        self.refine()
    }

    fn refine(&mut self) -> u64 {
        let (mut trace, mut touched) = (0u64, std::mem::take(&mut self.touched));
        while let Some(splitter) = self.queue.pop() {
            self.cells[splitter].queued = false;
            if self.splits.len() + 1 >= self.list.len() {
                continue;
            }
            for &vertex in &self.list[self.places(splitter)] {
                self.graph.neighbours(vertex).for_each(|neighbour| {
                    if self.vertices[neighbour].hits == 0 {
                        touched.push(neighbour);
                    }
                    self.vertices[neighbour].hits += 1;
                });
            }
            touched.sort_unstable_by_key(|&vertex| self.vertices[vertex].cell << 16 | self.vertices[vertex].hits);
            let mut rest = &touched[..];
            while let Some(&first) = rest.first() {
                let cell = self.cell_of(first);
                let (hit, later) = rest.split_at(rest.iter().take_while(|&&v| self.cell_of(v) == cell).count());
                self.split_by_hits(cell, hit);
                rest = later;
            }
            for vertex in touched.drain(..) {
                let Vertex { cell, hits, .. } = &mut self.vertices[vertex];
                trace = (trace.rotate_left(23) ^ (*cell << 16 | *hits) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                *hits = 0;
            }
        }
        self.touched = touched;
        trace
    }

    /// Splits a cell into the vertices not hit, then those `hit`, which come sorted by their hits.
    fn split_by_hits(&mut self, cell: usize, hit: &[usize]) {
        let (end, mark) = (self.cells[cell].end, self.mark());
        for (place, &vertex) in (cell..end).rev().zip(hit.iter().rev()) {
            self.move_to(vertex, place);
        }
        for place in ((end - hit.len()).max(cell + 1)..end).rev() {
            if self.vertices[self.list[place]].hits != self.vertices[self.list[place - 1]].hits {
                self.split(cell, place);
            }
        }
        // Hopcroft: the whole cell has done its splitting, so its other parts imply what the largest would do.
        let parts = self.splits[mark..].iter().copied().chain([cell]);
        let spared = parts.max_by_key(|&part| self.places(part).len()).filter(|_| !self.cells[cell].queued);
        for index in mark..=self.splits.len() {
            let part = self.splits.get(index).copied().unwrap_or(cell);
            if Some(part) != spared {
                self.enqueue(part);
            }
        }
    }

    fn split(&mut self, cell: usize, at: usize) {
        let end = std::mem::replace(&mut self.cells[cell].end, at);
        self.cells[at].end = end;
        self.list[at..end].iter().for_each(|&vertex| self.vertices[vertex].cell = at);
        self.splits.push(at);
    }

    fn move_to(&mut self, vertex: usize, place: usize) {
        let old = std::mem::replace(&mut self.vertices[vertex].place, place);
        self.list.swap(old, place);
        self.vertices[self.list[old]].place = old;
    }

    fn enqueue(&mut self, cell: usize) {
        if !std::mem::replace(&mut self.cells[cell].queued, true) {
            self.queue.push(cell);
        }
    }

    fn places(&self, cell: usize) -> Range<usize> {
        cell..self.cells[cell].end
    }
}
