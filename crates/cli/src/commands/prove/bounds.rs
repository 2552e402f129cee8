//! The flags that ask for one-sided bounds on grids.

use anyhow::{Result, ensure};
use matcher_core::Player;
use matcher_prover::{Goal, Side, Task, catalogue};

use crate::games::GameArgs;

#[derive(clap::Args)]
#[command(next_help_heading = "One-sided bounds on grids")]
pub struct BoundArgs {
    /// Only strips of this many rows
    #[arg(long, value_name = "N")]
    rows: Option<u8>,
    /// Only lower or only upper bounds [default: both, or with --slope the initiator's]
    #[arg(long)]
    side: Option<Direction>,
    /// Look for a bound of this many rounds to a column, such as 5/7, instead of the built-in ones
    #[arg(long, value_name = "A/B", value_parser = parse_slope, requires = "rows")]
    slope: Option<(u8, u8)>,
    /// How near to an end the initiator opens, or the responder may leave a piece ragged; or the widest block
    #[arg(long, value_name = "COLUMNS", default_value_t = 3, requires = "slope")]
    window: u8,
    /// Lengths that differ by this much share a claim
    #[arg(long, value_name = "COLUMNS", default_value_t = 1, requires = "slope")]
    period: u8,
    /// The length from which they do; keep it at least the window
    #[arg(long, value_name = "COLUMNS", default_value_t = 8, requires = "slope")]
    long: u8,
    /// The shortest strip to cover
    #[arg(long, value_name = "COLUMNS", default_value_t = 1, requires = "slope")]
    from: u8,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Direction {
    Lower,
    Upper,
}

impl BoundArgs {
    /// The bound of the slope given, or else the built-in ones that the flags allow.
    pub fn tasks(&self, games: &GameArgs) -> Result<Vec<Task>> {
        let Self { rows, side, slope, window, period, long, from } = *self;
        let side = side.map(|side| if let Direction::Lower = side { Side::AtLeast } else { Side::AtMost });
        if let Some((slope, rows)) = slope.zip(rows) {
            let game = games.one()?;
            let side = side.unwrap_or(if game.initiator == Player::Max { Side::AtLeast } else { Side::AtMost });
            return Ok(vec![Task::Bound(Goal { rows, game, side, slope, from, window, period, long })]);
        }
        let (games, mut goals) = (games.games()?, catalogue());
        goals.retain(|goal| rows.is_none_or(|rows| rows == goal.rows) && side.is_none_or(|side| side == goal.side));
        goals.retain(|goal| games.contains(&goal.game));
        ensure!(!goals.is_empty(), "no built-in proof is about that; to look for one, give --family, as in grid:3xm");
        Ok(goals.into_iter().map(Task::Bound).collect())
    }
}

fn parse_slope(text: &str) -> Result<(u8, u8), &'static str> {
    let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
    let slope = numerator.trim().parse().ok().zip(denominator.trim().parse().ok());
    slope.ok_or("give a fraction of whole numbers up to 255, such as 5/7")
}
