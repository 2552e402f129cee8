//! The one table of the games that have names.

use std::fmt;
use std::sync::OnceLock;

use super::{Game, Pattern, Player};

/// One of the games that the paper mentions, as a constant that a table can hold. It prints as `star/max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    /// All of them: the first five of [`Pattern::NAMES`], each with each initiator.
    pub const ALL: [Self; 10] = [
        Self::StarMax,
        Self::StarMin,
        Self::StripeMax,
        Self::StripeMin,
        Self::UnrootedMax,
        Self::UnrootedMin,
        Self::EdgeMax,
        Self::EdgeMin,
        Self::ClawMax,
        Self::ClawMin,
    ];

    /// The pattern and the initiator.
    #[inline]
    pub fn game(self) -> &'static Game {
        listed(self as usize / 2, Player::BOTH[self as usize % 2])
    }

    /// Which of them `game` is, going by its name.
    #[inline]
    pub fn of(game: &Game) -> Option<Self> {
        Self::ALL.get(2 * game.pattern.place_in_names? + game.initiator as usize).copied()
    }
}

impl AsRef<Game> for Named {
    #[inline]
    fn as_ref(&self) -> &Game {
        self.game()
    }
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.game().fmt(f)
    }
}

impl Game {
    /// The game on the pattern that has this one of [`Pattern::NAMES`], in any letter case.
    pub fn named(name: &str, initiator: Player) -> Option<&'static Self> {
        Some(listed(Pattern::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name))?, initiator))
    }
}

#[inline]
fn listed(place: usize, initiator: Player) -> &'static Game {
    static GAMES: [[OnceLock<Game>; 2]; Pattern::NAMES.len()] = [const { [const { OnceLock::new() }; 2] }; _];
    let build = || Game::new(Pattern::NAMES[place].parse().expect("each listed name is a pattern's"), initiator);
    GAMES[place][initiator as usize].get_or_init(build)
}
