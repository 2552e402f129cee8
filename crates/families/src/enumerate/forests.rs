//! The members of D, E and F.
//!
//! The trees of D are the double coronas of trees. Those of E and F are picked from the trees that P3s tile. A forest
//! is a member exactly when its components are, so it is listed as its greatest tree beside a forest of lesser ones.

use std::sync::{Arc, OnceLock};

use matcher_graph::Graph;

use super::{Stream, trees};
use crate::class::CHUNK_LENGTH;
use crate::{Forest, double_corona};

#[derive(Clone, Debug)]
pub struct Run {
    forest: Forest,
    greatest: trees::Run,
    greatest_order: usize,
    rest_order: usize,
    /// The forests that can go beside a tree of this order, made once by whichever run needs them first.
    rests: Arc<OnceLock<Vec<Rest>>>,
}

#[derive(Debug)]
struct Rest {
    greatest: Graph,
    whole: Graph,
}

pub fn runs(forest: Forest, order: usize, disconnected: bool) -> impl Iterator<Item = Run> {
    let orders = (1..=order / 3).rev().map(|paths| 3 * paths);
    let fits = move |&greatest: &usize| order.is_multiple_of(3) && (disconnected || greatest == order);
    orders.filter(fits).flat_map(move |greatest_order| {
        let (rest_order, rests) = (order - greatest_order, Arc::default());
        // A tree stands for more forests the more room it leaves.
        let length = (CHUNK_LENGTH >> (rest_order / 2).min(11)).max(1);
        candidates(forest, greatest_order, length).map(move |greatest| Run {
            forest,
            greatest,
            greatest_order,
            rest_order,
            rests: Arc::clone(&rests),
        })
    })
}

impl Run {
    pub fn graphs(self) -> impl Iterator<Item = Graph> {
        let Self { forest, greatest, greatest_order, rest_order, rests } = self;
        members_among(forest, greatest).flat_map(move |tree| {
            let count = rests.get_or_init(|| all_forests(forest, rest_order, greatest_order)).len();
            let rests = Arc::clone(&rests);
            (0..count).filter_map(move |index| beside(&tree, &rests.get()?[index]))
        })
    }
}

/// Runs of trees that each give roughly `length` members.
fn candidates(forest: Forest, order: usize, length: u64) -> impl Iterator<Item = trees::Run> {
    match forest {
        Forest::D => trees::runs(order / 3, length),
        // The share of trees that are members roughly halves with each P3.
        Forest::E | Forest::F => trees::runs(order, length << (order / 3)),
    }
}

fn members_among(forest: Forest, candidates: trees::Run) -> Stream<Graph> {
    match forest {
        Forest::D => Box::new(candidates.graphs().map(|base| double_corona(&base))),
        Forest::E | Forest::F => Box::new(candidates.tileable_graphs().filter(move |tree| forest.contains(tree))),
    }
}

/// Graphs compare by order first, so a tree is greater than every smaller one.
fn beside(tree: &Graph, rest: &Rest) -> Option<Graph> {
    (rest.greatest <= *tree).then(|| tree.disjoint_union(&rest.whole))
}

/// The members of an order whose trees have at most `largest` vertices.
fn all_forests(forest: Forest, order: usize, largest: usize) -> Vec<Rest> {
    if order == 0 {
        return vec![Rest { greatest: Graph::default(), whole: Graph::default() }];
    }
    let mut all = Vec::new();
    for greatest_order in (3..=largest.min(order)).rev().step_by(3) {
        let rests = all_forests(forest, order - greatest_order, greatest_order);
        for tree in candidates(forest, greatest_order, CHUNK_LENGTH).flat_map(|run| members_among(forest, run)) {
            let wholes = rests.iter().filter_map(|rest| beside(&tree, rest));
            all.extend(wholes.map(|whole| Rest { greatest: tree.clone(), whole }));
        }
    }
    all
}
