//! Gives one key to all the pieces that the graph's automorphisms map onto each other.
//!
//! The key is that of one image of the piece, which is the same graph under other labels, so any choice is sound.
//! We take the image of least weight, where each vertex has a random weight, and so all the images make the same choice.
//! Unlike an [isomorphism](super::isomorphism) key, this is cheap enough for every reply that is looked up.

use itertools::Itertools;
use matcher_graph::{Bits, Graph};
use matcher_symmetry::Symmetry;
use rustc_hash::FxHashSet;

use super::board::Board;
use super::toolkit::{fired, threshold};
use crate::budget::Reservation;
use crate::{Budget, Technique};

/// A key takes time in proportion to the group and to the order of the graph.
const MOST_AUTOMORPHISMS: usize = 1536;
const MOST_ORDER: usize = 128;
/// So many automorphisms are weighed at once, in vector registers.
const LANES: usize = 32;

type Lanes = [u16; LANES];

pub(super) struct Automorphisms {
    images: Vec<Vec<usize>>,
    /// For each batch of automorphisms, each four vertices and each subset of those, the weights of its images.
    weights: Vec<Vec<[Lanes; 16]>>,
    _memory: Reservation,
}

impl Automorphisms {
    /// `None` unless the group is small enough to list, and moves most of the graph.
    pub(super) fn find<const W: usize>(board: &Board<W>, budget: &Budget) -> Option<Self> {
        let order = Some(board.order).filter(|&order| order <= MOST_ORDER)?;
        let edges = (0..order).flat_map(|u| (board.neighbours(u) & Bits::below(u)).iter().map(move |v| (u, v)));
        let symmetry = Symmetry::unless_stopped(&Graph::from_edges(order, edges), &[], &|| budget.is_spent())?;
        if symmetry.generators.is_empty() || threshold(5) * symmetry.orbits.iter().unique().count() > 3 * order {
            return None;
        }
        let images = generate(order, &symmetry.generators)?;
        let bytes = images.len() * order * 16;
        let memory = budget.reserve(bytes, bytes)?;
        let mut rng = fastrand::Rng::with_seed(0);
        let weight = (0..order).map(|_| rng.u16(..)).collect_vec();
        let weigh = |image: &[usize], subset: usize, first: usize| {
            let vertices = (first..order.min(first + 4)).filter(|vertex| subset >> (vertex - first) & 1 == 1);
            vertices.fold(0_u16, |sum, vertex| sum.wrapping_add(weight[image[vertex]]))
        };
        let weigh_batch = |batch: &[Vec<usize>]| {
            let lanes = |subset, first| std::array::from_fn(|lane| weigh(&batch[lane % batch.len()], subset, first));
            (0..order).step_by(4).map(|first| std::array::from_fn(|subset| lanes(subset, first))).collect()
        };
        Some(Self { weights: images.chunks(LANES).map(weigh_batch).collect(), images, _memory: memory })
    }

    #[inline(always)]
    pub(super) fn lightest_image<const W: usize>(&self, piece: Bits<W>) -> Bits<W> {
        let (mut least, mut batches) = ([u16::MAX; LANES], [0; LANES]);
        for (batch, fours) in (0_u16..).zip(&self.weights) {
            let mut sums = [0_u16; LANES];
            for (fours, mut word) in fours.chunks(16).zip(piece.0) {
                for subsets in fours {
                    let weights = &subsets[word as usize % 16];
                    for lane in 0..LANES {
                        sums[lane] = sums[lane].wrapping_add(weights[lane]);
                    }
                    word >>= 4;
                }
            }
            for lane in 0..LANES {
                batches[lane] = if sums[lane] < least[lane] { batch } else { batches[lane] };
                least[lane] = least[lane].min(sums[lane]);
            }
        }
        // A weight above the number of its automorphism, so that one comparison keeps both.
        let mut lightest = u32::MAX;
        for lane in 0..LANES {
            lightest =
                lightest.min(u32::from(least[lane]) << 16 | u32::from(batches[lane] * LANES as u16 + lane as u16));
        }
        let image = self.image(usize::from(lightest as u16), piece);
        if image != piece {
            fired(Technique::Automorphisms);
        }
        image
    }

    pub(super) fn order(&self) -> usize {
        self.images.len()
    }

    /// The image of `vertices` under the automorphism of this number. The identity is 0.
    #[inline(always)]
    pub(super) fn image<const W: usize>(&self, automorphism: usize, vertices: Bits<W>) -> Bits<W> {
        let (images, mut image) = (&self.images[automorphism], Bits::EMPTY);
        for vertex in vertices {
            image.insert(images[vertex]);
        }
        image
    }
}

/// The whole group, if it is not too large.
fn generate(order: usize, generators: &[Vec<usize>]) -> Option<Vec<Vec<usize>>> {
    let (mut group, mut seen) = (vec![(0..order).collect_vec()], FxHashSet::default());
    seen.insert(group[0].clone());
    for done in 0..MOST_AUTOMORPHISMS {
        let Some(element) = group.get(done).cloned() else { return Some(group) };
        let products = generators.iter().map(|next| element.iter().map(|&vertex| next[vertex]).collect_vec());
        group.extend(products.filter(|product| seen.insert(product.clone())));
        if group.len() > MOST_AUTOMORPHISMS {
            break;
        }
    }
    None
}
