//! What is known about one graph, worked out on demand and at most once.

use matcher_graph::Graph;

use crate::solver::{Held, instant_value};
use crate::{
    Bounds, Budget, Game, Named, Pattern, Solver, Techniques, Unfinished, packing_number, smallest_maximal_packing,
};

type Answer = Result<usize, Unfinished>;

/// A graph, with all that has so far been asked about it, in any games. A game is a [`Named`] or a `&`[`Game`].
///
/// ```
/// use matcher_core::{Budget, Facts, Graph, Named, Pattern};
///
/// let (ladder, budget) = (Graph::from_graph6("EkSg")?, Budget::default());
/// let mut facts = Facts::new(&ladder, &budget);
/// assert_eq!(facts.value(Named::StripeMax)?, 1);
/// assert!(facts.is_perfect(Named::StarMin)?);
/// assert_eq!(facts.packing(&Pattern::edge())?, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Facts<'a> {
    graph: &'a Graph,
    budget: &'a Budget,
    techniques: Techniques,
    /// Sweeps make millions of these, so the usual questions allocate nothing.
    named: [Option<Bounds>; Named::ALL.len()],
    others: Vec<(Game, Option<Bounds>)>,
    packings: ByPattern,
    smallest_packings: ByPattern,
    /// Only the latest solver is kept, so that one graph holds one table at a time.
    solver: Option<Solver<'a>>,
}

impl<'a> Facts<'a> {
    /// A graph about which nothing has been asked.
    #[inline]
    pub fn new(graph: &'a Graph, budget: &'a Budget) -> Self {
        Self {
            graph,
            budget,
            techniques: Techniques::ALL,
            named: [None; _],
            others: Vec::new(),
            packings: ByPattern::default(),
            smallest_packings: ByPattern::default(),
            solver: None,
        }
    }

    /// Uses only these techniques, and forgets what others found.
    #[must_use]
    #[inline]
    pub fn with_techniques(self, techniques: Techniques) -> Self {
        Self { techniques, ..Self::new(self.graph, self.budget) }
    }

    /// The graph.
    #[inline]
    pub fn graph(&self) -> &'a Graph {
        self.graph
    }

    /// The limits on every search about the graph.
    #[inline]
    pub fn budget(&self) -> &'a Budget {
        self.budget
    }

    /// The techniques that every search about the graph may use.
    pub fn techniques(&self) -> Techniques {
        self.techniques
    }

    /// What has been proven so far about the value of `game`.
    #[inline]
    pub fn bounds(&self, game: impl AsRef<Game>) -> Bounds {
        let game = game.as_ref();
        self.known(game).unwrap_or_else(|| Bounds::at_most(self.graph.order() / game.pattern.order()))
    }

    /// The value of `game`.
    #[inline]
    pub fn value(&mut self, game: impl AsRef<Game>) -> Answer {
        let game = game.as_ref();
        if let Some(value) = self.ready_value(game) {
            return Ok(value);
        }
        let found = self.solver(game).value().into();
        let bounds = self.learn(game, found);
        bounds.exact().ok_or(Unfinished(bounds))
    }

    /// Whether `game` lasts at least `rounds` rounds. This is often far cheaper than its value.
    #[inline]
    pub fn lasts(&mut self, game: impl AsRef<Game>, rounds: usize) -> Result<bool, Unfinished> {
        let (game, all) = (game.as_ref(), self.graph.vertices());
        if let Some(lasts) = self.bounds(game).reaches(rounds).or_else(|| Some(self.ready_value(game)? >= rounds)) {
            return Ok(lasts);
        }
        let found = match self.solver(game).lasts(all, rounds) {
            Ok(true) => Bounds { lower: rounds, ..self.bounds(game) },
            Ok(false) => Bounds::at_most(rounds - 1),
            Err(Unfinished(bounds)) => bounds,
        };
        let bounds = self.learn(game, found);
        bounds.reaches(rounds).ok_or(Unfinished(bounds))
    }

    /// Whether best play in `game` removes every vertex.
    #[inline]
    pub fn is_perfect(&mut self, game: impl AsRef<Game>) -> Result<bool, Unfinished> {
        game.as_ref().perfect_rounds(self.graph.order()).map_or(Ok(false), |rounds| self.lasts(game, rounds))
    }

    /// Whether `opening` is legal, and best play after it removes every vertex.
    pub fn is_winning_opening(&mut self, game: impl AsRef<Game>, opening: usize) -> Result<bool, Unfinished> {
        self.solver(game).is_winning_opening(opening)
    }

    /// The most disjoint copies of `pattern`.
    #[inline]
    pub fn packing(&mut self, pattern: &Pattern) -> Answer {
        self.packings.get(pattern, || packing_number(self.graph, pattern, self.budget))
    }

    /// The fewest copies in a maximal packing of `pattern`.
    pub fn smallest_maximal_packing(&mut self, pattern: &Pattern) -> Answer {
        self.smallest_packings.get(pattern, || smallest_maximal_packing(self.graph, pattern, self.budget))
    }

    /// The solver of `game`, for questions about moves. It keeps its work until another game is searched.
    pub fn solver(&mut self, game: impl AsRef<Game>) -> &mut Solver<'a> {
        let game = game.as_ref();
        self.solver.take_if(|solver| !is_same(solver.game(), game));
        self.solver.get_or_insert_with(|| {
            let game = Named::of(game).map_or_else(|| Held::owned(game.clone()), |named| Held::Borrowed(named.game()));
            Solver::holding(Held::Borrowed(self.graph), game, Held::Borrowed(self.budget))
                .with_techniques(self.techniques)
        })
    }

    /// The value, if it needs no solver.
    #[inline]
    fn ready_value(&mut self, game: &Game) -> Option<usize> {
        self.known(game).and_then(Bounds::exact).or_else(|| {
            let value = instant_value(self.graph, game, self.techniques, &self.graph.vertices())?;
            *self.slot(game) = Some(Bounds::exactly(value));
            Some(value)
        })
    }

    #[inline]
    fn known(&self, game: &Game) -> Option<Bounds> {
        match Named::of(game) {
            Some(named) => self.named[named as usize],
            None => self.others.iter().find(|(other, _)| is_same(other, game))?.1,
        }
    }

    #[inline]
    fn slot(&mut self, game: &Game) -> &mut Option<Bounds> {
        match Named::of(game) {
            Some(named) => &mut self.named[named as usize],
            None => entry(&mut self.others, game, is_same),
        }
    }

    fn learn(&mut self, game: &Game, found: Bounds) -> Bounds {
        let bounds = self.bounds(game).intersect(found);
        *self.slot(game).insert(bounds)
    }
}

/// A number for each pattern's graph, whatever the roots.
#[derive(Default)]
struct ByPattern {
    edge: Option<Answer>,
    path: Option<Answer>,
    others: Vec<(Graph, Option<Answer>)>,
}

impl ByPattern {
    #[inline]
    fn get(&mut self, pattern: &Pattern, compute: impl FnOnce() -> Answer) -> Answer {
        let slot = match pattern.graph().size() {
            1 => &mut self.edge,
            2 => &mut self.path,
            _ => entry(&mut self.others, pattern.graph(), Graph::eq),
        };
        *slot.get_or_insert_with(compute)
    }
}

/// A pattern's name tells it from every other.
fn is_same(one: &Game, other: &Game) -> bool {
    one.initiator == other.initiator && one.pattern.name() == other.pattern.name()
}

fn entry<'a, K: Clone, V>(
    list: &'a mut Vec<(K, Option<V>)>,
    key: &K,
    is_same: fn(&K, &K) -> bool,
) -> &'a mut Option<V> {
    let place = list.iter().position(|(other, _)| is_same(other, key)).unwrap_or_else(|| {
        list.push((key.clone(), None));
        list.len() - 1
    });
    &mut list[place].1
}
