//! `matcher solve`.

use anyhow::Result;
use matcher_core::Solver;
use matcher_sweep::{Column, Format, Printer};

use crate::Exit;
use crate::games::GameArgs;
use crate::graphs::GraphArgs;
use crate::options::{BudgetArgs, OutputArgs, format_parser};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    graphs: GraphArgs,
    #[command(flatten)]
    games: GameArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// How to write the rows
    #[arg(long, value_parser = format_parser(), default_value = "csv")]
    format: Format,
    #[command(flatten)]
    budget: BudgetArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    let (games, budget) = (args.games.games()?, args.budget.budget());
    let (text, literal) = (Column::text, Column::literal);
    let columns =
        vec![text("graph6"), literal("order"), literal("size"), text("game"), text("initiator"), literal("value")];
    let mut printer = Printer::new(args.output.create(&args.graphs.files)?, args.format, columns);
    for graph in args.graphs.all()? {
        for game in &games {
            let (value, mut rows) = (Solver::new(&graph, game, &budget).value()?, printer.rows());
            rows.graph6(&graph.to_graph6()).number(graph.order()).number(graph.size());
            rows.text(game.pattern.name()).text(game.initiator.name()).number(value).end();
            printer.print(&rows)?;
        }
    }
    printer.finish()?;
    Ok(Exit::Success)
}
