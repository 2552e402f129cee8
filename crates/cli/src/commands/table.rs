//! `matcher table`: a row for each graph and a column for each game.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use matcher_output::Format;
use matcher_sweep::Event;
use matcher_workbench::certificate::Directory;
use matcher_workbench::table::Table;

use crate::exit::say;
use crate::games::GameArgs;
use crate::graphs::GraphArgs;
use crate::options::{BudgetArgs, RowArgs};
use crate::{Exit, sweep};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    graphs: GraphArgs,
    #[command(flatten)]
    games: GameArgs,
    /// Fit each column with the simplest formula of floors and residues
    #[arg(long, requires = "family", help_heading = "Results")]
    guess: bool,
    /// Write a certificate of each value to this directory, for `matcher check`
    #[arg(long, value_name = "DIR", help_heading = "Results")]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    rows: RowArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    let options = args.budget.limit(args.rows.options(), &args.graphs.files)?;
    ensure!(options.format() != Format::Graph6, "a table is written as table, csv, json or latex, not graph6");
    let graphs = args.graphs.graphs()?;
    let mut table = Table::new(args.games.games()?, graphs.families())?;
    ensure!(
        !args.guess || table.series().is_some(),
        "--guess needs one graph for each value of one size, as in wheel:3..40 or grid:3x1..12"
    );
    let mut printer = options.printer(table.columns())?;
    if let Some(path) = args.certificate {
        table = table.certified_in(Directory::create(path, options.force)?);
    }
    let mut listen = sweep::listener(&options);
    let filled = table.fill(graphs.source(), &options, &printer.rows(), |event| match event {
        Event::Rows(rows) => listen(event).and_then(|()| printer.print(rows)),
        Event::Progress(_) => printer.show().and_then(|()| listen(event)),
        Event::Note(_) => listen(event),
    });
    drop(listen);
    let filled = match filled {
        Ok(filled) => filled,
        Err(error) => return printer.finish_early().map_err(Into::into).and(Err(error.into())),
    };

    let guesses = if args.guess { filled.report() } else { String::new() };
    match options.format() {
        Format::Table if args.guess => printer.print_text(&format!("\n{guesses}"))?,
        Format::Latex => {
            printer.print_text(&guesses.lines().flat_map(|line| ["% ", line, "\n"]).collect::<String>())?
        }
        _ => {}
    }
    printer.finish()?;
    if args.guess && (options.format() != Format::Table || !options.writes_to_stdout()) {
        say(guesses.trim_end());
    }
    Ok(if filled.is_finished { Exit::Success } else { Exit::Unfinished })
}
