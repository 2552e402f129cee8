//! The one table of the names that conditions, counts and hunts may use.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use itertools::Itertools;
use matcher_core::{Game, Pattern, Player};
use matcher_families::nearest_name;
use matcher_graph::Graph;
use matcher_symmetry::isomorphism;

use crate::invariants::{self, INFINITE, degrees};
use crate::{Number, Reading};

/// A named property of a graph. [`Scope`](crate::Scope) computes it.
#[derive(Clone, Copy)]
pub struct Variable(&'static (String, Source));

/// Where a game or a pattern is `None`, it is the one in play.
#[derive(Clone, Copy)]
pub(crate) enum Source {
    Count(fn(&Graph) -> usize),
    Test(fn(&Graph) -> bool),
    Packing(Option<&'static Pattern>),
    LowerPacking(Option<&'static Pattern>),
    Value(Option<&'static Game>),
    Perfect,
    EdgeCritical,
    VertexCritical,
}

const PLAIN: [(&str, Source); 20] = [
    ("order", Source::Count(Graph::order)),
    ("size", Source::Count(Graph::size)),
    ("min_degree", Source::Count(|graph| degrees(graph).min().unwrap_or(0))),
    ("max_degree", Source::Count(|graph| degrees(graph).max().unwrap_or(0))),
    ("leaves", Source::Count(|graph| degrees(graph).filter(|&degree| degree == 1).count())),
    ("girth", Source::Count(invariants::girth)),
    ("diameter", Source::Count(invariants::diameter)),
    ("matching", Source::Count(invariants::matching)),
    ("connected", Source::Test(Graph::is_connected)),
    ("bipartite", Source::Test(Graph::is_bipartite)),
    ("tree", Source::Test(Graph::is_tree)),
    ("regular", Source::Test(|graph| degrees(graph).all_equal())),
    ("triangle_free", Source::Test(invariants::is_triangle_free)),
    ("claw_free", Source::Test(invariants::is_claw_free)),
    ("packing", Source::Packing(None)),
    ("lower_packing", Source::LowerPacking(None)),
    ("value", Source::Value(None)),
    ("perfect", Source::Perfect),
    ("edge_critical", Source::EdgeCritical),
    ("vertex_critical", Source::VertexCritical),
];

static TABLE: LazyLock<Vec<(String, Source)>> = LazyLock::new(|| {
    let mut table = PLAIN.map(|(name, source)| (name.to_owned(), source)).to_vec();
    for (name, initiator) in Pattern::NAMES.iter().cartesian_product(Player::BOTH) {
        let game = Game::named(name, initiator).expect("the name is listed");
        let pattern = &game.pattern;
        table.push((format!("{pattern}_{initiator}"), Source::Value(Some(game))));
        if initiator == Player::Min {
            table.push((format!("packing({pattern})"), Source::Packing(Some(pattern))));
            table.push((format!("lower_packing({pattern})"), Source::LowerPacking(Some(pattern))));
        }
    }
    table
});

impl Variable {
    /// Every variable.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        TABLE.iter().map(Self)
    }

    /// What users call it.
    pub fn name(self) -> &'static str {
        &self.0.0
    }

    /// Whether it is true (1) or false (0) rather than a count.
    pub fn is_boolean(self) -> bool {
        matches!(self.source(), Source::Test(_) | Source::Perfect | Source::EdgeCritical | Source::VertexCritical)
    }

    /// Whether it changes with the game in play, as `value` and `packing` do.
    pub fn depends_on_game(self) -> bool {
        self.depends_on_initiator() || self.is_bare_packing()
    }

    /// Whether it changes with the roots or the initiator of the game in play, as `value` does and `packing` does not.
    pub fn depends_on_initiator(self) -> bool {
        matches!(self.source(), Source::Value(None) | Source::Perfect | Source::EdgeCritical | Source::VertexCritical)
    }

    /// What a `number` from [`Scope::get`](crate::Scope::get) stands for.
    pub fn reading(self, number: usize) -> Reading {
        match number {
            _ if self.is_boolean() => Reading::Truth(number != 0),
            INFINITE => Reading::Infinite { negative: false },
            _ => Reading::Number(Number::from(number as i64)),
        }
    }

    pub(crate) fn source(self) -> Source {
        self.0.1
    }

    fn is_bare_packing(self) -> bool {
        matches!(self.source(), Source::Packing(None) | Source::LowerPacking(None))
    }
}

impl PartialEq for Variable {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Variable {}

impl fmt::Debug for Variable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Variable {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        Self::all().find(|variable| typed.eq_ignore_ascii_case(variable.name())).ok_or_else(|| {
            match nearest_name(typed, Self::all().map(Self::name)) {
                Some(name) => format!("unknown variable `{typed}`; did you mean `{name}`?"),
                None => {
                    let plain = PLAIN.map(|(name, _)| name).join(", ");
                    format!("unknown variable `{typed}`; use {plain}, or a game such as star_max or p4_min")
                }
            }
        })
    }
}

/// A `packing` that names no pattern stands beside a game on a pattern other than the one that it would count.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{packing}` counts copies of the pattern in play, {in_play}, but `{game}` is played with {named}; \
     name the pattern, as in `{packing}({named})`"
)]
pub struct AmbiguousPacking {
    packing: Variable,
    game: Variable,
    in_play: String,
    named: &'static str,
}

/// Refuses `edge_max < packing` unless K2 is the pattern in play. The `variables` are those of all the expressions of
/// one question, and the `games` are those in play.
pub fn check_packing(variables: impl IntoIterator<Item = Variable>, games: &[Game]) -> Result<(), AmbiguousPacking> {
    let variables = variables.into_iter().collect_vec();
    let Some(&packing) = variables.iter().find(|variable| variable.is_bare_packing()) else { return Ok(()) };
    for (game, Game { pattern: in_play, .. }) in variables.into_iter().cartesian_product(games) {
        if let Source::Value(Some(Game { pattern: named, .. })) = game.source()
            && isomorphism(named.graph(), in_play.graph()).is_none()
        {
            let in_play = if in_play.order() == 3 && in_play.graph().is_tree() { "p3" } else { in_play.name() };
            return Err(AmbiguousPacking { packing, game, in_play: in_play.to_owned(), named: named.name() });
        }
    }
    Ok(())
}
