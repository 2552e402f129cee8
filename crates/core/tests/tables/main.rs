//! The tables' passes over a graph, against the search and the plain minimax. The prover's tests prove the tables.

use fastrand::Rng;
use matcher_core::tables::{MopTable, TreeTable};
use matcher_core::{Budget, Game, Graph, Named, Solver, Techniques, VertexSet, oracle};

fn shuffled(graph: &Graph, random: &mut Rng) -> Graph {
    let mut labels: Vec<_> = (0..graph.order()).collect();
    random.shuffle(&mut labels);
    graph.induced(&labels)
}

/// A tree that may be a near star, a near path or neither.
fn random_tree(order: usize, random: &mut Rng) -> Graph {
    let (hubs, reach) = (random.usize(1..=order), random.usize(1..=order));
    let edges: Vec<_> = (1..order).map(|v| (v, random.usize(v.min(hubs).saturating_sub(reach)..v.min(hubs)))).collect();
    shuffled(&Graph::from_edges(order, edges), random)
}

fn random_mop(order: usize, random: &mut Rng) -> Graph {
    let (mut cycle, mut edges) = (vec![0, 1], vec![(0, 1)]);
    for new in 2..order {
        let place = random.usize(..new);
        edges.extend([(cycle[place], new), (cycle[(place + 1) % new], new)]);
        cycle.insert(place + 1, new);
    }
    shuffled(&Graph::from_edges(order, edges), random)
}

fn most_of(graph: &Graph, random: &mut Rng) -> VertexSet {
    let holes = random.u8(..3);
    (0..graph.order()).filter(|_| random.u8(..12) >= holes).collect()
}

fn value(table: TreeTable, graph: &Graph, within: VertexSet) -> Option<usize> {
    table.value(|vertex| graph.neighbourhood(vertex), within)
}

#[test]
fn each_game_gets_its_own_table_however_it_is_spelled() {
    for named in Named::ALL {
        let spelled = Game::new(
            matcher_core::Pattern::new(named.game().pattern.graph().clone(), named.game().pattern.roots()).unwrap(),
            named.game().initiator,
        );
        for game in [named.game(), &spelled] {
            assert_eq!(
                TreeTable::of(game).map(|table| table.entries().game),
                (named < Named::ClawMax).then_some(named)
            );
            assert_eq!(
                MopTable::of(game).map(|table| table.entries().game),
                (named < Named::UnrootedMax).then_some(named)
            );
        }
    }
}

#[test]
fn forests_have_the_values_of_the_minimax_and_the_search() {
    let (mut random, budget) = (Rng::with_seed(1), Budget::default());
    for (round, game) in Named::ALL[..8].iter().cycle().take(480).enumerate() {
        let tree = random_tree(1 + round / 8, &mut random);
        let within = most_of(&tree, &mut random);
        let forest = tree.induced(&within.iter().collect::<Vec<_>>());
        let expected = match forest.order() {
            0..=12 => oracle::value(&forest, game.game()),
            _ => Solver::new(&forest, game.game(), &budget).with_techniques(Techniques::NO_THEOREMS).value().unwrap(),
        };
        assert_eq!(value(TreeTable::of(game.game()).unwrap(), &tree, within), Some(expected), "{game} on {forest:?}");
    }
}

#[test]
fn branches_give_the_value_after_any_connected_set_is_taken() {
    let mut random = Rng::with_seed(2);
    for (round, game) in Named::ALL[..8].iter().cycle().take(160).enumerate() {
        let tree = random_tree(if round < 8 { 1024 } else { round / 2 }, &mut random);
        let (table, within) = (TreeTable::of(game.game()).unwrap(), most_of(&tree, &mut random));
        let branches = table.branches(&tree, within).unwrap();
        assert_eq!(Some(branches.value()), value(table, &tree, within));
        for start in within.iter().take(40) {
            let mut copy = VertexSet::single(start);
            for _ in 0..4 {
                assert_eq!(
                    Some(branches.value_without(copy)),
                    value(table, &tree, within - copy),
                    "{game} on {tree:?}"
                );
                let beside: Vec<_> =
                    copy.iter().flat_map(|v| tree.neighbours(v)).filter(|&v| within.contains(v)).collect();
                copy |= random.choice(beside).into_iter().collect();
            }
        }
    }
}

#[test]
fn a_position_with_a_cycle_is_refused() {
    let (mut random, table) = (Rng::with_seed(3), TreeTable::of(Named::StarMax.game()).unwrap());
    for order in 3..100 {
        let mut graph = random_tree(order, &mut random);
        graph.add_edge(0, random.usize(1..order));
        let within = most_of(&graph, &mut random);
        let is_forest = graph.induced(&within.iter().collect::<Vec<_>>()).is_forest();
        assert_eq!(value(table, &graph, within).is_some(), is_forest, "{graph:?}");
        assert_eq!(table.branches(&graph, within).is_some(), is_forest, "{graph:?}");
    }
}

#[test]
fn positions_in_mops_are_perfect_when_the_search_says_so() {
    let (mut random, budget, mut perfect) = (Rng::with_seed(4), Budget::default(), [0; 4]);
    for (round, &game) in Named::ALL[..4].iter().cycle().take(4000).enumerate() {
        let mop = random_mop(3 + round / 200, &mut random);
        let within = most_of(&mop, &mut random);
        let position = mop.induced(&within.iter().collect::<Vec<_>>());
        let mut solver = Solver::new(&position, game.game(), &budget).with_techniques(Techniques::NO_THEOREMS);
        let is_perfect = MopTable::of(game.game()).unwrap().on(&mop).unwrap().is_perfect(within);
        assert_eq!(is_perfect, solver.is_perfect().unwrap(), "{game} on {position:?}");
        perfect[game as usize] += usize::from(is_perfect);
    }
    assert!(perfect.iter().all(|&count| count > 20), "{perfect:?}");
    assert!(MopTable::of(Named::StarMax.game()).unwrap().on(&random_tree(9, &mut random)).is_none());
}
