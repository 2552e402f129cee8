//! `matcher hunt`.

use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;
use matcher_core::Budget;
use matcher_explore::hunt::{Hunt, News, Record, Tally};
use matcher_explore::{Condition, Quantity};
use matcher_graph::{Graph, MAX_ORDER};
use matcher_sweep::{Column, Format, Output, Printer};

use crate::Exit;
use crate::exit::say;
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
    let options = args.rows.options();
    let (format, output) = (options.format(), Output::open(options.output.as_deref(), options.force, &[])?);
    let mut printer = Printer::new(output, format, columns(format));
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} graphs, {eta} left")?;
    let progress = ProgressBar::new(hunt.evaluations).with_style(style);
    let (threads, mut best) = (args.budget.threads(), None);
    let outcome = hunt.run(threads, &Budget::new(threads, args.budget.memory), |news| -> Result<()> {
        match news {
            News::Progress(tally) => progress.set_position(tally.tried),
            News::Record(record) => progress.suspend(|| print(&mut printer, format, best.insert(record)))?,
        }
        Ok(())
    });
    progress.finish_and_clear();
    printer.finish()?;
    summarise(outcome?, best)
}

impl Args {
    fn hunt(&self) -> Result<Hunt> {
        let order = self.order.map(usize::from).or(self.start.as_ref().map(Graph::order)).context("give --order")?;
        let objective = self.minimise.clone().or(self.maximise.clone()).context("give --minimise or --maximise")?;
        let games = self.games.games()?;
        let game = if objective.mentions_value() || self.condition.as_ref().is_some_and(Condition::mentions_value) {
            self.games.one().context("`value` is the value of the game in play")?
        } else {
            ensure!(games.iter().map(|game| game.pattern.graph()).all_equal(), "a hunt takes one pattern");
            games[0].clone()
        };
        Ok(Hunt {
            order,
            start: self.start.clone(),
            objective,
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

fn print(printer: &mut Printer, format: Format, record: &Record) -> std::io::Result<()> {
    let (mut rows, graph) = (printer.rows(), &record.graph);
    rows.graph6(&graph.to_graph6());
    if format != Format::Graph6 {
        rows.number(graph.order()).number(graph.size()).text(&record.objective.to_string()).number(record.evaluation);
    }
    rows.end();
    printer.print(&rows)?;
    printer.show()
}

fn summarise(tally: Tally, best: Option<Record>) -> Result<Exit> {
    let Tally { tried, eligible, divided_by_zero, unfinished } = tally;
    let mut counts = format!("{tried} graphs tried, {eligible} eligible");
    for (count, what) in [(divided_by_zero, "divided by zero"), (unfinished, "unfinished")] {
        if count > 0 {
            counts += &format!(", {count} {what}");
        }
    }
    match best {
        Some(best) => say(format!("{counts}. The best found is {}; a hunt is not a proof.", best.objective)),
        None if unfinished > 0 => say(counts),
        None => bail!("{counts}; loosen --where, or give a graph that satisfies it with --start"),
    }
    Ok(if unfinished > 0 { Exit::Unfinished } else { Exit::Success })
}
