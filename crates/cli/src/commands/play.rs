//! `matcher play`.

use std::fs::File;
use std::io::{self, BufRead, BufReader};

use anyhow::{Context, Result};
use matcher_core::{Budget, Game, Player};
use matcher_explore::Diagram;
use matcher_explore::play::{Match, Stopped};

use crate::Exit;
use crate::exit::say;
use crate::games::GameArgs;
use crate::graphs::GraphArgs;
use crate::options::BudgetArgs;

const TERMINAL: &str = if cfg!(windows) { "CONIN$" } else { "/dev/tty" };

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    graphs: GraphArgs,
    #[command(flatten)]
    games: GameArgs,
    /// The side that you take. Of several games you play the first, which by default is star/max
    #[arg(long = "as", value_name = "SIDE", help_heading = "Games", ignore_case = true, default_value = "initiator")]
    side: Side,
    #[command(flatten)]
    budget: BudgetArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Side {
    Initiator,
    Responder,
    Max,
    Min,
}

impl Side {
    pub fn player(self, game: &Game) -> Player {
        match self {
            Self::Initiator => game.initiator,
            Self::Responder => game.initiator.opponent(),
            Self::Max => Player::Max,
            Self::Min => Player::Min,
        }
    }
}

pub fn run(args: Args) -> Result<Exit> {
    let game = args.games.games()?.swap_remove(0);
    let person = args.side.player(&game);
    let (input, removed) = args.graphs.one()?.whole();
    let keyboard: Box<dyn BufRead> = if args.graphs.reads_stdin() {
        let advice = "the graph came on standard input and there is no terminal for the moves; \
                      give the graph as a file, with --graph6 or with --family";
        Box::new(BufReader::new(File::open(TERMINAL).context(advice)?))
    } else {
        Box::new(io::stdin().lock())
    };

    let (start, diagram) = (input.graph.vertices() - removed, Diagram::new(input.graph, input.names.as_deref()));
    let (budget, timeout) = (Budget::new(args.budget.threads(), args.budget.memory), args.budget.timeout);
    match (Match { diagram, start, game, person, budget, timeout }).play(keyboard, io::stdout().lock()) {
        Ok(()) => Ok(Exit::Success),
        Err(Stopped::Io(error)) => Err(error.into()),
        Err(late @ Stopped::OutOfTime(_)) => {
            say(late);
            Ok(Exit::Unfinished)
        }
    }
}
