//! `matcher hunt`.

use anyhow::{Context, Result, anyhow, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;
use matcher_core::Budget;
use matcher_explore::hunt::{Hunt, HuntError, News, Record, Trials};
use matcher_explore::{Condition, Quantity, check_packing};
use matcher_graph::{Graph, MAX_ORDER};
use matcher_output::{Column, Format, Printer};

use crate::Exit;
use crate::exit::{catch_signals, say};
use crate::games::GameArgs;
use crate::options::{BudgetArgs, RowArgs};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("goal").required(true), group = clap::ArgGroup::new("space").required(true))]
pub struct Args {
    /// The number of vertices
    #[arg(long, value_name = "N", group = "space", value_parser = clap::value_parser!(u16).range(1..=MAX_ORDER as i64))]
    order: Option<u16>,
    /// Start every walk from this graph, and keep its order
    #[arg(long, value_name = "GRAPH6", group = "space", value_parser = |text: &str| Graph::from_graph6(text))]
    start: Option<Graph>,
    /// The quantity to make least, such as 'stripe_max / packing'
    #[arg(long, alias = "minimize", value_name = "EXPR", group = "goal", allow_hyphen_values = true)]
    minimise: Option<Quantity>,
    /// The quantity to make greatest
    #[arg(long, alias = "maximize", value_name = "EXPR", group = "goal", allow_hyphen_values = true)]
    maximise: Option<Quantity>,
    /// Keep to the graphs that satisfy this
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    condition: Option<Condition>,
    /// The same seed gives the same output, on any number of threads
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many graphs to try
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = clap::value_parser!(u64).range(1..))]
    evaluations: u64,
    /// How many graphs to try before starting afresh [default: 4 × order²]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    walk: Option<u64>,
    #[command(flatten)]
    games: GameArgs,
    #[command(flatten)]
    rows: RowArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    let hunt = args.hunt()?;
    let mut printer = args.rows.printer(columns(args.rows.format()), &[])?;
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} graphs, {eta} left")?;
    let progress = ProgressBar::new(hunt.evaluations).with_style(style);
    let (budget, mut best) = (Budget::new(args.budget.threads(), args.budget.memory), None);
    let outcome = hunt.run(&budget.with_stop_flag(catch_signals()?), |news| {
        match news {
            News::Progress(trials) => progress.set_position(trials.tried),
            News::Record(record) => progress.suspend(|| print(&mut printer, best.insert(record)))?,
        }
        Ok(())
    });
    progress.finish_and_clear();
    // A hunt that was cut short, or found nothing, replaces no file.
    let is_whole = outcome.is_ok() && (best.is_some() || printer.output.is_stdout());
    if is_whole { printer.finish() } else { printer.finish_early() }?;
    match outcome {
        Ok(trials) => summarise(trials, best),
        Err(HuntError::Io(error)) => Err(error.into()),
        Err(error) => Err(anyhow!(best.map_or(error.to_string(), |Record { graph, objective, .. }| {
            format!("{error}; the best so far is {objective}, on {}", graph.to_graph6())
        }))),
    }
}

impl Args {
    fn hunt(&self) -> Result<Hunt> {
        let order = self.order.map(usize::from).or(self.start.as_ref().map(Graph::order)).context("give --order")?;
        let objective = self.minimise.as_ref().or(self.maximise.as_ref()).context("give --minimise or --maximise")?;
        let games = self.games.games()?;
        let variables = objective.variables().chain(self.condition.iter().flat_map(Condition::variables));
        check_packing(variables.clone(), &games)?;
        let game = if let Some(variable) = variables.clone().find(|variable| variable.depends_on_initiator()) {
            self.games.one().with_context(|| format!("`{variable}` refers to the game in play"))?
        } else {
            ensure!(games.iter().map(|game| game.pattern.graph()).all_equal(), "a hunt takes one pattern");
            games[0].clone()
        };
        Ok(Hunt {
            order,
            start: self.start.clone(),
            objective: objective.clone(),
            maximise: self.maximise.is_some(),
            condition: self.condition.clone(),
            game,
            seed: self.seed,
            evaluations: self.evaluations,
            walk: self.walk.unwrap_or(Hunt::default_walk(order)),
            timeout: self.budget.timeout,
        })
    }
}

fn columns(format: Format) -> Vec<Column> {
    let (text, literal) = (Column::text, Column::literal);
    match format {
        Format::Graph6 => vec![text("graph6")],
        _ => vec![text("graph6"), literal("order"), literal("size"), text("objective"), literal("evaluation")],
    }
}

fn print(printer: &mut Printer, record: &Record) -> std::io::Result<()> {
    let (mut rows, graph) = (printer.rows(), &record.graph);
    rows.graph6(&graph.to_graph6());
    if printer.format() != Format::Graph6 {
        rows.number(graph.order()).number(graph.size()).text(&record.objective.to_string()).number(record.evaluation);
    }
    rows.end();
    printer.print(&rows)?;
    printer.show()
}

fn summarise(trials: Trials, best: Option<Record>) -> Result<Exit> {
    match best {
        Some(best) => say(format!("{trials}. The best found is {}; a hunt is not a proof.", best.objective)),
        None if trials.unfinished > 0 => say(trials),
        None => bail!("{trials}; loosen --where, or give a graph that satisfies it with --start"),
    }
    Ok(if trials.unfinished > 0 { Exit::Unfinished } else { Exit::Success })
}
