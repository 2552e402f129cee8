//! What a game is, and which moves it allows.

mod copies;
mod pattern;

use std::fmt;
use std::str::FromStr;

pub(crate) use copies::Shape;
pub use pattern::{Pattern, PatternError};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// Maximizer wants many rounds.
    Max,
    /// Minimizer wants few rounds.
    Min,
}

impl Player {
    /// Maximizer, then Minimizer.
    pub const BOTH: [Self; 2] = [Self::Max, Self::Min];

    /// The other player.
    pub fn opponent(self) -> Self {
        match self {
            Self::Max => Self::Min,
            Self::Min => Self::Max,
        }
    }

    /// `max` or `min`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Max => "max",
            Self::Min => "min",
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Player {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let player = Self::BOTH.into_iter().find(|player| name.eq_ignore_ascii_case(player.name()));
        player.ok_or_else(|| format!("`{name}` is not a player; use max or min"))
    }
}

/// A pattern, and the player who picks the root in every round. It prints as `star/max`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// What each round removes.
    pub pattern: Pattern,
    /// Who picks the root; the opponent picks the copy.
    pub initiator: Player,
}

impl Game {
    /// The game on `pattern` in which `initiator` picks the roots.
    pub fn new(pattern: Pattern, initiator: Player) -> Self {
        Self { pattern, initiator }
    }

    /// A number below 8 for each game on K2 or P3.
    pub(crate) fn built_in(&self) -> Option<usize> {
        let kind = match self.pattern.shape {
            Shape::General(_) => return None,
            Shape::Edge => 0,
            Shape::Path { centre, end } => usize::from(centre) + 2 * usize::from(end),
        };
        Some(2 * kind + self.initiator as usize)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.pattern, self.initiator)
    }
}

/// One round of play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    /// The initiator's vertex.
    pub opening: usize,
    /// The vertices of the responder's copy, the opening among them, in increasing order.
    pub copy: Vec<usize>,
}
