//! How a game's value changes when one edge or one vertex is deleted.

use itertools::Itertools;
use matcher_core::{Bounds, Facts, Game, Solver, Unfinished};
use matcher_graph::VertexSet;
use matcher_symmetry::Symmetry;
use petgraph::unionfind::UnionFind;

/// Smaller graphs are solved in less time than it takes to find their symmetries.
const LEAST_ORDER_FOR_SYMMETRY: usize = 16;

/// An edge, with its lower end first.
pub type Edge = (usize, usize);

/// For each edge in increasing order, the value of `game` without it, less the value with it.
pub fn edge_deltas(facts: &mut Facts, game: &Game) -> Result<Vec<(Edge, isize)>, Unfinished> {
    let deltas = edge_changes(facts, game, |_| true)?;
    Ok(facts.graph().edges().zip(deltas).collect())
}

/// For each vertex, the value of `game` without it, less the value with it.
pub fn vertex_deltas(facts: &mut Facts, game: &Game) -> Result<Vec<isize>, Unfinished> {
    vertex_changes(facts, game, |_| true)
}

pub(crate) fn is_edge_critical(facts: &mut Facts, game: &Game) -> Result<bool, Unfinished> {
    Ok(!edge_changes(facts, game, |delta| delta != 0)?.contains(&0))
}

pub(crate) fn is_vertex_critical(facts: &mut Facts, game: &Game) -> Result<bool, Unfinished> {
    Ok(!vertex_changes(facts, game, |delta| delta != 0)?.contains(&0))
}

fn edge_changes(facts: &mut Facts, game: &Game, go_on: fn(isize) -> bool) -> Result<Vec<isize>, Unfinished> {
    let (graph, edges) = (facts.graph(), facts.graph().edges().collect_vec());
    let image = |map: &[usize], index: usize| {
        let (u, v) = (map[edges[index].0], map[edges[index].1]);
        edges.binary_search(&(u.min(v), u.max(v))).expect("an automorphism maps edges to edges")
    };
    changes(facts, game, edges.len(), image, go_on, |facts, index| {
        let mut smaller = graph.clone();
        smaller.remove_edge(edges[index].0, edges[index].1);
        Solver::new(&smaller, game, facts.budget()).value()
    })
}

fn vertex_changes(facts: &mut Facts, game: &Game, go_on: fn(isize) -> bool) -> Result<Vec<isize>, Unfinished> {
    let graph = facts.graph();
    let without = |facts: &mut Facts, vertex| facts.solver(game).value_of(graph.vertices() - VertexSet::single(vertex));
    changes(facts, game, graph.order(), |map, vertex| map[vertex], go_on, without)
}

/// The change for each of `count` deletions, as far as the first on which `go_on` fails. A deletion and its `image`
/// under an automorphism leave the same graph, which is solved once.
fn changes(
    facts: &mut Facts,
    game: &Game,
    count: usize,
    image: impl Fn(&[usize], usize) -> usize,
    go_on: fn(isize) -> bool,
    mut value_without: impl FnMut(&mut Facts, usize) -> Result<usize, Unfinished>,
) -> Result<Vec<isize>, Unfinished> {
    let (graph, budget, value) = (facts.graph(), facts.budget(), facts.value(game)?);
    let unfinished = Unfinished(Bounds::exactly(value));
    let mut orbits = UnionFind::new(count);
    if graph.order() >= LEAST_ORDER_FOR_SYMMETRY {
        let symmetry = Symmetry::unless_stopped(graph, &[], &|| budget.is_spent()).ok_or(unfinished)?;
        for map in symmetry.generators.iter().take_while(|_| !budget.is_spent()) {
            (0..count).for_each(|index| _ = orbits.union(index, image(map, index)));
        }
    }
    let (mut by_orbit, mut deltas) = (vec![None; count], Vec::new());
    for index in 0..count {
        let known = &mut by_orbit[orbits.find_mut(index)];
        let delta = match *known {
            Some(delta) => delta,
            None if budget.is_spent() => return Err(unfinished),
            None => *known.insert(value_without(facts, index).or(Err(unfinished))? as isize - value as isize),
        };
        deltas.push(delta);
        if !go_on(delta) {
            break;
        }
    }
    Ok(deltas)
}
