//! Counts rooted forests, and finds the one of a given rank.
//!
//! A rooted forest is written as its *weights*: the order of the subtree at each vertex, in preorder, with siblings
//! arranged to make the sequence greatest. Forests of one order are ranked by their weights, from the least.
//! So those whose trees are all at most some given tree come first.

use std::sync::LazyLock;

use super::trees::MAX_ORDER;

type Table = [[u64; MAX_ORDER]; MAX_ORDER];

static FORESTS: LazyLock<Table> = LazyLock::new(|| {
    let mut table = [[0; MAX_ORDER]; MAX_ORDER];
    table[0].fill(1);
    for order in 1..MAX_ORDER {
        for largest in 1..MAX_ORDER {
            table[order][largest] = count_using(&table, order, largest, table[largest - 1][largest - 1]);
        }
    }
    table
});

/// The number of rooted forests of an order whose trees have at most `largest` vertices.
pub fn count(order: usize, largest: usize) -> u64 {
    FORESTS[order][largest]
}

/// As [`count`], when only the first `kinds` trees of order `largest` may be used.
fn count_using(table: &Table, order: usize, largest: usize, kinds: u64) -> u64 {
    let (mut total, mut multisets) = (0, 1);
    for used in 0..=order / largest {
        total += multisets as u64 * table[order - used * largest][largest - 1];
        multisets = multisets * (u128::from(kinds) + used as u128) / (used as u128 + 1);
    }
    total
}

/// Fills `weights` with the rooted tree of that many vertices that has this rank.
pub fn unrank_tree(weights: &mut [u8], rank: u64) {
    weights[0] = weights.len() as u8;
    unrank_forest(&mut weights[1..], rank);
}

fn unrank_forest(weights: &mut [u8], rank: u64) {
    let order = weights.len();
    let Some(largest) = (1..=order).find(|&largest| count(order, largest) > rank) else { return };
    let before = |kind| count_using(&FORESTS, order, largest, kind);
    let (mut kind, mut end) = (0, count(largest - 1, largest - 1));
    while end - kind > 1 {
        let middle = kind.midpoint(end);
        if before(middle) <= rank { kind = middle } else { end = middle }
    }
    let (first, rest) = weights.split_at_mut(largest);
    unrank_tree(first, kind);
    unrank_forest(rest, rank - before(kind));
}
