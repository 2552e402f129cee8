//! What a game is, and which moves it allows.

mod copies;
pub(crate) mod cover;
mod named;
mod pattern;

use std::fmt;
use std::str::FromStr;

pub(crate) use copies::Shape;
pub use named::Named;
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

/// A pattern, and the player who picks the root in every round. It prints as `star/max`, and parses from that.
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

    /// The rounds in a game that removes all of `order` vertices, if one could.
    pub fn perfect_rounds(&self, order: usize) -> Option<usize> {
        order.is_multiple_of(self.pattern.order()).then(|| order / self.pattern.order())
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

impl FromStr for Game {
    type Err = PatternError;

    fn from_str(typed: &str) -> Result<Self, PatternError> {
        let parts = typed.split_once('/').and_then(|(pattern, initiator)| Some((pattern, initiator.parse().ok()?)));
        let (pattern, initiator) = parts.ok_or_else(|| PatternError::NoInitiator(typed.to_owned()))?;
        Ok(Self::new(pattern.parse()?, initiator))
    }
}

impl AsRef<Self> for Game {
    #[inline]
    fn as_ref(&self) -> &Self {
        self
    }
}

/// One round of play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round<V = usize> {
    /// The initiator's vertex.
    pub opening: V,
    /// The vertices of the responder's copy, the opening among them, in increasing order.
    pub copy: Vec<V>,
}
