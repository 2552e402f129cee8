//! The graph being packed, and the copies of the pattern in it.

use std::borrow::Cow;
use std::cell::Cell;
use std::ops::ControlFlow::{self, Break, Continue};

use matcher_graph::{Bits, Graph};

use crate::rules::Shape;
use crate::{Budget, Pattern};

/// Work ended early, so nothing may be concluded from it.
pub struct Stopped;

pub type Packing<const W: usize> = Vec<Bits<W>>;

pub struct Host<'a, const W: usize> {
    pub graph: &'a Graph,
    /// The number of vertices in a copy.
    pub copy_order: usize,
    /// Rooted everywhere, so that it finds all the copies through a vertex.
    shape: Cow<'a, Shape>,
    pub budget: &'a Budget,
    steps: Cell<u32>,
    spent: Cell<bool>,
}

impl<'a, const W: usize> Host<'a, W> {
    pub fn new(graph: &'a Graph, pattern: &'a Pattern, budget: &'a Budget) -> Self {
        let shape = match pattern.shape {
            Shape::Path { .. } => Cow::Owned(Shape::Path { centre: true, end: true }),
            _ if pattern.roots().len() == pattern.order() => Cow::Borrowed(&pattern.shape),
            _ => Cow::Owned(pattern.rooted_anywhere().shape),
        };
        Self { graph, copy_order: pattern.order(), shape, budget, steps: Cell::new(0), spent: Cell::new(false) }
    }

    /// Whether the pattern is K2 or P3.
    pub fn is_short_path(&self) -> bool {
        !matches!(*self.shape, Shape::General(_))
    }

    pub fn vertices(&self) -> Bits<W> {
        Bits::below(self.graph.order())
    }

    #[inline]
    pub fn neighbours(&self, vertex: usize) -> Bits<W> {
        self.graph.neighbourhood(vertex)
    }

    #[inline]
    pub fn degree(&self, vertex: usize, within: Bits<W>) -> usize {
        (self.neighbours(vertex) & within).len()
    }

    /// Fails once the budget is spent.
    pub fn poll(&self) -> Result<(), Stopped> {
        self.spent.set(self.spent.get() || self.budget.is_spent());
        if self.spent.get() { Err(Stopped) } else { Ok(()) }
    }

    /// Counts one small step, and says whether to go on.
    #[inline]
    pub fn step(&self) -> bool {
        self.steps.set(self.steps.get().wrapping_add(1));
        !self.spent.get() && (!self.steps.get().is_multiple_of(256) || self.poll().is_ok())
    }

    /// Visits the copies through `vertex`, some more than once, until `visit` breaks with a value.
    #[inline]
    pub fn find_copy<B>(
        &self,
        within: Bits<W>,
        vertex: usize,
        mut visit: impl FnMut(Bits<W>) -> ControlFlow<B>,
    ) -> Result<Option<B>, Stopped> {
        // A large pattern can fail to fit for hours on end. Hiding the edges ends that search too.
        let neighbours = |vertex| if self.step() { self.neighbours(vertex) } else { Bits::EMPTY };
        let visit = |copy| if self.step() { visit(copy) } else { Continue(()) };
        let found = self.shape.for_each_copy(neighbours, within, vertex, visit).break_value();
        if self.spent.get() { Err(Stopped) } else { Ok(found) }
    }

    #[inline]
    pub fn copy_through(&self, within: Bits<W>, vertex: usize) -> Result<Option<Bits<W>>, Stopped> {
        if within.len() < self.copy_order { Ok(None) } else { self.find_copy(within, vertex, Break) }
    }

    #[inline]
    pub fn any_copy(&self, mut within: Bits<W>) -> Result<Option<Bits<W>>, Stopped> {
        while let Some(vertex) = within.first() {
            if let Some(copy) = self.find_copy(within, vertex, Break)? {
                return Ok(Some(copy));
            }
            within.remove(vertex);
        }
        Ok(None)
    }

    /// A copy through `vertex` that keeps, where it can, to vertices of low degree, which other copies miss least.
    pub fn snug_copy(&self, within: Bits<W>, vertex: usize) -> Result<Option<Bits<W>>, Stopped> {
        let (mut near, mut fringe) = (Bits::single(vertex), self.neighbours(vertex) & within);
        for size in 2..=2 * self.copy_order {
            let Some(next) = fringe.iter().min_by_key(|&next| self.degree(next, within)) else { return Ok(None) };
            near.insert(next);
            fringe = (fringe | self.neighbours(next) & within) - near;
            if size >= self.copy_order
                && let Some(copy) = self.find_copy(near, vertex, Break)?
            {
                return Ok(Some(copy));
            }
        }
        self.copy_through(within, vertex)
    }

    /// Adds copies from what `packing` leaves of `free` until none is left, serving the vertices of least degree first.
    pub fn fill(&self, mut free: Bits<W>, packing: &mut Packing<W>) -> Result<(), Stopped> {
        packing.iter().for_each(|&copy| free -= copy);
        while free.len() >= self.copy_order
            && let Some(vertex) = free.iter().min_by_key(|&vertex| self.degree(vertex, free))
        {
            let copy = self.snug_copy(free, vertex)?;
            free -= copy.unwrap_or(Bits::single(vertex));
            packing.extend(copy);
        }
        Ok(())
    }

    /// The components of the vertices that are in some copy. Each is packed on its own.
    pub fn pieces(&self, mut within: Bits<W>) -> Result<impl Iterator<Item = Bits<W>> + 'a, Stopped> {
        let mut unknown = within;
        while let Some(vertex) = unknown.pop_first() {
            match self.find_copy(within, vertex, Break)? {
                Some(copy) => unknown -= copy,
                None => within.remove(vertex),
            }
        }
        Ok(self.graph.components(within))
    }
}
