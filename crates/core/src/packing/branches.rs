//! The copies that a search tries at one node.

use std::ops::ControlFlow::{Break, Continue};

use itertools::Itertools;
use matcher_graph::{Bits, Graph};
use matcher_symmetry::Symmetry;

use super::host::{Host, Stopped};
use crate::Reservation;

/// Copies are listed this many at a time, since a dense graph has more than memory holds.
const PAGE: usize = 512;

/// The copies in a piece that meet an `anchor`, page by page.
pub struct Branches<const W: usize> {
    piece: Bits<W>,
    anchor: Bits<W>,
    /// Automorphisms of the piece. A copy is left out if one of them maps it to a lesser copy that meets the anchor.
    symmetries: Vec<Vec<u16>>,
    /// For the automorphisms and the canonical form, which every level of the search may hold.
    memory: Option<Reservation>,
    /// How many copies have been handed out; `None` when all have.
    given: Option<usize>,
}

impl<const W: usize> Branches<W> {
    pub fn new(piece: Bits<W>, anchor: Bits<W>) -> Self {
        Self { piece, anchor, symmetries: Vec::new(), memory: None, given: Some(0) }
    }

    /// Starts again, leaving out copies that are symmetric to others, and returns the piece's canonical form.
    /// It changes nothing if there is not the memory or the time.
    pub fn use_symmetry(&mut self, host: &Host<W>) -> Option<Graph> {
        let vertices = self.piece.iter().collect_vec();
        let graph = host.graph.induced(&vertices);
        let Symmetry { canonical_order, generators, .. } =
            Symmetry::unless_stopped(&graph, &[], &|| host.poll().is_err())?;
        let bytes = generators.len() * host.graph.order() * size_of::<u16>() + vertices.len() * size_of::<Bits<W>>();
        self.memory = Some(host.budget.reserve(bytes, bytes)?);
        let on_host = |generator: Vec<usize>| {
            let mut images = vec![0; host.graph.order()];
            vertices.iter().zip(generator).for_each(|(&vertex, image)| images[vertex] = vertices[image] as u16);
            images
        };
        (self.symmetries, self.given) = (generators.into_iter().map(on_host).collect(), Some(0));
        Some(graph.induced(&canonical_order))
    }

    /// The next copies; none at the end.
    pub fn next_page(&mut self, host: &Host<W>) -> Result<Vec<Bits<W>>, Stopped> {
        let (mut page, mut within, mut seen) = (Vec::new(), self.piece, 0);
        let Some(given) = self.given.take() else { return Ok(page) };
        for vertex in self.anchor {
            let list = |copy| {
                if !self.has_lesser_image(copy) {
                    seen += 1;
                    page.extend((seen > given).then_some(copy));
                }
                if page.len() < PAGE { Continue(()) } else { Break(()) }
            };
            if host.find_copy(within, vertex, list)?.is_some() {
                self.given = Some(seen);
                return Ok(page);
            }
            within.remove(vertex);
        }
        // The automorphisms would otherwise be held at every level of the search.
        self.symmetries = Vec::new();
        Ok(page)
    }

    fn has_lesser_image(&self, copy: Bits<W>) -> bool {
        self.symmetries.iter().any(|images| {
            let image: Bits<W> = copy.iter().map(|vertex| usize::from(images[vertex])).collect();
            image.intersects(self.anchor) && (image ^ copy).first().is_some_and(|first| image.contains(first))
        })
    }
}
