//! A graph's properties, each searched for at most once and only on demand.

use matcher_core::{Budget, Game, Pattern, Player, Solver, Unfinished, packing_number, smallest_maximal_packing};
use matcher_graph::{Graph, with_width};

use crate::deletion::{is_edge_critical, is_vertex_critical};
use crate::variable::Source;
use crate::{Number, Variable};

type Answer = Result<usize, Unfinished>;

/// What is known so far about one graph.
pub struct Facts<'a> {
    graph: &'a Graph,
    budget: &'a Budget,
    other_values: Vec<(Game, Answer)>,
    /// The packing number of P3, which three games share.
    path_packing: Option<Answer>,
    other_packings: Vec<(Graph, Answer)>,
    pub(crate) divided_by_zero: bool,
}

impl<'a> Facts<'a> {
    /// Nothing known yet.
    #[inline]
    pub fn new(graph: &'a Graph, budget: &'a Budget) -> Self {
        Self {
            graph,
            budget,
            other_values: Vec::new(),
            path_packing: None,
            other_packings: Vec::new(),
            divided_by_zero: false,
        }
    }

    /// A variable, with `game` in play. True is 1 and false is 0.
    pub fn get(&mut self, variable: Variable, game: &Game) -> Answer {
        match variable.source() {
            Source::Count(count) => Ok(count(self.graph)),
            Source::Test(test) => Ok(test(self.graph).into()),
            Source::Packing(pattern) => self.packing(pattern.unwrap_or(&game.pattern)),
            Source::LowerPacking(pattern) => {
                smallest_maximal_packing(self.graph, pattern.unwrap_or(&game.pattern), self.budget)
            }
            Source::Value(named) => self.value(named.unwrap_or(game)),
            Source::Perfect => Solver::new(self.graph, game, self.budget).is_perfect().map(usize::from),
            Source::EdgeCritical => is_edge_critical(self, game).map(usize::from),
            Source::VertexCritical => is_vertex_critical(self, game).map(usize::from),
        }
    }

    /// The value of `game`.
    pub fn value(&mut self, game: &Game) -> Answer {
        let solve = || Solver::new(self.graph, game, self.budget).value();
        remembered(&mut self.other_values, game, solve)
    }

    /// The graph.
    pub fn graph(&self) -> &'a Graph {
        self.graph
    }

    /// The limits on its searches.
    pub fn budget(&self) -> &'a Budget {
        self.budget
    }

    /// The largest number of disjoint copies of `pattern`.
    pub fn packing(&mut self, pattern: &Pattern) -> Answer {
        let pack = || packing_number(self.graph, pattern, self.budget);
        match (pattern.order(), pattern.graph().size()) {
            (3, 2) => *self.path_packing.get_or_insert_with(pack),
            _ => remembered(&mut self.other_packings, pattern.graph(), pack),
        }
    }

    /// Whether any expression has divided by zero on this graph.
    pub fn divided_by_zero(&self) -> bool {
        self.divided_by_zero
    }

    /// A game's value, shifted against the initiator by the share of legal openings that are not best.
    ///
    /// The fewer best openings there are, the nearer a graph is to one on which the initiator does worse.
    pub(crate) fn graded(&mut self, game: &Game) -> Result<Number, Unfinished> {
        let (graph, value) = (self.graph, self.value(game)? as i64);
        let best = Solver::new(graph, game, self.budget).best_openings(graph.vertices())?.len();
        let legal = with_width!(graph.order(), W => game.pattern.openings::<W>(graph, graph.vertices().resize()).len());
        let (value, shift) = (Number::from(value), Number::new((legal - best) as i64, legal.max(1) as i64));
        Ok(if game.initiator == Player::Max { value - shift } else { value + shift })
    }

    /// Whether a variable is at least `bound`. For a game not yet solved, this is far cheaper than its value.
    pub(crate) fn reaches(&mut self, variable: Variable, game: &Game, bound: usize) -> Result<bool, Unfinished> {
        let unsolved = match variable.source() {
            Source::Value(Some(named)) if self.other_values.iter().all(|(known, _)| known != named) => Some(named),
            // A row needs the value of the game in play anyway.
            _ => None,
        };
        match unsolved {
            Some(game) => Solver::new(self.graph, game, self.budget).lasts(self.graph.vertices(), bound),
            None => match self.get(variable, game) {
                Ok(number) => Ok(number >= bound),
                Err(Unfinished(known)) if known.lower >= bound || known.upper < bound => Ok(known.lower >= bound),
                Err(unfinished) => Err(unfinished),
            },
        }
    }
}

fn remembered<K: Clone + Eq>(known: &mut Vec<(K, Answer)>, key: &K, compute: impl FnOnce() -> Answer) -> Answer {
    known.iter().find(|(other, _)| other == key).map(|&(_, answer)| answer).unwrap_or_else(|| {
        let answer = compute();
        known.push((key.clone(), answer));
        answer
    })
}
