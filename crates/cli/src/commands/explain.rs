//! `matcher explain`.

use anyhow::{Context, Result, bail};
use matcher_checker::{Rejection, read_file};
use matcher_core::{Player, Solver};
use matcher_explore::Diagram;
use matcher_explore::explain::{Explanation, ProofError};

use super::play::Side;
use crate::Exit;
use crate::exit::say;
use crate::games::GameArgs;
use crate::graphs::GraphArgs;
use crate::options::{BudgetArgs, OutputArgs};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    graphs: GraphArgs,
    #[command(flatten)]
    games: GameArgs,
    /// Give only this side's strategy [default: both, which together prove the value]
    #[arg(long = "as", value_name = "SIDE", help_heading = "Games", ignore_case = true)]
    side: Option<Side>,
    /// Cut the strategy off after this many rounds [default: as many as fit in 60 cases]
    #[arg(long, value_name = "N", help_heading = "Games")]
    depth: Option<usize>,
    #[command(flatten)]
    output: OutputArgs,
    /// Text, or a page with a picture of each case [default: html for a .html file, else text]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    #[command(flatten)]
    budget: BudgetArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Html,
}

pub fn run(args: Args) -> Result<Exit> {
    let output = args.output.open(&args.graphs.files)?;
    let explanation = match args.graphs.files.as_slice() {
        [path] if !args.games.is_given() => {
            let advice = "for a graph, give --game and --initiator";
            let file = read_file(path).with_context(|| format!("cannot read {} ({advice})", path.display()))?;
            match Explanation::of_proof(&file, &args.budget.budget()) {
                Err(ProofError::Unfinished(_)) => None,
                Err(ProofError::Rejected(cause @ (Rejection::Malformed(_) | Rejection::UnknownFormat(_)))) => {
                    bail!("{} is not a proof ({cause}); {advice}", path.display())
                }
                Err(rejected @ ProofError::Rejected(_)) => {
                    say(format_args!("{}: {rejected}", path.display()));
                    return Ok(Exit::Refuted);
                }
                outcome => Some(outcome.with_context(|| path.display().to_string())?),
            }
        }
        _ => args.strategies()?,
    };
    let Some(explanation) = explanation else {
        say("the solver ran out of time or memory");
        return Ok(Exit::Unfinished);
    };
    output.write_whole(if args.is_html() { explanation.to_html() } else { explanation.to_string() })?;
    Ok(Exit::Success)
}

impl Args {
    /// `None` if the budget runs out.
    fn strategies(&self) -> Result<Option<Explanation>> {
        let (game, (input, removed)) = (self.games.one()?, self.graphs.one()?.whole());
        let players = self.side.map_or(Player::BOTH.to_vec(), |side| vec![side.player(&game)]);
        let (diagram, budget) = (Diagram::new(input.graph.clone(), input.names.as_deref()), self.budget.budget());
        let (mut solver, start) = (Solver::new(&input.graph, &game, &budget), input.graph.vertices() - removed);
        Ok(Explanation::of_position(&mut solver, diagram, start, &players, self.depth).ok())
    }

    fn is_html(&self) -> bool {
        let extension = self.output.output.as_ref().and_then(|path| path.extension());
        let by_name =
            extension.is_some_and(|typed| ["html", "htm"].iter().any(|html| typed.eq_ignore_ascii_case(html)));
        self.format.map_or(by_name, |format| format == Format::Html)
    }
}
