//! The one table of the names that conditions, counts and hunts may use.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use matcher_core::{Game, Player};
use matcher_graph::Graph;

/// A named property of a graph. [`Facts`](crate::Facts) computes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variable(usize);

#[derive(Clone, Copy)]
pub(crate) enum Source {
    Count(fn(&Graph) -> usize),
    Test(fn(&Graph) -> bool),
    /// The packing number of the pattern in play.
    Packing,
    /// The value of the game in play.
    Value,
    /// The value of this game of [`NAMED_GAMES`].
    Named(usize),
}

const TABLE: [(&str, Source); 19] = [
    ("order", Source::Count(Graph::order)),
    ("size", Source::Count(Graph::size)),
    ("packing", Source::Packing),
    ("min_degree", Source::Count(|graph| degrees(graph).min().unwrap_or(0))),
    ("max_degree", Source::Count(|graph| degrees(graph).max().unwrap_or(0))),
    ("connected", Source::Test(Graph::is_connected)),
    ("bipartite", Source::Test(Graph::is_bipartite)),
    ("tree", Source::Test(Graph::is_tree)),
    ("value", Source::Value),
    ("star_max", Source::Named(0)),
    ("star_min", Source::Named(1)),
    ("stripe_max", Source::Named(2)),
    ("stripe_min", Source::Named(3)),
    ("unrooted_max", Source::Named(4)),
    ("unrooted_min", Source::Named(5)),
    ("edge_max", Source::Named(6)),
    ("edge_min", Source::Named(7)),
    ("claw_max", Source::Named(8)),
    ("claw_min", Source::Named(9)),
];

const NAMED_PATTERNS: [&str; 5] = ["star", "stripe", "unrooted", "edge", "claw"];

pub(crate) const NAMED_GAME_COUNT: usize = 2 * NAMED_PATTERNS.len();

/// Each named pattern with each initiator.
pub(crate) static NAMED_GAMES: LazyLock<[Game; NAMED_GAME_COUNT]> = LazyLock::new(|| {
    let pattern = |index: usize| NAMED_PATTERNS[index / 2].parse().expect("these patterns have names");
    std::array::from_fn(|index| Game::new(pattern(index), Player::BOTH[index % 2]))
});

/// Where `game` stands in [`NAMED_GAMES`].
pub(crate) fn named_index(game: &Game) -> Option<usize> {
    let pattern = NAMED_PATTERNS.iter().position(|&name| name == game.pattern.name())?;
    Some(2 * pattern + usize::from(game.initiator == Player::BOTH[1]))
}

fn degrees(graph: &Graph) -> impl Iterator<Item = usize> {
    (0..graph.order()).map(|vertex| graph.degree(vertex))
}

impl Variable {
    /// Every variable.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..TABLE.len()).map(Self)
    }

    /// What users call it.
    pub fn name(self) -> &'static str {
        TABLE[self.0].0
    }

    /// Whether it is true (1) or false (0) rather than a count.
    pub fn is_boolean(self) -> bool {
        matches!(self.source(), Source::Test(_))
    }

    /// Whether it changes with the game in play, as `value` and `packing` do.
    pub fn depends_on_game(self) -> bool {
        matches!(self.source(), Source::Value | Source::Packing)
    }

    pub(crate) fn is_game(self) -> bool {
        matches!(self.source(), Source::Value | Source::Named(_))
    }

    pub(crate) fn source(self) -> Source {
        TABLE[self.0].1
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
        let variable = Self::all().find(|variable| typed.eq_ignore_ascii_case(variable.name()));
        variable.ok_or_else(|| unknown("variable", typed, Self::all().map(Self::name)))
    }
}

/// Says that no `kind` is called `typed`, and gives the nearest of `names`, or all of them if none is near.
pub(crate) fn unknown<'a>(kind: &str, typed: &str, names: impl Iterator<Item = &'a str> + Clone) -> String {
    let lower = typed.to_lowercase();
    let likeness = names.clone().map(|name| (strsim::jaro(&lower, name), name));
    match likeness.reduce(|best, next| if next.0 > best.0 { next } else { best }) {
        Some((0.75.., name)) => format!("unknown {kind} `{typed}`; did you mean `{name}`?"),
        _ => format!("unknown {kind} `{typed}`; use {}", names.collect::<Vec<_>>().join(", ")),
    }
}
