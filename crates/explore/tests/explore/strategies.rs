//! Strategies, replayed by the rules alone.

use itertools::Itertools;
use matcher_core::{Budget, Game, Player, Solver, oracle};
use matcher_explore::Diagram;
use matcher_explore::explain::{Case, Explanation, Lemma, Part, Strategy};
use matcher_graph::{Graph, VertexSet};
use matcher_symmetry::{canonical_form, isomorphism};

struct Referee<'a> {
    graph: &'a Graph,
    game: &'a Game,
    strategy: &'a Strategy,
}

impl Referee<'_> {
    fn induced(&self, vertices: VertexSet) -> Graph {
        self.graph.induced(&vertices.iter().collect_vec())
    }

    /// The parts are the live components, each bound has its reason, and together they keep to `rounds`.
    fn check_parts(&self, remaining: VertexSet, parts: &[Part], rounds: usize) {
        let live =
            self.graph.components(remaining).filter(|&set| !self.game.pattern.openings(self.graph, set).is_empty());
        assert_eq!(live.sorted().collect_vec(), parts.iter().map(|part| part.vertices).sorted().collect_vec());
        for part in parts {
            let shown = match (part.lemma.map(|lemma| &self.strategy.lemmas[lemma]), self.strategy.player) {
                (Some(lemma), _) => {
                    assert!(isomorphism(&self.induced(lemma.vertices), &self.induced(part.vertices)).is_some());
                    lemma.rounds
                }
                (None, Player::Max) => 1,
                (None, Player::Min) => part.vertices.len() / self.game.pattern.order(),
            };
            assert_eq!(part.rounds, shown);
        }
        let total: usize = parts.iter().map(|part| part.rounds).sum();
        assert!(if self.strategy.player == Player::Max { total >= rounds } else { total <= rounds });
    }

    /// A component up to isomorphism, with more leaves than any vertex has on each of the `marked`.
    fn form(&self, vertices: VertexSet, marked: impl Iterator<Item = usize>) -> Graph {
        let place = |vertex| vertices.iter().take_while(|&other| other < vertex).count();
        let stalks = marked.flat_map(|vertex| vec![place(vertex); vertices.len()]).zip(vertices.len()..).collect_vec();
        let order = vertices.len() + stalks.len();
        canonical_form(&Graph::from_edges(order, self.induced(vertices).edges().chain(stalks)))
    }

    /// Each case is legal, and each move of the other player is symmetric to just one.
    fn check_lemma(&self, &Lemma { vertices, rounds, ref cases }: &Lemma) {
        let pattern = &self.game.pattern;
        for Case { opening, copy, rest } in cases {
            assert!(pattern.replies(self.graph, vertices, *opening).contains(copy));
            self.check_parts(vertices - *copy, rest, rounds - 1);
        }
        let (legal, listed): (Vec<_>, Vec<_>) = if self.strategy.player == self.game.initiator {
            let opening = cases.iter().map(|case| case.opening).all_equal_value().unwrap();
            let form = |copy: VertexSet| self.form(vertices, copy.iter().chain([opening]));
            let replies = pattern.replies(self.graph, vertices, opening);
            (replies.into_iter().map(form).collect(), cases.iter().map(|case| form(case.copy)).collect())
        } else {
            let form = |opening| self.form(vertices, [opening].into_iter());
            let openings = pattern.openings(self.graph, vertices);
            (openings.iter().map(form).collect(), cases.iter().map(|case| form(case.opening)).collect())
        };
        assert_eq!(legal.into_iter().sorted().dedup().collect_vec(), listed.into_iter().sorted().collect_vec());
    }
}

#[test]
fn each_strategy_proves_its_side_of_the_value() {
    let (mut rng, budget, mut lemmas) = (fastrand::Rng::with_seed(4), Budget::default(), 0);
    for name in ["star", "stripe", "unrooted", "edge", "p4"].repeat(12) {
        let (order, share) = (rng.usize(..14), rng.u8(2..5));
        let graph = Graph::from_edges(
            order,
            (0..order).array_combinations().map(|[u, v]| (u, v)).filter(|_| rng.u8(..12) < share),
        );
        for (initiator, player) in Player::BOTH.into_iter().cartesian_product(Player::BOTH) {
            let game = Game::new(name.parse().unwrap(), initiator);
            let strategy =
                Strategy::find(&mut Solver::new(&graph, &game, &budget), graph.vertices(), player, Some(99)).unwrap();
            let referee = Referee { graph: &graph, game: &game, strategy: &strategy };
            assert_eq!(strategy.cut_off, None);
            referee.check_parts(graph.vertices(), &strategy.start, oracle::value(&graph, &game));
            strategy.lemmas.iter().for_each(|lemma| referee.check_lemma(lemma));
            lemmas += strategy.lemmas.len();
        }
    }
    assert!(lemmas > 200, "{lemmas}");
}

#[test]
fn names_stay_text_on_the_page() {
    let path = Graph::from_edges(6, (0..6).tuple_windows());
    let (game, budget) = ("star/min".parse().unwrap(), Budget::default());
    let diagram = Diagram::new(path.clone(), Some(&["a", "<b>", "c", "d&e", "f", "g"].map(String::from)));
    let mut solver = Solver::new(&path, &game, &budget);
    let page = Explanation::of_position(&mut solver, diagram, path.vertices(), &Player::BOTH, None).unwrap().to_html();
    assert!(page.contains("<figcaption>open c, reply &lt;b&gt; d&amp;e:") && !page.contains("<b>"), "{page}");
}
