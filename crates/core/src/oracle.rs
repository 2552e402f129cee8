//! A plain minimax, straight from the definition, that the solver is tested against.
//!
//! It shares nothing with the solver: no components, no bounds, and its own search for copies.
//! It remembers positions, and is practical to about 20 vertices.

use std::collections::{BTreeSet, HashMap};

use matcher_graph::Graph;

use crate::{Game, Pattern, Player};

/// The value of `game` on `graph`.
pub fn value(graph: &Graph, game: &Game) -> usize {
    let mut copies = vec![BTreeSet::new(); graph.order()];
    embed(graph, &game.pattern, &mut Vec::new(), &mut copies);
    minimax(&copies, game.initiator, vec![true; graph.order()], &mut HashMap::new())
}

/// For each vertex, the vertex sets of the copies rooted there.
type Copies = [BTreeSet<BTreeSet<usize>>];

/// Extends `images`, the images of the pattern's first vertices, in every way.
fn embed(graph: &Graph, pattern: &Pattern, images: &mut Vec<usize>, copies: &mut Copies) {
    let next = images.len();
    if next == pattern.order() {
        for &root in pattern.roots() {
            copies[images[root]].insert(images.iter().copied().collect());
        }
        return;
    }
    for image in 0..graph.order() {
        let keeps_edges = (0..next).all(|u| !pattern.graph().has_edge(u, next) || graph.has_edge(images[u], image));
        if keeps_edges && !images.contains(&image) {
            images.push(image);
            embed(graph, pattern, images, copies);
            images.pop();
        }
    }
}

fn minimax(copies: &Copies, initiator: Player, alive: Vec<bool>, known: &mut HashMap<Vec<bool>, usize>) -> usize {
    if let Some(&value) = known.get(&alive) {
        return value;
    }
    let opening_values = copies.iter().filter_map(|rooted_here| {
        let replies = rooted_here.iter().filter(|copy| copy.iter().all(|&vertex| alive[vertex]));
        let reply_values = replies.map(|copy| {
            let mut rest = alive.clone();
            copy.iter().for_each(|&vertex| rest[vertex] = false);
            1 + minimax(copies, initiator, rest, known)
        });
        choice(initiator.opponent(), reply_values)
    });
    let value = choice(initiator, opening_values).unwrap_or(0);
    known.insert(alive, value);
    value
}

fn choice(player: Player, values: impl Iterator<Item = usize>) -> Option<usize> {
    match player {
        Player::Max => values.max(),
        Player::Min => values.min(),
    }
}
