//! Proofs of bounds that hold on strips of every length.

mod blocks;
mod catalogue;
mod piece;
mod search;

use matcher_checker::{BlockProof, Blocks, Rejection, Side, StripBound, StripProof};
use matcher_core::{Budget, Game, Player};

use crate::{ProveError, initiator_of};
pub use catalogue::catalogue;

/// A bound to look for, and the strategies to look among. The search finds the constant term.
#[derive(Clone, Debug)]
pub struct Goal {
    /// The number of rows, 1 to 4.
    pub rows: u8,
    /// Star, stripe or unrooted, and its initiator.
    pub game: Game,
    /// The direction of the bound.
    pub side: Side,
    /// Rounds to a column, as a numerator and a denominator.
    pub slope: (u8, u8),
    /// The shortest strip to cover.
    pub from: u8,
    /// An initiator opens within this many columns of a piece's ragged end.
    /// A responder leaves every piece whole but for this many columns at each end.
    pub window: u8,
    /// Lengths that differ by this many columns share a claim.
    pub period: u8,
    /// The length from which they do so; shorter pieces are base cases.
    pub long: u8,
}

/// A proof in either of the checker's formats for strips.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    /// An induction over shapes.
    Shapes(StripProof),
    /// A sum over blocks.
    Blocks(BlockProof),
}

impl Proof {
    /// What the checker says of it.
    pub fn check(&self) -> Result<StripBound, Rejection> {
        match self {
            Self::Shapes(proof) => proof.check(),
            Self::Blocks(proof) => proof.check(),
        }
    }

    /// The text of its file.
    pub fn to_json(&self) -> String {
        let json = match self {
            Self::Shapes(proof) => serde_json::to_string_pretty(proof),
            Self::Blocks(proof) => serde_json::to_string(proof),
        };
        json.expect("a proof holds only text and numbers") + "\n"
    }
}

impl Goal {
    /// Searches for a proof. The result is the same on every machine; only [`Proof::check`] vouches for it.
    pub fn prove(&self, budget: &Budget) -> Result<Proof, ProveError> {
        self.prove_among(25_000_000, budget)
    }

    /// The same, but giving up once it has met `most_shapes` shapes.
    pub(crate) fn prove_among(&self, most_shapes: usize, budget: &Budget) -> Result<Proof, ProveError> {
        self.validate()?;
        if self.needs_blocks() {
            blocks::prove(self, budget).map(Proof::Blocks)
        } else {
            search::prove(self, most_shapes, budget).map(Proof::Shapes)
        }
    }

    /// Whether Maximizer responds on a strip too wide to keep whole. The proof then adds up blocks of at most `window`
    /// columns, and has no use for `period` and `long`.
    pub fn needs_blocks(&self) -> bool {
        self.rows > 2 && self.side == Side::AtLeast && self.game.initiator == Player::Min
    }

    /// A name for the proof's file, such as `grid3-star-min-upper`.
    pub fn name(&self) -> String {
        let side = if self.side == Side::AtLeast { "lower" } else { "upper" };
        format!("grid{}-{}-{}-{side}", self.rows, self.game.pattern, self.game.initiator)
    }

    fn not_found(&self) -> ProveError {
        let Self { slope: (rounds, columns), window, period, long, .. } = self;
        ProveError::NotFound(if self.needs_blocks() {
            format!("no block of up to {window} columns gives the slope {rounds}/{columns}")
        } else {
            format!(
                "no strategy with window {window}, period {period} and long {long} gives the slope {rounds}/{columns}"
            )
        })
    }

    fn statement(&self, constant: i32) -> StripBound {
        StripBound {
            rows: self.rows.into(),
            game: self.game.pattern.name().to_owned(),
            initiator: initiator_of(&self.game),
            side: self.side,
            per_column: self.slope.0.into(),
            constant,
            denominator: self.slope.1.into(),
            from: self.from.into(),
        }
    }

    fn validate(&self) -> Result<(), ProveError> {
        let require = |holds: bool, limit| if holds { Ok(()) } else { Err(ProveError::OutOfRange(limit)) };
        let is_p3 = ["star", "stripe", "unrooted"].contains(&self.game.pattern.name());
        require(is_p3, "strip proofs are for the star, stripe and unrooted games")?;
        require((1..=4).contains(&self.rows), "a strip has 1 to 4 rows")?;
        require(self.slope.1 > 0, "the slope's denominator must be positive")?;
        require((1..=24).contains(&self.from), "the shortest strip must have 1 to 24 columns")?;
        require((1..=32).contains(&self.window), "the window must be 1 to 32 columns")?;
        let fits = self.window >= 2 && usize::from(self.rows * self.window) <= Blocks::MAX_ORDER;
        require(
            fits || !self.needs_blocks(),
            "for this bound the window must be 2 to 8 columns, or 2 to 6 on four rows",
        )?;
        require((1..=4).contains(&self.period), "the period must be 1 to 4 columns")?;
        require(
            ((2 * self.period).max(3)..=12).contains(&self.long),
            "a long run must be 3 to 12 columns, and two periods or more",
        )
    }
}
