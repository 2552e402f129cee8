//! Gives one key to all the pieces that the graph's automorphisms map onto each other.
//!
//! The key is that of one image of the piece, which is the same graph under other labels, so any choice is sound.
//! In a small group we take the least image. In a larger one we take the image of least weight, where each vertex has a random
//! weight, which is quicker to add up. Either way, all the images make the same choice.
//! Unlike an [isomorphism](super::isomorphism) key, this is cheap enough for every reply that is looked up.

use std::array::from_fn;
use std::ops::BitOr;

use itertools::Itertools;
use matcher_graph::{Bits, Graph};
use matcher_symmetry::Symmetry;
use rustc_hash::FxHashSet;

use super::board::Board;
use super::toolkit::{fired, threshold};
use crate::budget::Reservation;
use crate::cpu::accelerated;
use crate::{Budget, Technique};

/// A key takes time in proportion to the group and to the order of the graph.
const MOST_AUTOMORPHISMS: usize = 1536;
const MOST_ORDER: usize = 128;
/// So many automorphisms are weighed at once, and so many applied at once, in vector registers.
const LANES: usize = 32;
const IMAGES: usize = 4;
const MOST_TO_APPLY_ALL: usize = if cfg!(test) { IMAGES } else { 3 * IMAGES };

/// For each four vertices and each subset of those, something about its images under a batch of `N` automorphisms.
struct Batch<T, const N: usize>(Vec<[[T; N]; 16]>);

impl<T: Copy + Default, const N: usize> Batch<T, N> {
    /// `add` takes in the image of one more vertex. A short batch repeats its automorphisms.
    fn new(batch: &[Vec<usize>], add: impl Fn(T, usize) -> T) -> Self {
        let four = |first: usize| {
            from_fn(|subset| {
                from_fn(|lane| {
                    let images = batch[lane % batch.len()][first..].iter().take(4).enumerate();
                    images
                        .filter(|(bit, _)| subset >> bit & 1 == 1)
                        .fold(T::default(), |sum, (_, &image)| add(sum, image))
                })
            })
        };
        Self((0..batch[0].len()).step_by(4).map(four).collect())
    }

    #[inline(always)]
    fn sum<const W: usize>(&self, vertices: Bits<W>, add: impl Fn(T, T) -> T) -> [T; N] {
        let mut sums = [T::default(); N];
        for (fours, mut word) in self.0.chunks(16).zip(vertices.0) {
            for subsets in fours {
                for (sum, &term) in sums.iter_mut().zip(&subsets[word as usize % 16]) {
                    *sum = add(*sum, term);
                }
                word >>= 4;
            }
        }
        sums
    }
}

pub(super) struct Automorphisms<const W: usize> {
    pub order: usize,
    images: Vec<Batch<Bits<W>, IMAGES>>,
    weights: Vec<Batch<u16, LANES>>,
    _memory: Reservation,
}

impl<const W: usize> Automorphisms<W> {
    /// `None` unless the group is small enough to list, and moves most of the graph.
    pub(super) fn find(board: &Board<W>, budget: &Budget) -> Option<Self> {
        let order = Some(board.order).filter(|&order| order <= MOST_ORDER)?;
        let edges = (0..order).flat_map(|u| (board.neighbours(u) & Bits::below(u)).iter().map(move |v| (u, v)));
        let symmetry = Symmetry::unless_stopped(&Graph::from_edges(order, edges), &[], &|| budget.is_spent())?;
        if symmetry.generators.is_empty() || threshold(5) * symmetry.orbits.iter().unique().count() > 3 * order {
            return None;
        }
        let group = generate(order, &symmetry.generators)?;
        let bytes = group.len() * order * 4 * (2 + size_of::<Bits<W>>());
        let memory = budget.reserve(bytes, bytes)?;
        let mut rng = fastrand::Rng::with_seed(0);
        let weight = (0..order).map(|_| rng.u16(..)).collect_vec();
        let images = group.chunks(IMAGES).map(|batch| Batch::new(batch, |image, vertex| image | Bits::single(vertex)));
        let weights =
            group.chunks(LANES).map(|batch| Batch::new(batch, |sum, vertex| weight[vertex].wrapping_add(sum)));
        Some(Self { order: group.len(), images: images.collect(), weights: weights.collect(), _memory: memory })
    }

    /// The image that stands for all those of `piece`.
    #[inline(always)]
    pub(super) fn chosen_image(&self, piece: Bits<W>) -> Bits<W> {
        let mut image = piece;
        if self.order <= MOST_TO_APPLY_ALL {
            for batch in &self.images {
                image = batch.sum(piece, Bits::bitor).into_iter().fold(image, Bits::min);
            }
        } else {
            image = accelerated(
                #[inline(always)]
                || self.image(self.lightest(piece), piece),
            );
        }
        if image != piece {
            fired(Technique::Automorphisms);
        }
        image
    }

    #[inline(always)]
    fn lightest(&self, piece: Bits<W>) -> usize {
        let (mut least, mut batches) = ([u16::MAX; LANES], [0; LANES]);
        for (batch, weights) in (0_u16..).zip(&self.weights) {
            let sums = weights.sum(piece, u16::wrapping_add);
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
        usize::from(lightest as u16)
    }

    /// The image of `vertices` under the automorphism of this number. The identity is 0.
    #[inline(always)]
    pub(super) fn image(&self, automorphism: usize, vertices: Bits<W>) -> Bits<W> {
        self.images[automorphism / IMAGES].sum(vertices, Bits::bitor)[automorphism % IMAGES]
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
