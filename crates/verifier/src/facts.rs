//! What is known about one graph, worked out on demand and shared by every claim.

use std::fmt;
use std::sync::LazyLock;

use matcher_core::{
    Bounds, Budget, Game, Pattern, Player, Solver, Unfinished, packing_number, smallest_maximal_packing,
};
use matcher_graph::Graph;

/// One of the games that the paper mentions, as a constant that a table can hold. It prints as `star/max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Named {
    StarMax,
    StarMin,
    StripeMax,
    StripeMin,
    UnrootedMax,
    UnrootedMin,
    EdgeMax,
    EdgeMin,
    ClawMax,
    ClawMin,
}

impl Named {
    const COUNT: usize = Self::ClawMin as usize + 1;

    /// The pattern and the initiator.
    pub fn game(self) -> &'static Game {
        static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
            let patterns = [Pattern::star(), Pattern::stripe(), Pattern::unrooted(), Pattern::edge(), Pattern::claw()];
            patterns.iter().flat_map(|pattern| Player::BOTH.map(|player| Game::new(pattern.clone(), player))).collect()
        });
        &GAMES[self as usize]
    }
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.game().fmt(f)
    }
}

/// A graph, with all that the claims have so far asked about it.
pub struct Facts<'a> {
    /// The graph.
    pub graph: &'a Graph,
    /// Its size in a family sized by m, or its number of columns as a grid; otherwise 0.
    pub m: usize,
    /// The limits on every search about this graph.
    pub budget: &'a Budget,
    bounds: [Bounds; Named::COUNT],
    /// Only the latest solver is kept, so that one graph holds one table at a time.
    solver: Option<(Named, Solver<'a>)>,
    /// By the order of the pattern, which tells K2, P3 and the claw apart.
    packings: [Option<usize>; 5],
    smallest_packing: Option<usize>,
}

impl<'a> Facts<'a> {
    /// A graph about which nothing has been asked.
    pub fn new(graph: &'a Graph, m: usize, budget: &'a Budget) -> Self {
        let bounds = [Bounds { lower: 0, upper: usize::MAX }; Named::COUNT];
        Self { graph, m, budget, bounds, solver: None, packings: [None; 5], smallest_packing: None }
    }

    /// What has been proven about the value of `game`.
    pub fn bounds(&self, game: Named) -> Bounds {
        let Bounds { lower, upper } = self.bounds[game as usize];
        Bounds { lower, upper: upper.min(self.graph.order() / game.game().pattern.order()) }
    }

    /// The value of `game`.
    pub fn value(&mut self, game: Named) -> Result<usize, Unfinished> {
        let known = self.bounds(game);
        if known.lower == known.upper {
            return Ok(known.lower);
        }
        let value = self.solver(game).value().inspect_err(|partial| self.learn(game, partial.0))?;
        self.learn(game, Bounds { lower: value, upper: value });
        Ok(value)
    }

    /// Whether `game` lasts at least `rounds` rounds.
    pub fn lasts(&mut self, game: Named, rounds: usize) -> Result<bool, Unfinished> {
        let known = self.bounds(game);
        if rounds <= known.lower || rounds > known.upper {
            return Ok(rounds <= known.lower);
        }
        let all = self.graph.vertices();
        let lasts = self.solver(game).lasts(all, rounds).inspect_err(|partial| self.learn(game, partial.0))?;
        self.learn(game, if lasts { Bounds { lower: rounds, ..known } } else { Bounds { upper: rounds - 1, ..known } });
        Ok(lasts)
    }

    /// Whether best play in `game` removes every vertex.
    pub fn is_perfect(&mut self, game: Named) -> Result<bool, Unfinished> {
        let (order, step) = (self.graph.order(), game.game().pattern.order());
        Ok(order % step == 0 && self.lasts(game, order / step)?)
    }

    /// Whether `opening` is legal and best play after it removes every vertex.
    pub fn is_winning_opening(&mut self, game: Named, opening: usize) -> Result<bool, Unfinished> {
        let (all, Game { pattern, initiator }) = (self.graph.vertices(), game.game());
        let replies = pattern.replies(self.graph, all, opening);
        if replies.is_empty() || all.len() % pattern.order() != 0 {
            return Ok(false);
        }
        // One reply that suits the responder decides it.
        let responder_wants_all = *initiator == Player::Min;
        for copy in replies {
            if self.solver(game).lasts(all - copy, all.len() / pattern.order() - 1)? == responder_wants_all {
                return Ok(responder_wants_all);
            }
        }
        Ok(!responder_wants_all)
    }

    /// The most disjoint copies of the pattern of `game`.
    pub fn packing(&mut self, game: Named) -> Result<usize, Unfinished> {
        let pattern = &game.game().pattern;
        cached(&mut self.packings[pattern.order()], || packing_number(self.graph, pattern, self.budget))
    }

    /// μ, the most disjoint copies of P3.
    pub fn mu(&mut self) -> Result<usize, Unfinished> {
        self.packing(Named::UnrootedMax)
    }

    /// The fewest copies in a maximal P3-packing.
    pub fn smallest_packing(&mut self) -> Result<usize, Unfinished> {
        let p3 = &Named::UnrootedMax.game().pattern;
        cached(&mut self.smallest_packing, || smallest_maximal_packing(self.graph, p3, self.budget))
    }

    fn solver(&mut self, game: Named) -> &mut Solver<'a> {
        self.solver.take_if(|(solving, _)| *solving != game);
        &mut self.solver.get_or_insert_with(|| (game, Solver::new(self.graph, game.game(), self.budget))).1
    }

    fn learn(&mut self, game: Named, Bounds { lower, upper }: Bounds) {
        let known = &mut self.bounds[game as usize];
        *known = Bounds { lower: lower.max(known.lower), upper: upper.min(known.upper) };
    }
}

fn cached(slot: &mut Option<usize>, compute: impl FnOnce() -> Result<usize, Unfinished>) -> Result<usize, Unfinished> {
    Ok(*slot.insert(slot.map_or_else(compute, Ok)?))
}
